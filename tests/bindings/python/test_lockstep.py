"""Seeded games in lockstep with python-chess, in every variant."""

import random

import checkmate
import chess
import chess.polyglot
import chess.variant
import pytest

VARIANTS = {
    "standard": chess.Board,
    "king_of_the_hill": chess.variant.KingOfTheHillBoard,
    "antichess": chess.variant.AntichessBoard,
    "atomic": chess.variant.AtomicBoard,
    "crazyhouse": chess.variant.CrazyhouseBoard,
    "horde": chess.variant.HordeBoard,
    "racing_kings": chess.variant.RacingKingsBoard,
    "three_check": chess.variant.ThreeCheckBoard,
}
OF_ANY_BOARD = [
    "epd",
    "board_fen",
    "ply",
    "is_check",
    "is_game_over",
    "result",
    "__str__",
]
OF_STANDARD = [
    "fen",
    "is_stalemate",
    "is_insufficient_material",
    "is_fifty_moves",
    "is_seventyfive_moves",
    "is_repetition",
    "is_fivefold_repetition",
    "can_claim_draw",
]
OF_MOVES = [
    "san",
    "is_capture",
    "is_en_passant",
    "is_castling",
    "is_kingside_castling",
    "is_queenside_castling",
    "is_legal",
]


def ucis(moves):
    return sorted(move.uci() for move in moves)


def is_mate(board):
    return board.is_checkmate() and not board.is_variant_end()


def ending(board, **claim):
    outcome = board.outcome(**claim)
    return outcome and (outcome.termination.name, outcome.winner, outcome.result())


def compare_squares(ours, theirs, square):
    assert str(ours.piece_at(square)) == str(theirs.piece_at(square))
    for name in "piece_type_at", "color_at":
        assert getattr(ours, name)(square) == getattr(theirs, name)(square)
    assert list(ours.attacks(square)) == list(theirs.attacks(square))
    for color in chess.COLORS:
        assert list(ours.attackers(color, square)) == list(theirs.attackers(color, square))
        assert int(ours.pieces(chess.PAWN, color)) == int(theirs.pieces(chess.PAWN, color))
        assert ours.occupied_co[color] == theirs.occupied_co[color]
        for name in "king", "has_kingside_castling_rights", "has_queenside_castling_rights":
            assert getattr(ours, name)(color) == getattr(theirs, name)(color)
        if theirs.color_at(square) == color:
            assert ours.is_pinned(color, square) == theirs.is_pinned(color, square)


def play(ours, theirs, rng, plies):
    is_ordinary = ours.variant in ("standard", "chess960")
    for _ in range(plies):
        for name in OF_ANY_BOARD + (OF_STANDARD if is_ordinary else []):
            assert getattr(ours, name)() == getattr(theirs, name)(), (name, theirs.fen())
        assert ucis(ours.legal_moves) == ucis(theirs.legal_moves), theirs.fen()
        assert ours.legal_moves.count() == theirs.legal_moves.count()
        assert ours.is_variant_end() == (theirs.is_variant_end() or theirs.is_variant_win())
        assert ours.is_checkmate() == is_mate(theirs)
        assert ending(ours) == ending(theirs), theirs.fen()
        if is_ordinary:
            assert ending(ours, claim_draw=True) == ending(theirs, claim_draw=True)
            compare_squares(ours, theirs, rng.randrange(64))
        if ours.variant == "standard":
            assert ours.zobrist_hash() == chess.polyglot.zobrist_hash(theirs)
        if theirs.is_game_over():
            break
        move = rng.choice(list(theirs.legal_moves))
        own = checkmate.Move.from_uci(move.uci())
        assert own in ours.legal_moves
        for name in OF_MOVES + (["gives_check", "is_zeroing"] if is_ordinary else []):
            assert getattr(ours, name)(own) == getattr(theirs, name)(move), (name, theirs.fen())
        assert ours.push_san(theirs.san(move)) == own
        theirs.push(move)
    assert [move.uci() for move in ours.move_stack] == [move.uci() for move in theirs.move_stack]
    assert ours.root().variation_san(ours.move_stack) == theirs.root().variation_san(
        theirs.move_stack
    )
    while theirs.move_stack:
        assert ours.pop().uci() == theirs.pop().uci()
        assert ours.epd() == theirs.epd()


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant(variant):
    rng = random.Random(18)
    for _ in range(6):
        play(checkmate.Board(variant=variant), VARIANTS[variant](), rng, 200)


def test_chess960():
    rng = random.Random(960)
    for number in rng.sample(range(960), 8):
        boards = (module.Board.from_chess960_pos(number) for module in (checkmate, chess))
        play(*boards, rng, 60)


@pytest.mark.parametrize(
    "fen",
    [
        "r3k2r/1P6/8/8/4Pp2/8/6p1/R3K2R b KQkq e3 0 30",
        "k7/8/8/p1p1p1p1/P1P1P1P1/8/8/K7 w - - 90 60",
        "k7/8/1K6/8/8/8/8/6Q1 w - - 0 1",
    ],
)
def test_castling_promotion_and_draws(fen):
    rng = random.Random(3)
    for _ in range(10):
        play(checkmate.Board(fen), chess.Board(fen), rng, 70)
