"""Reads PGN: files, folders and open files, compressed or not, in flat memory."""

import json
import weakref
from collections.abc import Iterator
from functools import cached_property
from typing import IO, Any

from . import _input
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


def read_pgn(
    path: _input.Source, *, encoding: str | None = None, language: str = "en"
) -> Iterator[Game]:
    """Each game of a file, a folder or an open file. gz, bz2, zst and zip are unpacked."""
    return map(Game, Records(_input.request(path, encoding, language)))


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
