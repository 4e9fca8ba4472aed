"""Fails a node of each cluster while two servers are under load, and checks what is left."""

import argparse
import signal
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from alias import alias_of
from audit import Audit
from clients import Load
from rig import CHECKMATE, Cluster, Failure, serving, wait_until
from runs import RUNS, Run

STREAK = 40
ROW = "{:<23}{:>6}{:>6}{:>9}{:>10}{:>6}{:>6}{:>9}{:>12}{:>8}  {}"
COLUMNS = ("lost", "doubled")
HEAD = ("run", "moves", *COLUMNS, "verdicts", "held", *COLUMNS, "resumed, s", "run, s", "")


def perform(run: Run, folder: Path) -> tuple[Audit, int, float]:
    """Returns the audit, the number of held verdicts, and the seconds until service resumed."""
    cluster = Cluster(run.cluster, folder, run.settings)
    with ExitStack() as stack:
        stack.callback(cluster.do, "stop")
        cluster.do("start")
        url = cluster.do("url")
        alias = stack.enter_context(alias_of(url)) if run.aliased else None
        url = alias.url if alias else url
        servers = [stack.enter_context(serving(url, folder / f"server-{n}.log")) for n in (1, 2)]
        load = Load(*servers)
        if alias:
            # Held counts fail /readyz by themselves, so it is also asked of a server with none.
            servers.append(stack.enter_context(serving(url, folder / "idle-server.log")))
        with load.running():
            load.await_successes(STREAK, "the load runs")
            struck = time.monotonic()
            for command in run.fault:
                cluster.do(*command.split())
            if alias:
                wait_until(
                    "/readyz fails on a replica",
                    lambda: all(server.ask("/readyz").status == 503 for server in servers),
                )
                alias.lead_to(cluster.do("url"))
            load.await_successes(2 * STREAK, "service resumes")
        for server in servers:
            server.insist("/readyz")
        # A new server has no cache, and must find its way round the dead node.
        newcomer = stack.enter_context(serving(url, folder / "new-server.log"))
        audit = Audit([newcomer, *servers])
        audit.check_counts(load.judges)
        audit.check_games(load.games())
        return audit, sum(judge.held for judge in load.judges), load.longest_wait(struck)


def report(name: str) -> bool:
    started = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="checkmate-cluster-") as work:
        folder = Path(work)
        folder.chmod(0o755)  # Under root, PostgreSQL runs as another user.
        try:
            audit, held, resumed = perform(RUNS[name], folder)
        except Failure as failure:
            faults, figures = [str(failure)], ["-"] * 8
        else:
            moves, counts, faults = audit.moves, audit.counts, audit.faults
            numbers = [moves.acknowledged, moves.lost, moves.doubled]
            numbers += [counts.acknowledged, held, counts.lost, counts.doubled]
            figures = [*map(str, numbers), f"{resumed:.1f}"]
        seconds = round(time.monotonic() - started)
        print(ROW.format(name, *figures, seconds, "FAILED" if faults else "ok"), flush=True)
        if faults:
            for log in [*sorted(folder.glob("*/*/log")), *sorted(folder.glob("*.log"))]:
                lines = [line[:300] for line in log.read_text(errors="replace").splitlines()[-10:]]
                print(f"--- {log.relative_to(folder)}", *lines, sep="\n", file=sys.stderr)
            print(*(f"{name}: {fault}" for fault in faults), sep="\n", file=sys.stderr)
    return not faults


def main() -> int:
    parser = argparse.ArgumentParser("tests/outside/clusters", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="RUN", help=f"{', '.join(RUNS)}; none is all")
    names = parser.parse_args().names or list(RUNS)
    if unknown := [name for name in names if name not in RUNS]:
        parser.error(f"there is no run {unknown[0]}: choose from {', '.join(RUNS)}")
    if not CHECKMATE.is_file():
        parser.error(f"there is no {CHECKMATE}: build it, or name a binary in CHECKMATE")
    # As an exception, a signal goes through the clean-up.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    print(ROW.format(*HEAD).rstrip(), flush=True)
    passed = [report(name) for name in names]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
