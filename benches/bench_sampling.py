"""How precise the estimators are for their time, and how often their intervals are right."""

import math
import random
import statistics

import gametree as gt
import pyspiel
import pytest
from measures import timed

pytestmark = pytest.mark.filterwarnings("ignore:unreliable estimate")
CALIBRATED = {
    "3x3": gt.NoughtsAndCrosses(),
    "5x5, k=4": gt.NoughtsAndCrosses(5, 5, 4),
    "subtraction 21": gt.Subtraction(),
    "subtraction 200": gt.Subtraction(200),
    "Connect Four 5x4": gt.ConnectFour(4, 5),
}


@pytest.mark.parametrize("method", ["population", "knuth"])
@pytest.mark.parametrize("name", CALIBRATED)
def test_calibration(board, name, method):
    exact = gt.count(CALIBRATED[name])
    results = [gt.estimate(CALIBRATED[name], method=method, seed=seed) for seed in range(200)]
    reliable = [result for result in results if result.reliable]
    least = 100 if method == "population" else 0
    board.add(f"{name}, {method}: reliable", len(reliable) / 2, "%", at_least=least)
    if reliable:
        worst = min(
            sum(getattr(r, m).low <= getattr(exact, m) <= getattr(r, m).high for r in reliable)
            for m in ("tree_size", "branching_factor", "tree_depth")
        )
        board.add("  worst coverage of size, BF, TD", 100 * worst / len(reliable), "%", at_least=90)


def test_connect_four_in_two_seconds(board):
    result, seconds = timed(lambda: gt.estimate(gt.ConnectFour(), seconds=2, seed=0))
    margin = 100 * (result.leaves.high / result.leaves.value - 1)
    board.add(
        f"Connect Four games, {result.leaves.value:.3g}", margin, "%", at_most=1, times=[seconds]
    )


def test_variance_times_time(board):
    def cost(method, samples):
        def run(seed):
            return gt.estimate(gt.ConnectFour(), method=method, samples=samples, seed=seed)

        values, seconds = timed(lambda: [run(seed).leaves.value for seed in range(100)])
        return statistics.variance(values) * seconds

    ratio = cost("knuth", 500_000) / cost("population", 50_000)
    board.add("Connect Four variance x time, knuth / population", ratio, "x", at_least=20)


def test_gomoku_in_a_minute(board):
    result, seconds = timed(
        lambda: gt.estimate(gt.NoughtsAndCrosses(15, 15, 5), seconds=60, seed=0)
    )
    size = result.tree_size
    factor = 10 ** (size.log10_high - size.log10) if result.reliable else math.inf
    board.add(f"15x15, k=5, size 10^{size.log10:.2f}", factor, "x", at_most=2, times=[seconds])


def test_playouts(board, best):
    def play_openspiel(games, game):
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(random.choice(state.legal_actions()))

    _, theirs = timed(lambda: play_openspiel(10_000, pyspiel.load_game("connect_four")), rounds=3)
    _, ours = best(
        lambda: gt.estimate(gt.ConnectFour(), method="playout", samples=10**6, threads=1)
    )
    times = [theirs / 10_000, ours / 10**6]
    board.add("playouts against OpenSpiel's", times[0] / times[1], "x", at_least=30, times=times)
