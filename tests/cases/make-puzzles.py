#!/usr/bin/env python3
"""Prints puzzles.epd: mates in 3, 4 and 5 from seeded Stockfish games. Needs python-chess.

The lengths are Stockfish's. Our solver takes no part, so the set is not filtered by its speed.
"""

import random
import shutil
from collections.abc import Iterator

import chess
import chess.engine

LENGTHS = (3, 4, 5)
EACH = 30
# The loser plays at random this often. A careless one is mated on a full board, where the search is widest.
CARELESSNESS = (0.02, 0.1, 0.3)


def play(engine: chess.engine.SimpleEngine, seed: int) -> chess.Board:
    dice = random.Random(seed)
    board, loser = chess.Board(), dice.choice(chess.COLORS)
    carelessness = dice.choice(CARELESSNESS)
    while not board.is_game_over() and board.ply() < 160:
        if board.ply() < 6 or (board.turn == loser and dice.random() < carelessness):
            board.push(dice.choice(sorted(board.legal_moves, key=str)))
        else:
            move = engine.play(board, chess.engine.Limit(nodes=1500), game=seed).move
            assert move is not None
            board.push(move)
    return board


def before_the_mate(board: chess.Board) -> Iterator[chess.Board]:
    """The winner's last eight turns, earliest first."""
    for plies in range(15, 0, -2):
        if board.is_checkmate() and plies < board.ply():
            earlier = board.copy()
            for _ in range(plies):
                earlier.pop()
            yield chess.Board(earlier.epd())


def is_mate_in(engine: chess.engine.SimpleEngine, board: chess.Board, length: int) -> bool:
    """A quick look, then a long one for a shorter mate, since the first found is often not the shortest."""
    limits = (chess.engine.Limit(nodes=20_000), chess.engine.Limit(nodes=1_000_000, mate=length - 1))
    return all(engine.analyse(board, limit)["score"].relative.mate() == length for limit in limits)


def main() -> None:
    found: dict[int, list[str]] = {length: [] for length in LENGTHS}
    path = shutil.which("stockfish") or "/usr/games/stockfish"
    with chess.engine.SimpleEngine.popen_uci(path) as engine:
        seed = 0
        while wanted := [length for length in LENGTHS if len(found[length]) < EACH]:
            seed += 1
            length = min(reversed(wanted), key=lambda length: len(found[length]))
            for board in before_the_mate(play(engine, seed)):
                if is_mate_in(engine, board, length):
                    found[length].append(f'{board.epd()} dm {length}; id "game {seed}";')
                    break
    for length in LENGTHS:
        print(*found[length], sep="\n")


if __name__ == "__main__":
    main()
