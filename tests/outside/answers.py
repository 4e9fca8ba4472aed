#!/usr/bin/env python3
"""Holds real answers against openapi.yaml, strictly, and asks for every response that it lists.

It takes the document, an admin key, a client's key, and the URLs of three servers: one that needs
a key, one that takes one connection in all, and one that takes one from each client.
"""

import json
import re
import socket
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx
import yaml  # type: ignore[import-untyped]
from openapi_schema_validator import OAS30Validator, oas30_format_checker

Json = Any
DOCUMENT: Json = yaml.safe_load(Path(sys.argv[1]).read_text())
ADMIN_KEY, CLIENT_KEY, URL, FULL_URL, LIMITED_URL = sys.argv[2:]
MATE, QUIET, NO_KING = "R6k/8/7K/8/8/8/8/8", "k7/8/8/8/8/8/8/7K", "8/8/8/8/8/8/8/K7"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}
# HTTP's own, and a hint for nginx. Any other header must be in the document.
PLAIN_HEADERS = {"cache-control", "connection", "content-length", "content-type", "date", "upgrade"}
PLAIN_HEADERS |= {"sec-websocket-accept", "transfer-encoding", "www-authenticate"}
PLAIN_HEADERS |= {"x-accel-buffering"}
OPERATIONS: dict[str, tuple[str, str, Json]] = {
    operation["operationId"]: (method.upper(), path, operation)
    for path, methods in DOCUMENT["paths"].items()
    for method, operation in methods.items()
}
client = httpx.Client(timeout=60, trust_env=False, headers={"Connection": "close"})
seen: set[tuple[str, str, str]] = set()

# The document lets later releases add fields. Today's answers must have none that it lacks.
for component in DOCUMENT["components"]["schemas"].values():
    if "properties" in component:
        component.setdefault("additionalProperties", False)


def is_valid(value: Json, schema: Json) -> bool:
    return not faults(value, schema)


def faults(value: Json, schema: Json) -> list[str]:
    whole = {**schema, "components": DOCUMENT["components"]}
    errors = OAS30Validator(whole, format_checker=oas30_format_checker).iter_errors(value)
    return [f"{error.json_path}: {error.message}" for error in errors]


def events(response: httpx.Response, count: int) -> list[Json]:
    data = (line[6:] for line in response.iter_lines() if line.startswith("data: "))
    return [json.loads(next(data)) for _ in range(count)]


def check(name: str, response: httpx.Response, event_count: int) -> Json:
    """The answer's body, once the document is found to describe all of the answer."""
    status = str(response.status_code)
    described = OPERATIONS[name][2]["responses"].get(status)
    assert described, f"{name} does not list {status}: {response.read()!r}"
    headers = {key.lower(): header for key, header in described["headers"].items()}
    unknown = set(response.headers) - set(headers) - PLAIN_HEADERS
    assert not unknown, f"{name} {status} does not list {unknown}"
    for key, header in headers.items():
        text = response.headers.get(key)
        if text is None:
            assert not header.get("required"), f"{name} {status} has no {key}"
        else:
            value = int(text) if header["schema"]["type"] == "integer" else text
            assert is_valid(value, header["schema"]), f"{name} {status} has {key}: {text}"

    kind = response.headers.get("content-type", "")
    seen.add((name, status, kind))
    if not kind:
        assert "content" not in described, f"{name} {status} has no body"
        return None
    assert kind in described.get("content", {}), f"{name} {status} does not list {kind}"
    body: Json
    if kind == "text/event-stream":
        body = events(response, event_count)
    else:
        body = json.loads(response.read()) if kind.endswith("json") else response.read().decode()
    schema = described["content"][kind]["schema"]
    # To the validator a binary string is bytes.
    value = body.encode() if schema.get("format") == "binary" else body
    assert is_valid(value, schema), f"{name} {status}: {faults(value, schema)}"
    if response.is_error:
        codes = re.findall(r"^- `(\w+)`", described["description"], re.MULTILINE)
        assert body["code"] in codes, f"{name} {status} does not list {body['code']}"
    return body


