name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    name: ${{ matrix.command }}
    runs-on: ubuntu-latest
    container: debian:12 # whose package names tools/run uses
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        command:
          - docs
          - lint
          - test
          - matrix gcc-new clang-new
          - matrix x86 arm64
          - matrix windows wasm
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: tools/run ${{ matrix.command }}

  native:
    name: ${{ matrix.compiler }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { compiler: MSVC, system: windows-latest }
          - { compiler: Apple clang, system: macos-latest }
    steps:
      # The tests compare their samples byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      # Microsoft's debug library allocates for each container, which the counting allocator's tests would see.
      - run: cmake --preset matrix -DCMAKE_MSVC_RUNTIME_LIBRARY=MultiThreadedDLL
      - run: cmake --build --preset matrix --parallel 3
      - run: ctest --preset matrix
