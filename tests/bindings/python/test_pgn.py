"""PGN, beside python-chess."""

import io
from pathlib import Path

import checkmate
import chess.pgn
import pytest

ROOT = Path(__file__).parents[3]
GAMES, PACKED = ROOT / "examples/games.pgn", ROOT / "tests/fixtures/packed"


def tree(node):
    said = (str(node.move), node.comments, node.nags, node.board().fen())
    return said, [tree(child) for child in node.variations]


def test_games_are_those_of_python_chess():
    with open(GAMES) as ours, open(GAMES) as theirs:
        for _ in range(3):
            game, expected = checkmate.pgn.read_game(ours), chess.pgn.read_game(theirs)
            assert game.headers == dict(expected.headers)
            assert list(map(str, game.mainline_moves())) == list(
                map(str, expected.mainline_moves())
            )
            assert game.end().board().fen() == expected.end().board().fen()
            assert str(tree(game)).replace(" ", "") == str(tree(expected)).replace(" ", "")
        assert checkmate.pgn.read_game(ours) is None


@pytest.mark.parametrize("name", ["game.pgn.gz", "game.pgn.bz2", "game.pgn.zst"])
def test_a_compressed_file_is_read_by_name_or_open(name):
    for source in PACKED / name, str(PACKED / name), io.BytesIO((PACKED / name).read_bytes()):
        assert [game.end().san() for game in checkmate.read_pgn(source)] == ["Qh4#"]


def test_a_bad_game_keeps_its_headers_and_spoils_no_other():
    text = '[White "Réti"]\n\n1. e4 e5 2. Ke3 *\n\n[White "Ada"]\n\n1. d4 {Solid.} *'
    bad, good = checkmate.read_pgn(io.StringIO(text))
    assert (bad.headers["White"], bad.mainline_moves(), bad.variations) == ("Réti", [], [])
    assert "<file>:3: 2. Ke3" in str(bad.errors[0])
    good.headers |= {"Black": 'B "en"', "Result": "1-0"}
    (again,) = checkmate.read_pgn(io.StringIO(str(good)))
    assert (again.errors, again.headers, again.next().comment) == ([], good.headers, "Solid.")


def test_what_is_no_pgn_is_refused_with_its_cause():
    with pytest.raises(FileNotFoundError):
        checkmate.read_pgn(ROOT / "no such file")
    with pytest.raises(ValueError, match="scholars-mate.json"):
        list(checkmate.read_pgn(ROOT / "examples/scholars-mate.json"))
    with pytest.raises(ValueError, match="cut short|cannot be read"):
        list(checkmate.read_pgn(io.BytesIO((PACKED / "game.pgn.zst").read_bytes()[:-9])))
    moves = next(checkmate.read_pgn(io.StringIO("1. Sf3 *"), language="de")).mainline_moves()
    assert moves == [checkmate.Move.from_uci("g1f3")]
