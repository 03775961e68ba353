"""The tutorial, followed word for word in an empty folder, gives the game that it describes.

Each fenced block is a step, in order:
- `sh` is run, in the folder where the last one ended, with nothing on its input;
- `text` is how the output of the commands before it must end;
- any other is a whole file, named by the words "Create `name`:" or "Replace `name`:" just before it.

The steps under "Going further" are slow to build, so CI does not run their commands. It configures the last
CMakeLists.txt, and checks the syntax of all their C++ as one file. After changing them, run this script, which follows
every step with the commit that is checked out.

usage: tutorial.py COMPILER
"""
import re
import sys
import tempfile
from pathlib import Path

from common import ROOT, WARNINGS, finish, must, run

PAGE = ROOT / "docs" / "tutorial.md"
SLOW_PART = "\n## Going further\n"
STEP = re.compile(r"(.*?)^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def write_file(folder, words, block):
    """Writes the file that the words before a block name, and returns its name."""
    step = re.search(r"(Create|Replace)\s`([\w.]+)`:\s*\Z", words)
    if not step or (folder / step[2]).exists() != (step[1] == "Replace"):
        sys.exit(f"{PAGE}: no new file is created, nor an old one replaced, for:\n{block}")
    (folder / step[2]).write_text(block)
    return step[2]


def take_steps(text, folder, settings):
    """Returns the folder in which the steps end, and their outcomes."""
    outcomes, output = [], ""
    for words, language, block in STEP.findall(text):
        if language == "sh":
            printed = must("env", *settings, "sh", "-ec", f"{block}printf '\\0%s' \"$PWD\"", cwd=folder)
            output, ended_in = printed.rsplit("\0", 1)
            folder = Path(ended_in)
        elif language == "text":
            outcomes.append((output.endswith(block), f"{PAGE} shows:\n{block}but the game gave:", output))
        else:
            write_file(folder, words, block)
    if not outcomes:
        sys.exit(f"{PAGE} shows no output to check")
    return folder, outcomes


def write_files(text, folder):
    """Writes the steps' files, and runs none of their commands."""
    for words, language, block in STEP.findall(text):
        if language not in ("sh", "text"):
            write_file(folder, words, block)


def check_syntax(text, folder, compiler):
    """Returns the outcome of compiling the steps' headers, and each version of their sources, as one file."""
    with (folder / "CMakeLists.txt").open("a") as lists:
        lists.write("find_path(IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui REQUIRED)\n")
    must("cmake", "-B", "build", cwd=folder)
    cache = (folder / "build" / "CMakeCache.txt").read_text()
    libraries = [f"-isystem{path}" for path in re.findall(r"^(?:LUA|IMGUI)_INCLUDE_DIR:PATH=(.*)", cache, re.MULTILINE)]
    parts = [f'#include "{header.name}"\n' for header in sorted(folder.glob("*.hpp"))]
    sources = [block for _, language, block in STEP.findall(text) if language == "cpp" and "int main()" in block]
    # Each `main` gets a name of its own, and so needs a last `return`.
    parts += [re.sub(r"int main\(\) (\{.*\})", rf"int Main{number}() {{ \1 return 0; }}", source, flags=re.DOTALL)
              for number, source in enumerate(sources)]
    (folder / "all.cpp").write_text("".join(parts))
    compiled, output = run(compiler, "-std=c++20", "-fsyntax-only", "-DTROUPE_SEPARATE_COMPILATION", *WARNINGS,
                           "-isystemtroupe/include", *libraries, "all.cpp", cwd=folder)
    return compiled, f"{PAGE}: the C++ of the last part does not compile:", output


def follow(compiler, repository, run_slow_part=False):
    """Returns, for each thing that is checked, whether it held, what was wanted, and what came out."""
    settings = [f"TROUPE={repository}", f"CXX={compiler}", f"CXXFLAGS={' '.join(WARNINGS)}"]
    quick, slow = PAGE.read_text().split(SLOW_PART)
    with tempfile.TemporaryDirectory() as start:
        folder, outcomes = take_steps(quick + slow if run_slow_part else quick, Path(start), settings)
        if not run_slow_part:
            write_files(slow, folder)
        return [*outcomes, check_syntax(slow, folder, compiler)]


if __name__ == "__main__":
    results = follow(sys.argv[1], ROOT, run_slow_part=True)
    finish(len(results), [f"{wanted}\n{output}" for held, wanted, output in results if not held])
