#!/usr/bin/env python3
"""Holds the variants that Lichess lacks to python-chess, on random games: variant-games.py [GAMES]"""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import chess
import chess.variant

ROOT = Path(__file__).resolve().parents[2]
CHECKMATE = os.environ.get("CHECKMATE", str(ROOT / "target/release/checkmate"))
BOARDS: dict[str, type[chess.Board]] = {
    "antichess960": chess.variant.AntichessBoard,
    "atomic960": chess.variant.AtomicBoard,
    "crazyhouse960": chess.variant.CrazyhouseBoard,
    "giveaway": chess.variant.GiveawayBoard,
    "giveaway960": chess.variant.GiveawayBoard,
    "horde960": chess.variant.HordeBoard,
    "king_of_the_hill960": chess.variant.KingOfTheHillBoard,
    "suicide": chess.variant.SuicideBoard,
    "three_check960": chess.variant.ThreeCheckBoard,
}
MOST_PLIES = 200
rng = random.Random(960)


def checkmate(*arguments: str, text: str = "") -> str:
    return subprocess.check_output(
        [CHECKMATE, *arguments], input=text, text=True, stderr=subprocess.DEVNULL
    )


def start(variant: str) -> chess.Board:
    fen, is_shuffled = BOARDS[variant].starting_fen, variant.endswith("960")
    if variant == "suicide":
        # python-chess lets it castle, which the server that plays it and Fairy-Stockfish do not.
        fen = fen.replace("KQkq", "-")
    if is_shuffled:
        rank = chess.Board.from_chess960_pos(rng.randrange(960)).board_fen()[:8]
        fen = fen.replace("rnbqkbnr", rank).replace("RNBQKBNR", rank.upper())
    return BOARDS[variant](fen, chess960=is_shuffled)


def choose(board: chess.Board) -> chess.Move:
    """It clears the back rank and castles where it can, which a random move seldom does."""
    moves = list(board.legal_moves)
    castlings = [move for move in moves if board.is_castling(move)]
    keepers = board.kings | board.rooks if board.has_castling_rights(board.turn) else 0
    patient = [move for move in moves if not chess.BB_SQUARES[move.from_square] & keepers]
    return rng.choice(castlings or patient or moves)


def perft(board: chess.Board, depth: int) -> int:
    if depth == 1:
        return board.legal_moves.count()
    leaves = 0
    for move in list(board.legal_moves):
        board.push(move)
        leaves += perft(board, depth - 1)
        board.pop()
    return leaves


def without_clock(fen: str) -> list[str]:
    """The two differ on a dropped pawn's effect on the clock, and on marking a promoted king."""
    return fen.replace("K~", "K").replace("k~", "k").split()[:-2]


for variant in BOARDS:
    pgn, ends, castlings = "", [], 0
    for _ in range(int(sys.argv[1]) if sys.argv[1:] else 20):
        board = start(variant)
        pgn += f'[Variant "{variant}"]\n[FEN "{board.fen()}"]\n\n'
        while board.ply() < MOST_PLIES and any(board.legal_moves):
            move = choose(board)
            if board.is_castling(move):
                castlings += 1
                counted = checkmate("perft", "2", "--variant", variant, "--fen", board.fen())
                assert int(counted) == perft(board, 2), (variant, board.fen())
            pgn += board.san_and_push(move) + " "
        pgn += "*\n\n"
        ends.append(board)
    for board, game in zip(
        ends, map(json.loads, checkmate("pgn", "--json", text=pgn).splitlines()), strict=True
    ):
        outcome = board.outcome()
        winner = (
            chess.COLOR_NAMES[outcome.winner] if outcome and outcome.winner is not None else None
        )
        assert without_clock(game["fen"]) == without_clock(board.fen()), (game, board.fen())
        assert (game["variant"], game["winner"]) == (variant, winner), (game, outcome)
    assert (castlings > 0) == (variant not in ("antichess960", "suicide")), variant
    print(f"{len(ends)} games of {variant}, with {castlings} castlings, agree with python-chess")
