#!/usr/bin/env python3
"""Holds the filters, the openings, `explore` and the missed mates to python-chess: filters.py [DATA]

It uses seeded games, and the real games and Lichess's openings in the folder DATA if that is given.
"""

import csv
import io
import json
import os
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import chess
import chess.pgn

ROOT = Path(__file__).resolve().parents[2]
CHECKMATE = os.environ.get("CHECKMATE", str(ROOT / "target/release/checkmate"))
DATA = Path(sys.argv[1]) if sys.argv[1:] else None
ENDINGS = {"pawn": "P", "knight": "N", "bishop": "B", "rook": "R", "queen": "Q", "minor": "NB"}
rng = random.Random(28)


@dataclass
class Game:
    tags: chess.pgn.Headers
    moves: list[chess.Move]
    boards: list[chess.Board]


def checkmate(pgn: str, *arguments: str) -> list[Any]:
    command = [CHECKMATE, *arguments, "--json"]
    run = subprocess.run(command, input=pgn.encode(), capture_output=True, check=False)
    assert run.returncode == 0, (arguments, run.stderr)
    return [json.loads(line) for line in run.stdout.splitlines()]


def seeded_games() -> Iterator[chess.pgn.Game]:
    """Few first moves, so that games transpose, and many captures, so that they come to endings."""
    for _ in range(120):
        board = chess.Board()
        while board.ply() < 160 and not board.is_game_over():
            moves = list(board.legal_moves)
            usual = [m for m in moves if m.uci() in "e2e4 d2d4 g1f3 e7e6 d7d5 g8f6"]
            captures = [m for m in moves if board.is_capture(m)] if rng.random() < 0.4 else []
            board.push(rng.choice((usual if board.ply() < 6 else captures) or moves))
        game = chess.pgn.Game.from_board(board)
        for side in ("White", "Black"):
            game.headers[side] = rng.choice(["Lee, Ann", "Ann Lee", "Reti, R", "Smith,J"])
            game.headers[f"{side}Elo"] = rng.choice(["", str(rng.randrange(1500, 2500))])
        game.headers["Date"] = f"{rng.randrange(2020, 2026)}.{rng.randrange(1, 13):02}.15"
        if not board.is_game_over():
            game.headers["Result"] = rng.choice(["1-0", "0-1", "1/2-1/2", "*"])
        yield game


def real_games() -> Iterator[chess.pgn.Game]:
    for name in ["Morphy_UTF8", "finalmast11", "linares_2002"] if DATA else []:
        text = io.StringIO(Path(f"{DATA}/pgn/{name}.pgn").read_text("utf-8-sig"))
        yield from iter(lambda: chess.pgn.read_game(text), None)  # noqa: B023


def played(game: chess.pgn.Game) -> Game:
    board, moves = game.board(), list(game.mainline_moves())
    boards = [board.copy(stack=False)]
    for move in moves:
        board.push(move)
        boards.append(board.copy(stack=False))
    return Game(game.headers, moves, boards)


def army(board: chess.Board, side: bool) -> str:
    counts = [len(board.pieces(kind, side)) for kind in reversed(chess.PIECE_TYPES)]
    return "".join(letter * count for letter, count in zip("KQRBNP", counts))


read = [*seeded_games(), *real_games()]
for index, each in enumerate(read):
    each.headers["Id"] = str(index)
PGN = "\n\n".join(map(str, read))
GAMES = [played(game) for game in read]
ARMIES = [[(army(b, chess.WHITE), army(b, chess.BLACK)) for b in game.boards] for game in GAMES]
chosen = Counter[str]()


def check(flags: list[str], expected: dict[int, int | None]) -> None:
    found = {int(it["tags"]["Id"]): it.get("matched_ply") for it in checkmate(PGN, "pgn", *flags)}
    assert found == expected, (flags, found.items() ^ expected.items())
    chosen[flags[0]] += len(found)


def check_tags(flags: list[str], passes: Callable[[chess.pgn.Headers], bool]) -> None:
    check(flags, {index: None for index, game in enumerate(GAMES) if passes(game.tags)})


def check_positions(flags: list[str], fits: Callable[[int, int], bool], lasting: int = 1) -> None:
    marks = ("".join("01"[fits(i, p)] for p in range(len(g.boards))) for i, g in enumerate(GAMES))
    plies = (text.find("1" * lasting) for text in marks)
    check([*flags, f"--lasting={lasting}"], {i: ply for i, ply in enumerate(plies) if ply >= 0})


def words(name: str) -> set[str]:
    return set(name.lower().replace(",", " ").split())


def check_by_tags() -> None:
    sample = rng.choice(GAMES).tags
    for side in ("White", "Black"):
        check_tags(
            [f"--{side.lower()}", " ".join(words(sample[side])).upper(), "--exact-names"],
            lambda tags: words(tags[side]) == words(sample[side]),  # noqa: B023
        )
    part = max(words(sample["White"]), key=len)[1:]
    check_tags(["--player", part], lambda it: part in f"{it['White']} {it['Black']}".lower())
    check_tags(["--result", sample["Result"]], lambda it: it["Result"] == sample["Result"])
    site = sample["Site"].lower()
    check_tags(["--tag", f"site={site}"], lambda it: site in it["Site"].lower())
    year = sample["Date"][:4]
    check_tags(["--date", f"..{year}"], lambda it: it["Date"][:4] <= year)
    month = f"2022.{rng.randrange(1, 13):02}"
    check_tags(["--date", f"{month}..2024"], lambda it: month <= it["Date"] < "2025")
    least = rng.randrange(1500, 2200)
    check_tags(
        ["--elo", f"{least}..2750"],
        lambda it: all(least <= int(it.get(f"{s}Elo") or 0) <= 2750 for s in ("White", "Black")),
    )


