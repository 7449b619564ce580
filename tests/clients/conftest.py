"""Checks with real third-party programs. `.ci/run` installs them."""

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def touchmove():
    binary = Path(__file__).resolve().parents[2] / "target/release/touchmove"
    assert binary.exists(), "run `cargo build --release` first"
    return str(binary)


@pytest.fixture(scope="session")
def data():
    return Path(os.environ["TOUCHMOVE_DATA"])
