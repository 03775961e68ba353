"""troupe's CMake fits a game's own build: each integration links the game's copy of its library, and no other.

The subject is CMake's wiring, so the libraries and troupe's headers are stand-ins of a few lines. Each copy of a library
has a number, in its header and in its binary. A game prints the number of each library that it reaches through troupe.
Give words after the compiler to run only the cases whose names have one.
"""
import itertools
import json
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

from common import ROOT, finish, must, run

compiler, *wanted = sys.argv[1:]
HEADERS = {"box2d": "box2d/box2d.h", "glfw": "GLFW/glfw3.h", "imgui": "imgui.h", "json": "nlohmann/json.hpp",
           "lua": "lua.h", "sdl": "SDL3/SDL.h"}
SOURCES = {"box2d": "b2_world.cpp", "glfw": "osmesa_context.c", "imgui": "imgui_widgets.cpp", "lua": "lapi.c",
           "sdl": "SDL_hints.c"}
SYSTEM_NAMES = {"box2d": "box2d", "glfw": "glfw", "imgui": "imgui", "lua": "lua", "sdl": "SDL2"}
SYSTEM, OWN = 1, 2  # the copies
EVERY_MODE = list(itertools.product(("added", "found"), ("headers", "once")))
TWO_MODES = [("added", "once"), ("found", "headers")]
OTHER_TWO = [("added", "headers"), ("found", "once")]
faults = []
checked = 0


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def make_troupe():
    """Real CMake files over stand-in headers, in `troupe` and installed in `prefix`."""
    troupe = work / "troupe"
    for name in ("cmake", "debug"):
        shutil.copytree(ROOT / name, troupe / name)
    for name in ("CMakeLists.txt", "LICENSE", "include/troupe/core/config.hpp"):
        write(troupe / name, (ROOT / name).read_text())
    for name, header in HEADERS.items():
        include = f"#include <{header}>\n"
        body = f"int Troupe_{name}() {{ return {name}_binary() == {name}_header ? {name}_header : -1; }}\n"
        if name == "sdl":
            include = "#if TROUPE_SDL_VERSION == 3\n" + include + "#elif TROUPE_SDL_VERSION == 2\n#include <SDL.h>\n#endif\n"
        text = f"{include}inline {body}"
        if name not in ("glfw", "sdl"):  # which have no compiled library
            write(troupe / f"include/troupe/{name}/detail/code.ipp", include + body)
            text = f"#ifdef TROUPE_SEPARATE_COMPILATION\nint Troupe_{name}();\n#else\n{text}#endif\n"
        write(troupe / f"include/troupe/{name}.hpp", text)
    off = [f"-DTROUPE_BUILD_{part}=OFF" for part in ("TESTS", "EXAMPLES", "BENCHMARKS")]
    must("cmake", "-S", troupe, "-B", work / "seed", *TOOLS, *off)
    must("cmake", "--install", work / "seed", "--prefix", work / "prefix")


def make_library(folder, name, copy, header, binary):
    """imgui_header depends on a definition, as the real ImGui's types do on IMGUI_USER_CONFIG."""
    number = f"({copy} + IMGUI_SETTING)" if name == "imgui" else copy
    text = f"#ifndef IMGUI_SETTING\n#define IMGUI_SETTING 0\n#endif\n#define {name}_header {number}\n"
    if name == "json":
        write(folder / "include" / header, f"{text}#define json_binary() {copy}\n")
        return
    write(folder / "include" / header, f'{text}extern "C" int {name}_binary();\n')
    for source in (SOURCES[name], "plain.cpp"):
        write(folder / source, f"#include <{header}>\nint {name}_binary() {{ return {name}_header; }}\n")
    must(compiler, "-c", "-fPIC", "-Iinclude", "plain.cpp", cwd=folder)
    must("ar", "rc", f"lib{binary}.a", "plain.o", cwd=folder)


def make_libraries():
    for name, header in HEADERS.items():
        make_library(work / "own" / name, name, OWN, header, "own")
        make_library(work / "system", name, SYSTEM, "SDL.h" if name == "sdl" else header, SYSTEM_NAMES.get(name))
    make_library(work / "own" / "sdl2", "sdl", OWN, "SDL.h", "own")


