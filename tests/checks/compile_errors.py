"""Mistakes that must not compile.

Each `#ifdef` in compile_errors/ is one case, and its comment is part of the message that it must give. With no case
defined, a file must compile.
"""
import re
import sys

from batch import compile_each
from common import HERE, ONCE, finish

compiler = sys.argv[1]
files = sorted((HERE / "compile_errors").glob("*.cpp"))
cases = [(file.read_text(), *case) for file in files
         for case in re.findall(r"^#ifn?def (\w+) // (.+)$", file.read_text(), re.MULTILINE)]

plain = compile_each(compiler, [(file.read_text(), []) for file in files], "-Werror", ONCE)
results = compile_each(compiler, [(source, [f"-D{name}"]) for source, name, _ in cases], "-Werror", ONCE,
                       should_fail=True)
faults = [f"{file} must compile with no case defined:\n{output}"
          for file, (compiled, output) in zip(files, plain) if not compiled]
for (_, name, expected), (compiled, output) in zip(cases, results):
    # A constraint's name comes in the notes that follow its error.
    first = output if expected == "Component" else next((x for x in output.splitlines() if "error:" in x), "")
    if compiled or not re.search(expected, first):
        faults.append(f"{name}: expected an error matching '{expected}', but got:\n{output[:2000]}")
finish(len(cases), faults)
