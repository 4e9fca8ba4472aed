"""Calls every ordinary operation through the generated Python client. It takes a URL and a key."""

import io
import sys
from datetime import date
from typing import TypeVar

from checkmate_client import AuthenticatedClient, models
from checkmate_client.api.detector import get_statistics, judge_board, judge_boards
from checkmate_client.api.games import (
    abort_game,
    accept_offer,
    adjudicate_game,
    cancel_game,
    claim_draw,
    create_game,
    decline_offer,
    delete_game,
    find_games,
    get_game,
    get_game_pgn,
    get_game_position,
    get_seat,
    invite,
    join,
    list_engines,
    make_offer,
    play_move,
    reissue_token,
    resign,
    withdraw_offer,
)
from checkmate_client.api.positions import (
    explore_pgn,
    get_diagram,
    read_pgn,
    read_questions,
    referee_position,
    referee_positions,
    rule_on_claim,
)
from checkmate_client.api.solver import judge_reachability, judge_winnability, solve_mate
from checkmate_client.api.status import get_health, get_key, get_metrics, get_readiness
from checkmate_client.models import Color, Game, OfferKind, Status
from checkmate_client.types import File

T = TypeVar("T")
MATE = "R6k/8/7K/8/8/8/8/8"
URL, KEY = sys.argv[1:]
client = AuthenticatedClient(URL, token=KEY, prefix="", auth_header_name="X-API-Key")


def expect(kind: type[T], answer: object) -> T:
    assert isinstance(answer, kind), answer
    return answer


def detector() -> None:
    mate, invalid = models.Board(fen=MATE, turn=Color.BLACK), models.Board(fen="8/8/8/8/8/8/8/K7")
    verdict = expect(models.Verdict, judge_board.sync(client=client, body=mate, explain=True))
    assert verdict.winner is Color.WHITE
    assert expect(models.Piece, expect(models.Explanation, verdict.explanation).king).position
    assert verdict.attackers[0].type_ is models.PieceType.ROOK
    problem = expect(models.Problem, judge_board.sync(client=client, body=invalid))
    assert problem.type_ == "/problems/invalid_board"

    batch = expect(models.BatchResults, judge_boards.sync(client=client, body=[mate, invalid]))
    assert [type(result) for result in batch.results] == [models.Verdict, models.Problem]
    statistics = expect(models.Statistics, get_statistics.sync(client=client))
    assert (statistics.win_distribution.white, statistics.invalid_boards) == (2, 2)

    quiet = models.Board(fen="k7/8/8/8/8/8/8/K7")
    unsure = judge_board.sync(client=client, body=quiet, count=False, idempotency_key="one")
    assert expect(models.Verdict, unsure).winner is None
    daily = get_statistics.sync(client=client, from_=date(2020, 1, 1), by=models.Period.DAY)
    assert expect(models.Statistics, daily).win_distribution == statistics.win_distribution


def analysis() -> None:
    puzzle = models.Puzzle(fen="kbK5/pp6/1P6/8/8/8/8/R7 w", max_moves=2)
    assert expect(models.Solution, solve_mate.sync(client=client, body=puzzle)).mate_in == 2
    bare = models.ReachabilityRequest(fen="k7/8/8/8/8/8/8/K7 w")
    assert expect(models.Reachability, judge_reachability.sync(client=client, body=bare)).line
    kings = models.WinnabilityRequest(fen="k7/8/8/8/8/8/8/K7 w")
    chances = expect(models.Winnability, judge_winnability.sync(client=client, body=kings))
    assert chances.white == chances.black

    opening = models.PositionRequest(moves=["e4"])
    position = expect(models.Position, referee_position.sync(client=client, body=opening))
    assert position.turn is Color.BLACK and position.status is Status.ACTIVE
    assert position.winner is None
    assert expect(str, get_diagram.sync(client=client, fen=MATE)).startswith("<svg")


