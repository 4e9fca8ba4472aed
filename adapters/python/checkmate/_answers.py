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
    verdict: dict[str, Any] = json.loads(_native.detect(_json(document_or_fen), bool(explain)))
    return verdict


def solve(
    fen: Position,
    max_moves: int | None = None,
    *,
    stipulation: str | None = None,
    any: bool = False,
    tree: bool = False,
    seconds: float = 10,
    variant: str | None = None,
) -> dict[str, Any]:
    """Finds the shortest forced mate and its keys, within 3 moves unless told otherwise."""
    request = json.loads(_json(fen))
    if max_moves is None and stipulation is None and "stipulation" not in request:
        max_moves = request.get("max_moves", 3)
    given = {"max_moves": max_moves, "stipulation": stipulation, "variant": variant}
    request |= {key: value for key, value in given.items() if value is not None}
    request = {"any": any, "tree": tree, "seconds": seconds} | request
    solution: dict[str, Any] = json.loads(_native.solve(json.dumps(request)))
    return solution


def _json(position: Position) -> str:
    if isinstance(position, _native.Board):
        return json.dumps({"fen": position.fen(), "variant": position.variant})
    if isinstance(position, str):
        is_document = position.lstrip("\ufeff \t\r\n").startswith("{")
        return position if is_document else json.dumps({"fen": position})
    if isinstance(position, Mapping):
        return json.dumps(dict(position))
    raise TypeError(f"A board is a FEN, a document or a Board, not {type(position).__name__}.")
