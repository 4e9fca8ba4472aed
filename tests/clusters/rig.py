"""The processes of one run: a cluster from scripts/databases, and checkmate servers."""

import http.client
import json
import os
import re
import signal
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
CHECKMATE = Path(os.environ.get("CHECKMATE", ROOT / "target/release/checkmate")).absolute()
DEADLINE_SECONDS = 120
# The caller's own settings must not point a run at a real store.
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith("CHECKMATE_") or name in ("CHECKMATE_CACHE", "CHECKMATE_POOL_MODE")
}


class Failure(Exception):
    """A run cannot go on."""


def wait_until(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + DEADLINE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise Failure(f"waited {DEADLINE_SECONDS} s in vain until {what}")
        time.sleep(0.05)


@dataclass(frozen=True)
class Cluster:
    name: str
    folder: Path
    settings: Mapping[str, str]

    def do(self, command: str, *arguments: str) -> str:
        with subprocess.Popen(
            [ROOT / "scripts/databases", command, self.name, *arguments],
            env={**ENVIRONMENT, **self.settings, "CHECKMATE_DATABASES": str(self.folder)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        ) as script:
            try:
                output, complaint = script.communicate()
            except SystemExit:
                # Left to itself, it would start more nodes after the clean-up.
                if command != "stop":
                    os.killpg(script.pid, signal.SIGKILL)
                script.communicate()
                raise
        if script.returncode != 0:
            raise Failure(f"scripts/databases {command} failed: {complaint.strip()}")
        return output.strip()


@dataclass(frozen=True)
class Answer:
    status: int
    statistics: str | None
    body: Any


@dataclass(frozen=True)
class Server:
    port: int

    def ask(
        self, path: str, body: object = None, token: str | None = None, key: str | None = None
    ) -> Answer:
        """POSTs the body, or GETs without one. No run harms a server, so each must answer."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=DEADLINE_SECONDS)
        try:
            connection.request(
                "GET" if body is None else "POST",
                path,
                None if body is None else json.dumps(body).encode(),
                ({"Authorization": f"Bearer {token}"} if token else {})
                | ({"Idempotency-Key": key} if key else {}),
            )
            response = connection.getresponse()
            content = response.read()
        except (OSError, http.client.HTTPException) as error:
            raise Failure(f"no answer to {path}: {error!r}") from error
        finally:
            connection.close()
        is_json = "json" in response.getheader("Content-Type", "")
        parsed = json.loads(content) if is_json else content
        return Answer(response.status, response.getheader("Statistics"), parsed)

    def insist(self, path: str, body: object = None, token: str | None = None) -> Answer:
        """The first answer that is not a 503."""
        answers: list[Answer] = []

        def is_answered() -> bool:
            answers.append(self.ask(path, body, token))
            return answers[-1].status != 503

        wait_until(f"{path} is answered", is_answered)
        return answers[-1]


@contextmanager
def serving(url: str, log: Path) -> Iterator[Server]:
    with log.open("w") as output:
        process = subprocess.Popen(
            [CHECKMATE, "serve", "--listen", "127.0.0.1:0"],
            env={**ENVIRONMENT, "CHECKMATE_STORE": url, "XDG_DATA_HOME": str(log.parent)},
            stdout=output,
            stderr=output,
        )

    def ports() -> list[str]:
        if process.poll() is not None:
            raise Failure(f"{log.stem} did not start: {log.read_text().strip()}")
        return re.findall(r"listening on http://127\.0\.0\.1:(\d+)", log.read_text())

    try:
        wait_until(f"{log.stem} listens", ports)
        yield Server(int(ports()[0]))
    finally:
        process.kill()
        process.wait()
