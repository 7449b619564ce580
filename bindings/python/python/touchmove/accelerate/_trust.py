"""Which native methods may stand in on a class of board.

An original method calls others, and a program may override any of them, in a subclass or in place.
So each is taken to depend on every name that its code mentions, and that theirs does in turn.
"""

from abc import ABCMeta
from collections.abc import Callable, Iterable
from types import CodeType
from typing import Any

_ANY_ACCESS = {"__getattribute__", "__setattr__"}
# Python itself adds these to a class, when it is pickled or inspected.
_ADDED_BY_PYTHON = {
    "__slotnames__",
    "__annotations__",
    "__annotations_cache__",
    "__annotate_func__",
}
# What a method uses through Python's syntax, with no name in its code.
_UNMENTIONED = {
    "Board.copy": {"__init__", "__new__"},
    "LegalMoveGenerator.count": {"LegalMoveGenerator"},
    "LegalMoveGenerator.__bool__": {"LegalMoveGenerator"},
}
_ABSENT = object()


class Judge:
    def __init__(
        self, chess: Any, originals: list[Any], is_its_own: Callable[[object], bool]
    ) -> None:
        boards, pgn = [chess.BaseBoard, chess.Board], chess.pgn
        self._moving = [chess._BoardState, chess.LegalMoveGenerator, chess.polyglot.ZobristHasher]
        self._data = [chess.Move, chess.Piece, chess.SquareSet]
        self._of_pgn = [pgn.GameBuilder, pgn.GameNode, pgn.ChildNode, pgn.Game, pgn.Headers]
        self.helpers = self._moving + self._data
        self.helpers_for_pgn = self.helpers + self._of_pgn

        self._expected = {owner: dict(vars(owner)) for owner in boards + self.helpers_for_pgn}
        code: dict[str, list[CodeType]] = {}
        for owner in boards + self._moving:
            for name, attribute in vars(owner).items():
                function = getattr(attribute, "fget", attribute)
                if not is_its_own(attribute) and not name.startswith("__"):
                    del self._expected[owner][name]
                if hasattr(function, "__code__"):
                    key = owner.__name__ if owner is chess.LegalMoveGenerator else name
                    code.setdefault(key, []).append(function.__code__)

        fields = set(vars(chess.Board()))
        self._needs = []
        for original in originals:
            first = _mentioned(getattr(original, "__code__", None))
            first |= _UNMENTIONED.get(getattr(original, "__qualname__", ""), set())
            self._needs.append(_with_all_they_mention(first, code) | fields | _ANY_ACCESS)
        self.reserved = frozenset(fields.union(*map(vars, boards)))

    def expect(self, replacements: Iterable[tuple[Any, object]]) -> None:
        """From now on, these count as python-chess's own."""
        for place, replacement in replacements:
            self._expected.get(place.owner, {})[place.name] = replacement

    def __call__(self, board_class: type) -> int:
        """One bit for each method. The last is for `read_game`, which may use anything."""
        for owner in [board_class, *self.helpers_for_pgn]:
            # A look-up gives a class the version by which its next change is noticed.
            hasattr(owner, "to_be_looked_up")
        if type(board_class) not in (type, ABCMeta) or self._is_altered(self.helpers):
            return 0
        changed = set().union(*map(self._changes, board_class.__mro__[:-1]))
        verdicts = [needs.isdisjoint(changed) for needs in self._needs[:-1]]
        reads_pgn = changed.isdisjoint(self.reserved) and not self._is_altered(self._of_pgn)
        return sum(verdict << place for place, verdict in enumerate([*verdicts, reads_pgn]))

    def _changes(self, owner: type) -> set[str]:
        then, now = self._expected.get(owner, {}), vars(owner)
        names = (then.keys() | now.keys()) - _ADDED_BY_PYTHON
        return {name for name in names if then.get(name, _ABSENT) is not now.get(name, _ABSENT)}

    def _is_altered(self, owners: list[type]) -> bool:
        """A method that a program adds to one of them does no harm, unless it is a special one."""
        return any(
            name in self._expected[owner] or name.startswith("__")
            for owner in owners
            for name in self._changes(owner)
        )


def _mentioned(code: object) -> set[str]:
    if not isinstance(code, CodeType):
        return set()
    return set(code.co_names).union(*map(_mentioned, code.co_consts))


def _with_all_they_mention(names: set[str], code: dict[str, list[CodeType]]) -> set[str]:
    while (
        more := {it for name in names for each in code.get(name, []) for it in _mentioned(each)}
        - names
    ):
        names = names | more
    return names
