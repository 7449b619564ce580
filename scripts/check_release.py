#!/usr/bin/env python3
"""Runs what was written for the last release against today's code.

The release's tests, examples, header and fixtures come from git, and are linked with what today's
own checks have built, so the library is not compiled again.
"""

import argparse
import json
import os
import subprocess
import sys
import tomllib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

RELEASE = "1b95d8f"

# The release's tests that expect what has since been corrected, each with the reason. A Rust test
# is `target::module::name`, and a Python test `file.py::name`.
CORRECTED: dict[str, str] = {
    "library::clocks::each_kind_of_control_keeps_time_by_its_own_rule": (
        "`1/20` is twenty seconds for each move, and does not add up"
    ),
    "pgn::errors::a_bad_game_names_its_line_and_cause_and_the_next_is_read": (
        "a FEN with no king and no moves is called a diagram"
    ),
    "pgn::errors::a_file_cut_anywhere_in_a_game_is_never_passed_in_silence": (
        "a missing result is a warning, with or without a last line break"
    ),
    "pgn::random::a_word_in_a_game_means_what_it_means_to_the_san_reader": (
        "an `N` joined to a move marks a novelty"
    ),
    "pgn::errors::what_is_only_suspicious_is_a_warning": (
        "move 1 after a blank line starts another game"
    ),
    "variants::as_a_user::a_user_could_have_written_each_built_in_variant": (
        "there are two more built-in variants"
    ),
    "variants::built_in::lichess_spellings_name_the_variants": "suicide is built in",
    "variants::built_in::each_variant_ends_as_on_lichess": (
        "in Crazyhouse one knight is too little to mate"
    ),
    "cli::variants::what_cannot_be_done_is_refused_with_its_cause": (
        "a variant's count can have a checkpoint"
    ),
    "test_docs.py::test_everything_public_has_a_docstring[touchmove.batch]": (
        "it asks for the docstring of `None`, the default of the fields that `Plies` has gained"
    ),
}

# What the release's examples are run with.
ARGUMENTS = {"oracle": ["4k3/8/8/8/8/8/8/4K2R w K - 0 1", "O-O"]}

TODAY = Path(__file__).resolve().parents[1]
THEN = TODAY / "target" / f"release-{RELEASE}"


def run(*command: str | Path, cwd: Path = TODAY, **variables: str) -> str:
    """What the command prints. If it fails, so does this script."""
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | variables, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        words = " ".join(map(str, command))
        sys.exit(f"{done.stdout}{done.stderr}\nRelease {RELEASE} is broken by: {words}")
    return done.stdout


def unpack() -> None:
    if THEN.exists():
        return
    THEN.mkdir(parents=True)
    run("git", "archive", "--output", THEN / "source.tar", RELEASE)
    run("tar", "--extract", "--file", "source.tar", cwd=THEN)
    # Its Python tests look for the binary there.
    (THEN / "target").symlink_to(TODAY / "target")


def corrected_within(prefix: str) -> list[str]:
    names = [name for name in CORRECTED if name.startswith(prefix)]
    for name in names:
        print(f"not run: {name}: {CORRECTED[name]}")
    return names


def check_fixtures() -> None:
    """Today's tests read the same files, so a fixture must never be edited or dropped."""
    fixtures = [*THEN.glob("tests/fixtures/*"), *THEN.glob("bindings/*/tests/fixtures/*")]
    for fixture in fixtures:
        run("cmp", fixture, TODAY / fixture.relative_to(THEN))
    print(f"fixtures: {len(fixtures)} unchanged")


def build_today(crates: set[str]) -> tuple[list[str], str]:
    """The compiler's arguments for the library and the `crates`, and the path of the binary."""
    messages = run("cargo", "test", "--locked", "--no-run", "--message-format=json")
    # Another crate may bring a second version of one of them.
    graph = json.loads(run("cargo", "metadata", "--locked", "--format-version=1"))["resolve"]
    (root,) = (node for node in graph["nodes"] if node["id"] == graph["root"])
    ours = {root["id"], *root["dependencies"]}
    arguments, binary = [], ""
    for built in map(json.loads, messages.splitlines()):
        if built["reason"] != "compiler-artifact" or built["profile"]["test"]:
            continue
        name, file = built["target"]["name"], Path(built["filenames"][0])
        if name == "touchmove" and built["executable"]:
            binary = built["executable"]
        elif name in crates and built["package_id"] in ours and file.suffix == ".rlib":
            arguments += ["--extern", f"{name}={file}", "-L", f"dependency={file.parent}"]
    return arguments, binary


