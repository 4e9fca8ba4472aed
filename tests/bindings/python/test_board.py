"""What a script does besides playing legal moves."""

import copy
import inspect
import itertools
import pickle
import xml.etree.ElementTree as xml

import checkmate
import pytest
from checkmate import Board, Move, Piece

MATE = "R5k1/5ppp/8/8/8/8/8/6K1 b - - 0 1"


def after(moves, **options):
    board = Board(**options)
    for move in moves.split():
        board.push_san(move)
    return board


@pytest.mark.parametrize(
    "call, error, reason",
    [
        (lambda it: it.push_san("d6"), checkmate.IllegalMoveError, "pinned"),
        (lambda it: it.push_uci("d7d6"), checkmate.IllegalMoveError, "pinned"),
        (
            lambda it: it.push(Move(checkmate.A8, checkmate.A5)),
            checkmate.IllegalMoveError,
            "blocked",
        ),
        (lambda it: it.push_uci("Nf6"), checkmate.InvalidMoveError, "unreadable"),
        (lambda it: it.push_san("hello"), checkmate.InvalidMoveError, "unreadable"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(call, error, reason):
    board = after("e4 e5 Bb5")
    with pytest.raises(error) as raised:
        call(board)
    assert isinstance(raised.value, ValueError) and raised.value.reason == reason
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)
    assert board == after("e4 e5 Bb5") and len(board.move_stack) == 3


def test_uci_must_name_its_promotion_and_may_castle_onto_the_rook():
    board = Board("4k3/P7/8/8/8/8/8/4K2R w K")
    with pytest.raises(ValueError, match="Did you mean a7a8q"):
        board.push_uci("a7a8")
    assert board.find_move(checkmate.A7, checkmate.A8).promotion == checkmate.QUEEN
    assert board.push_uci("e1h1").uci() == "e1g1"


@pytest.mark.parametrize(
    "duplicate", [Board.copy, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_has_its_own_history(duplicate):
    board = after("e4 d5 exd5 -- P@e4", variant="crazyhouse")
    twin = duplicate(board)
    assert twin == board and twin.move_stack == board.move_stack
    assert [twin.pop().uci() for _ in range(3)] == ["P@e4", "0000", "e4d5"]
    assert twin != board and board.peek().drop == checkmate.PAWN
    assert duplicate(Board.empty()).fen() == "8/8/8/8/8/8/8/8 w - - 0 1"


def test_values_pickle():
    values = [
        Move.from_uci("e7e8q"),
        Move.from_uci("N@f3"),
        Piece.from_symbol("n"),
        Board().attacks(1),
    ]
    assert set(pickle.loads(pickle.dumps(values))) == set(values)


def test_a_board_is_set_up_piece_by_piece():
    board = Board(None)
    for square, piece in Board(MATE).piece_map().items():
        with pytest.raises(ValueError):
            board.is_checkmate()
        board.set_piece_at(square, piece)
    assert not board.is_valid()
    board.turn = checkmate.BLACK
    assert board.fen() == MATE and board.outcome().winner is checkmate.WHITE
    assert board.remove_piece_at(checkmate.A8).symbol() == "R" and not board.is_check()


def test_a_board_draws_itself():
    for variant in "standard", "crazyhouse", "horde":
        assert xml.fromstring(Board(variant=variant)._repr_svg_()).tag.endswith("svg")


def test_the_detector_and_the_solver_give_the_documents():
    for board in MATE, {"fen": MATE}, Board(MATE):
        assert checkmate.detect(board, explain=True)["explanation"]["patterns"][0] == "back_rank"
    with pytest.raises(checkmate.ProblemError, match="no king") as raised:
        checkmate.detect("8/8/8/8/8/8/8/K7")
    assert raised.value.problem["code"] == "invalid_board"
    puzzle = "kbK5/pp6/1P6/8/8/8/8/R7 w"
    assert checkmate.solve(puzzle)["keys"][0]["san"] == "Ra6"
    assert checkmate.solve(Board(puzzle), 1)["result"] == "no_mate"
    assert checkmate.solve("7k/8/5K2/8/8/8/8/6R1 b", stipulation="h#2")["solutions"]
    assert checkmate.solve(puzzle, stipulation="#1")["flaws"][0]["code"] == "no_solution"
    assert checkmate.solve(Board(), 20, seconds=0.05)["result"] == "undecided"
    with pytest.raises(ValueError, match="atomic"):
        checkmate.solve(Board(variant="atomic"))


def test_no_argument_panics():
    """A panic is no `Exception`, so it would end the test."""
    values = [
        None,
        True,
        -1,
        0,
        6,
        64,
        2**70,
        "",
        "é♔é",
        "a1a1",
        "K@e4",
        "\ud800",
        "x" * 9999,
        MATE,
    ]
    values += [Move.null(), Move(0, 63), Move(8, 8, drop=6), Piece(6, True), [Move(1, 2)]]
    boards = [Board(), Board(MATE), Board(None), Board(variant="horde"), Board(variant="antichess")]
    boards.append(Board("8/8/8/8/8/8/8/K7 b - - 0 1", variant="atomic"))
    names = [name for name in dir(Board) if not name.startswith("__")] + [
        "__setstate__",
        "__repr__",
    ]
    refused = 0
    for board, name, count in itertools.product(boards, names, range(3)):
        for arguments in itertools.product(values, repeat=count):
            twin = board.copy()
            try:
                if inspect.isroutine(getattr(Board, name)):
                    getattr(twin, name)(*arguments)
                else:
                    setattr(twin, name, *arguments) if arguments else getattr(twin, name)
                pickle.dumps(twin)
            except (ValueError, TypeError, IndexError, OverflowError, AttributeError):
                refused += 1
    assert refused > 1000


def test_no_part_of_a_question_is_dropped():
    helpmate = "6k1/8/6K1/8/8/8/8/R7"
    for text in (
        f"{helpmate} h#1; id a;",
        f"id,fen,stipulation\na,{helpmate},h#1",
        f'{{"ID": "a", "FEN": "{helpmate}", /* mine */ "Stipulation": "h#1",}}',
        "Title a\nStipulation h#1 Pieces White Kg6 Ra1 Black Kg8",
        "id: a\nalgebraic: {white: [Kg6, Ra1], black: [Kg8]}\nstipulation: h#1",
    ):
        solution = checkmate.solve(text)
        assert (solution["id"], solution["max_moves"]) == ("a", 1)
        assert solution["keys"][0]["san"] == "Kh8"
    assert checkmate.detect({"fen": helpmate, "moves": ["Ra8"]})["checkmate"]
    with pytest.raises(checkmate.ProblemError, match="atomic"):
        checkmate.detect({"fen": helpmate, "variant": "atomic"})
