"""A version of a library that troupe cannot use gets one error, which names it and the versions that work.

usage: library_versions.py COMPILER

The libraries are mocks that hold little but their version, so any use of one that is not guarded is a second error.
"""
import re
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from common import INCLUDE, ONCE, WARNINGS, finish, run


class Library(NamedTuple):
    layer: str  # troupe's header is <troupe/LAYER.hpp>
    header: str  # the library's own, which is mocked
    game: str  # code that uses the layer, and must add no error
    needs: str  # what each message says


def macros(prefix, **values):
    return "".join(f"#define {prefix}{name} {value}\n" for name, value in values.items())


GLFW = Library("glfw", "GLFW/glfw3.h", "GlfwInput input(nullptr); Input::Poll(input);", "GLFW 3.3 or later")
SDL2 = Library("sdl", "SDL.h", "SdlInput input; Input::Poll(input);", "SDL2 from 2.0.6 or SDL3 from 3.1.3")
SDL3 = SDL2._replace(header="SDL3/SDL.h")
LUA = Library("lua", "lua.h", "TypeCatalog catalog; LuaHost host(catalog);", "Lua 5.4 or later")
JSON = Library("json", "nlohmann/json.hpp", 'TypeCatalog catalog; Scene scene; (void)LoadScene(scene, catalog, "a");',
               "nlohmann/json 3.9 or later")
IMGUI = Library("imgui", "imgui.h", "TypeCatalog catalog; SceneEditor editor(catalog); ToolbarPanel().Draw(editor);",
                "Dear ImGui 1.86 or later")
BOX2D = Library("box2d", "box2d/box2d.h", "Scene scene; (void)AddPhysics<PhysicsPose>(scene).RayCast({}, {});",
                "Box2D 3.1, or 2.4 from 2.4.1")

# The library, the text of its mock, and what the message says that it found.
REFUSED = [
    (GLFW, macros("GLFW_VERSION_", MAJOR=3, MINOR=2), "GLFW 3.2"),
    (GLFW, macros("GLFW_VERSION_", MAJOR=3, MINOR=0), "GLFW 3.0"),
    (SDL2, macros("SDL_", MAJOR_VERSION=1, MINOR_VERSION=2, PATCHLEVEL=15), "SDL 1.2.15"),
    (SDL2, macros("SDL_", MAJOR_VERSION=2, MINOR_VERSION=0, PATCHLEVEL=5), "SDL 2.0.5"),
    (SDL3, macros("SDL_", MAJOR_VERSION=3, MINOR_VERSION=1, MICRO_VERSION=2), "SDL 3.1.2"),
    (LUA, macros("LUA_", VERSION_NUM=503), "Lua 5.3"),
    (LUA, macros("LUA_", VERSION_NUM=501), "Lua 5.1 or LuaJIT"),
    (LUA, macros("LUA_", VERSION_NUM=504, MAXINTEGER=2147483647), "one that is built with 32-bit integers"),
    (JSON, macros("NLOHMANN_JSON_VERSION_", MAJOR=3, MINOR=8), "nlohmann/json 3.8"),
    (JSON, "", "nlohmann/json 3.0 or earlier"),
    (IMGUI, macros("IMGUI_", VERSION='"1.85"', VERSION_NUM=18500), "Dear ImGui 1.85"),
    (BOX2D, "", "no <box2d/box2d.h> that it knows"),
    (BOX2D, macros("b2_", polygonRadius=0), "Box2D 2.4.0"),
    (BOX2D, macros("B2_", API=""), "Box2D 3.0"),
    (BOX2D, macros("B2_", API="", MAX_POLYGON_VERTICES=8, NULL_ID=0), "one after 3.1"),
]

# The oldest that work. A mock cannot be compiled against, so these must only not be refused.
ACCEPTED = [
    (GLFW, macros("GLFW_VERSION_", MAJOR=3, MINOR=3)),
    (SDL2, macros("SDL_", MAJOR_VERSION=2, MINOR_VERSION=0, PATCHLEVEL=6) + "#define SDL_VERSION_ATLEAST(x, y, z) 0\n"),
    (SDL3, macros("SDL_", MAJOR_VERSION=3, MINOR_VERSION=1, MICRO_VERSION=3)),
    (JSON, macros("NLOHMANN_JSON_VERSION_", MAJOR=3, MINOR=9)),
    (IMGUI, macros("IMGUI_", VERSION='"1.86"', VERSION_NUM=18600)),
    (BOX2D, macros("B2_", API="") + macros("b2_", polygonRadius=0)),
    (BOX2D, macros("B2_", API="", MAX_POLYGON_VERTICES=8)),
]

compiler = sys.argv[1]


def compile_with(library, mock, source, *flags):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, library.header)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("#pragma once\n" + mock)
        sdl = f"-DTROUPE_SDL_VERSION={3 if library is SDL3 else 2}"
        return run(compiler, "-std=c++20", *WARNINGS, sdl, *flags, "-I", INCLUDE, "-isystem", folder, "-xc++", "-",
                   stdin=source)


def game_of(library):
    return f"#include <troupe/{library.layer}.hpp>\nusing namespace troupe;\nint main() {{ {library.game} }}\n"


def refusal_faults(library, mock, found):
    # With its .ipp files, this is both a game that uses headers alone and what compiling once builds. Leaving out those
    # of the other layers keeps it quick.
    definitions = sorted((INCLUDE / "troupe" / library.layer).glob("detail/*.ipp"))
    source = "".join(f"#include <{file.relative_to(INCLUDE).as_posix()}>\n" for file in definitions) + game_of(library)
    output = compile_with(library, mock, source, ONCE, "-fsyntax-only")[1]
    errors = re.findall(r"^\S.*?\berror: (.*)", output, re.MULTILINE)
    if len(errors) != 1 or not all(words in errors[0] for words in ("troupe: ", library.needs, f"found {found}")):
        yield f"{found} should give one error, which asks for {library.needs}, and gave:\n{output[:2000]}"


def acceptance_faults(library, mock):
    passed, output = compile_with(library, mock, game_of(library), "-E", "-P")
    if not passed or library.needs in output:
        yield f"<troupe/{library.layer}.hpp> should accept:\n{mock}{'' if passed else output[-2000:]}"


finish(len(REFUSED) + len(ACCEPTED), [*(fault for row in REFUSED for fault in refusal_faults(*row)),
                                      *(fault for row in ACCEPTED for fault in acceptance_faults(*row))])
