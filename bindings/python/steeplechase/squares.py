"""A square is a number, from 0 for a1 to 63 for h8. Those of larger boards follow, up to 119."""

SQUARES = range(64)
SQUARE_NAMES = [file + rank for rank in "12345678" for file in "abcdefgh"]

A1, B1, C1, D1, E1, F1, G1, H1 = range(0, 8)
A2, B2, C2, D2, E2, F2, G2, H2 = range(8, 16)
A3, B3, C3, D3, E3, F3, G3, H3 = range(16, 24)
A4, B4, C4, D4, E4, F4, G4, H4 = range(24, 32)
A5, B5, C5, D5, E5, F5, G5, H5 = range(32, 40)
A6, B6, C6, D6, E6, F6, G6, H6 = range(40, 48)
A7, B7, C7, D7, E7, F7, G7, H7 = range(48, 56)
A8, B8, C8, D8, E8, F8, G8, H8 = range(56, 64)


_BEYOND_THE_H_FILE = [(file, rank) for rank in range(8) for file in range(8, 12)]
_BEYOND_THE_EIGHTH = [(file, rank) for rank in (8, 9) for file in range(12)]
_COORDINATES = [(it % 8, it // 8) for it in SQUARES] + _BEYOND_THE_H_FILE + _BEYOND_THE_EIGHTH
_NAMES = [f"{'abcdefghijkl'[file]}{rank + 1}" for file, rank in _COORDINATES]


def parse_square(name: str) -> int:
    if name not in _NAMES:
        raise ValueError(f"{name!r} is not a square")
    return _NAMES.index(name)


def square_name(square: int) -> str:
    if square not in range(len(_NAMES)):
        raise ValueError(f"{square!r} is not a square: use 0 to 119")
    return _NAMES[square]


def square(file_index: int, rank_index: int) -> int:
    if (file_index, rank_index) not in _COORDINATES:
        raise ValueError(f"({file_index}, {rank_index}) is not a square: use 0 to 11 and 0 to 9")
    return _COORDINATES.index((file_index, rank_index))


def square_file(square: int) -> int:
    return _COORDINATES[square][0]


def square_rank(square: int) -> int:
    return _COORDINATES[square][1]
