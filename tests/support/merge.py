"""merge.py OUTPUT SOURCE... joins a suite's sources, and prints what to compile instead, as a CMake list.

Most of a source's cost is troupe's inline code, which a merged file compiles once. Each source gets a namespace, so
that their names cannot clash. They are pasted in, because some warnings and lint checks skip included files.
"""
import re
import sys
from pathlib import Path

# A macro would miss the headers that an earlier source included, and reach into later sources.
STAYS_APART = re.compile(r"^#(?!include)", re.MULTILINE)
# The last is there because a use in a later source would hide that a using-declaration is unused.
GLOBAL_DECLARATION = re.compile(r"^(template <>|namespace \w|extern |\s*using (?!namespace)[\w:]+;)", re.MULTILINE)


def read(source):
    return source.read_text(encoding="utf-8")


def needs_global_scope(text):
    """A namespace would also show in the name of a type, which a test may expect in a message."""
    types = set(re.findall(r"\b(?:struct|class|enum) ([A-Z]\w*)", text))
    quoted = re.findall(r"\w+", " ".join(re.findall(r'"(?:[^"\\\n]|\\.)*"', text)))
    return GLOBAL_DECLARATION.search(text) or ("TEST_CASE" in text and types.intersection(quoted))


def part_of(source, namespace):
    def resolved(include):
        header = source.parent / include[1]
        return f'#include "{header.resolve().as_posix()}"' if header.exists() else include[0]

    text = re.sub(r'^#include "(.+?)"', resolved, read(source), flags=re.MULTILINE)
    if namespace:
        split = max((line.end() for line in re.finditer(r"^#include.*\n", text, re.MULTILINE)), default=0)
        head, body = text[:split], text[split:]
        line = head.count("\n") + 1
        text = f'{head}namespace {namespace} {{\n#line {line} "{source.as_posix()}"\n{body}\n}}'
    # At an #undef, clang-tidy starts afresh in its search for repeated includes.
    return f'#undef TROUPE_NEXT_SOURCE\n#line 1 "{source.as_posix()}"\n{text}\n'


def merge(output, sources):
    """Returns the files that stand for the sources: the output, and those that could not join it."""
    joining = [source for source in sources if not STAYS_APART.search(read(source))]
    wrapped = [source for source in joining if not needs_global_scope(read(source))]
    last = [source for source in joining if source not in wrapped][:1]  # with nothing after it, it needs no namespace
    if len(wrapped + last) < 2:
        return sources
    text = "".join([*(part_of(source, f"source{number}") for number, source in enumerate(wrapped)),
                    *(part_of(source, None) for source in last)])
    if not output.exists() or read(output) != text:
        output.write_text(text, encoding="utf-8")
    return [output, *(source for source in sources if source not in wrapped + last)]


if __name__ == "__main__":
    given = [Path(source).resolve() for source in sys.argv[2:]]
    # The others may define what a header declares, which a namespace would undo.
    cases = [source for source in given if "TEST_CASE" in read(source)]
    files = merge(Path(sys.argv[1]), cases) + [source for source in given if source not in cases]
    print(";".join(file.as_posix() for file in files), end="")