def archives() -> None:
    requests = [models.PositionRequest(moves=["e4"]), models.PositionRequest(moves=["e5"])]
    batch = expect(models.PositionResults, referee_positions.sync(client=client, body=requests))
    assert [type(result) for result in batch.results] == [models.Position, models.Problem]
    pgn = File(io.BytesIO(b"1. f3 e5 2. g4 Qh4# 0-1 1. Ke2 *"))
    archive = expect(models.Archive, read_pgn.sync(client=client, body=pgn, moves=True, puzzles=1))
    assert [type(game) for game in archive.games] == [models.ArchivedGame, models.BadGame]
    assert expect(list, archive.puzzles)[0].key.san == "Qh4#"
    pgn = File(io.BytesIO(b"1. e4 e5 2. Nh3 d6 3. Nxe5 dxe5 *"))
    mended = expect(models.Archive, read_pgn.sync(client=client, body=pgn, mend=True))
    repairs = expect(list, expect(models.BadGame, mended.games[0]).problem.repairs)
    assert repairs[0].edits[0].meant == "Nf3"
    pgn, chosen = File(io.BytesIO(b"1. e4 1-0 1. d4 0-1")), models.GameFilter(result="0-1")
    explored = expect(models.Explorer, explore_pgn.sync(client=client, body=pgn, filter_=chosen))
    assert [move.san for move in explored.moves] == ["d4"]
    claim = models.DrawClaim(moves=["Nf3", "Nf6", "Ng1", "Ng8"] * 2, at="4...", intends="Ng8")
    assert expect(models.ClaimRuling, rule_on_claim.sync(client=client, body=claim)).valid
    table = File(io.BytesIO(b"fen,stipulation\nkbK5/pp6/1P6/8/8/8/8/R7,#2\nk7,#2"))
    contents = expect(models.Contents, read_questions.sync(client=client, body=table))
    assert [type(question) for question in contents.questions] == [models.Question, models.Problem]


def new_game() -> tuple[str, AuthenticatedClient, AuthenticatedClient]:
    created = expect(models.CreatedGame, create_game.sync(client=client, body=models.NewGame()))
    white = AuthenticatedClient(URL, token=expect(str, created.tokens.white))
    black = AuthenticatedClient(URL, token=expect(str, created.tokens.black))
    assert created.game.clock is None and created.game.white.engine is None
    return created.game.id, white, black


def games() -> None:
    game, white, black = new_game()
    for seat, move in zip([white, black] * 4, ["Nf3", "Nf6", "Ng1", "Ng8"] * 2):
        expect(Game, play_move.sync(game, client=seat, body=models.MoveRequest(move=move)))
    assert expect(Game, claim_draw.sync(game, client=white)).status is Status.DRAW
    assert "1. Nf3 Nf6" in expect(str, get_game_pgn.sync(game, client=client))
    earlier = expect(models.Position, get_game_position.sync(game, 1, client=client))
    assert earlier.turn is Color.BLACK

    game, white, black = new_game()
    expect(Game, play_move.sync(game, client=white, body=models.MoveRequest(move="e4")))
    expect(Game, make_offer.sync(game, OfferKind.DRAW, client=white))
    assert not expect(Game, decline_offer.sync(game, OfferKind.DRAW, client=black)).over
    expect(Game, make_offer.sync(game, OfferKind.UNDO, client=white))
    expect(Game, withdraw_offer.sync(game, OfferKind.UNDO, client=white))
    expect(Game, make_offer.sync(game, OfferKind.UNDO, client=white))
    assert expect(Game, accept_offer.sync(game, OfferKind.UNDO, client=black)).moves == []
    assert expect(Game, resign.sync(game, client=white)).winner is Color.BLACK
    assert expect(Game, get_game.sync(game, client=client)).status is Status.RESIGNED
    found = find_games.sync(client=client, status=models.GameStage.OVER, limit=1)
    assert expect(models.GameList, found).games[0].status is Status.RESIGNED
    assert expect(models.Engines, list_engines.sync(client=client)).engines

    game, _, black = new_game()
    assert expect(models.HeldSeat, get_seat.sync(game, client=black)).seat == "black"
    assert expect(Game, cancel_game.sync(game, client=black)).status is Status.ABORTED


def invitation() -> None:
    game, _, black = new_game()
    code = expect(models.Invitation, invite.sync(game, client=black)).code
    guest = join.sync(game, client=client, body=models.JoinRequest(code=code))
    assert expect(models.Guest, guest).seat == "black"


def arbiter() -> None:
    game, _, _ = new_game()
    expect(models.NewToken, reissue_token.sync(game, models.SeatName.WHITE, client=client))
    ruling = models.AdjudicationRequest(result="0-1", note="White left.")
    assert expect(Game, adjudicate_game.sync(game, client=client, body=ruling)).ended_by_arbiter
    game, _, _ = new_game()
    assert expect(Game, abort_game.sync(game, client=client)).status is Status.ABORTED
    assert delete_game.sync_detailed(game, client=client).status_code == 204


def operations() -> None:
    for probe in (get_health.sync(client=client), get_readiness.sync(client=client)):
        assert expect(models.Health, probe).status is models.HealthStatus.OK
    assert expect(models.KeyRights, get_key.sync(client=client)).admin
    assert "checkmate_verdicts_total" in expect(str, get_metrics.sync(client=client))


detector()
analysis()
archives()
games()
invitation()
arbiter()
operations()
