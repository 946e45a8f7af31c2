"""Plays and analyses through python-chess, which referees. Takes the engine's path."""

import logging.handlers
import sys

import chess
import chess.engine
from chess.engine import Limit

# python-chess only logs a line that it cannot read, such as an illegal PV.
handler = logging.handlers.BufferingHandler(capacity=sys.maxsize)
handler.setLevel(logging.WARNING)
logging.getLogger("chess.engine").addHandler(handler)

with chess.engine.SimpleEngine.popen_uci(sys.argv[1], timeout=120) as engine:
    engine.configure({"Hash": 4, "Threads": 1, "Move Overhead": 0})

    for board in [chess.Board(), chess.Board.from_chess960_pos(333)]:
        while not board.is_game_over(claim_draw=True):
            played = engine.play(board, Limit(depth=4), ponder=True, info=chess.engine.INFO_ALL)
            assert played.move and board.is_legal(played.move), (board, played)
            board.push(played.move)

    lines = engine.analyse(chess.Board(), Limit(depth=5), multipv=3)
    assert len({line["pv"][0] for line in lines}) == 3, lines

    ladder = chess.Board("7k/8/8/8/8/8/R7/1R2K3 w - - 0 1")
    assert engine.analyse(ladder, Limit(mate=2))["score"].white() == chess.engine.Mate(2)

    with engine.analysis(chess.Board()) as analysis:
        next(info for info in analysis if info.get("depth", 0) >= 6)
    best = analysis.wait().move
    assert best and chess.Board().is_legal(best)

assert not handler.buffer, [complaint.getMessage() for complaint in handler.buffer]
