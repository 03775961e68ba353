"""Turns benchmark results into the tables and the chart of docs/performance.md.

usage: bench_report.py RESULTS.json [MORE.json ...]

The first file gives the chart and the table of times. Each gives a column of the table of targets.
"""
import html
import json
import re
import sys
from pathlib import Path
from typing import NamedTuple, Optional

DOCS = Path(__file__).resolve().parents[1] / "docs"
SIZES = {1000: "1k", 5000: "5k", 10_000: "10k", 15_000: "15k", 20_000: "20k", 100_000: "100k", 1_000_000: "1M"}
BOTH = (10_000, 1_000_000)
LEVELS = (10_000, 100_000)
REWINDING = ("capture", "restore")
GAME = 20_000
PARAMETERS = "troupe, hook parameters"
UNTIDIED = "troupe, tidying off"
SORTED_CALLS = "virtual calls, sorted by type"
FLOORS = ("hand-written loop", "plain arrays", "pure Lua tables", "pure Lua tables, hooked")  # not peers


def contenders(results, row, size):
    prefix = f"{row}/{size}/"
    return {name.removeprefix(prefix): value for name, value in results.items() if name.startswith(prefix)}


def label(row, size, ours="troupe"):
    return row + ours.removeprefix("troupe") + (f", {SIZES[size]}" if size in SIZES else "")


class Target(NamedTuple):
    row: str
    size: int
    peer: str
    least: Optional[float] = None  # times as fast as the peer
    most: Optional[float] = None  # times what the peer takes
    ours: str = "troupe"
    peer_size: Optional[int] = None  # if the peer is troupe itself, at another size
    peer_row: Optional[str] = None  # or in another row

    def label(self):
        return label(self.row, self.size, self.ours)

    def wanted(self):
        return f"speed ≥ {self.least:g}×" if self.least else f"cost ≤ {self.most:g}×"

    def peer_figure(self, results):
        measured = contenders(results, self.peer_row or self.row, self.peer_size or self.size)
        return measured.get(self.ours if self.peer_row or self.peer_size else self.peer)

    def ratio(self, results):
        ours, peer = contenders(results, self.row, self.size).get(self.ours), self.peer_figure(results)
        if ours is None or peer is None:
            return None
        return peer / ours if self.least else ours / peer

    def verdict(self, results):
        ratio = self.ratio(results)
        if ratio is None:
            return "not measured"
        return marked(digits(ratio), ratio >= self.least if self.least else ratio <= self.most)


class Worst(NamedTuple):
    """One line for several targets of the same speed against the same peer. It names the row that does worst."""
    name: str
    targets: list

    @property
    def peer(self):
        return self.targets[0].peer

    def label(self):
        return self.name

    def wanted(self):
        return self.targets[0].wanted()

    def verdict(self, results):
        measured = [t for t in self.targets if t.ratio(results) is not None]
        if not measured:
            return "not measured"
        worst = min(measured, key=lambda t: t.ratio(results))
        return f"{worst.verdict(results)} ({worst.label()})"


class Zero(NamedTuple):
    """A count that must be zero."""
    row: str
    size: int
    peer: str = ""

    def label(self):
        return label(self.row, self.size)

    def wanted(self):
        return "0"

    def verdict(self, results):
        count = contenders(results, self.row, self.size).get("troupe")
        return "not measured" if count is None else marked(f"{count:.0f}", count == 0)


def switched(kinds):
    return [f"12 systems, {kinds} kinds, {share}% switched" for share in ("0.1", "1", "5")]


SCRIPTS = {"one of 8 scripts": 6, "one of 8 scripts, mixed": 3, "three of 8 scripts": 3,
           "three of 8 scripts, mixed, after churn": 2.5}
