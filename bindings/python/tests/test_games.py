"""Batches of games and the annotations of PGN, against python-chess."""

import io
import itertools
from pathlib import Path
from typing import Literal

import chess
import numpy as np
import pytest
from known import python_chess_games
from touchmove import Board, IllegalMoveError, batch, pgn

STARTS = [
    "7k/8/6K1/8/8/8/8/5Q2 w - - 80 1",
    "k7/p7/P7/8/8/8/8/K7 w - - 60 1",
    "r3k3/8/8/8/8/8/8/1R2K1R1 w GBa - 0 1",
    chess.STARTING_FEN,
]


def has_ended(board: chess.Board, policy: str) -> bool:
    is_drawn = policy == "automatic" and (board.is_repetition() or board.is_fifty_moves())
    return board.is_game_over() or is_drawn


@pytest.mark.parametrize("policy", ["automatic", "on_claim"])
def test_games_go_and_end_as_in_python_chess(policy: Literal["automatic", "on_claim"]) -> None:
    starts = (chess.Board(fen, chess960="G" in fen) for fen in itertools.cycle(STARTS))
    games, boards = batch.Games(7, STARTS, draw_policy=policy), [next(starts) for _ in range(7)]
    chance, step, results = np.random.default_rng(1), games.observe(), set[float]()
    for _ in range(700):
        moves = [chance.choice(np.flatnonzero(mask)) for mask in step.masks]
        for row, board in enumerate(boards):
            legal = sorted(batch.move_index(move.uci()) for move in board.legal_moves)
            assert (np.flatnonzero(step.masks[row]).tolist(), step.turns[row]) == (
                legal,
                board.turn,
            )
            if row > 3 and len(board.move_stack) > 1:
                back = chess.Move(board.move_stack[-2].to_square, board.move_stack[-2].from_square)
                moves[row] = (
                    batch.move_index(back.uci()) if back in board.legal_moves else moves[row]
                )
            board.push_uci(batch.MOVES[moves[row]].uci())
        step = games.step(moves)
        for row, board in enumerate(boards):
            score = board.is_checkmate() * (-1 if board.turn else 1)
            assert (step.ended[row], step.results[row]) == (has_ended(board, policy), score)
            if step.ended[row]:
                boards[row] = next(starts)
                results.add(score)
        assert np.array_equal(step.planes, batch.planes([it.shredder_fen() for it in boards]))  # type: ignore[arg-type]
    assert len(results) > 1 and games.board(0).to_chess().move_stack == boards[0].move_stack


@pytest.mark.parametrize(
    ("last", "kind", "cause"),
    [
        (batch.move_index("e2e5"), IllegalMoveError, "row 2: e2e5: "),
        (1968, ValueError, "row 2: .* 0 to 1967"),
        (-1, ValueError, "row 2: "),
        (65536 + batch.move_index("e2e4"), ValueError, "row 2: "),
        (0.5, ValueError, "whole numbers"),
    ],
)
def test_a_refused_step_moves_no_game(last: float, kind: type[Exception], cause: str) -> None:
    games = batch.Games(3, planes=False)
    with pytest.raises(kind, match=cause):
        games.step([batch.move_index("e2e4"), batch.move_index("d2d4"), last])
    assert [games.board(row) for row in range(len(games))] == [Board()] * 3
    assert games.observe().planes is None


def test_castling_has_only_the_index_that_its_mask_has() -> None:
    with pytest.raises(IllegalMoveError):
        batch.Games(1, ["4k3/8/8/8/8/8/8/4K2R w K - 0 1"]).step([batch.move_index("e1h1")])


def test_games_that_cannot_start_are_refused() -> None:
    for starts, cause in [([], "no position"), ([STARTS[0], "k7/8/8/8/8/8/8/K7 w - -"], "start 1")]:
        with pytest.raises(ValueError, match=cause):
            batch.Games(2, starts)
    with pytest.raises(MemoryError):
        batch.Games(2**60)
    assert batch.Games(0).step([]).masks.shape == (0, 1968)


def test_annotations_are_python_chess_s(games: Path) -> None:
    path, expected = games / "lichess_db_1000k.pgn", []
    for game in itertools.islice(python_chess_games(path), 150):
        for node in game.mainline():
            score = node.eval()
            white = (score.white().score(), score.white().mate()) if score else (None, None)
            ratings = [int(game.headers[side + "Elo"]) for side in ["White", "Black"]]
            expected.append([node.clock(), *white, *ratings])
    found = np.concatenate(
        [
            np.column_stack([it.clocks, it.centipawns, it.mates, it.ratings])  # type: ignore[list-item]
            for it in batch.read_pgn(path, annotations=True)
        ]
    )
    wanted = np.array(expected, np.float32)
    np.testing.assert_array_equal(found[: len(wanted)], wanted)
    assert not np.isnan(wanted).all(axis=0).any()


def test_an_annotation_belongs_to_the_main_line_s_move_before_it() -> None:
    text = b'[WhiteElo "?"]\n\n{[%clk 0:00:09]} e4 (d4 {[%clk 0:00:08]}) {[%clk 0:00:07]} -- {[%clk 0:00:06]} d4 *'
    (plies,) = batch.read_pgn(io.BytesIO(text), annotations=True)
    np.testing.assert_array_equal(plies.clocks, [7, np.nan])
    np.testing.assert_array_equal(plies.ratings, np.full((2, 2), np.nan))
    assert next(batch.read_pgn(io.BytesIO(text))).clocks is None


def test_a_reader_can_start_at_a_game_s_offset(games: Path) -> None:
    with (games / "twic1599_1000k.pgn").open("rb") as file:
        for raw in list(pgn.Reader(file))[::200]:
            file.seek(raw.offset)
            assert next(pgn.Reader(file)).text == raw.text
