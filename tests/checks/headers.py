"""Each header compiles alone, and a layer includes only the layers below it, its own library and the standard one.

usage: headers.py COMPILER JOBS [FLAG...]
"""
import functools
import re
import sys

from batch import compile_each
from common import INCLUDE, ONCE, WARNINGS, finish

SCENE = {"core", "ecs", "events", "input", "scene"}
REFLECT = SCENE | {"links", "reflect"}
NEEDS = {"core": set(), "ecs": {"core"}, "events": {"core"}, "input": {"core"}, "platform": {"core"},
         "scene": SCENE, "flow": SCENE, "changes": {"core", "ecs"}, "hierarchy": SCENE, "links": SCENE, "reflect": REFLECT,
         "glfw": {"core", "input"}, "sdl": {"core", "input"},
         "snapshot": REFLECT | {"flow"}, "plugins": REFLECT | {"flow"},
         "json": REFLECT | {"flow", "platform", "snapshot"}, "lua": REFLECT | {"flow", "platform", "snapshot"},
         "box2d": REFLECT | {"snapshot"}, "edit_tools": REFLECT,
         "imgui": REFLECT | {"flow", "edit_tools", "snapshot"}, "editor_json": REFLECT | {"imgui", "json"}}
# The layers that may include more than the standard library, and what.
LIBRARIES = {"glfw": {"GLFW/glfw3.h"}, "sdl": {"SDL.h", "SDL2/SDL.h", "SDL3/SDL.h"}, "json": {"nlohmann/json.hpp"},
             "lua": {"lua.h", "lauxlib.h", "lualib.h"}, "imgui": {"imgui.h", "imgui_internal.h"},
             "box2d": {"box2d/box2d.h"}, "editor_json": set(),
             "platform": {"fcntl.h", "io.h", "pthread.h", "sys/stat.h", "unistd.h"}}
PUBLIC_API_ONLY = {"box2d", "imgui", "editor_json"}
UMBRELLAS = {"troupe": "scene", "replay": "input", "input_events": "scene", "named_events": "events",
             "machine_files": "json", "save_game": "json", "physics": "box2d", "level_editor": "imgui", "fwd": "core"}
STANDARD = re.compile("[a-z_]+")  # others have a folder, an extension or capitals
DEFINITIONS = re.compile(r'^#if TROUPE_DETAIL_DEFINITIONS\n(?:#include ".+"\n)+#endif\n\Z', re.MULTILINE)

# What the rules must refuse, as a header and a line of it.
CONTROLS = [("core/detail/gate.hpp", '#include "../ecs/detail/pool.hpp"'),
            ("core/detail/gate.hpp", '#  include"../ecs.hpp"'),
            ("core/detail/gate.hpp", "#include <troupe/ecs.hpp>"),
            ("core/detail/gate.hpp", "#include <unistd.h>"),
            ("core/detail/gate.hpp", '#include "lua.h"'),
            ("core/detail/gate.hpp", "#include <Eigen/Dense>"),
            ("core/detail/gate.hpp", "#include <QString>"),
            ("core/detail/gate.hpp", "#include CHOSEN_BY_A_MACRO"),
            ("ecs.hpp", '#include "events.hpp"'),
            ("scene/scene.hpp", "// for Box2D"),
            ("lua/detail/vm.hpp", '#include "../json.hpp"'),
            ("lua/detail/vm.hpp", "#include <nlohmann/json.hpp>"),
            ("lua/detail/vm.hpp", "#include <sol/lua.hpp>"),
            ("platform/detail/durable_file.hpp", "#include <asio.hpp>"),
            ("imgui/detail/widgets.hpp", "using detail::Join;"),
            ("ecs/detail/pool.hpp", '#include "pool.ipp"'),
            ("ecs/detail/pool.ipp", '#include "pages.hpp"'),
            ("ecs/detail/pool.ipp", '#include "pool.hpp"\n#include "world.hpp"')]

compiler, jobs, *flags = sys.argv[1:]
root = INCLUDE / "troupe"
headers = sorted(root.rglob("*.[hi]pp"))


def layer_of(path):
    first = path.relative_to(root).parts[0].removesuffix(".hpp")
    return UMBRELLAS.get(first, first)