BULLETS = "500 scripted bullets a frame"
SCENES = [
    *((row, GAME) for row in (*SCRIPTS, "one of 8 scripts and a shared one", "three of 8 scripts, mixed, 1% churn",
                              BULLETS, "12 systems, 20 kinds", *switched(20), *switched(2000))),
    ("move, sort and draw sprites", 10_000),
    *((row, size) for row in ("frame", "frame with 1% churn") for size in BOTH),
]
TARGETS = [
    *(Target(row, GAME, SORTED_CALLS, least=least) for row, least in SCRIPTS.items()),
    Target(BULLETS, GAME, "EnTT, virtual scripts", least=2),
    Target("12 systems, 20 kinds", GAME, "flecs", least=1),
    *(Target(row, GAME, "flecs", least=1.2) for row in switched(20)),
    *(Target(row, GAME, "EnTT view", least=2.5) for row in switched(2000)),
    Target("12 systems, bare registry, 1% churn", GAME, "EnTT view", least=1.5),
    Target("move and sort sprites", 10_000, "EnTT insertion sort", least=1.5),
    Target("Clear", GAME, "EnTT", least=1),
    Target("fill and destroy a registry", GAME, "EnTT", least=1.5),
    Worst("the scene that tidying helps least", [Target(row, size, UNTIDIED, least=0.87) for row, size in SCENES]),
    Target("worst frame under churn", 100_000, "the median frame", most=2, peer_row="median frame under churn"),
    Zero("allocations under churn", 100_000),
    *(Target("iterate compacted", size, "plain arrays", most=1.3) for size in BOTH),
    Target("iterate compacted", 10_000, "EnTT view", least=5),
    *(Target(f"iterate {order}", size, "EnTT view", least=1)
      for order in ("aligned", "half lacking", "shuffled") for size in BOTH),
    *(Target("frame with 1% churn", size, "EnTT view", least=2) for size in BOTH),
    *(Target(row, size, "EnTT", least=1.5) for size in BOTH for row in
      ("create with two components", "add and remove, in order", "add and remove, at random", "random Get")),
    *(Target("destroy among 32 types", size, "EnTT", least=3) for size in BOTH),
    Target("scripts of 8 types", 100_000, "virtual calls", least=20, ours=PARAMETERS),
    Target("scripts of 8 types", 100_000, "hand-written loop", most=2, ours=PARAMETERS),
    Target("scripts of 8 types", 100_000, "virtual calls", least=8, ours="troupe, GetComponent"),
    *(Target(f"{way}, {listeners}", 10_000, "EnTT", least=1)
      for way in ("publish", "queue and dispatch") for listeners in ("1 listener", "4 listeners")),
    Target("iterate at -O0", 10_000, "EnTT view", least=10),
    Target("compile", 20, "EnTT", most=0.5),
    *(Target(f"compile {file} at -O0", 1, "release 870a751", least=least, ours=ours)
      for file, alone, once in (("a script", 1.3, 3), ("a LuaHost", 1, 4), ("a save", 1, 4))
      for ours, least in (("troupe", alone), ("troupe, compiling once", once))),
    *(Target("memory", size, "EnTT", most=1) for size in BOTH),
    *(Target("compute-heavy loop", size, "troupe, Each", least=1.7, ours="troupe, ParallelEach on 2 threads")
      for size in BOTH),
    Target("compute-heavy scripts", GAME, "troupe, one thread", least=1.7, ours="troupe, RunInParallel on 2 threads"),
    Target("world positions", 100_000, "plain arrays", most=3),
    Target("world positions, 0.1% reparented", 100_000, "plain arrays", most=5),
    Target("find the 0.1% that changed", 100_000, "hand-written loop", most=1),
    Target("link, unlink and walk sources", 100_000, "two unordered_multimaps", least=2),
    Target("link, unlink and walk sources", 100_000, "flecs", least=1),
    *(Target("spawn three components and a script", 1000, "by hand", most=1.5, ours=f"troupe, {way}")
      for way in ("Instantiate", "Instantiate many")),
    *(Target("a frame of waiting", 100_000, "trivial virtual scripts", most=0.01, ours=f"troupe, {tasks}")
      for tasks in ("timers", "coroutines")),
    Target("three-state machines", 100_000, "State pattern", most=1),
    *(Target("load a scene", size, "nlohmann parse", most=2) for size in LEVELS),
    *(Target(row, 100_000, "each entity at 10k", most=1.5, peer_size=10_000)
      for row in ("load a scene", "save a scene", "peak memory to load")),
    *(Target(f"{work} a scene", size, "memcpy of the scene", most=3) for work in REWINDING for size in LEVELS),
    *(Zero("allocations to capture and restore", size) for size in LEVELS),
    *(Target(f"{work} two components", size, "EnTT", least=5) for work in REWINDING for size in LEVELS),
    *(Target(f"{work} a game", size, "a level", most=1.5) for work in ("save", "load") for size in LEVELS),
    *(Target(f"physics, {world}", 15_000, "Box2D alone", most=2) for world in ("idle", "idle and untidy")),
    *(Target(f"physics, awake and {way}", 5000, "Box2D alone", most=1.3) for way in ("resting", "flying", "steered")),
    *(Target(f"editor, {work}", 10_000, "a level of 1k", most=3, peer_size=1000)
      for work in ("idle frame", "set a field and undo", "create and undo", "duplicate and undo", "delete and undo",
                   "reparent and undo", "remove a script and undo", "unlink and undo", "drag to the top and undo",
                   "set a field and undo, with frames", "delete and undo, with frames")),
    *(Target(row, 10_000, peer, ours=f"troupe, {limit}", **bound)
      for row in ("Lua scripts", "Lua scripts, after churn")
      for limit in ("no instruction limit", "instruction limit")
      for peer, bound in (("hand-written binding", {"least": 1}), ("pure Lua tables", {"most": 3}))),
]
CHART = [
    *((row, GAME, "troupe") for row in (*SCRIPTS, BULLETS, "12 systems, 20 kinds", switched(20)[1], switched(2000)[1],
                                        "12 systems, bare registry, 1% churn", "Clear", "fill and destroy a registry")),
    *((row, 10_000, "troupe") for row in
      ("move and sort sprites", "iterate compacted", "iterate shuffled", "create with two components",
       "destroy among 32 types", "random Get", "publish, 1 listener")),
    *((row, size, "troupe") for row in ("frame with 1% churn", "add and remove, at random") for size in BOTH),
    ("scripts of 8 types", 100_000, PARAMETERS),
    ("heavy scripts of 8 types", GAME, PARAMETERS),
    ("Lua scripts", 10_000, "troupe, instruction limit"),
]