def call(
    name: str,
    status: int,
    body: Json = None,
    /,
    *,
    url: str = URL,
    key: str | None = ADMIN_KEY,
    token: str | None = None,
    headers: dict[str, str] | None = None,
    event_count: int = 1,
    **parameters: Json,
) -> Json:
    method, pattern, _ = OPERATIONS[name]
    places = {"id": "a" * 16, "offer": "draw", "seat": "white", "ply": 0} | parameters
    query = {it: value for it, value in parameters.items() if f"{{{it}}}" not in pattern}
    sent = {"X-API-Key": key, "Authorization": token and f"Bearer {token}"} | (headers or {})
    with client.stream(
        method,
        url + pattern.format(**places),
        params=query,
        headers={it: value for it, value in sent.items() if value},
        content=body if body is None or isinstance(body, str) else json.dumps(body),
    ) as response:
        answer = check(name, response, event_count)
    assert response.status_code == status, f"{name} gave {response.status_code}: {answer}"
    return answer


@dataclass
class Game:
    id: str
    tokens: dict[str, str]

    @staticmethod
    def new(moves: str = "", **settings: Json) -> "Game":
        created = call("create_game", 201, settings)
        game = Game(created["game"]["id"], created["tokens"])
        for ply, move in enumerate(moves.split()):
            game.act(["white", "black"][ply % 2], "play_move", 200, {"move": move})
        return game

    def act(self, side: str, name: str, status: int, body: Json = None, **more: Json) -> Json:
        return call(name, status, body, id=self.id, token=self.tokens[side], **more)


def detector() -> None:
    pinned, stalemate = "3R3k/6rp/8/8/8/8/1B6/K7", "k7/2Q5/1K6/8/8/8/8/8 b"
    boards = [{"fen": fen} for fen in (MATE, QUIET, pinned, stalemate, "R6k/8/8/8/8/8/8/K7")]
    for explain in (False, True):
        for board in boards:
            call("judge_board", 200, board, explain=explain)
        call("judge_boards", 200, [*boards, {"fen": NO_KING}, 7], explain=explain)
    call("judge_board", 200, boards[0], count=False, unknown=1)
    call("judge_board", 200, boards[0], headers={"Idempotency-Key": "one"})
    call("judge_board", 422, {"fen": NO_KING})
    call("get_statistics", 200, unknown=1)
    call("get_statistics", 200, by="day")
    call("get_statistics", 200, by="day", headers={"Accept": "text/csv"})
    call("get_statistics", 400, to="today")


def analysis() -> None:
    problem = {"fen": "kbK5/pp6/1P6/8/8/8/8/R7 w", "max_moves": 2}
    for more in ({}, {"max_moves": 1}, {"tree": True, "stipulation": "#2"}, {"any": True}):
        call("solve_mate", 200, problem | more)
    call("solve_mate", 200, {"fen": "k7/8/1K6/8/8/8/8/7R b", "stipulation": "h#1"})
    call("solve_mate", 422, {"fen": NO_KING, "max_moves": 1})
    call("judge_winnability", 200, {"fen": "6k1/8/6K1/8/8/8/8/R7 w"})
    for fen in ["6k1/8/6K1/8/8/8/8/R7 w", NO_KING]:
        call("judge_reachability", 200, {"fen": fen})
    call("judge_reachability", 400, {"fen": NO_KING, "variant": "atomic"})
    call("judge_reachability", 422, {"moves": ["e5"]})
    call("judge_winnability", 422, {"fen": NO_KING})


