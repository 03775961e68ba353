"""Each header compiles alone, and a layer includes only the layers below it, its own library and the standard one."""
import re
import sys

from batch import brought_by, compile_each
from common import INCLUDE, WARNINGS, finish

SCENE = {"core", "ecs", "events", "input", "scene"}
NEEDS = {"core": set(), "ecs": {"core"}, "events": {"core"}, "input": {"core"}, "platform": {"core"},
         "scene": SCENE, "flow": SCENE, "reflect": SCENE, "glfw": {"core", "input"}, "sdl": {"core", "input"},
         "json": SCENE | {"flow", "reflect", "platform"}, "lua": SCENE | {"flow", "reflect", "platform"},
         "box2d": SCENE | {"reflect"}, "imgui": SCENE | {"flow", "reflect"}, "plugins": SCENE | {"flow", "reflect"}}
# The layers that may include more than the standard library, and what.
LIBRARIES = {"glfw": {"GLFW/glfw3.h"}, "sdl": {"SDL.h", "SDL2/SDL.h", "SDL3/SDL.h"}, "json": {"nlohmann/json.hpp"},
             "lua": {"lua.h", "lauxlib.h", "lualib.h"}, "imgui": {"imgui.h"}, "box2d": {"box2d/box2d.h"},
             "platform": {"fcntl.h", "io.h", "unistd.h"}}
PUBLIC_API_ONLY = {"box2d", "imgui"}
UMBRELLAS = {"troupe": "scene", "replay": "input", "input_events": "scene", "named_events": "events",
             "machine_files": "json"}
STANDARD = re.compile("[a-z_]+")  # others have a folder, an extension or capitals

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
            ("imgui/detail/widgets.hpp", "using detail::Join;")]

compiler, *flags = sys.argv[1:]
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


def breaches(header, text):
    layer = layer_of(header)
    found = [f"may not include {spelling}" for spelling in re.findall(r"^\s*#\s*include\s*(.*)", text, re.MULTILINE)
             if not may_include(header, spelling)]
    if layer in PUBLIC_API_ONLY and re.search(r"\bdetail\b(?!/)|TROUPE_DETAIL_(?!ONCE|DEFINITIONS)", text):
        found.append("may use only troupe's public API")
    if layer not in LIBRARIES and re.search("|".join(PUBLIC_API_ONLY), text, re.IGNORECASE):
        found.append("may not know of an integration")
    return [f"{header}: the {layer} layer {breach}" for breach in found]


faults = [f"the rules let {name} have: {line}" for name, line in CONTROLS if not breaches(root / name, line)]
for header in headers:
    faults += breaches(header, header.read_text())

# A game that does not ask for these must not pay to compile them.
for header in sorted(brought_by(root / "troupe.hpp")):
    if layer_of(header) == "flow" or header.name.startswith("named_event"):
        faults.append(f"<troupe/troupe.hpp> may not bring in {header}")
for header in sorted(brought_by(root / "json.hpp")):
    if layer_of(header) == "flow":
        faults.append(f"<troupe/json.hpp> may not bring in {header}")

programs = [(f"#include <{header.relative_to(INCLUDE)}>", []) for header in headers]
# The umbrellas instantiate everything with both compilers. g++ is slow to do that again for each of their parts.
results = compile_each(compiler, programs, *WARNINGS, *flags, is_brief=lambda text: text.count("/") > 1)
for header, (compiled, output) in zip(headers, results):
    if not compiled:
        faults.append(f"{header} does not compile alone:\n{output[:2000]}")
finish(len(headers), faults)
