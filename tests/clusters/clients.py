"""The load: clients that each keep their own record of what was acknowledged."""

import random
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from rig import Failure, Server, wait_until

PAUSE_SECONDS = 0.02
MOST_REQUESTS = 20_000
# A game has 32 moves to give. The audit plays one of those that are left.
PLIES = 30
# Each adds to one total alone, so that one client's loss cannot hide another's doubling.
BOARDS = {
    "white": "R6k/8/7K/8/8/8/8/8",
    "black": "r6K/8/7k/8/8/8/8/8",
    "no_checkmate": "7k/8/7K/8/8/8/8/8",
    "invalid_boards": "8/8/8/8/8/8/8/K7",
}
# These go to both servers, with an Idempotency-Key.
REPEATED = {"black", "invalid_boards"}


class Client:
    def __init__(self) -> None:
        self.successes: list[float] = []
        self.streak = 0
        self.error: Exception | None = None

    def step(self) -> bool:
        """Makes one request, and says whether the store took it."""
        raise NotImplementedError

    def run(self, stop: threading.Event) -> None:
        try:
            for _ in range(MOST_REQUESTS):
                if stop.wait(PAUSE_SECONDS):
                    return
                if self.step():
                    self.successes.append(time.monotonic())
                    self.streak += 1
                else:
                    self.streak = 0
            raise Failure("a client has used up its requests")
        except Exception as error:  # noqa: BLE001 (the main thread raises it)
            self.error = error


class Judge(Client):
    """Sends one board to one server again and again, and reads its total from the other."""

    def __init__(self, counter: str, server: Server, other: Server) -> None:
        super().__init__()
        self.counter, self.server, self.other = counter, server, other
        self.sent = self.held = self.stored = self.most_missing = self.most_extra = 0

    def total(self, statistics: Any) -> int:
        return int({**statistics, **statistics["win_distribution"]}[self.counter])

    def step(self) -> bool:
        board = {"fen": BOARDS[self.counter]}
        key = str(self.sent) if self.counter in REPEATED else None
        answer = self.server.ask("/checkmate/detector", board, key=key)
        if key:
            self.other.ask("/checkmate/detector", board, key=key)
        if answer.statistics not in ("stored", "held"):
            raise Failure(f"a verdict was not counted: {answer}")
        self.sent += 1
        if answer.statistics == "stored":
            self.stored = self.sent
        else:
            self.held += 1
        # A server's next write makes up for a lost one, so the final total would not show it.
        read = self.other.ask("/checkmate/stats")
        if read.status == 200:
            self.most_missing = max(self.most_missing, self.stored - self.total(read.body))
            self.most_extra = max(self.most_extra, self.total(read.body) - self.sent)
        elif read.status != 503:
            raise Failure(f"the statistics were refused: {read}")
        return answer.statistics == "stored" and read.status == 200


def pawn_steps(ranks: str) -> list[str]:
    """Two single steps of each pawn in a random order, which are legal whatever the other side's."""
    files = random.sample("abcdefgh" * 2, 16)
    steps = [(file, files[:index].count(file)) for index, file in enumerate(files)]
    return [f"{file}{ranks[step]}{file}{ranks[step + 1]}" for file, step in steps]


@dataclass
class Game:
    id: str
    tokens: dict[str, str]
    script: list[str]
    acknowledged: int = 0
    sent: int = 0
    refusal: str | None = None

    def move(self, ply: int) -> tuple[str, object, str]:
        body = {"move": self.script[ply], "version": ply + 1}
        return f"/games/{self.id}/moves", body, self.tokens["black" if ply % 2 else "white"]


class Player(Client):
    """Plays game after game, on each server in turn. After a 503 it sends the same move again."""

    def __init__(self, servers: Sequence[Server]) -> None:
        super().__init__()
        self.servers = list(servers)
        self.games: list[Game] = []

    def step(self) -> bool:
        self.servers.reverse()
        if not self.games or self.games[-1].refusal or self.games[-1].acknowledged == PLIES:
            return self.create()
        game = self.games[-1]
        game.sent = game.acknowledged + 1
        answer = self.servers[0].ask(*game.move(game.acknowledged))
        if answer.status == 200:
            game.acknowledged += 1
        elif answer.status in (404, 409):
            # The game is left as it is, since playing it again would hide the loss from the audit.
            game.refusal = answer.body["code"]
        elif answer.status != 503:
            raise Failure(f"a move was refused: {answer}")
        return answer.status == 200

    def create(self) -> bool:
        answer = self.servers[0].ask("/games", {"listed": True})
        if answer.status == 201:
            script = [move for pair in zip(pawn_steps("234"), pawn_steps("765")) for move in pair]
            self.games.append(Game(answer.body["game"]["id"], answer.body["tokens"], script))
        elif answer.status != 503:
            raise Failure(f"a game was refused: {answer}")
        return answer.status == 201


class Load:
    def __init__(self, first: Server, second: Server) -> None:
        pairs = [(first, second), (second, first)] * 2
        self.judges = [Judge(counter, *pair) for counter, pair in zip(BOARDS, pairs)]
        self.players = [Player(pair) for pair in pairs]
        self.clients: list[Client] = [*self.judges, *self.players]

    def games(self) -> list[Game]:
        return [game for player in self.players for game in player.games]

    def raise_any_error(self) -> None:
        for client in self.clients:
            if client.error:
                raise client.error

    @contextmanager
    def running(self) -> Iterator[None]:
        stop = threading.Event()
        threads = [threading.Thread(target=client.run, args=[stop]) for client in self.clients]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            stop.set()
            for thread in threads:
                thread.join()
        self.raise_any_error()

    def await_successes(self, count: int, what: str) -> None:
        """Waits until each client has had that many in a row, from now on."""
        goals = {client: len(client.successes) + count for client in self.clients}

        def reached() -> bool:
            self.raise_any_error()
            for client, goal in list(goals.items()):
                if len(client.successes) >= goal and client.streak >= count:
                    del goals[client]
            return not goals

        wait_until(what, reached)

    def longest_wait(self, since: float) -> float:
        """The longest that any client has gone without a success."""
        return max(
            later - max(earlier, since)
            for client in self.clients
            for earlier, later in zip(client.successes, client.successes[1:])
        )
