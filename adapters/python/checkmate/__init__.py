"""Fast chess rules in every Lichess variant, with python-chess's names for the everyday calls."""

from . import batch as batch
from . import pgn as pgn
from ._answers import claim as claim
from ._answers import detect as detect
from ._answers import reachability as reachability
from ._answers import solve as solve
from ._errors import AmbiguousMoveError as AmbiguousMoveError
from ._errors import IllegalMoveError as IllegalMoveError
from ._errors import InvalidMoveError as InvalidMoveError
from ._errors import MoveError as MoveError
from ._errors import PgnError as PgnError
from ._errors import ProblemError as ProblemError
from ._names import *
from ._native import Board as Board
from ._native import LegalMoves as LegalMoves
from ._native import Move as Move
from ._native import Piece as Piece
from ._native import SquareSet as SquareSet
from ._outcome import Outcome as Outcome
from ._outcome import Termination as Termination
from .pgn import explore as explore
from .pgn import mend as mend
from .pgn import read_pgn as read_pgn
