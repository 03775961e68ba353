"""The debugger views, as they are installed, show a real program truly. gdb may not call into that program."""
import re
import sys
import tempfile
from pathlib import Path

from common import HERE, INCLUDE, WARNINGS, must

compiler, build = sys.argv[1:]

with tempfile.TemporaryDirectory() as folder:
    subject = Path(folder) / "subject"
    must(compiler, "-std=c++20", "-g", *WARNINGS, "-I", INCLUDE, HERE / "debugger" / "subject.cpp", "-o", subject)
    must("cmake", "--install", build, "--prefix", folder, "--component", "debugger")
    (printers,) = Path(folder).rglob("troupe_gdb.py")
    steps = ["set may-call-functions off", "set width 0", f"source {printers}", "break Pause", "run", "up-silently 1000",
             f"source {HERE / 'debugger' / 'in_gdb.py'}"]
    output = must("gdb", "-batch", "-nx", "-iex", "set debuginfod enabled off",
                  *(word for step in steps for word in ("-ex", step)), subject)
    print(output)
    # gdb succeeds even if a script raises an exception.
    sys.exit(0 if printers.with_name("troupe.natvis").exists() and re.search(r"\d+ checked, 0 wrong", output) else 1)
