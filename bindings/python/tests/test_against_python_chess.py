"""Seeded games, compared with python-chess move by move."""

import io
from typing import Any

import chess
import chess.pgn
import chess.polyglot
import chess.variant
import pytest
import touchmove
from known import seeded_game
from touchmove import Board, Move, Termination

FIELDS = ["turn", "halfmove_clock", "fullmove_number", "castling_rights", "ep_square", "occupied"]
QUESTIONS = ["board_fen", "ply", "is_check", "is_checkmate", "is_stalemate", "has_legal_en_passant"]
QUESTIONS += ["is_insufficient_material", "is_repetition"]
OF_A_COLOR = ["king", "has_insufficient_material", "has_castling_rights"]
OF_A_COLOR += ["has_kingside_castling_rights", "has_queenside_castling_rights"]
OF_A_MOVE = ["san", "is_legal", "is_capture", "is_castling", "is_en_passant", "gives_check"]
CLAIMS = ["can_claim_threefold_repetition", "can_claim_fifty_moves", "can_claim_draw"]
VARIANTS = ["3check", "kingofthehill", "crazyhouse", "atomic", "antichess", "horde", "racingkings"]
ENDINGS = ["8/3k4/8/2r5/8/8/3KN3/8 w - - 80 90", "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1"]


def same(ours: Board, theirs: chess.Board, name: str, *arguments: Any) -> None:
    expected = getattr(theirs, name)(*arguments)
    if isinstance(expected, chess.SquareSet):
        expected = list(expected)
    assert getattr(ours, name)(*arguments) == expected, (name, arguments, theirs.fen())


def compare_moves(ours: Board, theirs: chess.Board) -> None:
    assert sorted(map(str, ours.legal_moves)) == sorted(map(str, theirs.legal_moves)), theirs.fen()


def compare_position(ours: Board, theirs: chess.Board, square: int) -> None:
    assert ours.fen() == theirs.fen()
    assert ours.fen(shredder=True, en_passant="fen") == theirs.fen(shredder=True, en_passant="fen")
    assert ours.polyglot_key() == chess.polyglot.zobrist_hash(theirs)
    assert str(ours.piece_at(square)) == str(theirs.piece_at(square))
    assert sorted(ours.piece_map()) == sorted(theirs.piece_map())
    assert [getattr(ours, name) for name in FIELDS] == [getattr(theirs, name) for name in FIELDS]
    for name in [*QUESTIONS, "checkers"]:
        same(ours, theirs, name)
    for name in "piece_type_at", "color_at":
        same(ours, theirs, name, square)
    for color in chess.COLORS:
        for name in OF_A_COLOR:
            same(ours, theirs, name, color)
        for name in "attackers", "is_attacked_by":
            same(ours, theirs, name, color, square)
        for name in "pieces", "pieces_mask":
            same(ours, theirs, name, 1 + square % 6, color)


def compare_outcome(ours: Board, theirs: chess.Board) -> None:
    found, expected = ours.outcome(), theirs.outcome()
    if found and found.termination is Termination.DEAD_POSITION:
        assert expected is None
    elif expected:
        assert found and found.termination is Termination[expected.termination.name]
        assert (found.winner, found.result()) == (expected.winner, expected.result())
    else:
        assert found is None
        for name in CLAIMS if theirs.halfmove_clock > 4 else []:
            same(ours, theirs, name)


@pytest.mark.parametrize("seed", range(36))
def test_chess_agrees_at_every_ply(seed: int) -> None:
    if seed < 16:
        ours, theirs = Board(), chess.Board()
    elif seed < 26:
        ours, theirs = Board.from_chess960_pos(37 * seed), chess.Board.from_chess960_pos(37 * seed)
    else:
        ours, theirs = Board(ENDINGS[seed % 2]), chess.Board(ENDINGS[seed % 2])
    for ply, expected in enumerate(seeded_game(theirs, seed, 160)):
        compare_moves(ours, theirs)
        compare_position(ours, theirs, (seed + 11 * ply) % 64)
        compare_outcome(ours, theirs)
        move = Move.from_uci(expected.uci())
        for name in OF_A_MOVE:
            assert getattr(ours, name)(move) == getattr(theirs, name)(expected), name
        match ply % 4:
            case 0:
                ours.push(move)
            case 1:
                ours.push(next(listed for listed in ours.legal_moves if listed == move))
            case 2:
                assert ours.push_uci(expected.uci()) == move
            case 3:
                assert ours.push_san(theirs.san(expected)) == move
    compare_outcome(ours, theirs)
    assert list(map(str, ours.move_stack)) == list(map(str, theirs.move_stack))
    while theirs.move_stack:
        assert ours.pop().uci() == theirs.pop().uci()
        assert ours.fen() == theirs.fen()


def variant_fen(board: Board | chess.Board) -> list[str]:
    """In crazyhouse the halfmove clock is left out: only ours is reset by dropping a pawn."""
    fields = board.fen().split()
    return fields[:-2] + fields[-1:] if "[" in fields[0] else fields


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_agrees_at_every_ply(variant: str, seed: int) -> None:
    ours, theirs = Board(variant=variant), chess.variant.find_variant(variant)()
    for expected in seeded_game(theirs, seed + 1, 120):
        compare_moves(ours, theirs)
        assert variant_fen(ours) == variant_fen(theirs)
        move = Move.from_uci(expected.uci())
        assert (move.promotion, move.drop) == (expected.promotion, expected.drop)
        assert ours.parse_san(theirs.san(expected)) == move
        ours.push(move)
    compare_moves(ours, theirs)
    if theirs.is_variant_end() or theirs.is_checkmate():
        assert ours.result() == theirs.result()

    written = chess.pgn.read_game(io.StringIO(str(touchmove.pgn.GameTree(ours))))
    assert written and written.end().board().fen() == theirs.fen()
    (read,) = touchmove.pgn.Reader(io.StringIO(str(chess.pgn.Game.from_board(theirs))))
    assert read.check().board == read.to_tree().end.board() == ours
    assert touchmove.Game(ours).board().move_stack == ours.move_stack
    while theirs.move_stack:
        assert ours.pop().uci() == theirs.pop().uci()
    assert ours.fen() == theirs.fen()


def test_push_takes_only_legal_moves_whichever_position_listed_them() -> None:
    ours, theirs = Board(), chess.Board()
    seen: list[Move] = []
    for played in seeded_game(theirs, 1, 60):
        seen = seen[-60:] + ours.legal_moves
        legal = {move.uci() for move in theirs.legal_moves}
        for move in seen:
            try:
                ours.push(move)
            except touchmove.IllegalMoveError:
                assert move.uci() not in legal
            else:
                assert ours.pop().uci() in legal
        ours.push_uci(played.uci())


def test_the_constants_agree() -> None:
    names = ["WHITE", "BLACK", "PAWN", "KNIGHT", "BISHOP", "ROOK", "QUEEN", "KING", "STARTING_FEN"]
    for name in names + [name.upper() for name in chess.SQUARE_NAMES]:
        assert getattr(touchmove, name) == getattr(chess, name)
    for square, name in enumerate(chess.SQUARE_NAMES):
        assert (touchmove.square_name(square), touchmove.parse_square(name)) == (name, square)
        file, rank = touchmove.square_file(square), touchmove.square_rank(square)
        assert touchmove.square(file, rank) == chess.square(file, rank) == square
