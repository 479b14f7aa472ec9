"""An interval claims no more than its samples show."""

import json
import math
import random
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import gametree as gt
import numpy as np
import pytest
from support import TakeAway

pytestmark = pytest.mark.filterwarnings("ignore:unreliable estimate")


@pytest.mark.parametrize("method", ["population", "knuth"])
def test_a_figure_that_was_never_met_has_no_upper_bound(method):
    game = gt.NoughtsAndCrosses(19, 19, 5)
    leaves = gt.estimate(game, method=method, max_depth=9, samples=500, seed=1).leaves
    assert (leaves.value, leaves.low, leaves.high) == (0, 0, math.inf)
    # A lone root has been seen whole.
    assert gt.estimate(game, method=method, max_depth=0, samples=500).leaves.high == 0


def test_one_heavy_sample_gives_no_upper_bound():
    game = gt.from_openspiel("checkers")
    for seed in 1, 2, 3:
        result = gt.estimate(game, samples=224, seed=seed)
        assert result.tree_size.log10_high == result.tree_depth.high == math.inf
        assert not result.reliable


def preferential_attachment(nodes):
    rng, parents, depths, ends = random.Random(0), [-1], [0], [0]
    for node in range(1, nodes):
        parents.append(parent := rng.choice(ends))
        depths.append(depths[parent] + 1)
        ends += [parent, node]
    leaves = set(range(nodes)) - set(parents)
    return gt.Tree.from_parents(parents), sum(depths[leaf] for leaf in leaves) / len(leaves)


def test_reliable_intervals_hold_on_a_tree_with_hubs():
    tree, depth = preferential_attachment(300_000)
    results = [
        gt.estimate(tree, samples=samples, seed=seed)
        for samples in (10_000, 50_000)
        for seed in range(30)
    ]
    held = [r.tree_depth.low <= depth <= r.tree_depth.high for r in results if r.reliable]
    assert len(held) >= 20
    assert held.count(False) <= len(held) / 10


def test_an_interval_is_a_number():
    interval = gt.Interval(1234.5, 1000, 2000, 3.09, 3, 3.3)
    assert (float(interval), f"{interval:.2e}", f"{interval:,.1f}") == (
        1234.5,
        "1.23e+03",
        "1,234.5",
    )
    assert f"{interval}" == repr(interval)
    huge = gt.Interval(math.inf, math.inf, math.inf, 768 + math.log10(2.5), 768, 769)
    assert f"{huge:.2e}" == "2.50e+768"


def test_numpy_moves_are_numbers_in_json():
    solution = gt.Solution(1, (np.int64(3), (np.int8(1), np.int8(2))))
    assert json.dumps(solution.to_dict()["best_moves"]) == '[3, "(1, 2)"]'


def test_a_time_budget_ignores_the_clocks_of_workers(monkeypatch):
    hours = count(step=3600)
    monkeypatch.setattr(time, "time", lambda: next(hours))
    with ThreadPoolExecutor(1) as pool:
        assert gt.estimate(gt.Subtraction(9), seconds=0.5, executor=pool, seed=1).samples >= 64


def test_a_time_budget_holds_while_tasks_queue():
    class Slow(TakeAway):
        def payoff(self, state):
            time.sleep(0.1)
            return 1

    with ThreadPoolExecutor(1) as pool:
        result = gt.estimate(Slow(3), method="knuth", seconds=0.3, executor=pool, seed=1)
    assert 2 <= result.samples < 64


def test_endless_moves_at_the_root():
    class Wide(TakeAway):
        def legal_moves(self, state):
            return count()

    with pytest.raises(gt.TooLargeError, match="legal moves"):
        gt.estimate(Wide(3))
