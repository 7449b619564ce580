"""`Reader`: the games of a file, one at a time."""

from __future__ import annotations

import io
import os
from collections import deque
from typing import TYPE_CHECKING, final

from touchmove._native import Batches, RawGame, Variant

if TYPE_CHECKING:
    from touchmove._native import _Source


def thread_count(threads: int) -> int:
    """The threads that a `threads` argument asks for, where 0 is one for each core."""
    if not 0 <= threads <= 1024:
        raise ValueError(f"threads must be from 0 to 1024, not {threads}")
    return threads or os.cpu_count() or 1


def open_batches(
    source: _Source, variant: Variant | str | None, encoding: str | None, threads: int = 1
) -> Batches:
    if encoding is not None and isinstance(source, io.TextIOBase):
        raise ValueError("the file is decoded already: open it in binary mode to give an encoding")
    return Batches(source, variant, encoding, thread_count(threads))


@final
class Reader:
    """An iterator over the games of a path or a file object, sound or not, in bounded memory.

    zip, gzip, bzip2 and Zstandard are recognised and the encoding is guessed, so open a file in
    binary mode. `encoding` overrules the guess with a label such as `windows-1251`. `variant` is
    that of games with no `Variant` tag, and may be one's own. A file object is read ahead of the
    games, and is not closed.
    """

    __module__ = "touchmove.pgn"

    def __init__(
        self, source: _Source, *, variant: Variant | str | None = None, encoding: str | None = None
    ) -> None:
        self._batches: Batches | None = open_batches(source, variant, encoding)
        self._pending: deque[RawGame] = deque()
        self._has_ended = False

    def close(self) -> None:
        """Lets go of the file. A reader that has reached the end has done so already."""
        self._batches, self._has_ended = None, False
        self._pending.clear()

    def __iter__(self) -> Reader:
        return self

    def __next__(self) -> RawGame:
        if not self._pending and not self._has_ended:
            self._read_on()
        if self._has_ended:
            raise StopIteration
        return self._pending.popleft()

    def _read_on(self) -> None:
        # After a failure it is an error to read on, lest part of a file pass for the whole.
        batches, self._batches = self._batches, None
        if batches is None:
            raise ValueError("the reader is closed, or has failed")
        self._pending.extend(batches.next_games())
        self._has_ended = not self._pending
        self._batches = None if self._has_ended else batches

    def __enter__(self) -> Reader:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()
