#!/usr/bin/env bash
# Builds and runs a C++ project outside the checkout, with g++ and with clang:
#
#     check_cmake.sh subdirectory|fetch CHECKOUT [CMAKE_OPTION...]
#     check_cmake.sh package UNPACKED_ARCHIVE
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r "$(dirname "$0")/../bindings/c/tests/project" "$scratch/project"
for compiler in g++ clang++; do
    build=$scratch/$compiler
    cmake -S "$scratch/project" -B "$build" -DCMAKE_CXX_COMPILER="$compiler" \
        -DWAY="$1" -DFROM="$(realpath -e "$2")" "${@:3}" >/dev/null
    cmake --build "$build" >/dev/null
    "$build/engine"
    echo "CMake works by $1 with $compiler"
done
