"""Times each job next to what it is compared with, and prints one table of ratios at the end."""

import json
import subprocess
import time
from pathlib import Path

import gametree as gt
import pytest
from gametree._render.tables import Report, Table, to_terminal
from measures import Tally, alone, in_turns, tally, timed

CORE_HEADER = ["job", "gametree", "C", "vs C", "target", "", "reference", "OpenSpiel"]
HEADER = ["job", "measured", "target", "", "times"]
TWO_THREADS_GAIN = 1.9


def duration(seconds):
    if seconds is None:
        return "-"
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("us", 1e6)
    return f"{seconds * scale:.3g} {unit}"


class Board:
    def __init__(self):
        self.core_rows, self.rows, self.missed = [], [], []

    def verdict(self, job, is_met):
        if not is_met:
            self.missed.append(job.strip())
        return "met" if is_met else "MISSED"

    def add_core(self, job, ours, c, target, reference=None, openspiel=None):
        verdict = self.verdict(job, c / ours >= target)
        times = duration(ours), duration(c), f"{c / ours:.1f}x", f"{target:g}x", verdict
        self.core_rows.append([job, *times, duration(reference), duration(openspiel)])

    def add(self, job, figure, unit, *, at_least=None, at_most=None, times=()):
        is_met = figure <= at_most if at_least is None else figure >= at_least
        target = f"<= {at_most}" if at_least is None else f">= {at_least}"
        shown = f"{figure:.3g}" if figure < 100 else f"{figure:.0f}"
        times = ", ".join(map(duration, times))
        self.rows.append([job, f"{shown}{unit}", target, self.verdict(job, is_met), times])


BOARD = Board()


def pytest_addoption(parser):
    parser.addoption(
        "--require-targets", action="store_true", help="fail a benchmark that misses a target"
    )
    parser.addoption("--test-sets", type=Path, help="a folder of Connect Four positions to solve")
    parser.addoption("--test-lines", type=int, help="solve only this many of each set")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    BOARD.missed.clear()
    result = yield
    if BOARD.missed and item.config.getoption("--require-targets"):
        pytest.fail(f"missed the target: {'; '.join(BOARD.missed)}", pytrace=False)
    return result


@pytest.fixture
def board():
    return BOARD


@pytest.fixture(scope="session")
def baseline(tmp_path_factory):
    """Runs baseline.c, and returns its tally and its best time."""
    program = tmp_path_factory.mktemp("baseline") / "baseline"
    source = Path(__file__).with_name("baseline.c")
    subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)

    def run(job):
        result = json.loads(subprocess.check_output([program, *job.split()]))
        return Tally(result["tree_size"], result["decided"]), result["seconds"]

    return run


@pytest.fixture
def unit(baseline):
    """The baseline's time for the 3 by 4 board, taken afresh for each job."""
    return baseline("mnk 3 4 3")[1]


@pytest.fixture
def best(benchmark):
    """A job's result and its best time in about a second of runs, as the baseline is timed."""

    def measure(job):
        start = time.perf_counter()
        result = job()
        first = time.perf_counter() - start
        benchmark.pedantic(job, rounds=max(1, min(int(1 / first), 20_000)))
        return result, min(first, benchmark.stats.stats.min)

    return measure


@pytest.fixture
def against_c(baseline, best):
    """The baseline's tally and best time, then a job's result and best time."""

    def measure(arguments, job):
        c, ours = in_turns(lambda: baseline(arguments), lambda: timed(job, seconds=0.5), rounds=3)
        return *c, *min(ours, best(job), key=lambda result: result[1])

    return measure


@pytest.fixture
def on_two_threads(board, baseline):
    """Reports an enumeration's gain from a second thread, and its memory."""

    def measure(name, game, arguments, one_thread_target, max_depth=None):
        options = {"method": "enumerate", "max_depth": max_depth}

        def on(threads):
            return lambda: timed(lambda: gt.count(game, threads=threads, **options), seconds=0.5)

        (walked, c), (first, one), (second, two) = in_turns(
            lambda: baseline(arguments), on(1), on(2), rounds=5
        )
        third, _, memory = alone(f"gt.count(gt.{game!r}, threads=2, **{options})")
        assert tally(first) == tally(second) == tally(third) == walked
        target = TWO_THREADS_GAIN * one_thread_target
        board.add_core(f"{name}, enumerate, 2 threads", two, c, target)
        job = f"{name}: 2 threads against 1"
        board.add(job, one / two, "x", at_least=TWO_THREADS_GAIN, times=[one, two])
        board.add(f"{name}: extra memory", memory / 1e6, " MB", at_most=50)

    return measure


def pytest_terminal_summary(terminalreporter):
    tables = [Table(CORE_HEADER, "lrrrrlrr", BOARD.core_rows), Table(HEADER, "lrrll", BOARD.rows)]
    terminalreporter.write_line("\n" + to_terminal(Report([t for t in tables if t.rows])))