def check_rust() -> None:
    manifest = tomllib.loads((THEN / "Cargo.toml").read_text())
    tables = [manifest, *manifest.get("target", {}).values()]
    kinds = ["dependencies", "dev-dependencies"]
    crates = {name for table in tables for kind in kinds for name in table.get(kind, {})}
    linking, binary = build_today({"touchmove", *crates})
    flags = ["--edition", manifest["package"]["edition"], *linking]
    programs = THEN / "programs"
    programs.mkdir(exist_ok=True)
    variables = {
        "CARGO_MANIFEST_DIR": str(THEN),
        "CARGO_BIN_EXE_touchmove": binary,
        "CARGO_TARGET_TMPDIR": str(programs),
    }

    def compiled(source: Path, *options: str) -> Path:
        program = programs / (source.parent.name if source.stem == "main" else source.stem)
        checks = ["-Copt-level=1", "-Cdebug-assertions", "--cap-lints=allow"]
        run("rustc", source, *flags, *checks, *options, "-o", program, cwd=THEN, **variables)
        return program

    def test(source: Path) -> str:
        program = compiled(source, "--test")
        skipped = corrected_within(f"{program.name}::")
        skips = [f"--skip={name.partition('::')[2]}" for name in skipped]
        report = run(program, "--quiet", "--exact", *skips, cwd=THEN)
        return f"{source.relative_to(THEN)}: {report.strip().splitlines()[-1]}"

    patterns = ["tests/*/main.rs", "examples/*/main.rs", "examples/*.rs"]
    sources = [source for pattern in patterns for source in sorted(THEN.glob(pattern))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for report in pool.map(test, sources):
            print(report)
    # An example that has no test is run as it is.
    for example in sorted(THEN.glob("examples/*.rs")):
        if "#[test]" not in example.read_text():
            run(compiled(example), *ARGUMENTS.get(example.stem, []))
    for page in [THEN / "README.md", *sorted(THEN.glob("docs/*.md"))]:
        if "```rust" in page.read_text():
            run("rustdoc", "--test", page, *flags, cwd=THEN)
            print(f"{page.relative_to(THEN)}: ok")


def check_c() -> None:
    target = TODAY / "bindings/target"
    package = ["--manifest-path", "bindings/Cargo.toml", "--package", "touchmove-c"]
    run("cargo", "build", "--locked", *package, CARGO_TARGET_DIR=str(target))
    linking = [f"-L{target}/debug", "-ltouchmove", f"-Wl,-rpath,{target}/debug"]
    for source, arguments in [("tests/api.c", ""), ("examples/referee.c", "f3 e5 g4 Qh4")]:
        program = THEN / Path(source).stem
        run("cc", "-Iinclude", source, *linking, "-o", program, cwd=THEN / "bindings/c")
        print(f"bindings/c/{source}: {run(program, *arguments.split()).splitlines()[-1]}")


def check_python() -> None:
    """Needs today's wheel and the tests' requirements installed, and today's release binary."""
    skips = [f"--deselect=tests/{name}" for name in corrected_within("test_")]
    report = run("pytest", "--quiet", *skips, cwd=THEN / "bindings/python")
    print(f"bindings/python/tests: {report.splitlines()[-1]}")


def main() -> None:
    checks: dict[str, Callable[[], None]] = {
        "fixtures": check_fixtures,
        "rust": check_rust,
        "c": check_c,
        "python": check_python,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=checks)
    parts = parser.parse_args().parts
    unpack()
    for part in parts:
        checks[part]()


if __name__ == "__main__":
    main()
