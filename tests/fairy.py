"""Checks games with pyffish. Takes a file of variants, and the games on standard input.

A game is its name; for each position its FEN, its legal moves, and the move played in coordinates
and in SAN, with tabs between; and its result, with "dead" if material is insufficient.
"""

import sys

import pyffish

# Each call takes milliseconds, so long games are checked at every few plies, and at their end.
POSITIONS = 40
# In these an unusual king can be mated, a side has draw odds, or Lichess judges the material.
DEAD_OTHERWISE = {"fenced", "centaurking", "armageddon", "idlers", "atomic", "antichess"}
# In these its SAN has other checks than its own moves show.
FALSE_CHECKS = {"fenced", "crowdedxiangqi", "caught-in-a-snag"}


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
    start, moves = rows[0][0], [row[2] for row in rows[:-1]]
    # It misreads the counters of a start that has no field for en passant.
    assert start.split()[:-2] == pyffish.get_fen(name, pyffish.start_fen(name), []).split()[:-2]
    for ply in range(len(moves), -1, -1 - len(moves) // POSITIONS):
        fen, legal, _, _ = rows[ply]
        so_far = name, start, moves[:ply]
        ours = fen, sorted(legal.split()), outcome if ply == len(moves) else "*"
        theirs = (
            pyffish.get_fen(*so_far),
            sorted(pyffish.legal_moves(*so_far)),
            result(*so_far, " w " in fen),
        )
        if "dead" in ours[2] + theirs[2] and name in DEAD_OTHERWISE:
            ours, theirs = (*ours[:2], ""), (*theirs[:2], "")
        assert ours == theirs, f"{name}, ply {ply}:\n{ours}\n{theirs}"
    sans = pyffish.get_san_moves(name, start, moves, False, pyffish.NOTATION_SAN)
    for row, san in zip(rows, sans, strict=False):
        marks = "+" if name in FALSE_CHECKS else ""
        # Its text for a piece that is dropped promoted does not say which piece that is.
        is_same = san.rstrip(marks) == row[3].rstrip(marks) or row[3].startswith("+")
        assert is_same, f"{name}: {row[3]} is {san} in {row[0]}"


with open(sys.argv[1], encoding="utf-8") as file:
    pyffish.load_variant_config(file.read())
games = sys.stdin.read().strip().split("\n\n")
for game in games:
    name, *lines, outcome = game.split("\n")
    check(name, [line.split("\t") for line in lines], outcome)
print(f"{len(games)} games agree")
