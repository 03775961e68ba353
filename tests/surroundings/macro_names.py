"""macro_names.py CLANG WINDOWS_HEADERS: no name in troupe's headers is a macro of Windows, Xlib, Qt or Unreal.

Compiling cannot show this. A macro that only renames does no harm until it is in force in one file and not in another.
"""
import re
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "checks"))
from common import INCLUDE, finish, must

NOT_CODE = re.compile(r"""//.*|/\*[\s\S]*?\*/|R"(\w*)\([\s\S]*?\)\1"|"(?:[^"\\\n]|\\.)*"|(?<!\w)'(?:[^'\\\n]|\\.)*'"""
                      r"|#\s*include.*")

compiler, windows_headers = sys.argv[1:]


def macros_of(headers, *flags):
    """A macro that takes arguments ends in its bracket."""
    program = "".join(f"#include <{header}>\n" for header in headers.split())
    defined = must(compiler, *flags, "-xc++", "-nostdinc++", "-E", "-dM", "-", stdin=program)
    return set(re.findall(r"^#define ([A-Za-z]\w*\(?)", defined, re.MULTILINE))


standard = macros_of("assert.h errno.h float.h limits.h math.h stddef.h stdint.h stdio.h stdlib.h string.h")
windows = macros_of("windows.h windowsx.h", "--target=x86_64-w64-mingw32", "-isystem", windows_headers)
owners = {
    "<windows.h>": windows | {"min(", "max(", "small"},  # which mingw-w64 leaves out of C++, and Microsoft does not
    "Xlib": macros_of("X11/Xlib.h X11/Xutil.h X11/Xatom.h X11/keysym.h"),
    "Qt": {"emit", "signals", "slots", "forever", "foreach("},
    "Unreal": {"check(", "verify(", "ensure(", "PI"},
}
faults = []
if "GetObject" not in windows or "None" not in owners["Xlib"]:
    faults.append("the platforms' macros were not found")
macros = {name: owner for owner, names in owners.items() for name in names - standard}

game = "".join(source.read_text(encoding="utf-8") for source in Path(__file__).parent.glob("*.?pp"))
game += (INCLUDE / "troupe" / "troupe.hpp").read_text(encoding="utf-8")
faults += [f"the game here does not include {umbrella}" for umbrella in INCLUDE.glob("troupe/*.hpp")
           if not re.search(f'[/"]{umbrella.name}', game)]

headers = sorted(INCLUDE.rglob("*.?pp"))
for header in headers:
    code = NOT_CODE.sub(lambda skipped: "," + "\n" * skipped[0].count("\n"), header.read_text(encoding="utf-8"))
    for word in re.finditer(r"(\w+)\s*(\(?)", code):
        if owner := macros.get(word[1]) or macros.get(word[1] + word[2]):
            line = code.count("\n", 0, word.start()) + 1
            faults.append(f"{header}:{line}: {word[1]} is a macro of {owner}")
finish(len(headers), faults)
