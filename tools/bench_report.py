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
SIZES = {1000: "1k", 10_000: "10k", 100_000: "100k", 1_000_000: "1M"}
BOTH = (10_000, 1_000_000)


class Target(NamedTuple):
    row: str
    size: int
    peer: str
    least: Optional[float] = None  # times as fast as the peer
    most: Optional[float] = None  # times what the peer takes
    ours: str = "troupe"
    peer_size: Optional[int] = None  # if the peer is troupe itself, at another size

    def figures(self, results):
        peer = f"{self.peer_size}/{self.ours}" if self.peer_size else f"{self.size}/{self.peer}"
        return [results.get(f"{self.row}/{who}") for who in (f"{self.size}/{self.ours}", peer)]

    def label(self):
        variant = self.ours.removeprefix("troupe")
        return f"{self.row}{variant}" + (f", {SIZES[self.size]}" if self.size in SIZES else "")


PARAMETERS = "troupe, hook parameters"
TARGETS = [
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
    *(Target("memory", size, "EnTT", most=1) for size in BOTH),
    *(Target("compute-heavy loop", size, "troupe, Each", least=1.7, ours="troupe, ParallelEach on 2 threads")
      for size in BOTH),
    *(Target("a frame of waiting", 100_000, "trivial virtual scripts", most=0.01, ours=f"troupe, {tasks}")
      for tasks in ("timers", "coroutines")),
    Target("three-state machines", 100_000, "State pattern", most=1),
    *(Target("load a scene", size, "nlohmann parse", most=2) for size in (10_000, 100_000)),
    *(Target(row, 100_000, "each entity at 10k", most=1.5, peer_size=10_000)
      for row in ("load a scene", "save a scene", "peak memory to load")),
    *(Target("Lua scripts", 10_000, peer, ours=f"troupe, {limit}", **bound)
      for limit in ("no instruction limit", "instruction limit")
      for peer, bound in (("hand-written binding", {"least": 1}), ("pure Lua tables", {"most": 3}))),
]


def digits(value):
    return f"{value:.2f}" if value >= 0.1 else f"{value:.4f}"


def table(rows):
    widths = [max(len(row[i]) for row in rows) for i in range(len(rows[0]))]
    rows = [rows[0], ["-" * width for width in widths], *rows[1:]]
    return "\n".join("| " + " | ".join(cell.ljust(w) for cell, w in zip(row, widths)) + " |" for row in rows)


def verdict(target, results):
    ours, peer = target.figures(results)
    if ours is None or peer is None:
        return "not measured"
    ratio = peer / ours if target.least else ours / peer
    met = ratio >= target.least if target.least else ratio <= target.most
    return digits(ratio) if met else f"**{digits(ratio)} missed**"


def short_setup(report):
    return ("clang++" if "clang" in report["setup"] else "g++") + " " + re.search(r"-O.", report["setup"])[0]


def targets_table(reports):
    rows = [["work", "peer", "target", *map(short_setup, reports)]]
    for target in TARGETS:
        wanted = f"speed ≥ {target.least:g}×" if target.least else f"cost ≤ {target.most:g}×"
        rows.append([target.label(), target.peer, wanted, *(verdict(target, r["results"]) for r in reports)])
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


def chart(report):
    """A bar for each of a few rows: how many times as fast as its peer troupe is."""
    shown = [t for t in TARGETS if t.least and t.size != 1_000_000 and not re.search("aligned|O0|4 list|heavy", t.row)]
    shown += [t for t in TARGETS if t.size == 1_000_000 and re.search("churn|random|destroy", t.row)]
    bars = sorted(((peer / ours, t) for t in shown for ours, peer in [t.figures(report["results"])]), key=lambda b: -b[0])
    left, scale, step = 350, 400 / bars[0][0], 24
    height = 70 + step * len(bars)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="940" height="{height}" font-family="sans-serif" '
             'font-size="13"><rect width="100%" height="100%" fill="white"/>',
             '<text x="12" y="24" font-size="16" font-weight="bold">How many times as fast as its peer troupe is</text>',
             f'<text x="12" y="44" fill="#555">{html.escape(report["setup"])}. The line is level with the peer.</text>']
    for i, (ratio, target) in enumerate(bars):
        y = 60 + step * i
        parts += [f'<text x="{left - 8}" y="{y + 14}" text-anchor="end">{html.escape(target.label())}</text>',
                  f'<rect x="{left}" y="{y}" width="{ratio * scale:.1f}" height="18" '
                  f'fill="{"#2b7bba" if ratio >= 1 else "#d1495b"}"/>',
                  f'<text x="{left + max(ratio, 1) * scale + 6:.1f}" y="{y + 14}">{ratio:.1f} '
                  f'<tspan fill="#555">against {html.escape(target.peer)}</tspan></text>']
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
