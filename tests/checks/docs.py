"""The C++ in the README and the manual compiles, their links lead somewhere, and the README lists every page.

A page is one program. Its includes and declarations go at file scope, and its statements into one function, in order.
What a page takes for granted is declared in a `<!-- cpp ... -->` comment. The tutorial has several files, and
tutorial.py builds those.

usage: docs.py COMPILER [FLAG...] [PAGE.md...]     by default, every page
"""
import re
import sys
from pathlib import Path

from batch import compile_each
from common import ONCE, ROOT, WARNINGS, finish

DECLARATION = re.compile(r"#include|#define|using namespace|namespace|struct|class|enum|template|void|constexpr|\w+ \w+\(.*\) {")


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


def prose_of(page):
    return re.sub(r"```.*?```|<!--.*?-->", "", page.read_text(), flags=re.DOTALL)


def links_of(page):
    """The file and the anchor of each link that stays within the checkout."""
    links = re.findall(r"\]\((?!\w+://)([^)#\s]*)#?([^)\s]*)\)", re.sub("`.*?`", "", prose_of(page)))
    return [((page.parent / (path or page.name)).resolve(), anchor) for path, anchor in links]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def link_faults(page):
    for file, anchor in links_of(page):
        if not file.exists() or (anchor and anchor not in anchors_of(file)):
            yield f"{page}: there is no {file}{'#' if anchor else ''}{anchor}"
    if page.parent.name == "docs" and page not in dict(links_of(ROOT / "README.md")):
        yield f"{page} is not in the README's index"


compiler, *arguments = sys.argv[1:]
flags = [argument for argument in arguments if not argument.endswith(".md")]
pages = [Path(argument).resolve() for argument in arguments if argument.endswith(".md")]
pages = pages or sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
programs = {page: program_of(page.read_text()) for page in pages if page.name != "tutorial.md"}
programs = {page: program for page, program in programs.items() if program}
results = compile_each(compiler, [(program, []) for program in programs.values()], *WARNINGS, ONCE, "-Wno-unused",
                       "-Wno-unused-parameter", "-Wno-unused-but-set-variable", "-Wno-shadow", *flags)
faults = [fault for page in pages for fault in link_faults(page)]
for page, (compiled, output) in zip(programs, results):
    if not compiled:
        faults.append(f"{page}:\n{output[:3000]}")
finish(len(programs), faults)
