"""`Selection`: conditions that pick games."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from typing import final

from touchmove._errors import RuleWarning
from touchmove._native import Conditions, RawGame


@final
class Selection:
    """Conditions on a game, all of which it must meet, as `touchmove pgn filter` takes them.

    Each argument is one condition or several: `tag="WhiteElo>=2000"`, `player="Carlsen"`,
    `plies="40..80"`, a `position` as a FEN or its placement, and `material="KRPvKR"`. A malformed
    one raises `ValueError`.
    """

    __module__ = "touchmove.pgn"

    def __init__(
        self,
        *,
        tag: str | Iterable[str] = (),
        player: str | Iterable[str] = (),
        plies: int | str | Iterable[str] = (),
        position: str | Iterable[str] = (),
        material: str | Iterable[str] = (),
    ) -> None:
        given = tag, player, plies, position, material
        self._texts = [[str(it)] if isinstance(it, int | str) else list(it) for it in given]
        self._conditions = Conditions(self._texts)

    def picks(self, game: RawGame) -> bool:
        """Whether the game meets every condition. Its moves are read only as far as needed."""
        return self._conditions.picks(game)

    def __getstate__(self) -> dict[str, object]:
        return {"version": 1, "conditions": self._texts}

    def __setstate__(self, state: dict[str, list[list[str]]]) -> None:
        self._texts = state["conditions"]
        self._conditions = Conditions(self._texts)


def conditions_of(selection: Selection | None) -> Conditions:
    """The conditions for one reading, which have met no tag yet."""
    return Conditions((selection or Selection())._texts)


def warn_of_unseen(tags: Iterable[str]) -> None:
    for tag in tags:
        warnings.warn(f"no game has the tag {tag}: is it misspelt?", RuleWarning, stacklevel=3)
