"""The tutorial, followed word for word in an empty folder, gives the game that it describes.

Each fenced block is a step, in order:
- `sh` is run, in the folder where the last one ended, with nothing on its input;
- `text` is how the output of the commands before it must end;
- any other is a whole file, named by the words "Create `name`:" or "Replace `name`:" just before it.
"""
import re
import sys
import tempfile
from pathlib import Path

from common import ROOT, WARNINGS, must

PAGE = ROOT / "docs" / "tutorial.md"
STEP = re.compile(r"(.*?)^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def follow(compiler, repository):
    """Returns, for each output that the page shows, whether the game gave it, what was wanted, and what it gave."""
    settings = [f"TROUPE={repository}", f"CXX={compiler}", f"CXXFLAGS={' '.join(WARNINGS)}"]
    outcomes = []
    with tempfile.TemporaryDirectory() as start:
        folder, output = Path(start), ""
        for words, language, block in STEP.findall(PAGE.read_text()):
            if language == "sh":
                printed = must("env", *settings, "sh", "-ec", f"{block}printf '\\0%s' \"$PWD\"", cwd=folder)
                output, ended_in = printed.rsplit("\0", 1)
                folder = Path(ended_in)
            elif language == "text":
                outcomes.append((output.endswith(block), f"{PAGE} shows:\n{block}but the game gave:", output))
            else:
                step = re.search(r"(Create|Replace)\s`([\w.]+)`:\s*\Z", words)
                if not step or (folder / step[2]).exists() != (step[1] == "Replace"):
                    sys.exit(f"{PAGE}: no new file is created, nor an old one replaced, for:\n{block}")
                (folder / step[2]).write_text(block)
    if not outcomes:
        sys.exit(f"{PAGE} shows no output to check")
    return outcomes
