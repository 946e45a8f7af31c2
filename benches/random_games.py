"""Plies a second in random games of chess, through our package, python-chess and pyffish."""

import random
import statistics
import time
from collections.abc import Callable

import chess
import pyffish
import steeplechase

ROUNDS, SECONDS, MAX_PLIES = 5, 1, 200


def with_board(board: chess.Board | steeplechase.Board, dice: random.Random) -> int:
    plies = 0
    while plies < MAX_PLIES and not board.outcome():
        board.push(dice.choice(list(board.legal_moves)))  # type: ignore[arg-type]
        plies += 1
    return plies


def with_pyffish(dice: random.Random) -> int:
    """Its quickest way: from FEN to FEN, with no test for a draw."""
    plies, fen = 0, pyffish.start_fen("chess")
    while plies < MAX_PLIES and (moves := pyffish.legal_moves("chess", fen, [])):
        fen = pyffish.get_fen("chess", fen, [dice.choice(moves)])
        plies += 1
    return plies


def rate(play: Callable[[random.Random], int]) -> float:
    dice, plies, start = random.Random(1), 0, time.process_time()
    while time.process_time() - start < SECONDS:
        plies += play(dice)
    return plies / (time.process_time() - start)


PLAYERS: dict[str, Callable[[random.Random], int]] = {
    "steeplechase": lambda dice: with_board(steeplechase.Board(), dice),
    "python-chess": lambda dice: with_board(chess.Board(), dice),
    "pyffish": with_pyffish,
}
rounds = [[rate(play) for play in PLAYERS.values()] for _ in range(ROUNDS)]
medians = [statistics.median(rates) for rates in zip(*rounds, strict=True)]
for name, median in zip(PLAYERS, medians, strict=True):
    print(f"{name:14}{median:10.0f} plies a CPU second; ours is {medians[0] / median:.1f} times it")
