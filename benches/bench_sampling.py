"""How precise the estimators are for their time, and how often their intervals are right."""

import math
import random
import statistics

import board_sampler
import gametree as gt
import pyspiel
import pytest
from known_figures import require_known
from measures import timed

pytestmark = pytest.mark.filterwarnings("ignore:unreliable estimate")
CALIBRATED = {
    "3x3": gt.NoughtsAndCrosses(),
    "5x5, k=4": gt.NoughtsAndCrosses(5, 5, 4),
    "subtraction 21": gt.Subtraction(),
    "subtraction 200": gt.Subtraction(200),
    "Connect Four 5x4": gt.ConnectFour(4, 5),
}
# A few walks carry all of this tree's weight, and the estimator must say so.
HEAVY_TAILED = ("subtraction 200", "knuth")
# Two right answers differ by this many standard errors under once in a million runs.
ERRORS = 5
# The standard error of board_sampler's logarithm on 15 by 15, from its spread over seeds.
BOARD_SAMPLER_ERROR = 0.02


@pytest.mark.parametrize("method", ["population", "knuth"])
@pytest.mark.parametrize("name", CALIBRATED)
def test_calibration(board, name, method, seeds=200):
    game = CALIBRATED[name]
    exact = gt.count(game)
    require_known(game, exact)
    results = [gt.estimate(game, method=method, seed=seed) for seed in range(seeds)]
    reliable = [result for result in results if result.reliable]
    share = 100 * len(reliable) / seeds
    if (name, method) == HEAVY_TAILED:
        assert share < 20
        board.add(f"{name}, {method}: flagged as unreliable", 100 - share, "%", at_least=100)
        return
    assert share > 80
    worst = min(
        sum(getattr(r, m).low <= getattr(exact, m) <= getattr(r, m).high for r in reliable)
        for m in ("tree_size", "branching_factor", "tree_depth")
    )
    coverage = 100 * worst / len(reliable)
    # Chance may take 95% intervals below the target, but not this far.
    assert coverage > 80
    board.add(f"{name}, {method}: reliable", share, "%", at_least=100)
    board.add("  worst coverage of size, BF, TD", coverage, "%", at_least=90)


def standard_error(interval):
    """Of the logarithm, from a 95% interval."""
    return (interval.log10_high - interval.log10) / 1.96


@pytest.mark.parametrize(("budget", "most"), [(2, 1), (10, 0.1)])
def test_connect_four_in_seconds(board, budget, most):
    result, seconds = timed(lambda: gt.estimate(gt.ConnectFour(), seconds=budget, seed=0))
    knuth = gt.estimate(gt.ConnectFour(), method="knuth", samples=5_000_000, seed=0)
    assert result.reliable
    assert knuth.reliable
    error = math.hypot(standard_error(result.leaves), standard_error(knuth.leaves))
    assert abs(result.leaves.log10 - knuth.leaves.log10) < ERRORS * error < math.log10(1.25)
    margin = 100 * (result.leaves.high / result.leaves.value - 1)
    board.add(
        f"Connect Four games, {result.leaves.value:.3g}", margin, "%", at_most=most, times=[seconds]
    )


def test_variance_times_time(board, seeds=100):
    def measure(method, samples):
        def run(seed):
            return gt.estimate(gt.ConnectFour(), method=method, samples=samples, seed=seed)

        values, seconds = timed(lambda: [run(seed).leaves.value for seed in range(seeds)])
        return statistics.mean(values), statistics.variance(values), seconds

    means, variances, times = zip(
        measure("knuth", 500_000), measure("population", 50_000), strict=True
    )
    assert abs(means[0] - means[1]) < ERRORS * math.sqrt(sum(variances) / seeds)
    ratio = variances[0] * times[0] / (variances[1] * times[1])
    board.add("Connect Four variance x time, knuth / population", ratio, "x", at_least=20)


def test_gomoku_in_a_minute(board, budget=60):
    result, seconds = timed(
        lambda: gt.estimate(gt.NoughtsAndCrosses(15, 15, 5), seconds=budget, seed=0)
    )
    size = result.tree_size
    assert result.reliable
    error = math.hypot(standard_error(size), BOARD_SAMPLER_ERROR)
    assert abs(size.log10 - board_sampler.log10_tree_size(15, 15, 5)) < ERRORS * error < 1
    factor = 10 ** (size.log10_high - size.log10)
    board.add(f"15x15, k=5, size 10^{size.log10:.2f}", factor, "x", at_most=2, times=[seconds])


def test_playouts(board, best):
    their_games, our_games = 10_000, 10**6
    game, choice = pyspiel.load_game("connect_four"), random.Random(0).choice

    def play_openspiel():
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
        return state.move_number()

    lengths, theirs = timed(lambda: [play_openspiel() for _ in range(their_games)], rounds=3)
    result, ours = best(
        lambda: gt.estimate(
            gt.ConnectFour(), method="playout", samples=our_games, seed=0, threads=1
        )
    )
    error = statistics.stdev(lengths) * math.sqrt(1 / their_games + 1 / our_games)
    assert abs(result.tree_depth.value - statistics.mean(lengths)) < ERRORS * error
    times = [theirs / their_games, ours / our_games]
    board.add("playouts against OpenSpiel's", times[0] / times[1], "x", at_least=30, times=times)
