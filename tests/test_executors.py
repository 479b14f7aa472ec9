import json
import os
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import gametree as gt
import pytest
from chomp import Chomp
from dice import BestOfThree
from distributed import Client, LocalCluster
from support import TakeAway, Unmerged, run_python

pytestmark = pytest.mark.filterwarnings("ignore:unreliable estimate")
CROSSES = gt.NoughtsAndCrosses()


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture(scope="module", params=["processes", "dask"])
def executor(request):
    if request.param == "dask":
        yield request.getfixturevalue("client").get_executor()
    else:
        with ProcessPoolExecutor(2, get_context("spawn")) as pool:
            yield pool


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (CROSSES, {"method": "enumerate"}),
        (CROSSES, {"method": "sweep"}),
        (CROSSES, {"max_depth": 0}),
        (CROSSES, {"max_depth": 1}),
        (CROSSES.after(0, 3, 1, 4, 2), {}),
        (CROSSES.after(0, 3, 1, 4), {"method": "enumerate"}),
        (gt.ConnectFour(), {"method": "enumerate", "max_depth": 7}),
        (gt.Subtraction(200), {}),
        (gt.Vacuum(), {"max_depth": 8}),
        (TakeAway(21).after(1), {}),
        (Unmerged(13), {}),
        (Chomp(), {}),
        (BestOfThree(), {}),
    ],
)
def test_counts_equal_the_local_ones(executor, game, options):
    assert gt.count(game, executor=executor, **options) == gt.count(game, **options)


@pytest.mark.parametrize("method", ["population", "knuth", "uniform", "playout"])
def test_estimates_equal_the_local_ones(executor, method):
    for game in [gt.ConnectFour(4, 4), Unmerged(12)] + [gt.Vacuum()] * (method != "uniform"):
        options = {"method": method, "samples": 3000, "seed": 8}
        assert gt.estimate(game, executor=executor, **options) == gt.estimate(game, **options)


def test_an_unbounded_tree_is_still_reported(executor):
    with pytest.raises(gt.UnboundedTreeError):
        gt.count(gt.Vacuum(), executor=executor)


class Fatal(Unmerged):
    """Kills the first worker that reaches a leaf."""

    def __init__(self, marker):
        super().__init__(17)
        self.marker, self.home = marker, os.getpid()

    def payoff(self, state):
        if os.getpid() != self.home and not self.marker.exists():
            self.marker.touch()
            os._exit(1)
        return 1


def test_a_killed_worker_loses_nothing(client, tmp_path):
    census = gt.count(Fatal(tmp_path / "killed"), executor=client.get_executor())
    assert (tmp_path / "killed").exists()
    assert census == gt.reference.count(gt.Subtraction(17))


def test_a_failing_task_raises_and_cancels_the_rest():
    attempts = []

    class Failing(Unmerged):
        def payoff(self, state):
            attempts.append(time.sleep(0.05))
            raise KeyError("no payoff")

    with ThreadPoolExecutor(1) as pool, pytest.raises(KeyError, match="no payoff"):
        gt.count(Failing(20), executor=pool)
    assert len(attempts) < 50


def test_the_command_line_takes_a_scheduler(client):
    line = f"count examples/chomp.py:Chomp --format json --scheduler {client.scheduler.address}"
    result = run_python("-m", "gametree", *line.split())
    assert json.loads(result.stdout)["tree_size"] == "66192"
