"""The detector, the solver, reachability and claims. Their answers are the API's documents."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from .pgn import Game

Position = str | Mapping[str, Any] | _native.Board
_ORDINARY = ("standard", "chess960")


def detect(document_or_fen: Position, explain: bool = False) -> dict[str, Any]:
    """Says whether a board is checkmate, who wins and by which pieces."""
    if isinstance(document_or_fen, _native.Board) and document_or_fen.variant not in _ORDINARY:
        raise ValueError(f"The detector is for standard chess, not {document_or_fen.variant}.")
    verdict: dict[str, Any] = json.loads(_native.detect(_text(document_or_fen), bool(explain)))
    return verdict


def solve(
    fen: Position,
    max_moves: int | None = None,
    *,
    stipulation: str | None = None,
    any: bool = False,
    tree: bool = False,
    seconds: float | None = None,
    variant: str | None = None,
    solutions: int | None = None,
    knight: str | None = None,
) -> dict[str, Any]:
    """Finds the shortest forced mate and its keys, within 3 moves and 10 s unless told otherwise."""
    options = {"max_moves": max_moves, "stipulation": stipulation, "variant": variant}
    flags = {"any": bool(any) or None, "tree": bool(tree) or None, "seconds": seconds}
    asked = options | flags | {"solutions": solutions, "knight": knight}
    solution: dict[str, Any] = json.loads(_native.solve(_text(fen), json.dumps(asked)))
    return solution


def reachability(position: Position, *, seconds: float | None = None) -> dict[str, Any]:
    """Finds a game that reaches the position, or why there is none, within 10 s unless told."""
    answer: dict[str, Any] = json.loads(_native.reachability(_text(position), seconds))
    return answer


def claim(
    game: _native.Board | Game | str | Iterable[_native.Move | str] = (),
    *,
    at: str | int | None = None,
    by: bool | str | None = None,
    intends: _native.Move | str | None = None,
    fen: str | None = None,
    variant: str | None = None,
) -> dict[str, Any]:
    """Rules on a claim of threefold repetition or fifty moves in a board's game, or after moves."""
    if isinstance(game, Game | _native.Board):
        if fen is not None or variant is not None:
            raise ValueError("A board or a game has its own start, so leave out fen and variant.")
        board = game.end().board() if isinstance(game, Game) else game
        fen, variant, moves = board.root().fen(), board.variant, list(map(str, board.move_stack))
    else:
        moves = [game] if isinstance(game, str) else list(map(str, game))
    side = ("white" if by else "black") if isinstance(by, bool) else by
    number, move = (None if it is None else str(it) for it in (at, intends))
    ruling: dict[str, Any] = json.loads(_native.claim(moves, fen, variant, number, side, move))
    return ruling


def _text(position: Position) -> str:
    if isinstance(position, _native.Board):
        return json.dumps({"fen": position.fen(), "variant": position.variant})
    if isinstance(position, str):
        return position
    if isinstance(position, Mapping):
        return json.dumps(dict(position))
    raise TypeError(f"A board is a FEN, a document or a Board, not {type(position).__name__}.")
