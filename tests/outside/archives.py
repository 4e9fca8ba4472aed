#!/usr/bin/env python3
"""Holds `pgn --out` and `puzzles` to python-chess: archives.py [PGN...]"""

import io
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.pgn

ROOT = Path(__file__).resolve().parents[2]
CHECKMATE = os.environ.get("CHECKMATE", str(ROOT / "target/release/checkmate"))
# The plain search is slow, so it looks only at the last positions of a file's first games.
SEARCHED_GAMES, SEARCHED_PLIES = 12, 5


def checkmate(pgn: bytes, *arguments: str) -> bytes:
    run = subprocess.run([CHECKMATE, *arguments], input=pgn, capture_output=True, check=False)
    assert run.returncode == 0, run.stderr
    return run.stdout


def games(pgn: bytes) -> list[chess.pgn.Game]:
    text, read = io.StringIO(pgn.decode("utf-8-sig"), newline=None), []
    while (game := chess.pgn.read_game(text)) is not None:
        assert not game.errors, game.errors
        read.append(game)
    return read


def nodes(game: chess.pgn.Game) -> Iterator[object]:
    """The whole tree. Blanks round a comment do not count."""
    yield dict(game.headers)
    waiting: list[chess.pgn.GameNode] = [game]
    while waiting:
        node = waiting.pop()
        before = node.starting_comments if isinstance(node, chess.pgn.ChildNode) else []
        comments = [" ".join(texts).split() for texts in (before, node.comments)]
        yield node.move, node.nags, comments, len(node.variations)
        waiting.extend(node.variations)


def keys(board: chess.Board, moves: int) -> Iterator[chess.Move]:
    for move in list(board.legal_moves):
        board.push(move)
        wins = board.is_checkmate() or (moves > 1 and loses(board, moves - 1))
        board.pop()
        if wins:
            yield move


def loses(board: chess.Board, moves: int) -> bool:
    replies = list(board.legal_moves)
    for reply in replies:
        board.push(reply)
        holds = not any(keys(board, moves))
        board.pop()
        if holds:
            return False
    return bool(replies)


def compare_puzzles(game: chess.pgn.Game) -> int:
    board, moves = game.board(), list(game.mainline_moves())
    for move in moves[:-SEARCHED_PLIES]:
        board.push(move)
    fens = [board.fen()]
    expected: dict[str, tuple[int, str]] = {}
    for move in moves[-SEARCHED_PLIES:]:
        board.push(move)
        fens.append(board.fen())
    for fen in fens:
        for length in (1, 2):
            if found := list(keys(chess.Board(fen), length)):
                expected |= {fen: (length, found[0].uci())} if len(found) == 1 else {}
                break
    # Each position is a game of its own, so none is a later step of another.
    pgn = "".join(f'[FEN "{fen}"]\n\n*\n\n' for fen in fens).encode()
    lines = checkmate(pgn, "puzzles", "--json", "--max-moves", "2").splitlines()
    ours = {it["fen"]: (it["mate_in"], it["key"]["uci"]) for it in map(json.loads, lines)}
    assert ours == expected, (ours, expected)
    return len(ours)


puzzles = 0
for path in [ROOT / "examples/games.pgn", *map(Path, sys.argv[1:])]:
    written = checkmate(path.read_bytes(), "pgn", "--out", "-")
    assert checkmate(written, "pgn", "--out", "-") == written, path
    before, after = games(path.read_bytes()), games(written)
    for old, new in zip(before, after, strict=True):
        assert list(nodes(old)) == list(nodes(new)), (path, old.headers)
    puzzles += sum(map(compare_puzzles, before[:SEARCHED_GAMES]))
    print(f"{len(before)} games of {path.name} give the same trees once written")
assert puzzles > 0
print(f"{puzzles} puzzles agree with a plain search")