def check_by_positions() -> None:
    number = rng.randrange(len(GAMES))
    game, lasting = GAMES[number], rng.choice([1, 2, 9])
    early, late = rng.choice(game.boards[:8]), rng.choice(game.boards)

    def at(index: int, ply: int) -> chess.Board:
        return GAMES[index].boards[ply]

    def is_early(index: int, ply: int) -> bool:
        board = at(index, ply)
        return board.occupied == early.occupied and board.board_fen() == early.board_fen()

    check_positions(["--reaches", early.board_fen()], is_early)
    check_positions(
        ["--reaches", early.fen()], lambda i, p: is_early(i, p) and at(i, p).turn == early.turn
    )
    some = rng.sample(sorted(late.piece_map().items()), 2)
    check_positions(
        ["--has", " ".join(piece.symbol() + chess.square_name(square) for square, piece in some)],
        lambda i, p: all(at(i, p).piece_at(square) == piece for square, piece in some),
        lasting,
    )
    pair = rng.choice(ARMIES[number])
    material = ["--material", "v".join(pair)]
    check_positions(material, lambda i, p: ARMIES[i][p] in (pair, pair[::-1]), lasting)
    check_positions(
        [*material, "--black", "lee ann"],
        lambda i, p: ARMIES[i][p] == pair[::-1] and words(GAMES[i].tags["Black"]) == {"ann", "lee"},
    )


def check_ending(name: str, letters: str, lasting: int) -> None:
    def fits(pieces: str) -> bool:
        return bool(set(pieces) & set(letters)) and set(pieces) <= set(f"KP{letters}")

    check_positions(["--ending", name], lambda i, p: all(map(fits, ARMIES[i][p])), lasting)


def check_explorer(board: chess.Board) -> None:
    expected, epd = Counter[tuple[str, str]](), board.epd()
    for game in GAMES:
        boards = enumerate(game.boards)
        ply = next((p for p, b in boards if b.occupied == board.occupied and b.epd() == epd), None)
        result = {"1-0": "white", "0-1": "black", "1/2-1/2": "draws"}.get(game.tags["Result"])
        lines = [] if ply is None else [game.moves[ply : ply + plies] for plies in range(4)]
        names = {board.variation_san(line) for line in lines}
        expected.update((name, result or "unfinished") for name in names)

    def counts(node: Any, line: list[chess.Move]) -> Iterator[tuple[tuple[str, str], int]]:
        for result in ("white", "draws", "black", "unfinished"):
            yield (board.variation_san(line), result), node[result]
        for move in node.get("moves", []):
            yield from counts(move, [*line, chess.Move.from_uci(move["uci"])])

    [found] = checkmate(PGN, "explore", "--fen", board.fen(), "--depth", "3")
    assert +Counter(dict(counts(found, []))) == expected, board.fen()
    chosen["explore"] += len(expected)


def check_missed_mates() -> None:
    def mates(board: chess.Board, move: chess.Move) -> bool:
        return board.gives_check(move) and board.san(move).endswith("#")

    expected = {}
    for index, game in enumerate(GAMES[:40]):
        for ply, (board, move) in enumerate(zip(game.boards, game.moves)):
            keys = {key.uci() for key in board.legal_moves if mates(board, key)}
            if keys and move.uci() not in keys:
                expected[index, ply] = keys
    listed = checkmate(PGN, "puzzles", "--missed", "--max-moves", "1")
    found = {(int(it["tags"]["Id"]), it["ply"]): {k["uci"] for k in it["keys"]} for it in listed}
    assert {place: keys for place, keys in found.items() if place[0] < 40} == expected
    chosen["missed with several keys"] += sum(len(keys) > 1 for keys in expected.values())


def check_openings(folder: Path) -> None:
    paths = sorted(folder.glob("*.tsv"))
    rows = [row for it in paths for row in csv.DictReader(it.open(), delimiter="\t")]
    lines = "".join(f"{row['pgn']} *\n\n" for row in rows)
    named = checkmate(lines, "pgn", "--name-openings")
    table = {}
    for row, game in zip(rows, named, strict=True):
        table[game["fen"].rsplit(" ", 2)[0]] = {"eco": row["eco"], "name": row["name"]}
    # The crate's copy of the table may be a few changes behind.
    behind = [it for it in named if it["opening"] != table[it["fen"].rsplit(" ", 2)[0]]]
    assert len(behind) <= 10, behind
    names = [[it for b in game.boards if (it := table.get(b.epd()))][-1] for game in GAMES]
    assert [game["opening"] for game in checkmate(PGN, "pgn", "--name-openings")] == names
    check(
        ["--opening", "B20-C20"],
        {i: None for i, it in enumerate(names) if "B20" <= it["eco"] <= "C20"},
    )
    check(["--opening", "evans"], {i: None for i, it in enumerate(names) if "Evans" in it["name"]})
    print(f"{len(rows) - len(behind)} of {len(rows)} openings have their names")


for _ in range(8):
    check_by_tags()
    check_by_positions()
    check_explorer(rng.choice(rng.choice(GAMES).boards[:7]))
for ending in ENDINGS.items():
    check_ending(*ending, 1)
    check_ending(*ending, 6)
check_missed_mates()
if DATA:
    check_openings(DATA / "openings")
assert all(chosen.values()), chosen
print(f"python-chess agrees on {len(GAMES)} games: {dict(chosen)}")