# What the cases' CMakeLists.txt may use. vendor() builds a library, and import() stands for a find_package.
PRELUDE = """cmake_minimum_required(VERSION 3.21)
project(game CXX)
macro(troupe)
    if(WAY STREQUAL added)
        add_subdirectory(${WORK}/troupe troupe)
    else()
        find_package(troupe 0.1 REQUIRED PATHS ${WORK}/prefix NO_DEFAULT_PATH)
    endif()
endmacro()
function(vendor target library source)
    add_library(${target} STATIC ${WORK}/own/${library}/${source})
    set_source_files_properties(${WORK}/own/${library}/${source} PROPERTIES LANGUAGE CXX)
    target_compile_options(${target} PRIVATE -xc++)
    target_include_directories(${target} PUBLIC ${WORK}/own/${library}/include)
endfunction()
function(import target library)
    if(library STREQUAL json)
        add_library(${target} INTERFACE IMPORTED)
    else()
        add_library(${target} STATIC IMPORTED)
        set_property(TARGET ${target} PROPERTY IMPORTED_LOCATION ${WORK}/own/${library}/libown.a)
    endif()
    target_include_directories(${target} INTERFACE ${WORK}/own/${library}/include)
endfunction()
function(game)
    add_executable(game ${CMAKE_SOURCE_DIR}/main.cpp)
    set_property(TARGET game PROPERTY RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
    target_link_libraries(game PRIVATE ${ARGN})
endfunction()
set(ALL troupe::box2d troupe::glfw troupe::imgui troupe::json troupe::lua troupe::sdl)
"""


def expect(holds, what, output):
    global checked
    checked += 1
    if not holds:
        faults.append(f"{what}\n{output}")
    return holds


def configure(top, below, mode, *options):
    """Gives the game's folder, whether CMake succeeded, and what it printed."""
    game = Path(tempfile.mkdtemp(dir=work))
    write(game / "CMakeLists.txt", PRELUDE + top)
    write(game / "main.cpp", "int main() {}\n")
    for folder, text in below.items():
        write(game / folder / "CMakeLists.txt", text)
    if not options:  # most of a small project's time would go on examining the compiler again
        known = next((work / "seed" / "CMakeFiles").glob("[0-9]*"))
        shutil.copytree(known, game / "build" / "CMakeFiles" / known.name)
        options = (*TOOLS, "-DCMAKE_PLATFORM_INFO_INITIALIZED=1")
    return game, *run("cmake", "-S", game, "-B", game / "build", "--no-warn-unused-cli", f"-DWORK={work}",
                      f"-DWAY={mode[0]}", f"-DTROUPE_SEPARATE_COMPILATION={mode[1] == 'once'}", *options)


def chosen(rule, modes):
    return [mode for mode in modes if not wanted or any(word in rule for word in wanted)]


def plays(rule, modes, copies, top, by_name=(), absent=None, **below):
    """The game must build in silence and reach `copies`. It may ask the linker to search only for `by_name`."""
    for mode in chosen(rule, modes):
        what = f"{rule} {mode}"
        game, succeeded, output = configure(top, below, mode)
        if not expect(succeeded and "Warning" not in output and "troupe" not in output, what, output):
            continue
        write(game / "main.cpp", "".join(f"#include <troupe/{name}.hpp>\n" for name in copies)
              + 'extern "C" int printf(const char*, ...);\nint main() {\n'
              + "".join(f'printf("%d ", Troupe_{name}());\n' for name in copies) + "}\n")
        succeeded, output = run("cmake", "--build", game / "build", "--verbose", "--parallel", "1")
        if not expect(succeeded, what, output):
            continue
        expect(set(re.findall(r" -l(\S+)", output)) == set(by_name), f"{what}: the wrong -l flags", output)
        if absent:
            expect(not re.search(absent, output), f"{what}: the build has {absent}", output)
        printed = must(game / "build" / "bin" / "game")
        expect(printed.split() == [str(copy) for copy in copies.values()], f"{what}: expected {copies}", printed)


