#!/usr/bin/env bash
# Installs the last commit as users do, away from the checkout: from git, from the packaged crate,
# and as a library. It needs stockfish on the PATH, and prints each binary's speed.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

git clone --quiet "$project" clone
(cd clone && cargo package --quiet --no-verify)
tar -xzf clone/target/package/touchmove-*.crate
mv touchmove-* packaged

cargo install --quiet --root from-git --git "file://$scratch/clone" touchmove
cargo install --quiet --root from-package --path packaged

cargo new --quiet user
(cd user && cargo add --quiet touchmove --path ../packaged --no-default-features --features std)
sed -n '/^```rust/,/^```$/{/^```$/q;/^```/!p}' packaged/docs/library.md >user/src/main.rs
(cd user && cargo run --quiet)
if grep -q '"clap"' user/Cargo.lock; then echo "a library user compiles clap"; exit 1; fi

rm -rf clone packaged
for touchmove in from-{git,package}/bin/touchmove; do
    echo "$touchmove"
    "$touchmove" perft 7 --threads 1 | grep -x "Nodes searched: 3195901860"
    "$touchmove" diff --engine stockfish --time 2
done
