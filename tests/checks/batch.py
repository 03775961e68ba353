"""Compiles many small programs, without parsing the same headers for each.

A program starts from a precompiled header only if it opens by including that header itself, directly or not. So it
sees nothing that it did not ask for, and a missing include still fails.
"""
import functools
import re
import tempfile
from pathlib import Path

from common import INCLUDE, must, run

# Headers that many others include. The list affects only speed.
BASES = [INCLUDE / "troupe" / name for name in (
    "lua/detail/runtime.hpp", "reflect/type_catalog.hpp", "reflect/detail/raw_value.hpp", "flow/state_condition.hpp", "scene.hpp",
    "ecs/registry.hpp", "input/input_state.hpp", "ecs/detail/pool.hpp", "core/misuse.hpp")]
FEWEST_USERS = 3  # fewer do not repay precompiling
END = "the end of the program was reached"


def opening_includes(text, folder=INCLUDE):
    """troupe's headers that the text brings in before any code, macro or condition of its own."""
    opening = re.match(r"(?:(?:#pragma once|#include.*|//.*|)(?:\n|\Z))*", text)[0]
    paths = [(folder / quoted if quoted else INCLUDE / angled).resolve()
             for quoted, angled in re.findall(r'^#include (?:"(.+?)"|<(.+?)>)', opening, re.MULTILINE)]
    return {header for path in paths if path.is_file() for header in brought_by(path)}


@functools.cache
def brought_by(header):
    return {header} | opening_includes(header.read_text(), header.parent)


def largest_base(text):
    return max(opening_includes(text).intersection(BASES), key=lambda base: (len(brought_by(base)), base), default=None)


def compile_each(compiler, programs, *flags, should_fail=False, is_brief=lambda text: False):
    """Takes (text, further flags) pairs. Returns, for each, whether it compiled and what was printed.

    For a brief one, g++ stops at the end of the text, before it instantiates the function templates that were
    used. That is most of its time.
    """
    command = [compiler, "-std=c++20", f"-I{INCLUDE}", *flags]
    is_clang = "clang" in must(compiler, "--version")
    command += [] if is_clang else ["--param=ggc-min-heapsize=524288"]
    bases = [largest_base(text) for text, _ in programs]
    with tempfile.TemporaryDirectory() as folder:

        @functools.cache
        def start_from(base):
            if base is None or bases.count(base) < FEWEST_USERS:
                return []
            stub = Path(folder) / f"base{BASES.index(base)}.hpp"
            stub.write_text(f"#include <{base.relative_to(INCLUDE)}>\n")
            must(*command, *(["-fpch-instantiate-templates"] if is_clang else []), "-xc++-header", stub,
                 "-o", f"{stub}.{'pch' if is_clang else 'gch'}")
            return ["-include", stub]

        def compile_one(text, further, start):
            line = [*command, *start, *further, "-fsyntax-only", "-xc++", "-"]
            ended = f'{text}\nstatic_assert(false, "{END}");'
            if not is_clang and is_brief(text) and END in run(*line, "-Wfatal-errors", stdin=ended)[1]:
                return True, ""
            compiled, output = run(*line, stdin=text)
            # g++ forgets a precompiled header's diagnostic pragmas, so a failure is confirmed without it.
            return compile_one(text, further, []) if start and not (compiled or should_fail) else (compiled, output)

        return [compile_one(*program, start_from(base)) for program, base in zip(programs, bases)]
