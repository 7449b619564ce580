"""Makes a program that is written for python-chess faster, with no change to it.

    python -m touchmove.accelerate my_program.py ARGS

or a call of `install` replaces python-chess's hot methods with native ones. The objects stay
python-chess's own, and a call that the native method is not sure of goes to the original.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from touchmove._native import Accelerator

if TYPE_CHECKING:
    from touchmove.accelerate._patches import Patches

__all__ = ["counts", "install", "report", "uninstall"]

_in_use: Patches | None = None


def install() -> bool:
    """Replaces the methods, for boards that exist already too. A second call changes nothing.

    Returns whether they are in place. With a version of python-chess that it does not know, it
    warns once, changes nothing and returns False.
    """
    global _in_use
    from touchmove.accelerate._patches import Patches

    if _in_use is None:
        _in_use = Patches()
    return _in_use.install()


def uninstall() -> None:
    """Puts the original methods back."""
    if _in_use is not None:
        _in_use.uninstall()


def counts() -> dict[str, tuple[int, int]]:
    """For each method that has been called, how many calls went fast and how many fell back."""
    counted = zip(Accelerator.paths(), Accelerator.counts(), strict=True)
    return {path: (fast, fell_back) for path, (fast, fell_back) in counted if fast or fell_back}


def report() -> str:
    """The `counts` as a table, with the most called method first."""
    rows = sorted(counts().items(), key=lambda row: -sum(row[1]))
    lines = [f"{path:40}{fast:14,}{fell_back:14,}" for path, (fast, fell_back) in rows]
    return "\n".join([f"{'touchmove.accelerate':40}{'fast':>14}{'fell back':>14}", *lines])
