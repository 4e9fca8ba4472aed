#!/usr/bin/env python3
"""Holds the ruling on the horde's material to scalachess's table: horde-material.py TABLE.csv"""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
CHECKMATE = os.environ.get("CHECKMATE", str(ROOT / "target/release/checkmate"))


def can_win(game: dict[str, Any]) -> bool:
    """Each game is recorded as White's win, so a warning tells when that cannot be."""
    return not {"winner_cannot_mate", "result_contradicts_board"} & {
        it["code"] for it in game["warnings"]
    }


with open(sys.argv[1], encoding="utf-8", newline="") as table:
    rows = [(fen, is_insufficient == "true") for fen, is_insufficient, *_ in csv.reader(table)]
assert all(fen.split()[1] == "b" for fen, _ in rows), (
    "the table speaks of the side that has just moved"
)
pgn = "".join(f'[Variant "Horde"]\n[FEN "{fen}"]\n\n1-0\n\n' for fen, _ in rows)
lines = subprocess.check_output(
    [CHECKMATE, "pgn", "--json"], input=pgn, text=True, stderr=subprocess.DEVNULL
)
games = list(zip(rows, map(json.loads, lines.splitlines()), strict=True))
# A stalemate is a draw with any material.
ruled = [(row, game) for row, game in games if game["status"] != "stalemate"]
wrong = [fen for (fen, is_insufficient), game in ruled if can_win(game) == is_insufficient]
assert ruled and not wrong, (len(wrong), wrong[:10])
print(
    f"{len(ruled)} positions are ruled on as the table says, and {len(games) - len(ruled)} are stalemates"
)
