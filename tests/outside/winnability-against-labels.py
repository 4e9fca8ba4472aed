#!/usr/bin/env python3
"""Checks `checkmate winnability` on the labelled positions that the chasolver crate ships.

Needs cargo, to find the crate, and python-chess, which replays each helpmate. It takes every Nth
position, where N is the argument or 10.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import chess

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("CHECKMATE", str(ROOT / "target/release/checkmate"))


def labelled_positions():
    """Pairs such as ("W-", fen), which says that White can mate and Black cannot."""
    command = ["cargo", "metadata", "--locked", "--format-version=1", "--no-default-features", "--filter-platform=host-tuple"]
    packages = json.loads(subprocess.check_output(command, cwd=ROOT))["packages"]
    (manifest,) = [Path(each["manifest_path"]) for each in packages if each["name"] == "chasolver"]
    lines = (manifest.parent / "tests/positions.txt").read_text().splitlines()
    return [line.split(" ", 1) for line in lines if line and not line.startswith("#")]


def main():
    positions = labelled_positions()[:: int(sys.argv[1]) if len(sys.argv) > 1 else 10]
    fens = "\n".join(fen for _, fen in positions)
    command = [BINARY, "winnability", "--json", "-"]
    output = subprocess.run(command, input=fens, stdout=subprocess.PIPE, text=True, check=True)
    answers = [json.loads(line) for line in output.stdout.splitlines()]
    assert len(answers) == len(positions) > 0

    decided = 0
    for (labels, fen), answer in zip(positions, answers):
        for label, side in zip(labels, (chess.WHITE, chess.BLACK)):
            chance = answer[chess.COLOR_NAMES[side]]
            assert chance["can_mate"] in (None, label != "-"), (labels, answer)
            decided += chance["can_mate"] is not None
            if chance["can_mate"]:
                board = chess.Board(fen)
                for move in chance["line"]:
                    board.push_uci(move["uci"])
                assert board.is_checkmate() and board.turn != side, answer
    print(f"{len(positions)} positions: {decided} of {2 * len(positions)} sides decided, none wrongly")
    assert decided >= 0.95 * 2 * len(positions)


if __name__ == "__main__":
    main()
