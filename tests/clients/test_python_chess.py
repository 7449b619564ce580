"""python-chess drives the engine, and has nothing to warn of."""

import logging

import chess
import chess.engine
import pytest

CLOCKS = chess.engine.Limit(white_clock=1, black_clock=1, white_inc=0.1, black_inc=0.1)


@pytest.fixture
def engine(touchmove, caplog):
    caplog.set_level(logging.WARNING)
    with chess.engine.SimpleEngine.popen_uci(touchmove) as engine:
        engine.configure({"Hash": 16, "Threads": 2, "Seed": 1})
        yield engine
        engine.quit()
        assert engine.returncode.result() == 0
    assert caplog.get_records("setup") + caplog.get_records("call") + caplog.records == []


@pytest.mark.parametrize("ponder", [False, True])
@pytest.mark.parametrize("number", [None, 0, 518, 700])
def test_whole_games(engine, ponder, number):
    board = chess.Board() if number is None else chess.Board.from_chess960_pos(number)
    while not board.is_game_over():
        result = engine.play(board, CLOCKS, ponder=ponder, info=chess.engine.Info.ALL)
        assert result.move in board.legal_moves and result.info["pv"][0] == result.move
        board.push(result.move)
        assert (result.ponder is not None) == (ponder and any(board.legal_moves))
        if result.ponder and board.ply() % 3 == 0 and not board.is_game_over():
            board.push(result.ponder)


def test_analyse_has_a_score_and_respects_root_moves(engine):
    only = chess.Move.from_uci("h2h4")
    info = engine.analyse(chess.Board(), chess.engine.Limit(depth=5), root_moves=[only])
    assert (info["score"].white().score(), info["depth"], info["pv"]) == (0, 1, [only])


def test_analyse_sees_a_mate_on_the_board(engine):
    mated = chess.Board("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1")
    assert engine.analyse(mated, chess.engine.Limit(time=1))["score"].is_mate()
    assert engine.play(mated, CLOCKS).move is None


def test_an_infinite_analysis_ends_on_stop(engine):
    with engine.analysis(chess.Board()) as analysis:
        first = analysis.get()["pv"][0]
        analysis.stop()
        assert analysis.wait().move == first