def digits(value):
    return f"{value:.2f}" if value >= 0.1 else f"{value:.4f}"


def table(rows):
    widths = [max(len(row[i]) for row in rows) for i in range(len(rows[0]))]
    rows = [rows[0], ["-" * width for width in widths], *rows[1:]]
    return "\n".join("| " + " | ".join(cell.ljust(w) for cell, w in zip(row, widths)) + " |" for row in rows)


def marked(figure, met):
    return figure if met else f"**{figure} missed**"


def short_setup(report):
    return ("clang++" if "clang" in report["setup"] else "g++") + " " + re.search(r"-O.(, compiled once)?", report["setup"])[0]


def targets_table(reports):
    rows = [["work", "peer", "target", *map(short_setup, reports)]]
    for target in TARGETS:
        rows.append([target.label(), target.peer, target.wanted(), *(target.verdict(r["results"]) for r in reports)])
    return table(rows)


def times_table(results):
    figures = {}
    for name, value in results.items():
        row, size, contender = name.split("/")
        where = f" at {SIZES[int(size)]}" if int(size) in SIZES else ""
        figures.setdefault((row, contender), []).append(f"{digits(value)}{where}")
    rows, previous = [["work", "contender", "for each item"]], None
    for (row, contender), values in sorted(figures.items(), key=lambda item: item[0][0]):
        rows.append([row if row != previous else "", contender, "; ".join(values)])
        previous = row
    return table(rows)


def chart_bars(results):
    """Yields the speed-up over the strongest peer, the label and that peer, for each row of the chart that was run."""
    for row, size, ours in CHART:
        measured = contenders(results, row, size)
        peers = [who for who in measured if not who.startswith("troupe") and who not in FLOORS]
        if ours in measured and peers:
            peer = min(peers, key=measured.get)
            yield measured[peer] / measured[ours], label(row, size, ours), peer


def chart(report):
    bars = sorted(chart_bars(report["results"]), reverse=True)
    left, scale, step = 350, 320 / max(bars[0][0], 1), 24
    height = 70 + step * len(bars)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="940" height="{height}" font-family="sans-serif" '
             'font-size="13"><rect width="100%" height="100%" fill="white"/>',
             '<text x="12" y="24" font-size="16" font-weight="bold">'
             'How many times as fast as its strongest peer troupe is</text>',
             f'<text x="12" y="44" fill="#555">{html.escape(report["setup"])}. The line is level with the peer.</text>']
    for i, (ratio, name, peer) in enumerate(bars):
        y = 60 + step * i
        parts += [f'<text x="{left - 8}" y="{y + 14}" text-anchor="end">{html.escape(name)}</text>',
                  f'<rect x="{left}" y="{y}" width="{ratio * scale:.1f}" height="18" '
                  f'fill="{"#2b7bba" if ratio >= 1 else "#d1495b"}"/>',
                  f'<text x="{left + max(ratio, 1) * scale + 6:.1f}" y="{y + 14}">{ratio:.1f} '
                  f'<tspan fill="#555">against {html.escape(peer)}</tspan></text>']
    parts.append(f'<path d="M{left + scale:.1f} 54V{height - 8}" stroke="black"/></svg>\n')
    return "\n".join(parts)


def main(paths):
    reports = [json.loads(Path(path).read_text()) for path in paths]
    (DOCS / "performance.svg").write_text(chart(reports[0]))
    page = (DOCS / "performance.md").read_text()
    for name, text in (("targets", targets_table(reports)), ("times", times_table(reports[0]["results"]))):
        before, rest = page.split(f"<!-- {name} -->")
        page = f"{before}<!-- {name} -->\n{text}\n<!-- end -->{rest.split('<!-- end -->', 1)[1]}"
    (DOCS / "performance.md").write_text(page)


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
