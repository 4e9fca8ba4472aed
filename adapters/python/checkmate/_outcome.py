"""How a game ended."""

from dataclasses import dataclass
from enum import Enum, auto


class Termination(Enum):
    """The rule that ended it. A variant's win or loss is that of the side to move."""

    CHECKMATE = auto()
    STALEMATE = auto()
    INSUFFICIENT_MATERIAL = auto()
    SEVENTYFIVE_MOVES = auto()
    FIVEFOLD_REPETITION = auto()
    FIFTY_MOVES = auto()
    THREEFOLD_REPETITION = auto()
    VARIANT_WIN = auto()
    VARIANT_LOSS = auto()
    VARIANT_DRAW = auto()


@dataclass(frozen=True)
class Outcome:
    """The rule, and the winner's colour unless it is a draw."""

    termination: Termination
    winner: bool | None

    def result(self) -> str:
        return {True: "1-0", False: "0-1", None: "1/2-1/2"}[self.winner]
