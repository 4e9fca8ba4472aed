"""Mending and claims."""

import io
import pickle
from pathlib import Path

import checkmate
import pytest

EXAMPLES = Path(__file__).parents[3] / "examples"
SHUFFLE = ["Nf3", "Nf6", "Ng1", "Ng8"] * 2


def test_a_bad_game_has_the_position_at_its_fault():
    [error] = next(checkmate.read_pgn(EXAMPLES / "round.pgn")).errors
    again = pickle.loads(pickle.dumps(error))
    assert (again.ply, checkmate.Board(again.fen).fullmove_number) == (9, 5)
    assert "5. Nxe5" in str(again)


def test_every_game_is_mended_or_kept():
    games = list(checkmate.mend(EXAMPLES / "round.pgn"))
    firsts = [game["problem"]["repairs"][0] for game in games[:2]]
    assert [first["clear"] for first in firsts] == [True, False] and "repairs" not in games[2]
    assert firsts[0]["edits"][0]["meant"] == "Nf3"
    again = list(checkmate.read_pgn(io.StringIO("".join(game["pgn"] for game in games))))
    assert [len(game.mainline_moves()) for game in again] == [13, 6, 12]


def test_evidence_settles_a_doubt():
    game = list(checkmate.mend(EXAMPLES / "round.pgn", against=EXAMPLES / "opponents.pgn"))[1]
    [repair] = game["problem"]["repairs"]
    board = checkmate.Board(repair["fen"])
    alone = "\n\n".join((EXAMPLES / "round.pgn").read_text().split("\n\n")[2:4])
    [game] = checkmate.mend(io.StringIO(alone), ends_in=board)
    assert repair["clear"] and game["problem"]["repairs"][0] == repair
    with pytest.raises(ValueError, match="ranks"):
        checkmate.mend(EXAMPLES / "round.pgn", ends_in="8/8")


def test_a_claim_takes_moves_a_board_or_a_game():
    board = checkmate.Board()
    for san in SHUFFLE:
        board.push_san(san)
    game = next(checkmate.read_pgn(io.StringIO(" ".join(SHUFFLE))))
    for given in [SHUFFLE, " ".join(SHUFFLE), board, board.move_stack, game]:
        assert checkmate.claim(given)["occurrences"] == [0, 4, 8]
    assert checkmate.claim(board, at="4...", intends=board.peek(), by=checkmate.BLACK)["valid"]
    assert not checkmate.claim(board, by=checkmate.BLACK)["valid"]
    with pytest.raises(checkmate.ProblemError, match="no move 9"):
        checkmate.claim(board, at=9)