def says(rule, modes, kind, words, top, **below):
    for mode in chosen(rule, modes):
        _, succeeded, output = configure(top, below, mode)
        expect(succeeded == (kind == "Warning") and output.count(f"CMake {kind}") == 1
               and all(word in " ".join(output.split()) for word in words), f"{rule} {mode}", output)


def own(*names):
    return dict.fromkeys(names or HEADERS, OWN)


def names():
    plays("well-known names are found unaided, and an interpreter is no library", TWO_MODES, own(), """
          import(Box2D::Box2D box2d)
          import(glfw::glfw glfw)
          import(ImGui imgui)
          import(nlohmann_json json)
          vendor(lua_static lua plain.cpp)
          add_executable(lua EXCLUDE_FROM_ALL main.cpp)
          import(SDL3::SDL3-static sdl)
          troupe()
          game(${ALL})""")
    plays("a game names its target for each integration, over a well-known one", EVERY_MODE, own(), """
          add_library(Lua::Lua INTERFACE IMPORTED)
          add_library(SDL2::SDL2 INTERFACE IMPORTED)
          troupe()
          troupe_use_library(box2d physics)
          add_subdirectory(libraries)
          game(${ALL})
          vendor(physics box2d plain.cpp)""", libraries="""
          foreach(name glfw imgui json lua sdl)
              string(MD5 target ${name})
              import(my::${target} ${name})
              troupe_use_library(${name} my::${target})
          endforeach()""")
    plays("a library that the game builds and links is known by its sources", OTHER_TWO, own(), """
          troupe()
          vendor(a box2d b2_world.cpp)
          vendor(b glfw osmesa_context.c)
          vendor(c imgui imgui_widgets.cpp)
          vendor(d lua lapi.c)
          vendor(e sdl SDL_hints.c)
          game(a b c d e ${ALL})
          target_include_directories(game PRIVATE ${WORK}/own/json/include)""")
    plays("a binary that the game links by its path gets no second copy", TWO_MODES, own("lua"), """
          troupe()
          configure_file(${WORK}/own/lua/libown.a liblua54.a COPYONLY)
          game(${CMAKE_BINARY_DIR}/liblua54.a troupe::lua)
          target_include_directories(game PRIVATE ${WORK}/own/lua/include)""")
    plays("a named target is the SDL that it links", OTHER_TWO[:1], own("sdl"), """
          troupe()
          import(SDL3::SDL3 sdl)
          import(SDL2::SDL2-static sdl2)
          add_library(window INTERFACE)
          target_link_libraries(window INTERFACE SDL2::SDL2-static)
          troupe_use_library(sdl window)
          game(troupe::sdl)""", absent="own/sdl/")
    plays("static SDL2 is not joined by the shared one", OTHER_TWO[:1], own("sdl"), """
          add_library(SDL2::SDL2 INTERFACE IMPORTED)
          target_link_libraries(SDL2::SDL2 INTERFACE SDL2)
          import(SDL2::SDL2-static sdl2)
          troupe()
          game(SDL2::SDL2-static troupe::sdl)""")


def imgui_as_sources():
    settings = """
          target_include_directories(${host} PRIVATE ${WORK}/own/imgui/include)
          target_compile_definitions(${host} PRIVATE IMGUI_SETTING=40)"""
    configured = {"imgui": OWN + 40}
    plays("ImGui as sources of the program", EVERY_MODE, configured, """
          troupe()
          game(troupe::imgui)
          set(host game)
          target_sources(game PRIVATE ${WORK}/own/imgui/imgui_widgets.cpp)""" + settings)
    plays("ImGui as sources under another name, with the directory's settings", TWO_MODES, configured, """
          troupe()
          add_subdirectory(game)""", game="""
          include_directories(${WORK}/own/imgui/include)
          add_compile_definitions(IMGUI_SETTING=40)
          game(troupe::imgui)
          target_sources(game PRIVATE ${WORK}/own/imgui/plain.cpp)
          troupe_use_library(imgui game)""")
    plays("ImGui as sources of a static library that links troupe", OTHER_TWO[1:], configured, """
          troupe()
          set(host engine)
          add_library(engine STATIC ${WORK}/own/imgui/imgui_widgets.cpp)
          target_link_libraries(engine PUBLIC troupe::imgui)
          game(engine)""" + settings)
    plays("ImGui as sources that a target hands on is compiled only once", TWO_MODES[:1], configured, """
          add_library(imgui INTERFACE)
          target_sources(imgui INTERFACE ${WORK}/own/imgui/imgui_widgets.cpp)
          troupe()
          game(troupe::imgui)
          set(host game)""" + settings, absent=r"troupe_compiled_imgui\.dir\S*imgui_widgets")


