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
        self._starting_comments, self._marks, self._comments = self._tree.notes(number)
        self._nags = set(self._marks)

    def game(self) -> "Game":
        return self._game

    @property
    def parent(self) -> "GameNode | None":
        origin = self._tree.origin(self._number)
        return self._game._node(origin[0]) if origin else None

    @property
    def move(self) -> Move | None:
        origin = self._tree.origin(self._number)
        return origin[1] if origin else None

    @property
    def variations(self) -> tuple["GameNode", ...]:
        """The nodes that follow, the main one first."""
        return tuple(self._game._node(child) for child in self._tree.children(self._number))

    @property
    def comments(self) -> list[str]:
        """The comments after the move."""
        return self._comments

    @comments.setter
    def comments(self, texts: str | Iterable[str]) -> None:
        self._comments = _as_comments(texts)

    @property
    def starting_comments(self) -> list[str]:
        """The comments before the move."""
        return self._starting_comments

    @starting_comments.setter
    def starting_comments(self, texts: str | Iterable[str]) -> None:
        self._starting_comments = _as_comments(texts)

    @property
    def comment(self) -> str:
        return " ".join(self.comments)

    @comment.setter
    def comment(self, text: str) -> None:
        self.comments = text

    @property
    def starting_comment(self) -> str:
        return " ".join(self.starting_comments)

    @starting_comment.setter
    def starting_comment(self, text: str) -> None:
        self.starting_comments = text

    @property
    def nags(self) -> set[int]:
        """The move's marks: 1 is `!`, 2 is `?`, and so on."""
        return self._nags

    @nags.setter
    def nags(self, marks: Iterable[int]) -> None:
        self._nags = set(bytes(sorted(marks)))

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
        self,
        move: Move,
        *,
        comment: str | Iterable[str] = "",
        starting_comment: str | Iterable[str] = "",
        nags: Iterable[int] = (),
    ) -> "GameNode":
        """Adds a move, as the main one if there is none yet."""
        notes = _as_comments(comment), _as_comments(starting_comment), bytes(nags)
        node = self._game._node(self._tree.add(self._number, move))
        node.comments, node.starting_comments, node.nags = notes
        return node

    def _store_notes(self) -> None:
        before, after = self.starting_comments, self.comments
        if self is self._game:
            before, after = [], before + after
        # Marks that were left alone keep their order.
        marks = self._marks if self.nags == set(self._marks) else bytes(sorted(self.nags))
        self._tree.set_notes(self._number, (before, marks, after))


def _as_comments(texts: str | Iterable[str]) -> list[str]:
    if isinstance(texts, str):
        return [texts] if texts else []
    return list(texts)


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
        self._nodes: dict[int, GameNode] = {0: self}
        super().__init__(self, 0)
        return self

    def _node(self, number: int) -> GameNode:
        """Each node is made once, so that what is set on it stays."""
        return self._nodes.get(number) or self._nodes.setdefault(number, GameNode(self, number))

    def __str__(self) -> str:
        for node in list(self._nodes.values()):
            node._store_notes()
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
