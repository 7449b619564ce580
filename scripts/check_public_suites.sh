#!/usr/bin/env bash
# Runs the release binary over the public suites in $TOUCHMOVE_DATA/perft.
# Arguments go to `touchmove suite`; with none, every depth is checked.
set -euo pipefail
touchmove=$(dirname "$0")/../target/release/touchmove
suites=${TOUCHMOVE_DATA:?name the folder of public test files}/perft

"$touchmove" suite "$suites"/*.epd "$@"
"$touchmove" suite --chess960 "$suites"/{chess960,tricky}.perft "$@"
for variant in 3check antichess atomic crazyhouse horde racingkings; do
    "$touchmove" suite --variant "$variant" "$suites/$variant.perft" "$@"
done
