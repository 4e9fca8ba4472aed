"""The arrays, beside python-chess."""

import io
import random

import chess
import numpy as np
import pytest
from checkmate import Move, batch
from test_lockstep import VARIANTS, is_mate, ucis


def boards(variant, count):
    rng, board = random.Random(7), VARIANTS[variant]()
    for _ in range(count):
        board = VARIANTS[variant]() if board.is_game_over() or board.ply() > 150 else board
        moves = list(board.legal_moves)
        mates = (it for it in moves if board.gives_check(it) and board.san(it).endswith("#"))
        board.push(next(mates, rng.choice(moves)))
        yield board.copy(stack=False)


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_row_is_its_position(variant):
    expected = list(boards(variant, 1100 if variant == "standard" else 300))
    fens = [board.fen() for board in expected]
    mates, counts = batch.is_checkmate(fens, variant), batch.count_moves(np.array(fens), variant)
    assert mates.tolist() == [is_mate(board) for board in expected]
    assert mates.any() or variant != "standard"
    assert counts.tolist() == [board.legal_moves.count() for board in expected]
    rows = (
        call(iter(fens), variant) for call in (batch.legal_move_mask, batch.planes, batch.states)
    )
    for board, mask, planes, state in zip(expected, *rows, strict=True):
        assert ucis(map(batch.move_at, np.flatnonzero(mask))) == ucis(board.legal_moves)
        found = {
            8 * rank + file: "PNBRQKpnbrqk"[plane] for plane, rank, file in np.argwhere(planes)
        }
        assert found == {square: piece.symbol() for square, piece in board.piece_map().items()}
        rights = [right in board.castling_xfen() for right in "KQkq"]
        passed = board.ep_square if board.has_legal_en_passant() else -1
        assert state.tolist() == [
            board.turn,
            *rights,
            passed,
            board.halfmove_clock,
            board.fullmove_number,
        ]


def test_the_move_index_is_the_documented_one():
    assert [batch.index_of(batch.move_at(index)) for index in range(2332)] == list(range(2332))
    marks = {
        0: "a1b1",
        1791: "h8g8",
        1792: "a2a1n",
        1967: "h7h8q",
        1968: "a2a1k",
        2012: "P@a1",
        2331: "Q@h8",
    }
    assert {index: batch.move_at(index).uci() for index in marks} == marks
    with pytest.raises(ValueError, match="never legal"):
        batch.index_of(Move.from_uci("a1h2"))


def test_a_bad_row_is_named_by_its_index():
    fens = [chess.STARTING_FEN] * 70_000
    for bad, error in ("nonsense", ValueError), ("8/8/8/8/8/8/8/K7", ValueError), (None, TypeError):
        with pytest.raises(error, match="Row 70000: "):
            batch.count_moves([*fens, bad, "later"])
    assert batch.planes([]).shape == (0, 12, 8, 8)


def test_an_archive_becomes_chunks_of_training_rows():
    games = '1. f3 e5 2. g4 Qh4# 0-1\n\n[Variant "Atomic"]\n\n1. e4 *\n\n1. d4 *\n\n' * 9000
    chunks = list(batch.read_positions(io.StringIO(games), rows=20_000))
    assert [len(chunk["move"]) for chunk in chunks] == [20_000, 20_000, 5000]
    last = {name: cells[-5:] for name, cells in chunks[-1].items()}
    assert [batch.move_at(index).uci() for index in last["move"]] == [
        "f2f3",
        "e7e5",
        "g2g4",
        "d8h4",
        "d2d4",
    ]
    assert last["game"].tolist() == [26_997] * 4 + [26_999]
    np.testing.assert_array_equal(last["result"], [-1, -1, -1, -1, np.nan])
    np.testing.assert_array_equal(last["planes"][[0, 4]], batch.planes([chess.STARTING_FEN] * 2))
    assert last["states"][:, 0].tolist() == [1, 0, 1, 0, 1]

    bad = "1. e4 *\n\n1. e5 *\n\n1. d4 *"
    with pytest.raises(ValueError, match="<file>:3: 1. e5"):
        list(batch.read_positions(io.StringIO(bad)))
    assert next(batch.read_positions(io.StringIO(bad), skip_errors=True))["game"].tolist() == [0, 2]