def may_include(header, spelling):
    layer = layer_of(header)
    if angled := re.match("<(.+?)>", spelling):
        return STANDARD.fullmatch(angled[1]) or angled[1] in LIBRARIES.get(layer, ())
    if quoted := re.match('"(.+?)"', spelling):
        included = (header.parent / quoted[1]).resolve()
        return included in headers and layer_of(included) in NEEDS[layer] | {layer}
    return False


def includes_of(header, text):
    """What the text includes: paths for troupe's own files, and names for the rest."""
    return [(header.parent / quoted).resolve() if quoted else angled
            for quoted, angled in re.findall(r'^#include (?:"(.+?)"|<(.+?)>)', text, re.MULTILINE)]


@functools.cache
def included_by(header, with_definitions):
    text = header.read_text() if header in headers else ""
    return includes_of(header, text if with_definitions else DEFINITIONS.sub("", text))


@functools.cache
def reached_from(header, with_definitions):
    """All that including the header may bring in."""
    seen, waiting = set(), [header]
    while waiting:
        if (part := waiting.pop()) not in seen:
            seen.add(part)
            waiting += included_by(part, with_definitions)
    return seen


def definition_breaches(header, text):
    """An .ipp file is read either at the foot of its header, or in a source of its own."""
    included = [part for part in includes_of(header, DEFINITIONS.sub("", text)) if part in headers]
    if any(part.suffix == ".ipp" for part in included):
        yield "may include an .ipp file only under #if TROUPE_DETAIL_DEFINITIONS, at the foot of a header"
    if header.suffix == ".ipp":
        own, *others = included
        if header not in included_by(own, True):
            yield "must open an .ipp file with the header that includes it"
        yield from (f"may not include {part.name} here, which includes {own.name}" for part in others
                    if own in reached_from(part, True))


def breaches(header, text):
    layer = layer_of(header)
    found = [f"may not include {spelling}" for spelling in re.findall(r"^\s*#\s*include\s*(.*)", text, re.MULTILINE)
             if not may_include(header, spelling)]
    found += definition_breaches(header, text)
    if layer in PUBLIC_API_ONLY and re.search(r"\bdetail\b(?!/)|TROUPE_DETAIL_(?!ONCE|DEFINITIONS)", text):
        found.append("may use only troupe's public API")
    if layer not in LIBRARIES and re.search("|".join(PUBLIC_API_ONLY), text, re.IGNORECASE):
        found.append("may not know of an integration")
    return [f"{header}: the {layer} layer {breach}" for breach in found]


faults = [f"the rules let {name} have: {line}" for name, line in CONTROLS if not breaches(root / name, line)]
for header in headers:
    faults += breaches(header, header.read_text())

# A game that does not ask for these must not pay to compile them.
for umbrella, with_definitions, unwanted in [("troupe", True, "/flow/|/named_event|^filesystem$"), ("json", True, "/flow/"),
                                             ("json", False, "nlohmann"), ("machine_files", False, "nlohmann")]:
    for part in reached_from(root / f"{umbrella}.hpp", with_definitions):
        if re.search(unwanted, f"/{part.relative_to(root).as_posix()}" if part in headers else part):
            faults.append(f"<troupe/{umbrella}.hpp> may not bring in {part}")

# An .ipp file opens with its header, so compiling it tries both. The documented headers are tried in both modes.
defined = {included_by(header, True)[0] for header in headers if header.suffix == ".ipp"}
for subjects, mode in ([header for header in headers if header not in defined], [ONCE]), (sorted(root.glob("*.hpp")), []):
    programs = [(f"#include <{header.relative_to(INCLUDE)}>", []) for header in subjects]
    # The umbrellas instantiate everything with both compilers. g++ is slow to do that again for each of their parts.
    results = compile_each(compiler, programs, *WARNINGS, *mode, *flags, is_brief=lambda text: text.count("/") > 1,
                           jobs=int(jobs))
    faults += [f"{header} does not compile alone:\n{output[:2000]}"
               for header, (compiled, output) in zip(subjects, results) if not compiled]
finish(len(headers), faults)