def order():
    libraries = """
          import(box2d::box2d box2d)
          import(glfw glfw)
          import(imgui::imgui imgui)
          import(nlohmann_json::nlohmann_json json)
          import(Lua::Library lua)
          import(SDL3::SDL3 sdl)
          """
    plays("libraries come after troupe", TWO_MODES, own(), "troupe()\ngame(${ALL})" + libraries)
    plays("libraries come after troupe, in the game's directory, whatever a tool finds", OTHER_TWO, own(), """
          troupe()
          add_subdirectory(tool)
          add_subdirectory(game)""", tool="import(SDL2::SDL2 sdl2)", game=libraries + "game(${ALL})",
          absent="own/sdl2")
    plays("libraries come after troupe, in a directory that neither it nor the game sees", EVERY_MODE, own(), """
          troupe()
          add_subdirectory(game)
          add_subdirectory(libraries)""", game="game(${ALL})", libraries=libraries)
    plays("FindLua's variables and static SDL2 come after troupe, in a directory above it", TWO_MODES[:1],
          own("lua", "sdl"), """
          add_subdirectory(external)
          game(troupe::lua troupe::sdl)""", external="""
          add_subdirectory(deeper)
          import(SDL2::SDL2-static sdl2)
          set(LUA_LIBRARIES ${WORK}/own/lua/libown.a)
          set(LUA_INCLUDE_DIR ${WORK}/own/lua/include)""", **{"external/deeper": "troupe()"})
    plays("each directory that finds troupe has its own libraries", [("found", "once")], own("lua", "sdl"), """
          add_subdirectory(tool)
          add_subdirectory(game)""", tool="""
          troupe()
          import(SDL2::SDL2 sdl2)
          add_executable(tool EXCLUDE_FROM_ALL ../main.cpp)
          target_link_libraries(tool PRIVATE SDL2::SDL2 troupe::sdl)""", game="""
          troupe()
          import(SDL3::SDL3 sdl)
          import(scripts lua)
          troupe_use_library(lua scripts)
          game(troupe::lua troupe::sdl)""", absent="own/sdl2")
    plays("a library that the game links, from a directory that ended before troupe, gets no second copy",
          TWO_MODES, own("glfw", "sdl"), """
          add_subdirectory(libraries)
          troupe()
          game(platform troupe::glfw troupe::sdl)""", libraries="""
          import(glfw glfw)
          import(SDL3::SDL3 sdl)
          add_library(platform INTERFACE)
          target_link_libraries(platform INTERFACE glfw SDL3::SDL3)""")
    plays("the SDL that came before troupe stays, though SDL3 comes later", OTHER_TWO[:1], own("sdl"), """
          import(SDL2::SDL2 sdl2)
          troupe()
          import(SDL3::SDL3 sdl)
          game(troupe::sdl)""", absent="own/sdl/")


def system():
    headers = "\ntarget_include_directories(game PRIVATE ${WORK}/system/include)"
    plays("with no target, the system's libraries serve", TWO_MODES, dict.fromkeys(HEADERS, SYSTEM),
          "troupe()\ngame(${ALL})\ntarget_link_options(game PRIVATE -L${WORK}/system)" + headers,
          by_name=SYSTEM_NAMES.values())

    del os.environ["LIBRARY_PATH"]  # from here on, the system has no library named lua
    for how, line in (("a link directory", "target_link_directories(game PRIVATE ${WORK}/system)"),
                      ("a link directory for each configuration",
                       "set(CMAKE_BUILD_TYPE system)\ntarget_link_directories(game PRIVATE ${WORK}/$<CONFIG>)"),
                      ("a flag that only the linker reads",
                       'set(CMAKE_EXE_LINKER_FLAGS "-Wl,--library-path=${WORK}/system")')):
        plays(f"the system's library may be in {how}", OTHER_TWO[:1], {"lua": SYSTEM},
              "troupe()\ngame(troupe::lua)\n" + line + headers, by_name=["lua"])
    plays("the system's library may be in a link directory that the build fills", TWO_MODES[1:], {"lua": SYSTEM}, """
          troupe()
          game(troupe::lua)
          add_custom_target(external ${CMAKE_COMMAND} -E copy_directory ${WORK}/system external)
          add_dependencies(game external)
          target_link_directories(game PRIVATE ${CMAKE_BINARY_DIR}/external)""" + headers, by_name=["lua"])


