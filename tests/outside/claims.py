#!/usr/bin/env python3
"""Holds `checkmate claim` to python-chess on seeded games that shuffle: claims.py [GAMES]"""

import json
import os
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import chess

ROOT = Path(__file__).resolve().parents[2]
CHECKMATE = os.environ.get("CHECKMATE", str(ROOT / "target/release/checkmate"))
# Rights to lose, a pinned pawn that cannot take en passant, and clocks that are nearly run out.
STARTS = [
    chess.STARTING_FEN,
    "r3k2r/1p4p1/8/2P2P2/2p2p2/8/1P4P1/R3K2R w KQkq - 0 1",
    "4r1k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 30",
    "6k1/8/6K1/8/8/8/P7/1R6 w - - 88 70",
    "r3k3/8/2n5/8/8/5B2/8/4K2R b Kq - 75 90",
]


def shuffled(rng: random.Random) -> chess.Board:
    board = chess.Board(rng.choice(STARTS))
    for _ in range(rng.randrange(4, 40)):
        moves = sorted(board.legal_moves, key=str)
        if not moves:
            break
        last = board.move_stack[-2:-1]
        back = [
            m for m in moves if last and m == chess.Move(last[0].to_square, last[0].from_square)
        ]
        quiet = [m for m in moves if not board.is_zeroing(m)]
        board.push(rng.choice(rng.choices([back, quiet, moves], [14, 4, 1])[0] or moves))
    return board


def grounds(board: chess.Board) -> list[str]:
    """python-chess's `can_claim_*` calls look a move ahead, and these two do not."""
    holds = {"threefold_repetition": board.is_repetition(3), "fifty_moves": board.is_fifty_moves()}
    return [name for name, is_so in holds.items() if is_so]


def after(board: chess.Board, move: chess.Move) -> chess.Board:
    board = board.copy()
    board.push(move)
    return board


def is_good(board: chess.Board, move: chess.Move) -> bool:
    """Article 9.3.1 also takes a hundredth ply that stalemates, where `is_fifty_moves` does not."""
    board.push(move)
    good = bool(grounds(board)) or (board.is_stalemate() and board.halfmove_clock >= 100)
    board.pop()
    return good


def check(board: chess.Board, ruling: dict[str, Any]) -> None:
    """`board` stands where the claim is judged."""
    earlier, same, alike = board.copy(), list[int](), list[int]()
    for ply in range(len(board.move_stack), -1, -1):
        if earlier.epd() == board.epd():
            same.insert(0, ply)
        elif earlier.board_fen() == board.board_fen():
            alike.insert(0, ply)
        if ply:
            earlier.pop()
    found = ruling["grounds"], ruling["occurrences"], [it["ply"] for it in ruling["near_misses"]]
    assert found == (grounds(board), same, alike[-10:]), (board.root(), board.move_stack, ruling)
    assert (ruling["valid"], ruling["fen"]) == (bool(grounds(board)), board.fen()), ruling


def claim(*arguments: str, games: str = "") -> list[dict[str, Any]]:
    command = [CHECKMATE, "claim", "--json", *arguments]
    run = subprocess.run(command, input=games, capture_output=True, text=True, check=True)
    return [json.loads(line) for line in run.stdout.splitlines()]


def pgn(board: chess.Board) -> str:
    return f'[FEN "{board.root().fen()}"]\n\n{board.root().variation_san(board.move_stack)} *\n\n'


def main(count: int) -> None:
    rng, seen = random.Random(9), Counter[str]()
    boards = [shuffled(rng) for _ in range(count)]
    for board, ruling in zip(boards, claim(games="".join(map(pgn, boards))), strict=True):
        check(board, ruling)
        good = sorted(str(move) for move in list(board.legal_moves) if is_good(board, move))
        assert [move["uci"] for move in ruling["good_moves"]] == good, (pgn(board), ruling)
        seen.update(ruling["grounds"] or ["wrong"])
        seen.update(name for miss in ruling["near_misses"] for name in miss["differences"])

    # At an earlier move, with the move that was then played as the intended one.
    for game in boards[: count // 4]:
        board = game.copy()
        move = [board.pop() for _ in range(rng.randint(1, len(game.move_stack)))][-1]
        if after(board, move).is_stalemate():
            continue
        at = f"{board.fullmove_number}{'.' if board.turn else '...'}"
        [ruling] = claim("--at", at, "--intends", board.san(move), games=pgn(game))
        check(after(board, move), ruling)
        seen["intended"] += 1

    kinds = ["threefold_repetition", "fifty_moves", "wrong", "turn", "castling", "en_passant"]
    assert all(seen[kind] for kind in kinds), seen
    print(f"{count} games agree: {dict(seen)}")


main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
