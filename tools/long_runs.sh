# shellcheck shell=bash
# The parts of tools/run that take too long for CI.

run_soak() {
    need_compiler
    need doctest-dev nlohmann-json3-dev
    say "building the soak test"
    configure release -B build/soak -DTROUPE_INTEGRATIONS=OFF -DTROUPE_MERGE_TESTS=OFF -DTROUPE_BUILD_EXAMPLES=OFF
    cmake --build build/soak --target troupe_soak
    build/soak/tests/soak/troupe_soak "$@"
}

# seed_corpus TARGET FOLDER gives a fuzzer its first inputs.
seed_corpus() {
    local json=tests/json/samples
    mkdir -p "$2"
    case $1 in
    json)
        cp $json/* "$2"
        { cat $json/version1.json && printf '\f' && cat $json/version1-prefab.json; } >"$2/scene"
        { cat $json/version2.json && printf '\f' && cat $json/version2-prefab.json; } >"$2/links"
        ;;
    game) cp $json/game*.json "$2" ;;
    services) cp tests/lua/samples/game1.json "$2/lua" && cp tests/box2d/samples/*.json "$2" ;;
    input)
        cp tests/input/samples/* "$2"
        printf 'LeftAlt + MouseLeft+PadSouth:Up' >"$2/binding"
        ;;
    variables) cp tests/lua/samples/*.variables "$2" ;;
    console) cp tests/fuzz/samples/console.txt "$2" ;;
    esac
}

run_fuzz() {
    local seconds=600 all=(json game services input variables console) target
    if [[ ${1:-} =~ ^[0-9]+$ ]]; then
        seconds=$1
        shift
    fi
    [[ $# -gt 0 ]] || set -- "${all[@]}"
    for target in "$@"; do
        if [[ ! -e tests/fuzz/${target}_fuzzer.cpp ]]; then
            say "there is no fuzzer \"$target\". There are: ${all[*]}"
            exit 2
        fi
    done
    need_test_tools
    configure clang -B build/fuzz -DTROUPE_BUILD_FUZZERS=ON -DTROUPE_TEST_WINDOWS=OFF
    for target in "$@"; do
        say "fuzzing: $target"
        cmake --build build/fuzz --target "troupe_fuzz_$target"
        seed_corpus "$target" "build/fuzz/corpus/$target"
        TROUPE_FUZZ_CORPUS=build/fuzz/corpus/$target \
            "build/fuzz/tests/fuzz/troupe_fuzz_$target" -max_total_time="$seconds" -timeout=30 -print_final_stats=1 \
            -dict="tests/fuzz/$target.dict" -artifact_prefix="build/fuzz/$target-" "build/fuzz/corpus/$target"
    done
}
