"""The Python package beside python-chess and rust-chess. It fails if their answers differ."""

import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import checkmate
import chess
import chess.pgn
import numpy as np
import rust_chess
from checkmate import batch

Work = Callable[[], Any]

# Each is timed over many different boards `b`, with a FEN `f`, a legal move `m` and its SAN and UCI.
CALLS = [
    ("Board(f)", "Board(f)"),
    ("b.fen()", "b.get_fen()"),
    ("list(b.legal_moves)", "(b.reset_move_generator(), list(b.generate_legal_moves()))"),
    ("b.legal_moves.count()", "(b.reset_move_generator(), len(b.generate_legal_moves()))"),
    ("b.copy(stack=False).push(m)", "b.make_move_new(m)"),
    ("b.parse_san(san)", "b.get_move_from_san(san)"),
    ("Move.from_uci(uci)", "Move.from_uci(uci)"),
    ("m.uci()", "m.get_uci()"),
    ("b.is_legal(m)", "b.is_legal_move(m)"),
    ("b.is_capture(m)", "b.is_capture(m)"),
    ("b.is_castling(m)", "b.is_castling(m)"),
    ("b.is_en_passant(m)", "b.is_en_passant(m)"),
    ("b.is_zeroing(m)", "b.is_zeroing(m)"),
    ("b.is_check()", "b.is_check()"),
    ("b.is_checkmate()", "b.is_checkmate()"),
    ("b.is_stalemate()", "b.is_stalemate()"),
    ("b.is_insufficient_material()", "b.is_insufficient_material()"),
    ("b.is_fifty_moves()", "b.is_fifty_moves()"),
    ("b.is_repetition()", "b.is_threefold_repetition()"),
    ("b.is_game_over()", "b.get_status()"),
    ("b.piece_at(E1)", "b.get_piece_on(E1)"),
    ("b.king(WHITE)", "b.get_king_square(WHITE)"),
    ("b.turn", "b.turn"),
    ("b.zobrist_hash()", "b.zobrist_hash"),
]


def race(rounds: int, *entrants: Work) -> list[float]:
    """Each one's best seconds. They take turns, so that a slow spell falls on all alike."""
    best = [float("inf")] * len(entrants)
    for _ in range(rounds):
        for index, work in enumerate(entrants):
            started = time.perf_counter()
            work()
            best[index] = min(best[index], time.perf_counter() - started)
    return best


def random_games(count: int) -> list[chess.Board]:
    rng, games = random.Random(18), [chess.Board() for _ in range(count)]
    for board in games:
        while board.ply() < 80 and not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
    return games


def beside_python_chess(fens: list[str], games: list[chess.Board]) -> None:
    index = {batch.move_at(it).uci(): it for it in range(1968)}

    def masks(fens: list[str]) -> Any:
        rows = np.zeros((len(fens), len(index)), bool)
        for row, fen in zip(rows, fens):
            row[[index[move.uci()] for move in chess.Board(fen).legal_moves]] = True
        return rows

    def planes(fens: list[str]) -> Any:
        kinds = [(kind, color) for color in chess.COLORS for kind in chess.PIECE_TYPES]
        bits = [[board.pieces_mask(*it) for it in kinds] for board in map(chess.Board, fens)]
        cells = np.unpackbits(np.array(bits, "<u8").view(np.uint8), bitorder="little")
        return cells.reshape(-1, 12, 8, 8)

    def report(name: str, ours: Work, theirs: Work, count: int, scale: int) -> None:
        assert np.array_equal(ours()[:count], theirs()), name
        own, peer = (1e6 * seconds / count for seconds in race(5, ours, theirs))
        print(f"| {name} | {own / scale:.2f} | {peer:.0f} | {peer * scale / own:.0f} |")

    def lengths(module: Any) -> Work:
        return lambda: [len(list(module.Board(fen).legal_moves)) for fen in fens]

    print("| work | checkmate, µs | python-chess | ratio |\n|---|--:|--:|--:|")
    count, many = len(fens), fens * 25
    report("parse a FEN and list its moves", lengths(checkmate), lengths(chess), count, 1)
    report(
        "`batch.is_checkmate`",
        lambda: batch.is_checkmate(many),
        lambda: [chess.Board(it).is_checkmate() for it in fens],
        count,
        25,
    )
    report(
        "`batch.count_moves`",
        lambda: batch.count_moves(many),
        lambda: [chess.Board(it).legal_moves.count() for it in fens],
        count,
        25,
    )
    report(
        "`batch.legal_move_mask`",
        lambda: batch.legal_move_mask(many),
        lambda: masks(fens),
        count,
        25,
    )
    report("`batch.planes`", lambda: batch.planes(many), lambda: planes(fens), count, 25)

    def read(games: Any) -> list[int]:
        return [len(game.headers["White"]) + len(list(game.mainline_moves())) for game in games]

    with tempfile.TemporaryDirectory() as folder:
        few, more = Path(folder, "few.pgn"), Path(folder, "more.pgn")
        few.write_text("".join(f"{chess.pgn.Game.from_board(it)}\n\n" for it in games))
        more.write_text(few.read_text() * 100)

        def theirs() -> list[int]:
            with few.open() as file:
                return read(iter(lambda: chess.pgn.read_game(file), None))

        report(
            "read a game's tags and moves",
            lambda: read(checkmate.read_pgn(more)),
            theirs,
            len(games),
            100,
        )


def beside_rust_chess(fens: list[str]) -> None:
    # rust-chess aborts when it seeks repetitions behind a FEN's quiet plies, so there are none.
    boards = [chess.Board(fen.rsplit(" ", 2)[0]) for fen in fens]
    # The two spell some pawn moves and castlings differently, so the moves are pieces'.
    plain = [(it, next(iter(it.legal_moves))) for it in boards if any(it.legal_moves)]
    texts = [(it.fen(), it.san(m), m.uci()) for it, m in plain if it.san(m)[0] in "NBRQK"]

    def loop(module: Any, call: str) -> Work:
        rows = [(module.Board(f), module.Move.from_uci(uci), f, san, uci) for f, san, uci in texts]
        code = f"lambda: [({call}) and None for b, m, f, san, uci in rows]"
        work: Work = eval(code, vars(module) | {"rows": rows})
        return work

    print("\n| call | checkmate, ns | rust-chess | ratio |\n|---|--:|--:|--:|")
    for ours, theirs in CALLS:
        times = race(40, loop(checkmate, ours), loop(rust_chess, theirs))
        own, peer = (1e9 * seconds / len(texts) for seconds in times)
        print(f"| `{ours}` | {own:.0f} | {peer:.0f} | {peer / own:.2f} |")


def main() -> None:
    games, fens = random_games(50), []
    for game in games:
        board = game.copy()
        while board.move_stack:
            fens.append(board.fen())
            board.pop()
    beside_python_chess(fens, games)
    beside_rust_chess(fens)


if __name__ == "__main__":
    main()
