# shellcheck shell=bash
# tools/run matrix: the core's tests on other compilers and platforms. Each target is a file in cmake/toolchains.
# shellcheck disable=SC2154 # tools/run sets root, jobs and conda_root

matrix_targets=(gcc-new clang-new x86 arm64 windows wasm)
matrix_quick_targets=(gcc-new clang-new x86)

need_matrix_target() {
    case $1 in
    gcc-new) need_conda gxx gxx=16 ;;
    clang-new) need_conda clangxx clangxx=23 libcxx-devel=22 ;;
    x86) need clang-14:clang++-14 libstdc++-12-dev-i386-cross binutils-i686-linux-gnu ;;
    arm64) need g++-aarch64-linux-gnu:aarch64-linux-gnu-g++ qemu-user:qemu-aarch64 ;;
    windows) need g++-mingw-w64-x86-64-posix:x86_64-w64-mingw32-g++-posix wine64 wine:wine ;;
    wasm) need_conda emscripten emscripten=4 ;;
    esac
}

# Prints folders with the integrations' headers. Another toolchain may not be given /usr/include, hence the links.
matrix_library_headers() {
    local links=$root/build/matrix/include
    need libbox2d-dev libglfw3-dev && need_conda_libraries && need_conda sdl3 sdl3 || return
    mkdir -p "$links"
    ln -sfn /usr/include/box2d /usr/include/GLFW "$conda_root/sdl3/include/SDL3" \
        "$conda_root/doctest/include/nlohmann" "$conda_root"/lua/include/l{ua,uaconf,ualib,auxlib}.h \
        "$conda_root"/imgui/include/im{gui,config}.h "$links"
    echo "$links"
}

# matrix_run TARGET all|quick. It sets `stage` as it goes, so that a failure can be named.
matrix_run() {
    local build=build/matrix/$1 options=() only_build=() only_test=() headers
    stage=installing
    (need_matrix_target "$1") || return
    if [[ $2 == quick ]]; then
        only_build=(--target troupe_test_macros_first) only_test=(-R macros_first)
    elif [[ $1 == *-new || $1 == windows ]]; then
        headers=$(matrix_library_headers) || return
        options=("-DTROUPE_TEST_LIBRARY_HEADERS=$headers")
        # Saving a file has code for Windows alone, and nlohmann/json needs no build.
        [[ $1 != windows ]] ||
            options+=(-DTROUPE_INTEGRATIONS=AUTO "-Dnlohmann_json_DIR=$conda_root/doctest/share/cmake/nlohmann_json")
    fi
    stage=configuring
    # Emscripten's scripts find their Python on the path.
    [[ $1 != wasm ]] || local PATH=$conda_root/emscripten/bin:$PATH
    cmake --preset matrix -B "$build" -G Ninja --toolchain "$root/cmake/toolchains/$1.cmake" --log-level=WARNING \
        --no-warn-unused-cli -Ddoctest_DIR="$conda_root/doctest/lib/cmake/doctest" "${options[@]}" >/dev/null || return
    stage=building
    cmake --build "$build" -j "$jobs" "${only_build[@]}" -- -k 0 || return
    stage=testing
    # Two tests that both found no wine folder would race to make it.
    [[ $1 != windows ]] || sh "$build/wine.sh" wineboot || return
    ctest --test-dir "$build" -j "$jobs" --output-on-failure --no-tests=error --timeout 900 "${only_test[@]}"
}

matrix_compiler() {
    sed -nE 's/^set\(CMAKE_CXX_COMPILER_(ID|VERSION) "(.*)"\)/\2/p' \
        build/matrix/"$1"/CMakeFiles/*/CMakeCXXCompiler.cmake 2>/dev/null | xargs
}

run_matrix() {
    local extent=all targets=("${matrix_targets[@]}") target stage result start rows=() failed=0
    if [[ ${1:-} == --quick ]]; then
        extent=quick targets=("${matrix_quick_targets[@]}")
        shift
    fi
    [[ $# -eq 0 ]] || targets=("$@")
    for target in "${targets[@]}"; do
        if [[ " ${matrix_targets[*]} " != *" $target "* ]]; then
            say "$target is not a target. They are: ${matrix_targets[*]}"
            exit 2
        fi
    done
    if [[ $(uname -sm) != "Linux x86_64" ]]; then
        say "the matrix's compilers and emulators need x86-64 Linux"
        exit 1
    fi
    need cmake:cmake ninja-build:ninja python3:python3
    need_conda doctest doctest nlohmann_json
    for target in "${targets[@]}"; do
        say "testing: $target"
        start=$SECONDS result=passed
        matrix_run "$target" $extent || result="FAILED in $stage" failed=1
        rows+=("$target" "$(matrix_compiler "$target" || true)" $((SECONDS - start)) "$result")
    done
    echo
    printf '%-10s  %-14s  %7s  %s\n' target compiler seconds result "${rows[@]}"
    return $failed
}