def positions() -> None:
    requests: list[Json] = [{"variant": "crazyhouse", "moves": ["e4", "d5", "exd5", "Qxd5"]}]
    requests += [{"variant": "three_check"}, {"fen": MATE + " b"}, {"fen": QUIET + " w"}]
    for request in requests:
        call("referee_position", 200, request)
    call("referee_position", 422, {"moves": ["e5"]})
    call("referee_position", 422, {"fen": NO_KING})
    call("referee_positions", 200, [*requests, {"moves": ["e5"]}])
    call("read_questions", 200, f"id,fen,stipulation\na,{QUIET},#2\nb,{NO_KING},\n")
    call("read_questions", 200, '[Event "A"]\n\n1. e4 *', format="pgn")
    call("read_questions", 200, "hello")
    pgn = "1. f3 e5 2. g4?? {Oh.} (2. e4) Qh4# 0-1\n\n1. e4 *\n\n1. Ke2 *"
    call("read_pgn", 200, pgn)
    call("read_pgn", 200, pgn, moves=True, puzzles=1)
    call("read_pgn", 200, f"{pgn}\n\n1. e4 e5+ *\n\n1. e4 2. d4 d5 d5 *", mend=True, moves=True)
    call("rule_on_claim", 200, {"moves": ["Nf3", "Nf6", "Rg1", "Ng8", "Rh1"], "intends": "Nf6"})
    call("rule_on_claim", 200, {"variant": "crazyhouse", "by": "black", "id": "a"})
    call("rule_on_claim", 400, {"at": "9."})
    call("rule_on_claim", 422, {"intends": "e5"})
    call("rule_on_claim", 422, {"fen": NO_KING})
    call("read_pgn", 404, pgn, game=9)
    twice = f'[White "Ada"]\n{pgn}\n\n[White "Ada"]\n{pgn}'
    call("read_pgn", 200, twice, white="ada", has="Pg4", unique=True, name_openings=True)
    call("explore_pgn", 200, twice, white="ada", unique=True, after="f3", depth=2)
    call("explore_pgn", 200, pgn)
    call("explore_pgn", 400, pgn, elo="high")
    call("explore_pgn", 422, pgn, after="e5")
    call("explore_pgn", 422, pgn, fen=f"{NO_KING} w")
    for accept in ("*/*", "text/plain"):
        call("get_diagram", 200, fen=MATE, headers={"Accept": accept})
    call("get_diagram", 400, orientation="up")
    call("get_diagram", 422, fen=NO_KING)


def games() -> None:
    call("list_engines", 200)
    call("create_game", 422, {"fen": NO_KING})
    Game.new(black={"engine": {"level": 1}}, listed=True, tags={"Event": "Club"})
    game = Game.new("e4 e5", time_control="1h", white={"name": "Anna"})
    game.act("white", "play_move", 422, {"move": "Ke3"})
    game.act("black", "play_move", 409, {"move": "d5"})
    game.act("white", "play_move", 200, {"move": "d4"}, headers={"Prefer": "return=minimal"})
    game.act("black", "claim_draw", 422)
    game.act("black", "make_offer", 409, offer="redo")
    for answer in ("decline_offer", "accept_offer"):
        game.act("black", answer, 409)
        game.act("white", "make_offer", 200, offer="undo")
        game.act("black", answer, 200, offer="undo")
    game.act("white", "make_offer", 200, offer="undo")
    game.act("white", "withdraw_offer", 200, offer="undo")
    game.act("white", "withdraw_offer", 409)
    game.act("white", "cancel_game", 409)
    game.act("white", "get_seat", 200)
    Game.new("e4").act("black", "cancel_game", 200)
    call("join", 200, game.act("black", "invite", 200), id=game.id)
    call("join", 403, {"code": "c" * 32}, id=game.id)
    game.tokens["white"] = game.act("arbiter", "reissue_token", 200)["token"]
    version = game.act("white", "resign", 200)["version"]
    call("watch_game", 200, id=game.id)
    call("watch_game", 200, id=game.id, headers={"Last-Event-ID": "1"}, event_count=version - 1)
    call("open_game_socket", 101, id=game.id, headers=UPGRADE)
    call("open_game_socket", 400, id=game.id)
    call("get_game", 200, id=game.id)
    call("get_game_position", 200, id=game.id, ply=1)
    for accept in ("*/*", "text/plain"):
        call("get_game_pgn", 200, id=game.id, headers={"Accept": accept})

    early = Game.new(black={"name": "Ben"})
    early.act("white", "make_offer", 200)
    early.act("black", "accept_offer", 422)
    early.act("black", "make_offer", 422)
    early.act("arbiter", "adjudicate_game", 200, {"result": "1-0", "note": "Black left."})
    Game.new("Nf3 Nf6 Ng1 Ng8 " * 2).act("white", "claim_draw", 200)
    Game.new().act("arbiter", "abort_game", 200)
    Game.new().act("arbiter", "delete_game", 204)
    Game.new(black={"engine": {}}).act("arbiter", "reissue_token", 400, seat="black")
    call("find_games", 200, unknown=1)
    call("find_games", 200, limit=1, status="over")
    call("find_games", 200, format="pgn")
    call("find_games", 400, limit=0)


