"""`Table`: the games or the moves of a file, as an Arrow stream."""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, NoReturn, final

from touchmove._errors import GameError, RuleWarning
from touchmove._native import Batches, Variant, arrow_stream
from touchmove._reader import open_batches, thread_count
from touchmove._selection import Selection, conditions_of, warn_of_unseen

if TYPE_CHECKING:
    from touchmove._native import _Source

_MOST_ERRORS = 1000


@final
class Table:
    """The rows of `touchmove pgn table`, for DuckDB, Polars, pandas or any other reader of Arrow.

    The source is read each time that the rows are, a few hundred games at a time. `rows` is `games`
    or `moves`, and `columns` picks some. A bad game is left out with a `RuleWarning`. `threads=0`
    is one for each core, and `variant` and `encoding` are as for a `Reader`.
    """

    __module__ = "touchmove.pgn"

    def __init__(
        self,
        source: _Source,
        rows: Literal["games", "moves"] = "games",
        *,
        columns: str | Iterable[str] = (),
        select: Selection | None = None,
        threads: int = 1,
        variant: Variant | str | None = None,
        encoding: str | None = None,
    ) -> None:
        self._source, self._rows, self._select = source, rows, select
        self._columns = columns.split(",") if isinstance(columns, str) else list(columns)
        self._options = variant, encoding, thread_count(threads)
        self._start = source.tell() if isinstance(source, io.IOBase) and source.seekable() else None
        self._has_been_read = False
        self.errors: list[GameError] = []
        """The first 1,000 games that the last reading left out."""
        # A reader of Arrow would bury these errors in one of its own.
        self.__arrow_c_stream__()
        open_batches(io.BytesIO(), variant, encoding)
        if isinstance(source, str | os.PathLike):
            os.stat(source)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Table cannot be pickled: send its path and its Selection instead")

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """A new stream of the rows, by Arrow's PyCapsule interface."""
        reading = _Reading(self)
        return arrow_stream(self._rows, self._columns, reading.conditions, reading)


class _Reading:
    """One pass over a table's source. The native stream calls its methods."""

    def __init__(self, table: Table) -> None:
        self.table, self.conditions = table, conditions_of(table._select)

    def open(self) -> Batches:
        table, source = self.table, self.table._source
        if isinstance(source, io.IOBase) and table._start is not None:
            source.seek(table._start)
        elif table._has_been_read and not (
            isinstance(source, str | os.PathLike) and os.path.isfile(source)
        ):
            raise ValueError("this source cannot be read twice: give the table a file's path")
        table._has_been_read, table.errors = True, []
        return open_batches(table._source, *table._options)

    def note(self, errors: list[GameError]) -> None:
        for error in errors[: _MOST_ERRORS - len(self.table.errors)]:
            self.table.errors.append(error)
            is_last = len(self.table.errors) == _MOST_ERRORS
            rest = ", and any more will be with no warning" if is_last else ""
            warnings.warn(f"a bad game is left out{rest}: {error}", RuleWarning, stacklevel=2)

    def end(self, unseen_columns: list[str]) -> None:
        warn_of_unseen([*self.conditions.unseen_tags(), *unseen_columns])
