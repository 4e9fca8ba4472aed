"""The exceptions. Each is a ValueError."""

import json
from typing import Any


class MoveError(ValueError):
    """A move that cannot be played. `reason` is a stable code, such as "pinned"."""

    def __init__(self, message: str, reason: str) -> None:
        super().__init__(message, reason)
        self.reason = reason

    def __str__(self) -> str:
        return str(self.args[0])


class IllegalMoveError(MoveError):
    """The rules forbid it."""


class InvalidMoveError(MoveError):
    """The text is no move."""


class AmbiguousMoveError(MoveError):
    """The text fits several legal moves."""


class PgnError(ValueError):
    """Why a game cannot be replayed. `fen` is the position at the fault, where move `ply` was due."""

    def __init__(self, message: str, fen: str | None, ply: int | None) -> None:
        super().__init__(message, fen, ply)
        self.fen, self.ply = fen, ply

    def __str__(self) -> str:
        return str(self.args[0])


class ProblemError(ValueError):
    """A board or a question that has no answer. `problem` is the API's document."""

    def __init__(self, document: str) -> None:
        super().__init__(document)
        self.problem: dict[str, Any] = json.loads(document)

    def __str__(self) -> str:
        return str(self.problem["detail"])
