"""The engine, and its scores."""

import os
import threading
from dataclasses import dataclass
from functools import total_ordering
from typing import TypedDict, overload

from . import _core
from ._core import Board, Move

_MAX_LEVEL = 20
_ABOVE_ANY_CP = 2**31


@total_ordering
@dataclass(frozen=True)
class Score:
    """Either centipawns, or the moves to mate, which are negative for the side that is mated."""

    cp: int | None
    moves: int | None
    # At mate on the board there are 0 moves to go, for both sides.
    gives_mate: bool = False

    def is_mate(self) -> bool:
        return self.moves is not None

    def mate(self) -> int | None:
        return self.moves

    @overload
    def score(self, *, mate_score: int) -> int: ...
    @overload
    def score(self) -> int | None: ...
    def score(self, *, mate_score: int | None = None) -> int | None:
        """The centipawns. A mate has none, unless `mate_score` says what one is worth."""
        if self.moves is None or mate_score is None:
            return self.cp
        return (mate_score if self.gives_mate else -mate_score) - self.moves

    def __lt__(self, other: object) -> bool:
        if not isinstance(other, Score):
            return NotImplemented
        return self.score(mate_score=_ABOVE_ANY_CP) < other.score(mate_score=_ABOVE_ANY_CP)

    def __neg__(self) -> "Score":
        if self.moves is None:
            return Score(self.cp and -self.cp, None)
        return Score(None, -self.moves, not self.gives_mate)

    def __str__(self) -> str:
        if self.moves is None:
            return f"{self.cp:+d}"
        return f"#{'+' if self.gives_mate else '-'}{abs(self.moves)}"


@dataclass(frozen=True)
class PovScore:
    """A score, and the side to move, for which it is `relative`."""

    relative: Score
    turn: bool

    def pov(self, color: bool) -> Score:
        return self.relative if color == self.turn else -self.relative

    def white(self) -> Score:
        return self.pov(True)

    def black(self) -> Score:
        return self.pov(False)

    def is_mate(self) -> bool:
        return self.relative.is_mate()


class Info(TypedDict):
    """One line of an analysis. The nodes are those of the whole search."""

    score: PovScore
    pv: list[Move]
    depth: int
    seldepth: int
    nodes: int
    multipv: int


class Engine:
    """Plays any game, in this process. A search needs `nodes`, `depth` or `time` in seconds.

    It releases the GIL, and Ctrl-C stops it. Threads that share an engine take turns.
    """

    def __init__(
        self, *, hash: int = 16, threads: int = 1, network: str | os.PathLike[str] | None = None
    ) -> None:
        """`hash` is the size of its table in MiB, and `network` a file from `train`."""
        _check("hash", hash, 1, 2**20)
        _check("threads", threads, 1, 1024)
        self._searcher = _core.Searcher(hash, threads, network)
        self._turn = threading.Lock()

    def play(
        self,
        board: Board,
        *,
        nodes: int | None = None,
        depth: int | None = None,
        time: float | None = None,
        level: int = _MAX_LEVEL,
    ) -> Move:
        """The move that it would play at `level`, from 0 to 20. The board stays as it is."""
        best, _ = self._search(board, nodes, depth, time, level, 1)
        if best is None:
            raise ValueError("there is no legal move: the game is over")
        return best

    @overload
    def analyse(
        self,
        board: Board,
        *,
        nodes: int | None = None,
        depth: int | None = None,
        time: float | None = None,
    ) -> Info: ...
    @overload
    def analyse(
        self,
        board: Board,
        *,
        nodes: int | None = None,
        depth: int | None = None,
        time: float | None = None,
        multipv: int,
    ) -> list[Info]: ...
    def analyse(
        self,
        board: Board,
        *,
        nodes: int | None = None,
        depth: int | None = None,
        time: float | None = None,
        multipv: int | None = None,
    ) -> Info | list[Info]:
        """The best line, or with `multipv` a list of so many."""
        count = 1 if multipv is None else multipv
        _, lines = self._search(board, nodes, depth, time, _MAX_LEVEL, count)
        return lines[0] if multipv is None else lines

    def clear(self) -> None:
        """Forgets all that earlier searches learnt."""
        with self._turn:
            self._searcher.clear()

    def _search(
        self,
        board: Board,
        nodes: int | None,
        depth: int | None,
        time: float | None,
        level: int,
        lines: int,
    ) -> tuple[Move | None, list[Info]]:
        if nodes is None and depth is None and time is None:
            raise ValueError("a search needs a limit: nodes, depth or time")
        _check("nodes", nodes, 1, 2**63)
        _check("depth", depth, 1, 2**31)
        _check("time", time, 0, 2**31)
        _check("level", level, 0, _MAX_LEVEL)
        _check("multipv", lines, 1, 500)
        request = {"nodes": nodes, "depth": depth, "time": time, "level": level, "lines": lines}
        with self._turn:
            best, searched, turn, found = self._searcher.search(board, request)
        return best, [
            Info(
                # With no line, the game is over already.
                score=PovScore(Score(cp, mate if pv else mate and 0, (mate or 0) > 0), turn),
                pv=pv,
                depth=reached,
                seldepth=seldepth,
                nodes=searched,
                multipv=rank,
            )
            for rank, (cp, mate, pv, reached, seldepth) in enumerate(found, 1)
        ]


def _check(name: str, value: float | None, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
