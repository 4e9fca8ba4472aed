#!/usr/bin/env python3
"""Checks the proofs of `checkmate solve --any --tree` on python-chess's rules.

Usage: proofs.py STEP FILE.epd...    It takes every STEPth problem of the files.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import chess

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("CHECKMATE", str(ROOT / "target/release/checkmate"))
LONG_MATE = 5


def measure(board: chess.Board, attack: dict[str, Any]) -> int:
    """The length of the proof's longest line. It fails unless every defence is met."""
    board.push_uci(attack["uci"])
    defences = {defence["uci"]: defence["replies"] for defence in attack["replies"]}
    assert set(defences) == {move.uci() for move in board.legal_moves}, board.fen()
    assert defences or board.is_checkmate(), board.fen()
    longest = 0
    for uci, (answer,) in defences.items():
        board.push_uci(uci)
        longest = max(longest, measure(board, answer))
        board.pop()
    board.pop()
    return longest + 1


def main() -> None:
    lines = [line for name in sys.argv[2:] for line in Path(name).read_text().splitlines()]
    problems = "\n".join(lines[:: int(sys.argv[1])])
    command = [BINARY, "solve", "--any", "--tree", "--json", "--seconds", "2", "-"]
    output = subprocess.run(command, input=problems, stdout=subprocess.PIPE, text=True, check=False)
    lengths = []
    for solution in map(json.loads, output.stdout.splitlines()):
        assert solution.get("result") != "no_mate", solution
        if solution.get("result") == "mate" and solution["tree_complete"]:
            (key,) = solution["tree"]
            lengths.append(measure(chess.Board(solution["fen"]), key))
            assert lengths[-1] == solution["mate_in"] <= solution["max_moves"], solution["fen"]
    assert max(lengths, default=0) >= LONG_MATE, "no long mate was proven"
    print(f"{len(lengths)} proofs hold, the longest of {max(lengths)} moves")


if __name__ == "__main__":
    main()
