"""The C++ in the README and the manual compiles.

A page is one program. Its includes and declarations go at file scope, and its statements into one function, in order.
What a page takes for granted is declared in a `<!-- cpp ... -->` comment.
"""
import re
import sys

from common import ROOT, WARNINGS, compile_text, finish

DECLARATION = re.compile(r"#include|using namespace|namespace|struct|class|enum|template|void|int main|constexpr")


def program_of(page):
    outer, inner = [], []
    for fenced, hidden in re.findall(r"```cpp\n(.*?)```|<!-- cpp\n(.*?)-->", page, re.DOTALL):
        depth = 0
        for line in (fenced or hidden).splitlines():
            if depth == 0:
                target = outer if DECLARATION.match(line) else inner
            target.append(line)
            code = line.split("//")[0]
            depth += code.count("{") - code.count("}")
    return "\n".join([*outer, "void Page() {", *inner, "}"]) if outer or inner else None


compiler, *flags = sys.argv[1:]
programs = {page: program_of(page.read_text()) for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
programs = {page: program for page, program in programs.items() if program}
faults = []
for page, program in programs.items():
    compiled, output = compile_text(compiler, program, *WARNINGS, "-Wno-unused", "-Wno-unused-parameter",
                                    "-Wno-unused-but-set-variable", "-Wno-shadow", *flags)
    if not compiled:
        faults.append(f"{page}:\n{output[:3000]}")
finish(len(programs), faults)
