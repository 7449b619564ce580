"""Writes a first corpus for each fuzz target, from the project's own suites, fixtures and manual."""

import gzip
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FIXTURES = ROOT / "tests/fixtures"
CHESS, THREE_CHECK, CRAZYHOUSE = b"\0", b"\1", b"\3"
# A target's first byte picks the rules: see `rules` in src/lib.rs.
EVERY_VARIANT = [bytes([index]) for index in range(12)]
POCKETS = b"r3k2r/1P6/8/3pP3/8/8/1q~6/R3K2R[QNp] w KQkq d6 0 9"
CHECKS = b"r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 2+1 0 9"
MOVES = b"e4,d7d5,exd5,Qxd5,Ng1-f3,N@e4,O-O,0-0-0,b8=Q+,bxa8(N),exd6 e.p.,Rad1,e1h1"
GAME = b"""[Event "a \\"b\\""]
[TimeControl "40/60+1:30d2"]
[Result "1-0"]

{c} 1. e4 $1 {[%clk 0:00:59] [%eval #3]} (1. d4 -- (1... d5)) 1... d5?! ; e
2. exd5 Nf6 3. Bb5+ Nbd7 4. Nf3 c5 5. dxc6 e6 6. O-O 1-0
"""
SESSION = b"""uci
setoption name UCI_Variant value atomic
setoption name UCI_Chess960 value true
setoption name Ponder value true
setoption name Hash value 1
position startpos moves e2e4 0000
go ponder searchmoves d2d4 wtime 1
ponderhit
position fen r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9 moves e1h1
go perft 2
isready
stop
d
"""
REPLY = b"7k/8/8/8/8/8/8/K7 w - -\na1a2: 1\n2. a1-b1 = 1\nmove: Kb2 nodes: 1\n\nNodes searched: 3\n"
DUEL = b"""name = 'x'
start = 'r3k2r/1ppp2p1/8/1n2s3/3S2N1/8/1P2PPP1/R3K2R w KQkq - 0 1'
double_step_ranks = [1, 2, 3]
pieces = { S = { name = 's', betza = 'fmWcF2NNsD' }, P = { name = 'p', betza = 'fmFfcWbW' }, K = { name = 'k', betza = 'KD' } }
"""
RULES = "annihilation checks compulsory_capture drops explosion immobility no_checks race"


def seeds() -> Iterator[tuple[str, bytes]]:
    suites = sorted((ROOT / "perft-suite").glob("*.epd"))
    lines = [line for suite in suites for line in suite.read_bytes().splitlines()[::5]]
    fens = [(CHESS, line.split(b";")[0]) for line in lines]
    fens += [(rules, fen) for rules in EVERY_VARIANT for fen in (b"", fens[-1][1])]
    fens += [(CRAZYHOUSE, POCKETS), (THREE_CHECK, CHECKS)]
    for (rules, fen), (other_rules, other_fen) in pairwise(fens):
        yield "fen", rules + fen
        yield "san", rules + fen + b"\n" + MOVES
        yield "foreign_moves", rules + other_rules + b"\n".join([fen, other_fen, MOVES])
    yield from (("epd", CHESS + line) for line in lines[::8])
    yield "epd", CHESS + b'4k3/8/8/8/8/8/8/R3K3 w Q - bm Ra8+; id "a; \\"b"; hmvc 3;'
    yield "epd", CRAZYHOUSE + b"id 960\nepd " + POCKETS + b"\nperft 1 1,000\n"
    yield "uci_commands", SESSION
    yield from (("engine_replies", rules + REPLY) for rules in EVERY_VARIANT)
    for text in [GAME, GAME * 2, gzip.compress(GAME, mtime=0), GAME.decode().encode("utf-16")]:
        yield "pgn", text
    yield "pgn", b'[Variant "Crazyhouse"]\n[FEN "' + POCKETS + b'"]\n\n9. exd6 @e2 10. bxa8=N *'
    yield "pgn", b'[Variant "Chess960"]\n[FEN "' + CHECKS.replace(b"2+1 ", b"") + b'"]\n9. O-O *'
    for digits in re.findall("[0-9a-f]{64}", (FIXTURES / "packed-v1.txt").read_text()):
        yield "packed", bytes.fromhex(digits)
    yield from (("saved_game", file.read_bytes()) for file in FIXTURES.glob("*game-v1.json"))
    yield from (("checkpoint", file.read_bytes()) for file in FIXTURES.glob("*.jsonl"))
    yield "variant_file", (FIXTURES / "variant-v1.toml").read_bytes()
    for rule in RULES.split():
        yield "variant_file", DUEL + f"rules = [{{ rule = '{rule}' }}]".encode()


def main() -> None:
    for number, (target, content) in enumerate(seeds()):
        folder = ROOT / "fuzz/corpus" / target
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"seed-{number}").write_bytes(content)


if __name__ == "__main__":
    main()
