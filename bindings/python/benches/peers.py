"""Races touchmove against other chess libraries for Python, in one run.

    python peers.py GAMES.pgn [MORE.pgn ...]

The positions and moves come from the first file. Each library runs in turn, round after round, and
its best CPU time counts. bulletchess needs Python 3.13.
"""

import argparse
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import bulletchess
import chess
import chess.pgn
import cozy_chess
import touchmove

POSITIONS = 5000

Race = dict[str, Callable[[], int]]
"""For each runner, work that returns a count on which all must agree."""


def sample(path: Path) -> list[tuple[str, str]]:
    """The first positions of the file's games, each with the move that was played there."""
    plies: list[tuple[str, str]] = []
    with path.open(encoding="utf-8", errors="replace") as file:
        while len(plies) < POSITIONS and (game := chess.pgn.read_game(file)):
            board = game.board()
            for move in game.mainline_moves():
                plies.append((board.fen(), move.uci()))
                board.push(move)
    return plies[:POSITIONS]


def move_lists(fens: list[str]) -> Race:
    """Each gives a list of move objects."""
    ours = [touchmove.Board(fen) for fen in fens]
    pure = [chess.Board(fen) for fen in fens]
    cozy = [cozy_chess.Board.from_fen(fen) for fen in fens]
    bullet = [bulletchess.Board.from_fen(fen) for fen in fens]
    return {
        "touchmove": lambda: sum([len(board.legal_moves) for board in ours]),
        "python-chess": lambda: sum([len(list(board.legal_moves)) for board in pure]),
        "cozy-chess-py": lambda: sum([len(board.generate_moves()) for board in cozy]),
        "bulletchess": lambda: sum([len(board.legal_moves()) for board in bullet]),
    }


def push_and_pop(plies: Sequence[tuple[str, str | None]]) -> Race:
    """Each FEN with one move in UCI notation, or else with every move of the board's own list.

    Only touchmove checks that a move is legal. cozy-chess-py cannot take a move back.
    """

    def prepared(
        new: Callable[[str], Any], read: Callable[[str], Any], listed: Callable[[Any], Any]
    ) -> list[tuple[Any, list[Any]]]:
        boards = [(new(fen), uci) for fen, uci in plies]
        return [(board, [read(uci)] if uci else list(listed(board))) for board, uci in boards]

    ours = prepared(touchmove.Board, touchmove.Move.from_uci, lambda it: it.legal_moves)
    pure = prepared(chess.Board, chess.Move.from_uci, lambda it: it.legal_moves)
    bullet = prepared(
        bulletchess.Board.from_fen, bulletchess.Move.from_uci, lambda it: it.legal_moves()
    )

    # A loop for each, since the interpreter specialises a call for the one type that it meets.
    def run_ours() -> int:
        for board, moves in ours:
            for move in moves:
                board.push(move)
                board.pop()
        return len(ours)

    def run_pure() -> int:
        for board, moves in pure:
            for move in moves:
                board.push(move)
                board.pop()
        return len(pure)

    def run_bullet() -> int:
        for board, moves in bullet:
            for move in moves:
                board.apply(move)
                board.undo()
        return len(bullet)

    return {"touchmove": run_ours, "python-chess": run_pure, "bulletchess": run_bullet}


def python_chess_games(path: Path, visitor: Any) -> Iterator[Any]:
    with path.open(encoding="utf-8", errors="replace") as file:
        while (game := chess.pgn.read_game(file, Visitor=visitor)) is not None:
            yield game


def pgn_replay(path: Path) -> Race:
    """Each plays every game to its last position, and gives a board with the moves on its stack."""
    return {
        "touchmove": lambda: sum(
            game.check().board.fullmove_number for game in touchmove.pgn.Reader(path)
        ),
        "python-chess": lambda: sum(
            board.fullmove_number for board in python_chess_games(path, chess.pgn.BoardBuilder)
        ),
    }


def pgn_trees(path: Path) -> Race:
    """Each builds every game's tree, with its tags, comments and variations."""
    return {
        "touchmove": lambda: sum(
            len(game.to_tree().root.children) for game in touchmove.pgn.Reader(path)
        ),
        "python-chess": lambda: sum(
            len(game.variations) for game in python_chess_games(path, chess.pgn.GameBuilder)
        ),
    }


def run(title: str, amount: float, race: Race, rounds: int) -> None:
    best = dict.fromkeys(race, float("inf"))
    counts = set()
    for _ in range(rounds):
        for name, work in race.items():
            deadline = time.process_time() + 0.05
            while (started := time.process_time()) < deadline:
                counts.add(work())
                best[name] = min(best[name], time.process_time() - started)
    if len(counts) != 1:
        raise SystemExit(f"{title}: the libraries disagree: {sorted(counts)}")
    print(title)
    for name, seconds in best.items():
        print(f"  {name:14}{amount / seconds:10.3f}{seconds / best['touchmove']:9.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", choices=["moves", "pgn"])
    arguments = parser.parse_args()
    print("Each row: the speed, and how many times as fast touchmove is.")

    if arguments.only != "pgn":
        plies = sample(arguments.files[0])
        fens = [fen for fen, _ in plies]
        run("move lists, million a second", len(fens) / 1e6, move_lists(fens), arguments.rounds)
        legal = sum(len(touchmove.Board(fen).legal_moves) for fen in fens)
        for which, pairs, race in (
            ("every legal move", legal, push_and_pop([(fen, None) for fen in fens])),
            ("the move played, read from UCI", len(plies), push_and_pop(plies)),
        ):
            title = f"push and pop of {which}, million pairs a second"
            run(title, pairs / 1e6, race, arguments.rounds)
    if arguments.only != "moves":
        for path in arguments.files:
            size = path.stat().st_size / 1e6
            run(f"replay of {path.name}, MB a second", size, pgn_replay(path), arguments.rounds)
            run(f"trees of {path.name}, MB a second", size, pgn_trees(path), arguments.rounds)


if __name__ == "__main__":
    main()
