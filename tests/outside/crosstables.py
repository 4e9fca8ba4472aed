#!/usr/bin/env python3
"""Holds `checkmate crosstable` to plain arithmetic on its own TRF, as the `trf` package reads that.

crosstables.py [PGN...] checks seeded round robins, and each file with python-chess's results.
"""

import itertools
import json
import os
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

import chess.pgn
import trf  # type: ignore[import-untyped]

ROOT = Path(__file__).resolve().parents[2]
CHECKMATE = os.environ.get("CHECKMATE", str(ROOT / "target/release/checkmate"))
HALF, WHOLE, NONE = Fraction(1, 2), Fraction(1), Fraction(0)
POINTS = {"1": WHOLE, "+": WHOLE, "=": HALF, "0": NONE, "-": NONE}
SIGNS = {
    "1-0": "10",
    "0-1": "01",
    "1/2-1/2": "==",
    "+/-": "+-",
    "-/+": "-+",
    "-/-": "--",
    "1/2-0": "=0",
    "0-1/2": "0=",
}
TIEBREAKS = ["direct_encounter", "wins", "games_won", "sonneborn_berger", "koya"]

# Each player's games, as the opponent's name and the sign of the player's own result.
Results = dict[str, list[tuple[str, str]]]


def split(players: list[str], value: Callable[[str], Fraction]) -> list[list[str]]:
    ordered = sorted(players, key=value, reverse=True)
    return [list(group) for _, group in itertools.groupby(ordered, key=value)]


def by_encounters(tied: list[str], results: Results) -> list[list[str]]:
    def score(name: str) -> Fraction:
        games = [[POINTS[s] for o, s in results[name] if o == other] for other in tied]
        return sum((sum(points, NONE) / len(points) for points in games if points), NONE)

    groups = split(tied, score)
    return groups if len(groups) == 1 else [g for it in groups for g in by_encounters(it, results)]


def standings(results: Results, order: list[str]) -> dict[str, dict[str, Fraction]]:
    total = {name: sum((POINTS[s] for _, s in games), NONE) for name, games in results.items()}
    half = HALF * max(map(len, results.values()))
    lines = {
        name: {
            "points": total[name],
            "wins": WHOLE * sum(s in "1+" for _, s in games),
            "games_won": WHOLE * sum(s == "1" for _, s in games),
            "sonneborn_berger": sum((POINTS[s] * total[o] for o, s in games), NONE),
            "koya": sum((POINTS[s] for o, s in games if total[o] >= half), NONE),
        }
        for name, games in results.items()
    }

    def split_by(tiebreak: str, tied: list[str]) -> list[list[str]]:
        if tiebreak == "direct_encounter":
            return by_encounters(tied, results)
        return split(tied, lambda name: lines[name][tiebreak])

    groups = [list(results)]
    for tiebreak in ["points", *order]:
        groups = [part for tied in groups for part in split_by(tiebreak, tied)]
    for place, group in enumerate(groups):
        for name in group:
            lines[name]["rank"] = WHOLE + sum(map(len, groups[:place]))
    return lines


def check(pgn: bytes, games: list[tuple[str, str, str]], order: list[str]) -> int:
    """Gives the number of players whom direct encounter placed."""

    def printed(form: str) -> str:
        command = [CHECKMATE, "crosstable", form, "--tiebreaks", ",".join(order)]
        return subprocess.run(command, input=pgn, capture_output=True, check=True).stdout.decode()

    players = {player.startrank: player for player in trf.loads(printed("--trf")).players}
    results: Results = {
        player.name: [(players[g.startrank].name, g.result) for g in player.games if g.startrank]
        for player in players.values()
    }
    given = Counter((w, b, SIGNS[r][0]) for w, b, r in games)
    given += Counter((b, w, SIGNS[r][1]) for w, b, r in games)
    assert given == Counter((name, *game) for name in results for game in results[name])

    expected, found = standings(results, order), json.loads(printed("--json"))["standings"]
    assert len(found) == len(expected)
    for line in found:
        wanted = expected[line["name"]]
        assert {key: line[key] for key in wanted} == wanted, (order, line, wanted)
    for player in players.values():
        wanted = expected[player.name]
        assert (player.points, player.rank) == (wanted["points"], wanted["rank"]), player
    return sum(line["direct_encounter"] is not None for line in found)


def check_seeded(rng: random.Random) -> int:
    names = [f"Player {number}" for number in range(rng.randint(2, 12))]
    pairs = list(itertools.combinations(names, 2)) * rng.randint(1, 3)
    results = rng.choices(list(SIGNS), [9, 9, 14, 1, 1, 1, 1, 1], k=len(pairs))
    games = [(white, black, result) for (white, black), result in zip(pairs, results)]
    pgn = "".join(f'[White "{w}"]\n[Black "{b}"]\n[Result "{r}"]\n\n{r}\n\n' for w, b, r in games)
    return check(pgn.encode(), games, rng.sample(TIEBREAKS, rng.randint(1, 5)))


def check_file(path: Path) -> int:
    with path.open(encoding="latin-1") as file:
        tags = list(iter(lambda: chess.pgn.read_headers(file), None))
    games = [(it["White"], it["Black"], it["Result"]) for it in tags if it]
    return check(path.read_bytes(), games, TIEBREAKS)


def main() -> None:
    placed = sum(check_seeded(random.Random(seed)) for seed in range(300))
    placed += sum(check_file(Path(path)) for path in sys.argv[1:])
    assert placed > 100, placed
    print(f"{299 + len(sys.argv)} events agree; direct encounter placed {placed} players.")


if __name__ == "__main__":
    main()
