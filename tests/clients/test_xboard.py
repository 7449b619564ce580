"""XBoard plays whole games with the engine, through PolyGlot."""

import subprocess

import chess.pgn
import pytest

GAMES = 2


@pytest.mark.parametrize("variant", ["normal", "fischerandom"])
def test_a_match_ends_by_the_rules(touchmove, tmp_path, variant):
    players = ["-fcp", touchmove, "-fUCI", "-scp", touchmove, "-sUCI"]
    options = f"-variant {variant} -mg {GAMES} -tc 1:00 -inc 1 -sgf games.pgn -matchPause 100"
    quiet = "-xexit -xponder -xanimate -saveSettingsOnExit false -soundProgram true"
    command = ["xvfb-run", "-a", "xboard", *players, *options.split(), *quiet.split()]
    match = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, timeout=240, check=True
    )
    assert "touchmove" in match.stdout + match.stderr, match.stderr
    for complaint in ["illegal", "forfeit", "error"]:
        assert complaint not in (match.stdout + match.stderr).lower()

    # XBoard exits with 0 even after a forfeit, so only the saved games can tell.
    with open(tmp_path / "games.pgn") as saved:
        games = list(iter(lambda: chess.pgn.read_game(saved), None))
    assert len(games) == GAMES
    for game in games:
        board = game.end().board()
        assert not game.errors and board.chess960 == (variant == "fischerandom")
        assert board.outcome(claim_draw=True), game.end().comment
        assert game.headers["Result"] == board.result(claim_draw=True)
