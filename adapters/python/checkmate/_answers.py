"""The detector and the solver. Their answers are the API's documents."""

import json
from collections.abc import Mapping
from typing import Any

from . import _native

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
) -> dict[str, Any]:
    """Finds the shortest forced mate and its keys, within 3 moves and 10 s unless told otherwise."""
    options = {"max_moves": max_moves, "stipulation": stipulation, "variant": variant}
    flags = {"any": bool(any) or None, "tree": bool(tree) or None, "seconds": seconds}
    solution: dict[str, Any] = json.loads(_native.solve(_text(fen), json.dumps(options | flags)))
    return solution


def _text(position: Position) -> str:
    if isinstance(position, _native.Board):
        return json.dumps({"fen": position.fen(), "variant": position.variant})
    if isinstance(position, str):
        return position
    if isinstance(position, Mapping):
        return json.dumps(dict(position))
    raise TypeError(f"A board is a FEN, a document or a Board, not {type(position).__name__}.")
