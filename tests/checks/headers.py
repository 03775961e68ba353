"""Each header compiles alone, and a layer includes only the layers below it and the standard library."""
import re
import sys

from common import INCLUDE, WARNINGS, compile_text, finish

SCENE = {"core", "ecs", "events", "input"}
NEEDS = {"core": set(), "ecs": {"core"}, "events": {"core"}, "input": {"core"}, "scene": SCENE}
INTEGRATIONS = {"glfw": "GLFW", "sdl": "SDL"}
NEEDS |= {name: {"core", "input"} for name in INTEGRATIONS}
UMBRELLAS = {"troupe": "scene", "replay": "input", "input_events": "scene"}

compiler, *flags = sys.argv[1:]
root = INCLUDE / "troupe"


def layer_of(path):
    first = path.relative_to(root).parts[0].removesuffix(".hpp")
    return UMBRELLAS.get(first, first)


faults = []
headers = sorted(root.rglob("*.hpp"))
for header in headers:
    layer = layer_of(header)
    text = header.read_text()
    for included in re.findall(r'#\s*include "(.+)"', text):
        if layer_of((header.parent / included).resolve()) not in NEEDS[layer] | {layer}:
            faults.append(f"{header}: the {layer} layer may not include {included}")
    # Standard C++ headers are the ones with no extension.
    for included in re.findall(r"#\s*include <(.+\..+)>", text):
        if layer not in INTEGRATIONS or INTEGRATIONS[layer] not in included:
            faults.append(f"{header}: the {layer} layer may not include <{included}>")
    compiled, output = compile_text(compiler, f"#include <{header.relative_to(INCLUDE)}>", *WARNINGS, *flags)
    if not compiled:
        faults.append(f"{header} does not compile alone:\n{output[:2000]}")
finish(len(headers), faults)
