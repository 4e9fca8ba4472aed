"""Signals, threads, forks, and the docs' examples."""

import doctest
import multiprocessing
import signal
from pathlib import Path

import checkmate
import pytest
from checkmate import batch

ROOT = Path(__file__).parents[3]


class Endless:
    def read(self, size):
        return b"1. e4 e5 2. Nf3 *\n\n" * min(size, 1000)


@pytest.mark.parametrize(
    "call",
    [
        lambda: checkmate.solve(checkmate.STARTING_FEN, 20, seconds=1e6),
        lambda: all(checkmate.read_pgn(Endless())),
        lambda: all(batch.read_positions(Endless())),
        # If it ran to its end, it would raise about the last row.
        lambda: batch.is_checkmate((checkmate.STARTING_FEN,) * 5_000_000 + ("",)),
    ],
)
def test_ctrl_c_stops_a_long_call(call):
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt) as raised:
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        call()
    assert raised.value.__context__ is None


def test_batches_work_after_a_fork():
    fens = [checkmate.STARTING_FEN] * 5000
    assert batch.count_moves(fens).sum() == 100_000
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(batch.count_moves, [fens]).get(60).sum() == 100_000


def test_the_examples(monkeypatch):
    page = "docs/python.md"
    monkeypatch.chdir(ROOT)
    text = (ROOT / page).read_text().replace("```", "")
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    )
    assert (result.failed, result.attempted > 10) == (0, True)
