"""tidy.py CLANG_TIDY BUILD JOBS SOURCE... runs clang-tidy on every source.

Most of a run goes on the headers, so sources that are compiled with the same flags are merged and share a run.
"""
import json
import re
import shlex
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import ROOT, finish, run

sys.path.append(str(ROOT / "tests" / "support"))
from merge import merge, read

MOST_IN_A_RUN = 12  # so that there are runs for every core

tidy, build, jobs = sys.argv[1], Path(sys.argv[2]).resolve(), int(sys.argv[3])
sources = {Path(source).resolve() for source in sys.argv[4:]}


def plan():
    """Yields each file to check, with the arguments that say how it is compiled."""
    groups = defaultdict(list)
    for entry in json.loads(read(build / "compile_commands.json")):
        if (source := Path(entry["file"]).resolve()) in sources:
            words = shlex.split(entry["command"])
            groups[tuple(words[1:words.index("-o")])].append(source)
    for number, (flags, group) in enumerate(groups.items()):
        for start in range(0, len(group), MOST_IN_A_RUN):
            for file in merge(build / f"merged{number}_{start}.cpp", group[start:start + MOST_IN_A_RUN]):
                # Inside a namespace, main may no longer leave out its return.
                excused = ["-Wno-return-type"] if file not in sources and "\nint main(" in read(file) else []
                yield file, ["--", *flags, *excused]
    for source in sorted(sources.difference(*groups.values())):
        yield source, ["-p", build]  # no target builds it, so clang-tidy borrows a neighbour's flags


def with_true_places(output, file):
    """clang-tidy ignores #line."""
    lines = read(file).split("\n")

    def true_place(place):
        for distance, line in enumerate(reversed(lines[:int(place[1]) - 1])):
            if mark := re.match(r'#line (\d+) "(.+)"', line):
                return f"{mark[2]}:{int(mark[1]) + distance}"
        return place[0]

    return re.sub(re.escape(str(file)) + r":(\d+)", true_place, output)


def fault_of(job):
    file, arguments = job
    passed, output = run(tidy, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", "--extra-arg=-fno-caret-diagnostics",
                         "--extra-arg=-Wno-c2y-extensions",  # doctest uses __COUNTER__
                         file, *arguments)
    return None if passed else f"{file}:\n{with_true_places(output, file)}"


longest_first = sorted(plan(), key=lambda job: -job[0].stat().st_size)
with ThreadPoolExecutor(jobs) as pool:
    finish(len(sources), [fault for fault in pool.map(fault_of, longest_first) if fault])