def ended_games() -> None:
    over = Game.new()
    invitation = over.act("black", "invite", 200)
    over.act("white", "resign", 200)
    over.act("black", "join", 409, invitation)
    for name in ("resign", "claim_draw", "invite"):
        over.act("white", name, 409)
    over.act("arbiter", "adjudicate_game", 409, {"result": "1-0"})
    for name in ("abort_game", "reissue_token"):
        over.act("arbiter", name, 409)
    # The server allows a game 20 changes.
    long = Game.new()
    for _ in range(19):
        long.act("white", "invite", 200)
    long.act("white", "invite", 413)
    long.act("arbiter", "reissue_token", 413)


def operations() -> None:
    for name in ("get_health", "get_readiness"):
        call(name, 200, key=None)
    call("get_key", 200)
    call("get_metrics", 200, key=None, token=CLIENT_KEY)


def refusals_of_every_operation() -> None:
    bodies = {"play_move": {"move": "e4"}, "join": {"code": "c" * 32}}
    bodies |= {"adjudicate_game": {"result": "1-0"}}
    game = Game.new()
    for name, (method, path, operation) in OPERATIONS.items():
        call(name, 403, headers={"Host": "stranger.example"})
        if method != "GET":
            call(name, 403, headers={"Origin": "https://stranger.example"})
        if name not in ("get_health", "get_readiness"):
            call(name, 403, key="cmk_wrong")
        if any(operation["security"]):
            call(name, 401, key=None)
        if {"ArbiterToken": []} in operation["security"]:
            call(name, 403, key=CLIENT_KEY)
        if {} not in operation["security"]:
            call(name, 403, bodies.get(name), id=game.id, key=None, token="t" * 32)
        if "{id}" in path:
            upgrade = UPGRADE if name == "open_game_socket" else None
            call(name, 404, bodies.get(name), token="t" * 32, headers=upgrade)
        if "requestBody" in operation:
            call(name, 400, "board.json", token="t")
            call(name, 413, " " * (33 << 20 if name == "judge_boards" else 3 << 20), token="t")
            call(name, 415, "{}", token="t", headers={"Content-Encoding": "gzip"})


def full_servers() -> None:
    for url, status in ((FULL_URL, 503), (LIMITED_URL, 429)):
        address = httpx.URL(url)
        with socket.create_connection((address.host, address.port or 80)):
            for name in OPERATIONS:
                call(name, status, url=url)


def listed_responses() -> Iterator[tuple[str, str, str]]:
    """All but 500, which takes a bug or a damaged store."""
    for name, (_, _, operation) in OPERATIONS.items():
        for status, response in operation["responses"].items():
            if status != "500":
                yield from ((name, status, kind) for kind in response.get("content", [""]))


def the_validator_is_strict() -> None:
    color = {"$ref": "#/components/schemas/Color"}
    assert not is_valid(None, {"nullable": True, "allOf": [color]})
    verdict = {"$ref": "#/components/schemas/Verdict"}
    answer = call("judge_board", 200, {"fen": QUIET})
    changes: list[Json] = [{"winner": "red"}, {"winner": {}}, {"status": None}, {"extra": 1}]
    for change in changes:
        assert not is_valid(answer | change, verdict), change


the_validator_is_strict()
detector()
analysis()
positions()
games()
ended_games()
operations()
refusals_of_every_operation()
full_servers()
missed = sorted(set(listed_responses()) - seen)
assert not missed, f"nothing here brings about these responses: {missed}"
print(f"{len(seen)} kinds of response of {len(OPERATIONS)} operations are as the document says")
