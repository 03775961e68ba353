"""Compiles many small programs, without parsing the same headers for each.

A program starts from a precompiled header only if it opens by including that header itself, directly or not. So it
sees nothing that it did not ask for, and a missing include still fails.
"""
import functools
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import INCLUDE, must, run

STANDARD_HEADER = 40_000  # bytes of troupe that cost about as much to parse as a standard header
PRECOMPILING = 4  # it costs about as much as parsing the header this many times
END = "the end of the program was reached"


def opening_includes(text, folder=INCLUDE):
    """The headers that the text brings in before any code, macro or condition of its own: paths for troupe's."""
    opening = re.match(r"(?:(?:#pragma once|#include.*|//.*|)(?:\n|\Z))*", text)[0]
    found = set()
    for quoted, angled in re.findall(r'^#include (?:"(.+?)"|<(.+?)>)', opening, re.MULTILINE):
        path = (folder / quoted if quoted else INCLUDE / angled).resolve()
        found |= brought_by(path) if path.is_file() else {angled}
    return found


@functools.cache
def brought_by(header):
    return {header} | opening_includes(header.read_text(), header.parent)


@functools.cache
def cost_of(header):
    return sum(part.stat().st_size if isinstance(part, Path) else STANDARD_HEADER for part in brought_by(header))


def choose_bases(texts):
    """For each text, the header to precompile for it, or None. It takes whichever saves most, while any does."""
    users = {}
    for number, text in enumerate(texts):
        for header in sorted(part for part in opening_includes(text) if isinstance(part, Path)):
            users.setdefault(header, []).append(number)
    bases, saved = [None] * len(texts), [0] * len(texts)

    def gain(header):
        return sum(max(cost_of(header) - saved[user], 0) for user in users[header]) - PRECOMPILING * cost_of(header)

    while users and gain(best := max(users, key=gain)) > 0:
        for user in users[best]:
            if cost_of(best) > saved[user]:
                bases[user], saved[user] = best, cost_of(best)
    return bases


def compile_each(compiler, programs, *flags, should_fail=False, is_brief=lambda text: False, jobs=1):
    """Takes (text, further flags) pairs. Returns, for each, whether it compiled and what was printed.

    For a brief one, g++ stops at the end of the text, before it instantiates the function templates that were
    used. That is most of its time.
    """
    command = [compiler, "-std=c++20", f"-I{INCLUDE}", *flags]
    is_clang = "clang" in must(compiler, "--version")
    command += [] if is_clang else ["--param=ggc-min-heapsize=524288"]
    bases = choose_bases([text for text, _ in programs])
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(jobs) as pool:

        def start_from(base):
            if base is None:
                return []
            stub = Path(folder) / f"base{bases.index(base)}.hpp"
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

        chosen = list(set(bases))
        starts = dict(zip(chosen, pool.map(start_from, chosen)))
        return list(pool.map(lambda program, base: compile_one(*program, starts[base]), programs, bases))
