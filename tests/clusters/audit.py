"""Compares what the servers show after a fault with what the clients were told."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import quote

from clients import Game, Judge
from rig import Failure, Server, wait_until


@dataclass
class Tally:
    acknowledged: int = 0
    lost: int = 0
    doubled: int = 0


@dataclass
class Audit:
    servers: Sequence[Server]
    moves: Tally = field(default_factory=Tally)
    counts: Tally = field(default_factory=Tally)
    faults: list[str] = field(default_factory=list)

    def check_counts(self, judges: Sequence[Judge]) -> None:
        def totals(server: Server) -> list[int]:
            statistics = server.insist("/checkmate/stats").body
            return [judge.total(statistics) for judge in judges]

        def all_arrived() -> bool:
            return all(got >= judge.sent for got, judge in zip(totals(self.servers[0]), judges))

        with suppress(Failure):
            wait_until("the held counts are stored", all_arrived)
        sent = [judge.sent for judge in judges]
        readings = [totals(server) for server in self.servers]
        # Even where a write can be lost, a later one has made up for it.
        if any(reading != sent for reading in readings):
            self.faults.append(f"{sent} boards were judged, and the servers count {readings}")
        for judge, *found in zip(judges, *readings):
            self.counts.acknowledged += judge.sent
            self.counts.lost += max(judge.most_missing, judge.sent - min(found))
            self.counts.doubled += max(judge.most_extra, max(found) - judge.sent)
        if self.counts.doubled or self.counts.lost:
            self.faults.append(f"the counts were wrong at some time: {self.counts}")

    def check_games(self, games: Sequence[Game]) -> None:
        kept = set()
        for game in games:
            plies = self.stored_plies(game)
            lost = max(game.acknowledged - (plies or 0), 0)
            self.moves.acknowledged += game.acknowledged
            self.moves.lost += lost
            if plies is None or plies < game.acknowledged:
                self.faults.append(f"game {game.id} has {plies} plies of {game.acknowledged}")
            if game.refusal:
                self.faults.append(f"game {game.id} refused its next move: {game.refusal}")
            if plies is not None:
                kept.add(game.id)
                self.play_on(game, plies)
        for server in self.servers:
            listed = listed_games(server)
            if missing := kept - set(listed):
                self.faults.append(f"games are missing from the list: {sorted(missing)}")
            if len(listed) != len(set(listed)):
                self.faults.append("a game is listed twice")

    def stored_plies(self, game: Game) -> int | None:
        first, *others = readings = [read(server, game) for server in self.servers]
        if any(other != first for other in others):
            self.faults.append(f"the servers disagree on game {game.id}: {readings}")
        if first is None:
            return None
        version, moves = first
        self.moves.doubled += max(version - 1, len(moves)) - len(set(moves))
        if moves != game.script[: min(version - 1, game.sent)] or version != len(moves) + 1:
            self.faults.append(f"game {game.id} is {first}, not {game.script[: game.sent]}")
        return len(moves)

    def play_on(self, game: Game, plies: int) -> None:
        """Sends the next move to every server, and only the first may store it."""
        for server in self.servers:
            answer = server.insist(*game.move(plies))
            if answer.status != 200 or answer.body["version"] != plies + 2:
                self.faults.append(f"game {game.id} cannot go on at ply {plies}: {answer}")


def read(server: Server, game: Game) -> tuple[int, list[str]] | None:
    answer = server.insist(f"/games/{game.id}")
    if answer.status == 404:
        return None
    if answer.status != 200:
        raise Failure(f"game {game.id} cannot be read: {answer}")
    return answer.body["version"], [move["uci"] for move in answer.body["moves"]]


def listed_games(server: Server) -> list[str]:
    ids: list[str] = []
    cursor = ""
    for _ in range(1000):
        # Small pages, so that even a short run follows a cursor.
        answer = server.insist(f"/games?limit=10{cursor}")
        if answer.status != 200:
            raise Failure(f"the games cannot be listed: {answer}")
        ids += [game["id"] for game in answer.body["games"]]
        if not answer.body.get("next"):
            return ids
        cursor = f"&cursor={quote(answer.body['next'])}"
    raise Failure("the list of games does not end")
