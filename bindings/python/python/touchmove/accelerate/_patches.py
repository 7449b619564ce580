"""What takes the place of each of python-chess's methods, and putting it there."""

import functools
import itertools
import sys
import warnings
from collections.abc import Callable, Generator, Iterator
from typing import Any

from touchmove._native import Accelerator
from touchmove.accelerate._survey import Findings, Place, import_python_chess, why_unfit


class Patches:
    def __init__(self) -> None:
        self._chess = import_python_chess()
        self._findings: Findings | None = None
        self._replacements: list[tuple[Place, object]] = []
        if (cause := why_unfit(self._chess)) is not None:
            warnings.warn(f"{cause}, so touchmove does not accelerate it", stacklevel=3)
            return
        self._findings = findings = Findings(self._chess)
        natives = [*Accelerator.adopt(findings), Accelerator.read_game]
        for place, native in zip(findings.places, natives, strict=True):
            if findings.is_its_own(place.original):
                self._replacements.append((place, self._replacement(place, native)))
        findings.judge.expect(self._replacements)

    def install(self) -> bool:
        if self._findings is None or sys.modules.get("chess") is not self._chess:
            return False
        # What the program has itself put there since is left alone, here and below.
        for place, replacement in self._replacements:
            if place.holds(place.original):
                setattr(place.owner, place.name, replacement)
        return True

    def uninstall(self) -> None:
        for place, replacement in self._replacements:
            if place.holds(replacement):
                setattr(place.owner, place.name, place.original)

    def _replacement(self, place: Place, native: Any) -> object:
        match place.name:
            case "legal_moves":
                return property(native, doc=place.original.__doc__)
            case "generate_legal_moves":
                return _generator(self._chess, native, place.original)
            case "read_game":
                return _reader(self._chess, native, place.original)
        return native


def _generator(chess: Any, native: Any, original: Any) -> Callable[..., Iterator[object]]:
    """A true generator, which looks at the board only when it is first asked for a move."""

    @functools.wraps(original)
    def generate_legal_moves(
        self: object, from_mask: int = chess.BB_ALL, to_mask: int = chess.BB_ALL
    ) -> Generator[object, None, None]:
        if (interrupted := (yield from native(self, from_mask, to_mask))) is None:
            return
        # The program has changed the board between two moves. The original is brought as far on
        # the board as it was, and goes on as it would have.
        (given, then), now = interrupted, chess._BoardState(self)
        rest = original(self, from_mask, to_mask)
        then.restore(self)
        try:
            next(itertools.islice(rest, given, given), None)
        finally:
            now.restore(self)
        yield from rest

    return generate_legal_moves


class _Rewound:
    """A file from which some lines have been read already."""

    def __init__(self, lines: list[object], handle: Any) -> None:
        self._lines, self._handle = lines[::-1], handle

    def readline(self) -> object:
        return self._lines.pop() if self._lines else self._handle.readline()


def _reader(chess: Any, native: Any, original: Any) -> Callable[..., object]:
    builder = chess.pgn.GameBuilder

    @functools.wraps(original)
    def read_game(handle: object, *, Visitor: object = builder) -> object:
        lines: list[object] = []
        if (game := native(handle, Visitor is builder, lines)) is not None:
            return game
        return original(_Rewound(lines, handle) if lines else handle, Visitor=Visitor)

    return read_game
