"""Runs the built benchmarks, writes their results to one JSON file, and ends with the table of targets.

usage: bench.py BUILD_FOLDER
"""
import json
import platform
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import bench_report

ROOT = Path(__file__).resolve().parents[1]
BASELINE = "870a751"  # the release against which compile times are measured
SMALL_FILES = {"script": "compile a script at -O0", "lua": "compile a LuaHost at -O0", "save": "compile a save at -O0"}


def run_suite(program):
    """Returns the best figure of each "row/size/contender". The program fails if a row's contenders disagree."""
    output = program.with_suffix(".json")
    subprocess.run([program, f"--benchmark_out={output}"], check=True)
    samples = defaultdict(list)
    for run in json.loads(output.read_text())["benchmarks"]:
        samples["/".join(run["name"].split("/")[:3])].append(run["each"])
    return {name: min(values) for name, values in samples.items()}


def best_times(jobs, rounds):
    """Runs each named command in turns, and returns the fewest seconds that each took."""
    samples = defaultdict(list)
    for _ in range(rounds):
        for name, command in jobs.items():
            print(f"timing {name}", file=sys.stderr)
            start = time.perf_counter()
            subprocess.run(command, check=True)
            samples[name].append(time.perf_counter() - start)
    return {name: min(values) for name, values in samples.items()}


def command_for(commands, source):
    """The words with which the build compiles a source, without its output; or None."""
    for entry in commands:
        if Path(entry["file"]).name == source:
            words = shlex.split(entry["command"])
            return [*words[:words.index("-o")], "-c", entry["file"], "-o", f"{entry['directory']}/timed.o"]
    return None


def time_twenty_queries(commands):
    """The same program with each library, with the build's own commands."""
    return best_times({f"compile/20/{library}": command_for(commands, f"compile_{library.lower()}.cpp")
                       for library in ("EnTT", "troupe")}, 2)


def time_small_files(commands, programs):
    """Three small files at -O0: on the baseline's headers, on these alone, and on these when compiling once."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", BASELINE, "include"], cwd=ROOT, stdout=subprocess.PIPE, check=False)
        ways = {"troupe": [], "troupe, compiling once": ["-DTROUPE_SEPARATE_COMPILATION"]}
        if archive.returncode == 0:
            subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
            ways[f"release {BASELINE}"] = [f"-I{folder}/include"]
        jobs = {}
        for name, row in SMALL_FILES.items():
            if command := command_for(commands, f"compile_{name}.cpp"):
                subprocess.run([programs.resolve() / f"troupe_bench_compile_{name}"], cwd=folder, check=True)
                plain = [word for word in command[1:] if not re.match("-O|-W|-DNDEBUG|-DTROUPE|-falign|--param", word)]
                jobs |= {f"{row}/1/{way}": [command[0], "-O0", *flags, *plain] for way, flags in ways.items()}
        return best_times(jobs, 6)  # one compile can take a fifth longer than the next


def describe(commands):
    [command] = [c["command"] for c in commands if c["file"].endswith("dispatch.cpp")]
    version = subprocess.run([command.split()[0], "--version"], capture_output=True, text=True, check=True).stdout
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    flags = re.findall(" (-O.)", command)[-1] + (", compiled once" if "TROUPE_SEPARATE_COMPILATION" in command else "")
    return f"{version.splitlines()[0]} {flags}, {model[1] if model else platform.machine()}"


def main(build):
    programs = build / "benchmarks"
    commands = json.loads((build / "compile_commands.json").read_text())
    results = {}
    for name in ("dispatch", "flow", "relations", "prefabs", "files", "files_memory", "saved_games"):
        results |= run_suite(programs / f"troupe_bench_{name}")
    results |= time_small_files(commands, programs)
    for name in ("lua", "physics", "editor"):
        if command_for(commands, f"{name}.cpp"):
            results |= run_suite(programs / f"troupe_bench_{name}")
    if command_for(commands, "compile_entt.cpp"):
        for name in ("compare", "scripts", "systems", "upkeep", "steady", "snapshots", "memory", "debug"):
            results |= run_suite(programs / f"troupe_bench_{name}")
        subprocess.run([programs / "troupe_bench_compile"], check=True)
        results |= time_twenty_queries(commands)
    else:
        print("\nEnTT 3.16 was not found, so nothing was compared with it. Install the conda-forge package entt.")
    report = {"setup": describe(commands), "results": {name: float(f"{value:.4g}") for name, value in results.items()}}
    (build / "results.json").write_text(json.dumps(report, indent=1) + "\n")
    print(f"\n{report['setup']}; figures in {build / 'results.json'}\n")
    print(bench_report.targets_table([report]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
