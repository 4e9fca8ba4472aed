#!/usr/bin/env python3
"""Checks `checkmate solve` against Stockfish's `go mate`. Needs stockfish and python-chess.

Stockfish prunes, so its silence proves nothing. But any mate that it announces has to agree with
ours, and it has to confirm nearly all of our keys. An argument N checks just every Nth puzzle.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import chess
import chess.engine

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("CHECKMATE", str(ROOT / "target/release/checkmate"))
FILES = ["tests/cases/puzzles.epd", "examples/puzzles.epd"]


def announced(engine, board, within, moves, nodes):
    """The length of Stockfish's mate that begins with one of `moves`, if it is at most `within`."""
    if within == 0 or not moves:
        return None
    limit = chess.engine.Limit(mate=within, nodes=nodes)
    length = engine.analyse(board, limit, root_moves=moves, game=object())["score"].relative.mate()
    return length if length is not None and 0 < length <= within else None


def check(engine, solution):
    """Fails on any disagreement, and returns how many keys Stockfish confirms."""
    assert solution["result"] == "mate" and solution["keys_complete"], solution
    board, length = chess.Board(solution["fen"]), solution["mate_in"]
    keys = {chess.Move.from_uci(key["uci"]): key["mate_in"] for key in solution["keys"]}

    end = board.copy()
    for move in solution["line"]:
        assert end.san(end.parse_uci(move["uci"])) == move["san"], solution
        end.push_uci(move["uci"])
    assert end.is_checkmate() and len(solution["line"]) == 2 * length - 1, solution

    moves = list(board.legal_moves)
    others = [move for move in moves if move not in keys]
    assert not announced(engine, board, length - 1, moves, 50_000), f"a shorter mate: {solution}"
    assert not announced(engine, board, solution["max_moves"], others, 100_000), f"another key: {solution}"
    found = {move: announced(engine, board, keys[move], [move], 200_000) for move in keys}
    assert all(found[move] in (None, keys[move]) for move in keys), f"a quicker key: {found} {solution}"
    return sum(each is not None for each in found.values())


def main():
    step = int(sys.argv[1]) if len(sys.argv) > 1 else 1
    puzzles = [line for name in FILES for line in (ROOT / name).read_text().splitlines()][::step]
    command = [BINARY, "solve", "--json", "--seconds", "120", "-"]
    output = subprocess.run(command, input="\n".join(puzzles), stdout=subprocess.PIPE, text=True, check=True)
    solutions = [json.loads(line) for line in output.stdout.splitlines()]
    assert len(solutions) == len(puzzles) > 0

    with chess.engine.SimpleEngine.popen_uci(shutil.which("stockfish") or "/usr/games/stockfish") as engine:
        confirmed = sum(check(engine, solution) for solution in solutions)
    keys = sum(len(solution["keys"]) for solution in solutions)
    print(f"{len(puzzles)} puzzles: Stockfish contradicts none, and confirms {confirmed} of {keys} keys")
    assert confirmed >= 0.9 * keys


if __name__ == "__main__":
    main()
