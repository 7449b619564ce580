"""Finds python-chess's classes and methods, for the native part to adopt."""

import importlib
import inspect
import sys
from dataclasses import dataclass
from typing import Any

from touchmove._native import Accelerator
from touchmove.accelerate._trust import Judge

KNOWN_VERSIONS = ("1.11", "2.0")


def import_python_chess() -> Any:
    try:
        return importlib.import_module("chess")
    except ModuleNotFoundError as missing:
        message = "touchmove.accelerate needs python-chess: install touchmove[chess]"
        raise ModuleNotFoundError(message, name="chess") from missing


def why_unfit(chess: Any) -> str | None:
    version = str(getattr(chess, "__version__", "of no version"))
    if version.rpartition(".")[0] not in KNOWN_VERSIONS:
        return f"python-chess {version} is not one of {' and '.join(KNOWN_VERSIONS)}"
    if not _notices_changed_classes():
        return f"python-chess is running on an unknown Python, {sys.version.split()[0]}"
    return None


def _notices_changed_classes() -> bool:
    base = type("Base", (), {})
    derived, tags = type("Derived", (base,), {}), []
    for value in range(3):
        base.changed = value  # type: ignore[attr-defined]
        tags.append(Accelerator.version_tag(derived))
        hasattr(derived, "changed")
        tags.append(Accelerator.version_tag(derived))
    return tags[::2] == [0, 0, 0] and 0 < tags[1] < tags[3] < tags[5]


@dataclass
class Place:
    """Where a method is, and what was found there."""

    owner: Any
    name: str
    original: Any

    def holds(self, value: object) -> bool:
        return vars(self.owner).get(self.name) is value


class Findings:
    """`accelerator/library.rs` reads these attributes."""

    def __init__(self, chess: Any) -> None:
        pgn, polyglot = map(importlib.import_module, ["chess.pgn", "chess.polyglot"])
        self.chess = chess
        self._files = {module.__file__ for module in (chess, pgn, polyglot)}
        owners = {"": pgn, "ZobristHasher": polyglot.ZobristHasher}
        self.places = []
        for path in Accelerator.paths():
            class_name, _, name = path.rpartition(".")
            owner = owners.get(class_name) or getattr(chess, class_name)
            self.places.append(Place(owner, name, vars(owner).get(name)))
        self.originals = [getattr(it.original, "fget", it.original) for it in self.places]
        self.described = [
            (place.owner, place.name, _docstring(place.name, original))
            for place, original in zip(self.places[:-1], self.originals, strict=False)
        ]

        self.judge = Judge(chess, self.originals, self.is_its_own)
        self.helpers, self.reserved = self.judge.helpers, self.judge.reserved
        self.helpers_for_pgn = self.judge.helpers_for_pgn
        self.is_second_major = chess.__version__.startswith("2.")
        self.letters = [None, *"pnbrqk"]
        board = chess.BaseBoard("8/8/8/8/8/8/pnbrqk2/PNBRQK2")
        pieces = [[board.piece_at(8 * rank + file) for file in range(6)] for rank in range(2)]
        self.shared_pieces = pieces if self.is_second_major else None

    def is_its_own(self, attribute: object) -> bool:
        """Whether an attribute is python-chess's code or data, and not what a program put there."""
        function = getattr(attribute, "fget", getattr(attribute, "__func__", attribute))
        if not inspect.isfunction(function):
            return not callable(function)
        return function.__code__.co_filename in self._files


def _docstring(name: str, function: Any) -> str:
    """In the form from which `inspect.signature` reads that of a native method."""
    signature = inspect.signature(function)
    bare = [it.replace(annotation=it.empty) for it in signature.parameters.values()]
    text = str(inspect.Signature(bare)).replace("(self", "($self", 1)
    return f"{name}{text}\n--\n\n{function.__doc__ or ''}"
