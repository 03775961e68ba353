# shellcheck shell=bash
# What tools/run needs, and how to get it: from apt, and from conda-forge where Debian has no package.

conda_root=$PWD/build/conda

say() {
    echo "troupe: $*" >&2
}

# Installs Debian packages, or says which are needed where it cannot.
apt_install() {
    [[ $# -gt 0 ]] || return 0
    local as_root=()
    [[ $(id -u) -eq 0 ]] || as_root=(sudo)
    if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]:-true}" >/dev/null; then
        say "please install what Debian calls: $*"
        exit 1
    fi
    say "installing with apt-get: $*"
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2
}

# Each argument is PACKAGE:COMMAND, or just a PACKAGE. Without dpkg, CMake is left to find or fetch the latter.
need() {
    local item missing=()
    for item in "$@"; do
        if [[ $item == *:* ]]; then
            command -v "${item#*:}" >/dev/null || missing+=("${item%:*}")
        elif command -v dpkg-query >/dev/null; then
            [[ $(dpkg-query -W -f '${db:Status-Status}' "$item" 2>/dev/null) == installed ]] || missing+=("$item")
        fi
    done
    apt_install ${missing[@]+"${missing[@]}"}
}

# need_conda NAME SPEC... puts conda-forge packages, NAME among them, under build/conda/NAME. It fails with no client.
need_conda() {
    local client
    compgen -G "$conda_root/$1/conda-meta/$1-*.json" >/dev/null && return 0
    for client in micromamba mamba conda; do
        if command -v $client >/dev/null; then
            say "installing with $client, into build/conda: ${*:2}"
            $client create -y -q -p "$conda_root/$1" --override-channels -c conda-forge "${@:2}" >&2
            return
        fi
    done
    say "$2 comes from conda-forge, and none of micromamba, mamba and conda is installed"
    return 1
}

need_compiler() {
    need g++:"${CXX:-c++}" cmake:cmake
    command -v ninja >/dev/null || need make:make
}

need_entt() {
    need_conda entt entt=3.16.0
}

# Newer versions than Debian has.
need_conda_libraries() {
    need_conda lua lua=5.5 || return
    need_conda imgui imgui=1.92
}

need_test_tools() {
    need g++:g++ clang:clang++ cmake:cmake ninja-build:ninja python3:python3 git:git binutils:objdump doctest-dev \
        libglfw3-dev libsdl2-dev nlohmann-json3-dev liblua5.4-dev libimgui-dev libbox2d-dev libglm-dev \
        xvfb:xvfb-run xauth:xauth xdotool:xdotool gdb:gdb libx11-dev mingw-w64-common
    need_conda sdl3 sdl3 || say "CMake will look for SDL3, or fetch it"
    need_conda_libraries
    need_entt
    # Debian ships clang's sanitizers apart from clang.
    if ! echo 'int main() {}' | clang++ -fsanitize=address -xc++ - -o /dev/null 2>/dev/null; then
        apt_install "libclang-rt-$(clang++ -dumpversion | cut -d. -f1)-dev"
    fi
}

need_bench_tools() {
    need_compiler
    need python3:python3 libbenchmark-dev nlohmann-json3-dev liblua5.4-dev libimgui-dev
    [[ $1 != *clang ]] || need clang:clang++
    need_entt || say "going on without EnTT"
}

need_docs_tools() {
    need python3:python3
    need_conda doxygen doxygen=1.18 # its search finds headings, which that of Debian's does not
}

need_lint_tools() {
    need clang-format-19:clang-format-19 shellcheck:shellcheck
    need_conda clang-tools clang-tools=22 clang-22 # from 22, it passes over system headers, and is several times as fast
    need_conda actionlint actionlint
}
