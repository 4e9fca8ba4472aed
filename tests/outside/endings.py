#!/usr/bin/env python3
"""Holds the endings of three men to Gaviota's tables: endings.py [STEP]

It takes every STEPth position, and needs Debian's gaviotatb.
"""

import itertools
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator

import chess
import chess.gaviota

STEP = int(sys.argv[1]) if len(sys.argv) > 1 else 1


def boards() -> Iterator[chess.Board]:
    places = itertools.product("QRP", chess.COLORS, itertools.permutations(chess.SQUARES, 3))
    for letter, turn, squares in itertools.islice(places, 0, None, STEP):
        board = chess.Board(None)
        board.turn = turn
        board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, f"K{letter}k"))))
        if board.is_valid():
            yield board


with chess.gaviota.open_tablebase("/usr/share/gaviotatb/gtb4") as gaviota:
    expected = {}
    for board in boards():
        moves = (abs(gaviota.probe_dtm(board)) + 1) // 2
        goal = "#" if board.turn == chess.WHITE else "#-"
        expected[f"{board.epd()} bm {goal}40;"] = moves if moves or board.is_checkmate() else None

with tempfile.TemporaryDirectory() as cache:
    solved = subprocess.run(
        [os.environ.get("CHECKMATE", "checkmate"), "solve", "--json"],
        input="\n".join(expected),
        capture_output=True,
        text=True,
        check=True,
        env=os.environ | {"XDG_CACHE_HOME": cache},
    )
for (problem, length), line in zip(expected.items(), solved.stdout.splitlines(), strict=True):
    answer = json.loads(line)
    assert (answer["mate_in"], answer["result"] != "undecided") == (length, True), (problem, answer)
print(f"Gaviota agrees on {len(expected)} positions")
