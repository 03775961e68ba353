"""The generated header is all that a program of two files needs."""
import re
import shutil
import sys
import tempfile
from pathlib import Path

from common import HERE, ONCE, ROOT, WARNINGS, finish, must, run

compiler, version = sys.argv[1:]
GENERATE = [sys.executable, "-B", ROOT / "tools" / "single_header.py"]
# A name from each layer that can be added.
EXTRAS = ["StateMachine", "KeyEvent", "NamedEvents", "RemoveModule", "TypeCatalog", "InputReplay", "ChangeTracker",
          "FromParent"]


def generated(file, *options):
    must(*GENERATE, file, *options)
    return file.read_text(encoding="utf-8")


with tempfile.TemporaryDirectory() as folder:
    game = shutil.copytree(HERE / "single_header", Path(folder) / "game")
    core = generated(game / "troupe" / "troupe.hpp")
    must(compiler, "-std=c++20", *WARNINGS, "-I.", "main.cpp", "walker.cpp", "-o", "game", cwd=game)
    whole = generated(game / "whole.hpp", "--with", "all")
    for mode in [], [ONCE]:
        must(compiler, "-std=c++20", *WARNINGS, *mode, "-fsyntax-only", "-xc++", "-", cwd=game,
             stdin='#include "whole.hpp"\n' + "".join(f"using troupe::{name};\n" for name in EXTRAS))
    top = core[:core.index("#pragma once")]
    rules = {
        "the program runs": must(game / "game") == "3 steps to 6\n",
        "the version is on top": top.startswith(f"// troupe {version} "),
        "the licence is on top": all(line in top for line in (ROOT / "LICENSE").read_text().splitlines()),
        "the core brings no other layer": not any(re.search(rf"(class|struct) {name} [:{{]", core) for name in EXTRAS),
        "only standard headers are included": not re.search(r'^\s*#\s*include ("|<.*\.)', whole, re.M),
        "the checkout's path does not show": str(ROOT) not in whole,
        "the same layers give the same bytes": generated(game / "a.hpp", "--with", "flow", "--with", "reflect")
                                               == generated(game / "b.hpp", "--with", "reflect", "--with", "flow"),
        "a layer that needs a library is refused": not run(*GENERATE, game / "lua.hpp", "--with", "lua")[0],
    }
finish(len(rules), [f"broken: {rule}" for rule, holds in rules.items() if not holds])