def messages():
    says("a missing library is reported, with what to do", EVERY_MODE, "Warning",
         ['"engine" links troupe::lua, but Lua was not found', "troupe_use_library(lua <that target>)"], """
         troupe()
         add_library(engine STATIC main.cpp)
         target_link_libraries(engine PUBLIC $<BUILD_INTERFACE:troupe::lua>)
         game(engine)""")
    plays("an integration that is not linked is silent, unsought and unbuilt", TWO_MODES, {}, """
          troupe()
          game(troupe::troupe $<$<BOOL:OFF>:troupe::lua>)
          function(try_compile)
              message(FATAL_ERROR "a search")
          endfunction()""", absent="troupe_compiled_")
    for words, calls in ((['there is no target "typo"'], ["lua typo"]),
                         (["The integrations are box2d, glfw"], ["Lua game"]),
                         (['cannot use both "game" and "other"'], ["lua game", "lua other"])):
        says("a wrong troupe_use_library is an error", OTHER_TWO[:1], "Error", words,
             "troupe()\ngame(troupe::lua)\n" + "".join(f"troupe_use_library({call})\n" for call in calls))


def big_objects():
    """clang acts as clang-cl under that name. With no Windows SDK, it compiles but cannot link."""
    clang_cl = work / "clang-cl"
    clang_cl.symlink_to(Path(shutil.which(compiler)).resolve())
    archiver = work / "lib"  # CMake only looks for strings in the archives that it makes to examine a compiler
    write(archiver, '#!/bin/sh\nfor word; do case $word in /out:*) out=${word#/out:};; esac; done\ncat "$word" >"$out"\n')
    archiver.chmod(0o755)
    options = ["-GNinja", "-DCMAKE_SYSTEM_NAME=Windows", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
               f"-DCMAKE_C_COMPILER={clang_cl}", f"-DCMAKE_CXX_COMPILER={clang_cl}",
               "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY", f"-DCMAKE_AR={archiver}"]
    rule = "clang-cl gets /bigobj, for C++ alone"
    for mode in chosen(rule, TWO_MODES):
        game, succeeded, output = configure("""
            enable_language(C)
            troupe()
            file(WRITE ${CMAKE_BINARY_DIR}/plain.c "int c;")
            add_library(objects OBJECT main.cpp ${CMAKE_BINARY_DIR}/plain.c)
            target_link_libraries(objects PRIVATE troupe::troupe)""", {}, mode, *options)
        if expect(succeeded, f"{rule} {mode}", output):
            for entry in json.loads((game / "build" / "compile_commands.json").read_text()):
                command = entry["command"]
                expect(("/bigobj" in command) == entry["file"].endswith(".cpp"), f"{rule} {mode}", command)
                if Path(entry["file"]).name == "main.cpp":
                    succeeded, output = run("sh", "-c", command, cwd=entry["directory"])
                    expect(succeeded and "warning" not in output, f"{rule} {mode}: it compiles", output)


TOOLS = ["-GNinja", f"-DCMAKE_CXX_COMPILER={compiler}"]
with tempfile.TemporaryDirectory(prefix="games") as temporary:
    work = Path(temporary)
    make_troupe()
    make_libraries()
    os.environ["LIBRARY_PATH"] = str(work / "system")  # where a search would find a second copy
    for cases in (names, imgui_as_sources, order, system, messages, big_objects):
        cases()
finish(checked, faults)
