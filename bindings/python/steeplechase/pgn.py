"""PGN for every game, with variations, comments and marks. A set-up's plies are moves here."""

import os
import threading
import weakref
from collections.abc import Iterable, Iterator
from typing import IO

from . import _core
from ._core import Board, Move

_UNKNOWN = dict(Event="?", Site="?", Date="????.??.??", Round="?", White="?", Black="?")


class GameNode:
    """A position in a game, and the notes on the move that leads to it. A `Game` makes them."""

    def __init__(self, game: "Game", number: int) -> None:
        self._game = game
        self._tree: _core.Tree = game._tree
        self._number = number

    def game(self) -> "Game":
        return self._game

    @property
    def parent(self) -> "GameNode | None":
        origin = self._tree.origin(self._number)
        if origin is None:
            return None
        return GameNode(self._game, origin[0]) if origin[0] else self._game

    @property
    def move(self) -> Move | None:
        origin = self._tree.origin(self._number)
        return origin[1] if origin else None

    @property
    def variations(self) -> tuple["GameNode", ...]:
        """The nodes that follow, the main one first."""
        return tuple(GameNode(self._game, child) for child in self._tree.children(self._number))

    @property
    def comment(self) -> str:
        return " ".join(self._tree.notes(self._number)[2])

    @comment.setter
    def comment(self, text: str) -> None:
        before, marks, _ = self._tree.notes(self._number)
        self._tree.set_notes(self._number, (before, marks, [text] if text else []))

    @property
    def starting_comment(self) -> str:
        return " ".join(self._tree.notes(self._number)[0])

    @starting_comment.setter
    def starting_comment(self, text: str) -> None:
        _, marks, after = self._tree.notes(self._number)
        self._tree.set_notes(self._number, ([text] if text else [], marks, after))

    @property
    def nags(self) -> frozenset[int]:
        """The move's marks: 1 is `!`, 2 is `?`, and so on. To change them, assign others."""
        return frozenset(self._tree.notes(self._number)[1])

    @nags.setter
    def nags(self, marks: Iterable[int]) -> None:
        before, _, after = self._tree.notes(self._number)
        self._tree.set_notes(self._number, (before, bytes(sorted(marks)), after))

    def board(self) -> Board:
        """A new board, with the moves that lead here."""
        return self._tree.board(self._number)

    def san(self) -> str:
        board = self.board()
        return board.san(board.pop())

    def next(self) -> "GameNode | None":
        return next(iter(self.variations), None)

    def mainline(self) -> Iterator["GameNode"]:
        node = self.next()
        while node:
            yield node
            node = node.next()

    def mainline_moves(self) -> list[Move]:
        return [move for node in self.mainline() if (move := node.move)]

    def end(self) -> "GameNode":
        return [self, *self.mainline()][-1]

    def add_variation(
        self, move: Move, *, comment: str = "", nags: Iterable[int] = ()
    ) -> "GameNode":
        """Adds a move, as the main one if there is none yet."""
        marks = bytes(nags)
        node = GameNode(self._game, self._tree.add(self._number, move))
        node.comment, node.nags = comment, marks
        return node

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameNode) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[_core.Tree, int]:
        return self._tree, self._number


class Game(GameNode):
    """The root of a game. `str` gives its PGN, whose `Variant` and `FEN` follow from its board."""

    def __init__(self) -> None:
        """An empty game of chess. For another game, use `from_board`."""
        self._hold(_core.Tree(Board()))

    @classmethod
    def from_board(cls, board: Board) -> "Game":
        """The board's game, start and moves, with the result that the rules give."""
        return cls()._hold(_core.Tree(board))

    def _hold(self, tree: _core.Tree) -> "Game":
        self._tree = tree
        self.headers = _UNKNOWN | dict(tree.tags()) | {"Result": tree.result()}
        super().__init__(self, 0)
        return self

    def __str__(self) -> str:
        tags = [(name, str(value)) for name, value in self.headers.items()]
        return self._tree.write(tags, self.headers.get("Result", "*")).rstrip()


class _Games(Iterator[Game]):
    """Not a generator, which would end at the first bad game."""

    def __init__(self, reader: _core.Reader) -> None:
        self._reader = reader
        self._thread = threading.current_thread()

    def __next__(self) -> Game:
        # The reader would panic.
        if threading.current_thread() is not self._thread:
            raise RuntimeError(
                f"only the thread that began to read these games, {self._thread.name}, can go on"
            )
        return Game()._hold(next(self._reader))


def read_games(source: str | os.PathLike[str] | IO[str] | IO[bytes]) -> Iterator[Game]:
    """The games of a path or an open file. Bytes may be gzipped, and in any usual encoding.

    A game with a bad move raises `ValueError`, and `next` then goes on with the one after it.
    """
    if isinstance(source, str | os.PathLike):
        os.stat(source)  # A missing file raises what it does everywhere else.
        return _Games(_core.Reader.open(source))
    return _Games(_core.Reader(source))


# For each file that `read_game` has begun: its games, and where their reader left it.
_begun: weakref.WeakKeyDictionary[IO[str] | IO[bytes], tuple[Iterator[Game], int | None]]
_begun = weakref.WeakKeyDictionary()


def read_game(handle: IO[str] | IO[bytes]) -> Game | None:
    """The next game of an open file, if it has one. It reads ahead, so `tell` is past the game."""
    if not hasattr(handle, "read"):
        raise TypeError("read_game takes an open file; read_games also takes a path")

    def place() -> int | None:
        try:
            return handle.tell() if handle.seekable() else None
        except OSError:  # A text file does not tell once its lines have been iterated.
            return None

    games, left_at = _begun.get(handle, (None, None))
    if games is None or left_at != place():
        games = read_games(weakref.proxy(handle))
    try:
        return next(games, None)
    finally:
        _begun[handle] = games, place()
