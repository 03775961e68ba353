"""What the checks that drive a compiler share."""
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HERE = ROOT / "tests" / "checks"
INCLUDE = ROOT / "include"
ONCE = "-DTROUPE_SEPARATE_COMPILATION"
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wsign-conversion", "-Wshadow", "-Werror"]


def run(*command, cwd=None, stdin=""):
    """Returns whether the command succeeded, and all that it printed."""
    done = subprocess.run([str(part) for part in command], cwd=cwd, input=stdin, text=True, errors="replace",
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    return done.returncode == 0, done.stdout


def must(*command, cwd=None, stdin=""):
    succeeded, output = run(*command, cwd=cwd, stdin=stdin)
    if not succeeded:
        sys.exit(f"failed: {' '.join(map(str, command))}\n{output}")
    return output


def finish(checked, faults):
    """Having checked nothing is a failure too."""
    print("\n".join(faults))
    print(f"{checked} checked, {len(faults)} wrong")
    sys.exit(1 if faults or checked == 0 else 0)
