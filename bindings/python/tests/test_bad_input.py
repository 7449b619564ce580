"""Bad input raises an exception that names the cause. None of it ends the interpreter."""

import contextlib
import io
import random
from collections.abc import Callable

import pytest
from known import KIWIPETE
from touchmove import Board, FenError, Game, Move, Piece, Variant, batch, perft
from touchmove.pgn import GameTree, Reader

ENDLESS = range(10**15)


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: Board("8/8/8/8/8/8/8/4K3 w - -"), FenError, "Black has no king"),
        (lambda: Board("x" * 10**6), FenError, "character 1 "),
        (lambda: Board("\ud800"), ValueError, "surrogates"),
        (lambda: Board(variant="shogi"), ValueError, "not among the built-in variants: chess, "),
        (lambda: Board().pop(), IndexError, "no move has been played"),
        (lambda: Board().piece_at(64), ValueError, "64 is no square"),
        (lambda: Board().svg(mark=ENDLESS), ValueError, "64 is no square"),
        (lambda: Board(variant="atomic").pack(), ValueError, "not for atomic"),
        (lambda: Board.from_chess960_pos(960), ValueError, "0 to 959"),
        (lambda: Board.unpack(b"short"), ValueError, "32"),
        (lambda: Move(0, 8, promotion=0), ValueError, "0 is no piece type"),
        (lambda: Move.from_uci("e2é4"), ValueError, "not the notation of a move"),
        (lambda: Piece.from_symbol("?"), ValueError, "not the letter of a piece"),
        (lambda: Variant.from_toml("version = 1\nname = 3"), ValueError, "line 2"),
        (lambda: Variant.read("missing.toml"), FileNotFoundError, "missing.toml"),
        (lambda: Game(time_control="soon"), ValueError, 'time control "soon"'),
        (lambda: Game().pass_time(float("nan")), ValueError, "is no time"),
        (lambda: Game().pass_time(-1), ValueError, "is no time"),
        (lambda: Game().go_to(1), ValueError, "not from 0 to 0"),
        (lambda: Game.from_json("[" * 10**5), ValueError, "bad saved game"),
        (lambda: perft(Board(), 65), ValueError, "from 0 to 64"),
        (lambda: perft(Board(), 3, threads=-1), ValueError, "threads"),
        (lambda: perft(Board(), 3, hash_mb=2**50), MemoryError, "cannot be allocated"),
        (lambda: Reader("missing.pgn"), FileNotFoundError, "missing.pgn"),
        (lambda: GameTree.from_pgn("1. e4 " + "(1. d4 " * 5000), ValueError, "limit of 1000"),
        (lambda: setattr(GameTree().root, "nags", ENDLESS), ValueError, "not 256"),
        (lambda: setattr(GameTree().root, "comments", ENDLESS), TypeError, "str"),
        (lambda: setattr(GameTree().root, "comments", "one"), TypeError, "in a list"),
        (lambda: batch.planes(KIWIPETE), TypeError, "in a list"),
        (lambda: batch.planes([KIWIPETE, "8/8"]), FenError, "position 1: "),
        (lambda: batch.planes([Board(variant="horde")]), ValueError, "position 0: .* horde"),
        (lambda: batch.planes(batch.pack([KIWIPETE])[:, 1:]), ValueError, r"\(1, 31\)"),
        (lambda: batch.move_index("a1c4"), ValueError, "no index"),
    ],
)
def test_the_cause_is_named(call: Callable[[], object], kind: type[Exception], cause: str) -> None:
    with pytest.raises(kind, match=cause):
        call()


def play_on(board: Board) -> None:
    for move in board.legal_moves[:3]:
        board.push_san(board.san(move))
        board.outcome(claim_draw=True)
        board.pop()


def saved_game() -> bytes:
    game = Game(time_control="60+1")
    game.play(game.turn, "e4")
    return game.to_json().encode()


@pytest.mark.parametrize(
    ("sound", "read"),
    [
        (KIWIPETE.encode(), lambda data: play_on(Board(data.decode("latin-1")))),
        (
            b"2k5/8/8/8/8/8/1Q~6/4K3[Qn] w - - 0 1",
            lambda data: play_on(Board(data.decode("latin-1"), variant="crazyhouse")),
        ),
        (Board(KIWIPETE).pack(), lambda data: play_on(Board.unpack(data))),
        (b"Nexd7+", lambda data: Board(KIWIPETE).push_san(data.decode("latin-1"))),
        (saved_game(), lambda data: Game.from_json(data.decode("latin-1")).to_tree()),
        (
            b'[Variant "Atomic"]\n\n1. e4 {[%clk 0:01:00]} (1. d4 $1) e5 2. Nf3 1-0',
            lambda data: [str(game.to_tree()) for game in Reader(io.BytesIO(data))],
        ),
    ],
    ids=["fen", "variant fen", "packed", "san", "saved game", "pgn"],
)
def test_damaged_input_is_read_or_refused(sound: bytes, read: Callable[[bytes], object]) -> None:
    read(sound)
    chance = random.Random(1)
    for _ in range(500):
        data = bytearray(sound)
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(len(data))] = chance.choice([*sound, chance.randrange(256)])
        with contextlib.suppress(ValueError):
            read(bytes(data))
