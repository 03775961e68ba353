"""Each mistake in compile_errors.cpp fails to compile, and its first error says what to do."""
import re
import sys

from common import HERE, compile_text, finish

compiler = sys.argv[1]
source = (HERE / "compile_errors.cpp").read_text()
cases = re.findall(r"^#ifn?def (\w+) // (.+)$", source, re.MULTILINE)

compiled, output = compile_text(compiler, source, "-Werror")
faults = [] if compiled else [f"the file must compile with no case defined:\n{output}"]
for name, expected in cases:
    compiled, output = compile_text(compiler, source, "-Werror", f"-D{name}")
    # A constraint's name comes in the notes that follow its error.
    first = output if expected == "Component" else next((x for x in output.splitlines() if "error:" in x), "")
    if compiled or not re.search(expected, first):
        faults.append(f"{name}: expected an error matching '{expected}', but got:\n{output[:2000]}")
finish(len(cases), faults)
