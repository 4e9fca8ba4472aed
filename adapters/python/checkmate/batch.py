"""NumPy arrays with a row for each position, made on every core with the GIL released."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _input, _native

index_of, move_at = _native.index_of, _native.move_at

_SHAPES = {"planes": (-1, 12, 8, 8), "states": (-1, 8)}


def is_checkmate(fens: Iterable[str], variant: str = "standard") -> NDArray[np.bool_]:
    """Whether the side to move is mated."""
    return _native.is_checkmate(_rows(fens), variant)


def count_moves(fens: Iterable[str], variant: str = "standard") -> NDArray[np.int32]:
    """How many legal moves there are."""
    return _native.count_moves(_rows(fens), variant)


def legal_move_mask(fens: Iterable[str], variant: str = "standard") -> NDArray[np.bool_]:
    """True in the column of each legal move. `move_at` leads back to the move."""
    return _native.legal_move_mask(_rows(fens), variant)


def planes(fens: Iterable[str], variant: str = "standard") -> NDArray[np.uint8]:
    """By piece, rank and file: White's pawns to king, then Black's, with a1 at [0, 0]."""
    return _native.planes(_rows(fens), variant)


def states(fens: Iterable[str], variant: str = "standard") -> NDArray[np.int32]:
    """White's turn, the rights K, Q, k and q, the en passant square or -1, and the two counters."""
    return _native.states(_rows(fens), variant)


def read_positions(
    path: _input.Source,
    rows: int = 16_384,
    *,
    variant: str = "standard",
    skip_errors: bool = False,
    encoding: str | None = None,
    language: str = "en",
) -> Iterator[dict[str, NDArray[Any]]]:
    """Each position before a move of a PGN's main lines, in chunks of `rows`; the last is shorter.

    A chunk has `planes`, `states`, the index of the `move`, the `result` for White, and the
    `game`'s place in the file. Games of other variants are passed over.
    """
    if rows < 1:
        raise ValueError(f"A chunk has 1 row or more, not {rows}.")
    parts = _native.TrainingRows(_input.request(path, encoding, language), variant, skip_errors)
    return _chunks(parts, rows)


def _chunks(parts: _native.TrainingRows, rows: int) -> Iterator[dict[str, NDArray[Any]]]:
    held: list[dict[str, NDArray[Any]]] = []
    room = rows

    def joined() -> dict[str, NDArray[Any]]:
        return {name: np.concatenate([piece[name] for piece in held]) for name in held[0]}

    for flat in parts:
        part = {name: cells.reshape(_SHAPES.get(name, -1)) for name, cells in flat.items()}
        while taken := min(room, len(part["move"])):
            held.append({name: cells[:taken] for name, cells in part.items()})
            part = {name: cells[taken:] for name, cells in part.items()}
            room -= taken
            if not room:
                yield joined()
                held, room = [], rows
    if held:
        yield joined()


def _rows(fens: Iterable[str]) -> tuple[str, ...]:
    if isinstance(fens, str | bytes):
        raise TypeError("Give a list of FENs, even for one.")
    return tuple(fens.tolist() if isinstance(fens, np.ndarray) else fens)
