"""Checks games with pyffish. Takes a file of variants, and the games on standard input.

A game is its name; for each position its FEN, its legal moves, and the move played in coordinates
and in SAN, with tabs between; and its result, with "dead" if material is insufficient.
"""

import sys

import pyffish

# Each call takes milliseconds, so long games are checked at every few plies, and at their end.
POSITIONS = 40


def result(name: str, start: str, moves: list[str], is_white: bool) -> str:
    is_over, value = pyffish.is_immediate_game_end(name, start, moves)
    if not is_over and not pyffish.legal_moves(name, start, moves):
        is_over, value = True, pyffish.game_result(name, start, moves)
    if not is_over and all(pyffish.has_insufficient_material(name, start, moves)):
        return "1/2-1/2 dead"
    if not is_over:
        is_over, value = pyffish.is_optional_game_end(name, start, moves)
    if not is_over:
        return "*"
    return "1/2-1/2" if value == 0 else "1-0" if (value > 0) == is_white else "0-1"


def check(name: str, rows: list[list[str]], outcome: str) -> None:
    start, moves = pyffish.start_fen(name), [row[2] for row in rows[:-1]]
    for ply in range(len(moves), -1, -1 - len(moves) // POSITIONS):
        fen, legal, _, _ = rows[ply]
        so_far = name, start, moves[:ply]
        ours = fen, sorted(legal.split()), outcome if ply == len(moves) else "*"
        theirs = (
            pyffish.get_fen(*so_far),
            sorted(pyffish.legal_moves(*so_far)),
            result(*so_far, " w " in fen),
        )
        assert ours == theirs, f"{name}, ply {ply}:\n{ours}\n{theirs}"
    for row, san in zip(rows, pyffish.get_san_moves(name, start, moves), strict=False):
        # Its SAN marks a check by a piece that may not go to the king's square. Its moves do not.
        false_check = "+" if name == "fenced" else ""
        assert san in (row[3], row[3] + false_check), f"{name}: {row[3]} is {san} in {row[0]}"


with open(sys.argv[1], encoding="utf-8") as file:
    pyffish.load_variant_config(file.read())
games = sys.stdin.read().strip().split("\n\n")
for game in games:
    name, *lines, outcome = game.split("\n")
    check(name, [line.split("\t") for line in lines], outcome)
print(f"{len(games)} games agree")
