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


CLUB = """[White "Anand,V"]
[Event "Linares"]
[Result "1-0"]

1. e4 c5 2. Nf3 d6 1-0

[White "Lee"]
[Result "0-1"]

1. Nf3 c5 2. e4 d6 3. d4 0-1

[White "V Anand"]
[Result "1-0"]

1. e4 {A copy.} c5 2. Nf3 d6 1-0
"""


def test_filters_choose_games_as_the_command_does(tmp_path):
    path = tmp_path / "club.pgn"
    path.write_text(CLUB)

    def whites(source=path, **filters):
        return [game.headers["White"] for game in checkmate.read_pgn(source, **filters)]

    assert whites(white="anand, v", exact_names=True) == ["Anand,V", "V Anand"]
    assert whites(white=["lee", "nobody"], result=None, mate=False) == ["Lee"]
    assert whites(tag={"Event": "linares"}, opening="B20-B99") == ["Anand,V"]
    assert whites(unique=True) == whites(io.StringIO(CLUB), unique=True) == ["Lee", "V Anand"]

    board = checkmate.Board()
    for san in ["e4", "c5", "Nf3"]:
        board.push_san(san)
    games = list(checkmate.read_pgn(path, reaches=board))
    assert [game.matched_ply for game in games] == [3, 3, 3]
    assert games[0].opening == {"eco": "B50", "name": "Sicilian Defense: Modern Variations"}


def test_a_wrong_filter_is_refused_at_once():
    with pytest.raises(ValueError, match="elo: .*2000\\.\\."):
        checkmate.read_pgn(io.StringIO(CLUB), elo=2000)
    with pytest.raises(ValueError, match="white"):
        checkmate.read_pgn(io.StringIO(CLUB), white=[])
    with pytest.raises(TypeError, match="wite.* is no filter"):
        checkmate.read_pgn(io.StringIO(CLUB), wite="Lee")


def test_explore_counts_the_moves_from_a_position():
    found = checkmate.explore(io.StringIO(CLUB), after="1. e4 c5 2. Nf3", depth=2, unique=True)
    assert (found["white"], found["black"], found["opening"]["eco"]) == (1, 1, "B27")
    assert found["moves"][0]["moves"][0]["san"] == "d4"
    with pytest.raises(ValueError, match="1 to 40"):
        checkmate.explore(io.StringIO(CLUB), depth=0)


def test_the_opponents_scoresheets_have_a_limit():
    with pytest.raises(ValueError, match="at most 2000 games"):
        checkmate.mend(io.StringIO(CLUB), against=io.StringIO("1. e4 *\n" * 2001))


def test_an_ending_is_exact_and_a_position_has_its_game_or_its_reason():
    assert checkmate.solve("8/8/8/8/8/2k5/1R6/K7 w", 100, seconds=120)["mate_in"] == 16
    board = checkmate.Board()
    for move in checkmate.reachability("4k3/8/8/8/8/8/4P3/4K3 b", seconds=120)["line"]:
        board.push_uci(move["uci"])
    assert board.fen().startswith("4k3/8/8/8/8/8/4P3/4K3 b")
    assert checkmate.reachability("4k3/8/3N1N2/8/8/8/8/4K3")["reason"]["code"] == "impossible_check"
