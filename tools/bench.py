"""Runs the built benchmarks, writes their results to one JSON file, and ends with the table of targets.

usage: bench.py BUILD_FOLDER
"""
import json
import platform
import re
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

import bench_report

ROOT = Path(__file__).resolve().parents[1]


def run_suite(program):
    """Returns the best figure of each "row/size/contender". The program fails if a row's contenders disagree."""
    output = program.with_suffix(".json")
    subprocess.run([program, f"--benchmark_out={output}"], check=True)
    samples = defaultdict(list)
    for run in json.loads(output.read_text())["benchmarks"]:
        samples["/".join(run["name"].split("/")[:3])].append(run["each"])
    return {name: min(values) for name, values in samples.items()}


def time_compiler(commands):
    """Seconds to compile the same program with each library, with the build's own commands, in turns."""
    samples = defaultdict(list)
    for _ in range(2):
        for library in ("EnTT", "troupe"):
            [entry] = [c for c in commands if c["file"].endswith(f"compile_{library.lower()}.cpp")]
            print(f"compiling 20 types and 20 queries with {library}", file=sys.stderr)
            start = time.perf_counter()
            subprocess.run(entry["command"], shell=True, cwd=entry["directory"], check=True)
            samples[f"compile/20/{library}"].append(time.perf_counter() - start)
    return {name: min(values) for name, values in samples.items()}


def describe(commands):
    [command] = [c["command"] for c in commands if c["file"].endswith("dispatch.cpp")]
    version = subprocess.run([command.split()[0], "--version"], capture_output=True, text=True, check=True).stdout
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return f"{version.splitlines()[0]} {re.findall(r' (-O.)', command)[-1]}, {model[1] if model else platform.machine()}"


def main(build):
    programs = build / "benchmarks"
    commands = json.loads((build / "compile_commands.json").read_text())
    results = {}
    for name in ("dispatch", "flow", "files", "files_memory"):
        results |= run_suite(programs / f"troupe_bench_{name}")
    if any(c["file"].endswith("lua.cpp") for c in commands):
        results |= run_suite(programs / "troupe_bench_lua")
    if any(c["file"].endswith("compile_entt.cpp") for c in commands):
        for name in ("compare", "scripts", "systems", "upkeep", "steady", "memory", "debug"):
            results |= run_suite(programs / f"troupe_bench_{name}")
        subprocess.run([programs / "troupe_bench_compile"], check=True)
        results |= time_compiler(commands)
    else:
        print("\nEnTT 3.16 was not found, so nothing was compared with it. Install the conda-forge package entt.")
    report = {"setup": describe(commands), "results": {name: float(f"{value:.4g}") for name, value in results.items()}}
    (build / "results.json").write_text(json.dumps(report, indent=1) + "\n")
    print(f"\n{report['setup']}; figures in {build / 'results.json'}\n")
    print(bench_report.targets_table([report]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
