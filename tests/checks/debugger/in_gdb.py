"""What the views must show of subject.cpp. gdb runs this, stopped in that program's main."""
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import gdb

sys.dont_write_bytecode = True
sys.path += [str(Path(__file__).parent), str(Path(__file__).parents[1])]
from common import ROOT, finish
from natvis import Natvis

results = []


def expect(what, shown, wanted):
    """`...` stands for any text."""
    matches = re.fullmatch(".*".join(map(re.escape, wanted.split("..."))), shown.strip(), re.DOTALL)
    results.append(None if matches else f"{what}\n  shows: {shown.strip()[:1000]}\n  wanted: {wanted}")


def pool(number):
    """Counts from the first that subject.cpp makes. The scene has made one before it."""
    return f"*scene.state_.registry.world_.pools.pools_.items_.data_[{number + 1}]"


PRINTED = {
    "noId": "null id",
    "id": "id 1 (generation 5)",
    "nobody": "null entity",
    "dead": "entity 1 (dead)",
    "hero": 'entity 0 "Hero" (alive) with Spot, Chaser',
    "alias": 'entity 0 "Hero" (alive) with Spot, Chaser',
    "plain": "entity 1 (alive) with Boxed<unsigned int...>, ...Local",
    "unnamed": "entity 302 (alive)",
    "distant": 'entity 4501 "Someone with a long name" (alive, disabled) with Spot',
    "doomed": 'entity 4502 "Doomed" (being destroyed) with Boxed<char...>',
    pool(0): "pool of 2 Spot = {[entity 0] = {x = 4}, [entity 4501] = {x = 3}}",
    pool(1): 'pool of 1 Chaser = {[entity 0] = {<troupe::ScriptableEntity> = on entity 0, '
             'target = entity 0 "Hero" (alive) with Spot, Chaser}}',
    pool(2): "pool of 1 Boxed<unsigned int...> = {[entity 1] = {value = 7}}",
    pool(3): "pool of 1 ...Local = {[entity 1] = ...}",
    "registry": "registry of 2 entities = {[0] = pool of 1 Spot = {[entity 0] = {x = 9}}}",
    "scene": "scene of 4502 entities = {[0] = ..., [1] = pool of 2 Spot = {...}, [2] = pool of 1 Chaser = ...",
    '$component(hero, "Spot")': "{x = 4}",
    '$component(alias, "Spot").x': "4",
    '$component(heavy, "Bulky").mark': "3",
    "done": "success",
    "five": "success = {value = 5}",
    "refused": 'failure = {error = {file = "a.json", line = 3, place = "", cause = "no"}}',
}
for expression, wanted in PRINTED.items():
    shown = gdb.execute(f"output {expression}", to_string=True)
    expect(f"gdb: {expression}", re.sub(r"^\(.*&\) @\w+: ", "", shown), wanted)

natvis = Natvis(ROOT / "debug" / "troupe.natvis")


def address_of(entity, component):
    return gdb.parse_and_eval(f'(void*)&$component({entity}, "{component}")')


WATCHED = {
    "noId": "null id {}",
    "nobody": "null entity {[id] = null id}",
    "dead": "entity 1 (dead) {[id] = id 1 (generation 3)}",
    "unnamed": "entity 302 (alive) {[id] = id 302 (generation 1), [enabled] = true}",
    "hero": f'entity 0 "Hero" (alive) {{..., [Spot] = {address_of("hero", "Spot")}, [Chaser] = ...}}',
    "heavy": f'entity 5 (alive) {{..., [enabled] = true, [Bulky] = {address_of("heavy", "Bulky")}}}',
    "distant": f'entity 4501 "Someone with a long name" (alive) {{..., [enabled] = false, '
               f'[Spot] = {address_of("distant", "Spot")}}}',
    pool(0): f'pool of 2 Spot {{[entity 0] = {address_of("hero", "Spot")}, '
             f'[entity 4501] = {address_of("distant", "Spot")}}}',
    pool(4): f'pool of 3 Bulky {{[entity 3] = ..., [entity 5] = {address_of("heavy", "Bulky")}}}',
    "registry": "registry of 2 entities {[0] = pool of 1 Spot}",
    "scene": "scene of 4502 entities {[0] = ..., [1] = pool of 2 Spot, [2] = pool of 1 Chaser, ...}",
}
for expression, wanted in WATCHED.items():
    view = natvis.view_of(gdb.parse_and_eval(expression))
    children = ", ".join(f"{name} = {natvis.show(value)}" for name, value in view.children().items())
    expect(f"natvis: {expression}", f"{view.summary()} {{{children}}}", wanted)
expect("natvis: what nothing here reaches", "".join(ElementTree.tostring(node, "unicode") for node in natvis.unused), "")

finish(len(results), [fault for fault in results if fault])
