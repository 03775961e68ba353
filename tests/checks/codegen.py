"""No loop of codegen.cpp, nor anything that it calls, holds an indirect call or jump; the arithmetic is vectorised.

It reads x86-64 machine code, built at -O3.
"""
import re
import sys
import tempfile

from common import HERE, INCLUDE, finish, must

NEVER_RETURNS = re.compile(r"Report|Misuse|abort|terminate|_Unwind_Resume|__throw|__cxa_(re)?throw|__stack_chk_fail")
# docs/performance.md lists these: a plug-in's way to its host's input; and two that a steady frame never makes, a
# growing buffer's calls to the game's allocator and the news that a hook which called Clear has returned.
ALLOWED = re.compile(r"HostThreadInput|BufferBase::(Try)?Grow|CallWatch::EndIfOlder|@plt")


def disassemble(compiler):
    """Returns each function's first address, and each address's (instruction, next address, function)."""
    with tempfile.TemporaryDirectory() as folder:
        must(compiler, "-std=c++20", "-O3", "-DNDEBUG", f"-I{INCLUDE}", HERE / "codegen.cpp", "-o", f"{folder}/subject")
        listing = must("objdump", "-dC", "--no-show-raw-insn", f"{folder}/subject")
    starts, rows = {}, []
    for line in listing.splitlines():
        if match := re.match(r"([0-9a-f]+) <(.*)>:", line):
            function = match[2]
            starts[function] = int(match[1], 16)
        elif match := re.match(r"\s*([0-9a-f]+):\s+(?:notrack |bnd )?(.*)", line):
            rows.append((int(match[1], 16), match[2], function))
    return starts, {a[0]: (a[1], b[0], a[2]) for a, b in zip(rows, rows[1:])}


starts, code = disassemble(sys.argv[1])


def successors(address, into_calls):
    text, following, function = code[address]
    branch = re.match(r"(j\w+|call)\s+([0-9a-f]+) <(.*)", text)
    found = [] if re.match(r"ret|jmp|ud2", text) or code.get(following, "???")[2] != function else [following]
    if branch and branch[1] == "call" and NEVER_RETURNS.search(branch[3].split("(")[0]):
        return []
    if branch and (into_calls or branch[1] != "call") and not ALLOWED.search(branch[3]):
        found.append(int(branch[2], 16))
    return [target for target in found if target in code]


def reachable(addresses, into_calls):
    seen, work = set(), list(addresses)
    while work:
        if (address := work.pop()) not in seen:
            seen.add(address)
            work += successors(address, into_calls)
    return seen


def loop_of(pattern):
    """The instructions of a function that lie on a cycle."""
    [start] = [at for name, at in starts.items() if re.search(pattern, name) and "[clone .cold" not in name]
    return {at for at in reachable([start], False) if at in reachable(successors(at, False), False)}


def indirect_in(loop):
    calls = [int(m[1], 16) for at in loop if (m := re.match(r"call\s+([0-9a-f]+) <(.*)", code[at][0]))
             and not ALLOWED.search(m[2])]
    return [f"{code[at][0]} in {code[at][2][:90]}" for at in loop | reachable(calls, True)
            if re.match(r"(call|jmp)\s+\*", code[at][0])]


def is_vectorised(loop):
    """Packed arithmetic and a store of a whole register, so more than one entity at a time."""
    texts = [code[at][0] for at in loop]
    return (any(re.match(r"v?(add|mul|fmadd\d+)ps", text) for text in texts) and
            any(re.match(r"v?mov[au]p[sd]\s+%[xyz]mm\d+,[^%]*\(%(?!rsp)", text) for text in texts))


ARITHMETIC = [r"^EachLoop", r"<ArithmeticScript>::UpdateAll"]
DIRECT = [*ARITHMETIC, r"<FetchingScript>::UpdateAll", r"<InputScript>::UpdateAll", r"<VirtualHookScript>::UpdateAll",
          r"^InputQueries", r"^ActionQueries"]
CONTROLS = [r"^VirtualControl", r"^HiddenControl"]

faults = []
for subject in DIRECT + CONTROLS:
    loop = loop_of(subject)
    indirect = indirect_in(loop)
    if not loop:
        faults.append(f"{subject}: found no loop")
    if subject in DIRECT and indirect:
        faults.append(f"{subject}: indirect: {indirect}")
    if subject in CONTROLS and (not indirect or is_vectorised(loop)):
        faults.append(f"{subject}: the check missed a virtual call, or saw vectors that are not there")
    if subject in ARITHMETIC and not is_vectorised(loop):
        faults.append(f"{subject}: not vectorised")
finish(len(DIRECT + CONTROLS), faults)
