"""Rules and an engine for chess and its variants, with python-chess's habits."""

from . import _core
from . import pgn as pgn
from ._core import AmbiguousMoveError as AmbiguousMoveError
from ._core import Board as Board
from ._core import IllegalMoveError as IllegalMoveError
from ._core import InvalidMoveError as InvalidMoveError
from ._core import LegalMoves as LegalMoves
from ._core import Move as Move
from ._core import Outcome as Outcome
from ._core import Piece as Piece
from ._core import Pocket as Pocket
from ._core import Termination as Termination
from ._core import games as games
from .engine import Engine as Engine
from .squares import *  # noqa: F403

__version__ = _core.VERSION

WHITE, BLACK = True, False
COLORS = [WHITE, BLACK]

STARTING_FEN = Board().fen()

# A type of piece is its letter, since each game may bring its own.
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = "p", "n", "b", "r", "q", "k"
