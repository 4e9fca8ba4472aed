"""Reads PGN: files, folders and open files, compressed or not, in flat memory."""

import json
import weakref
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import IO, Any

from . import _input, _native
from ._errors import PgnError
from ._native import Board, MendedGames, Move, Record, Records

_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
    "Result": "*",
}


class GameNode:
    """A place in a game's tree of variations."""

    parent: "GameNode | None"
    move: Move | None
    variations: "list[ChildNode]"
    comments: list[str]
    nags: set[int]

    @property
    def comment(self) -> str:
        return " ".join(self.comments)

    def board(self) -> Board:
        """A new board after this move, with the moves that led to it."""
        node, moves = self, []
        while isinstance(node, ChildNode):
            moves.append(node.move)
            node = node.parent
        board = node.board()
        for move in reversed(moves):
            board.push(move)
        return board

    def next(self) -> "ChildNode | None":
        return self.variations[0] if self.variations else None

    def is_end(self) -> bool:
        return not self.variations

    def mainline(self) -> "list[ChildNode]":
        line: list[ChildNode] = []
        while node := (line[-1] if line else self).next():
            line.append(node)
        return line

    def mainline_moves(self) -> list[Move]:
        return [node.move for node in self.mainline()]

    def end(self) -> "GameNode":
        return [self, *self.mainline()][-1]


class ChildNode(GameNode):
    """A move, with its annotations."""

    parent: GameNode
    move: Move
    starting_comments: list[str]
    _san: str

    def san(self) -> str:
        return self._san


class Game(GameNode):
    """A game that was read. A bad one has its `headers` and `errors`, and no moves."""

    parent = None
    move = None

    def __init__(self, record: Record) -> None:
        self._record = record

    @cached_property
    def headers(self) -> dict[str, str]:
        return _ROSTER | self._record.headers()

    @property
    def errors(self) -> list[PgnError]:
        return [PgnError(self._record.error, *self._record.fault)] if self._record.error else []

    @property
    def source(self) -> str:
        """Its file and line."""
        return self._record.source

    @property
    def matched_ply(self) -> int | None:
        """How many moves lead to the position that a filter chose it by."""
        return self._record.matched_ply

    @cached_property
    def opening(self) -> dict[str, str] | None:
        """The `eco` and the `name` of its last named position."""
        found = self._record.opening()
        return {"eco": found[0], "name": found[1]} if found else None

    def board(self) -> Board:
        return Board(self._record.start_fen(), self._record.variant)

    def mainline_moves(self) -> list[Move]:
        return self._record.moves()

    def __str__(self) -> str:
        return self._record.write(list(self.headers.items())).rstrip()

    def __getattr__(self, name: str) -> Any:
        """Few scripts look at the tree, so it is built when one first does."""
        if name not in ("variations", "comments", "nags"):
            raise AttributeError(f"'Game' object has no attribute {name!r}")
        self.variations, self.comments, self.nags = [], [], set()
        nodes: list[GameNode] = []
        for parent, move, san, nags, before, after in [] if self.errors else self._record.nodes():
            node: GameNode = self
            if parent is not None:
                node = child = ChildNode()
                child.parent, child.move, child._san = nodes[parent], move, san
                child.starting_comments, child.variations = before, []
                child.parent.variations.append(child)
            node.comments, node.nags = after, set(nags)
            nodes.append(node)
        return getattr(self, name)


FilterValue = str | int | Board | Mapping[str, str | int] | Iterable[str | Board] | None


def _conditions(filters: Mapping[str, FilterValue]) -> list[tuple[str, str | bool]]:
    def texts(value: FilterValue) -> list[str | bool]:
        if isinstance(value, Board):
            return [value.fen()]
        if isinstance(value, Mapping):
            return [f"{name}={text}" for name, text in value.items()]
        if isinstance(value, Iterable) and not isinstance(value, str):
            return [text for item in value for text in texts(item)]
        return [] if value is None else [value if isinstance(value, bool) else str(value)]

    for name, value in filters.items():
        if isinstance(value, range) or (isinstance(value, (list, tuple, set)) and not value):
            raise ValueError(f"{name}: give a text such as '2000..2400', or a list of some")
    return [(name, text) for name, value in filters.items() for text in texts(value)]


def read_pgn(
    path: _input.Source,
    *,
    encoding: str | None = None,
    language: str = "en",
    **filters: FilterValue,
) -> Iterator[Game]:
    """Each game of a file, a folder or an open file. gz, bz2, zst and zip are unpacked.

    The `filters` are the flags of `checkmate pgn`, as in `white="Anand, V", unique=True`.
    """
    return map(Game, Records(_input.request(path, encoding, language), _conditions(filters)))


def explore(
    path: _input.Source,
    *,
    after: str | Iterable[str | Move] = "",
    fen: str | Board | None = None,
    variant: str | None = None,
    depth: int = 1,
    encoding: str | None = None,
    language: str = "en",
    **filters: FilterValue,
) -> dict[str, Any]:
    """The moves that were played from a position, as `checkmate explore --json` has them."""
    if isinstance(fen, Board):
        variant = variant or fen.variant
        fen = fen.fen()
    moves = after if isinstance(after, str) else " ".join(map(str, after))
    request, start = _input.request(path, encoding, language), (variant, fen, moves)
    found: dict[str, Any] = json.loads(_native.explore(request, _conditions(filters), start, depth))
    return found


def mend(
    path: _input.Source,
    *,
    against: _input.Source | None = None,
    ends_in: str | Board | None = None,
    encoding: str | None = None,
    language: str = "en",
) -> Iterator[dict[str, Any]]:
    """Each game as `POST /pgn?mend=true` lists it, with its repairs and its mended `pgn`."""
    other = None if against is None else _input.request(against, encoding, language)
    fen = ends_in.fen() if isinstance(ends_in, Board) else ends_in
    return map(json.loads, MendedGames(_input.request(path, encoding, language), other, fen))


_reading: "weakref.WeakKeyDictionary[IO[Any], Iterator[Game]]" = weakref.WeakKeyDictionary()


def read_game(handle: IO[Any]) -> Game | None:
    """The next game of an open file, or None at its end. It reads ahead, so do not seek."""
    if handle not in _reading:
        _reading[handle] = read_pgn(weakref.proxy(handle))
    game = next(_reading[handle], None)
    if game is None:
        del _reading[handle]
    return game
