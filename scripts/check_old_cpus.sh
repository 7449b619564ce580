#!/usr/bin/env bash
# Runs the release binary on older x86-64 processors under qemu-user: each must pick the right back
# end and pass our suite with it.
set -euo pipefail
cd "$(dirname "$0")/.."

for pair in qemu64:portable Nehalem:popcnt EPYC-Rome:avx2; do
    for method in fast bulk make-unmake; do
        report=$(qemu-x86_64 -cpu "${pair%:*}" target/release/touchmove suite perft-suite/*.epd \
            --method "$method" --max-depth 3 2>&1) || { echo "$report"; exit 1; }
        grep "cpu ${pair#*:})" <<<"$report"
    done
done
