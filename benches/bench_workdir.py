"""Connect Four by its live lines: in memory, on disk and on workers."""

import gametree as gt
from distributed import Client, LocalCluster
from known_figures import require_known
from measures import alone, timed

GAME = gt.ConnectFour(5, 6)


def test_in_memory_and_on_disk(board, unit, tmp_path):
    census, seconds, memory = alone(f"gt.count(gt.{GAME!r})")
    options = f"workdir={str(tmp_path)!r}, memory_limit=300_000_000"
    spilled, on_disk, little = alone(f"gt.count(gt.{GAME!r}, {options})")
    require_known(GAME, census)
    assert spilled == census
    board.add(f"{GAME}, in memory", seconds / unit, " units", at_most=30, times=[seconds, unit])
    board.add("  its memory", memory / 1e9, " GB", at_most=2)
    board.add("  on disk, against that", on_disk / seconds, "x", at_most=2, times=[on_disk])
    board.add("  its memory", little / 1e6, " MB", at_most=300)


def test_two_workers(board, tmp_path):
    def run(workers):
        options = {"n_workers": workers, "threads_per_worker": 1, "dashboard_address": None}
        with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
            gt.count(GAME, max_depth=9, workdir=tmp_path / f"warm-{workers}", executor=client)
            return timed(lambda: gt.count(GAME, workdir=tmp_path / str(workers), executor=client))

    (first, one), (second, two) = run(1), run(2)
    require_known(GAME, first)
    assert first == second
    board.add(f"{GAME}, 2 Dask workers against 1", one / two, "x", at_least=1.7, times=[one, two])
