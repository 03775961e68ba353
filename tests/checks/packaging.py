"""The three ways into a game, and the tutorial, each work from outside the checkout."""
import shutil
import sys
import tempfile
from pathlib import Path

import tutorial
from common import HERE, ONCE, ROOT, WARNINGS, finish, must, run

compiler = sys.argv[1]
is_clang = "clang" in must(compiler, "--version")  # CI runs this check with both, so they share out the work
faults = []
checked = 0


def expect(holds, what, output=""):
    global checked
    checked += 1
    if not holds:
        faults.append(f"{what}\n{output}")


def make_repository(source):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for step in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Snapshot"]):
        must(*git, *step, cwd=source)


def copied(source, game):
    shutil.copytree(source / "include", game / "include")
    must(compiler, "-std=c++20", "-Iinclude", ONCE, *WARNINGS, "game.cpp", "implementation.cpp", "-o", "debug", cwd=game)
    output = must(game / "debug")
    expect("x = 10" in output and output.count("troupe: warning: a CameraController") == 1,
           "a debug build that compiles troupe once runs, and warns once of skipped scripts", output)
    must(compiler, "-std=c++20", "-Iinclude", "-O3", "-DNDEBUG", "-fno-exceptions", "-fno-rtti", *WARNINGS, "game.cpp",
         "-o", "release", cwd=game)
    expect(must(game / "release") == "x = 10\n", "a strict release build runs, silently")
    succeeded, output = run(game / "release", "misuse")
    expect(not succeeded and 'GetComponent<Transform>: entity 0 ("Camera") has no Transform' in output,
           "misuse in a release build is reported, and aborts", output)


def build_game(game, build, *options, sources):
    """`sources` is how many files the build must compile."""
    configured = must("cmake", "-S", game, "-B", build, f"-DCMAKE_CXX_COMPILER={compiler}", *options)
    expect("before troupe\n-- after troupe" in configured and "Warning" not in configured, "troupe prints nothing",
           configured)
    built = must("cmake", "--build", build)
    expect(built.count("Building") == sources, f"the build compiles {sources} files", built)
    must(build / "integrated")
    expect("x = 10" in must(build / "game"), "the game runs")


def fetched(source, game):
    build = game / "fetched"
    build_game(game, build, f"-DTROUPE_URL={source.as_uri()}", sources=2)
    expect(all(path.name.startswith("troupe-") for path in (build / "_deps").iterdir()), "troupe downloads nothing")
    expect("Total Tests: 0" in must("ctest", "-N", cwd=build), "troupe adds no test")
    must("cmake", "--install", build, "--prefix", game / "staged")
    expect(not (game / "staged").exists(), "troupe installs nothing")


def installed(source, game):
    off = [f"-DTROUPE_BUILD_{part}=OFF" for part in ("TESTS", "EXAMPLES", "BENCHMARKS")]
    must("cmake", "-S", source, "-B", source / "build", f"-DCMAKE_CXX_COMPILER={compiler}", *off)
    must("cmake", "--install", source / "build", "--prefix", game / "first")
    (game / "first").rename(game / "moved here")
    shutil.rmtree(source)
    prefix = f"-DCMAKE_PREFIX_PATH={game / 'moved here'}"
    if is_clang:  # nine sources for the standard layers and one for JSON, but none for an integration that is not linked
        build_game(game, game / "found", prefix, "-DTROUPE_SEPARATE_COMPILATION=ON", sources=12)
    else:
        build_game(game, game / "found", prefix, sources=2)
        with open(game / "CMakeLists.txt", "a") as lists:
            lists.write("set(TROUPE_SEPARATE_COMPILATION ON)\n")
        configured = must("cmake", game / "found")
        expect("has no effect" in configured, "an option that is set too late draws a warning", configured)


with tempfile.TemporaryDirectory() as folder:
    snapshot = shutil.copytree(ROOT, Path(folder) / "troupe", ignore=shutil.ignore_patterns("build", ".git"))
    consumer = shutil.copytree(HERE / "consumer", Path(folder) / "game")
    make_repository(snapshot)
    if not is_clang:
        for outcome in tutorial.follow(compiler, snapshot):
            expect(*outcome)
    for way in (copied, fetched, installed) if is_clang else (copied, installed):
        way(snapshot, consumer)
finish(checked, faults)
