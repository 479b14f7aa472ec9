"""Trees too large to enumerate. A unit is the C baseline's time for the 3 by 4 board."""

from math import comb

import gametree as gt
import known_figures
import pytest
import second_methods
from measures import alone, in_turns, tally, timed

BOARDS = [(6, 6, k) for k in (4, 1, 2, 3, 5, 6)]
BOARDS += [(7, 7, 7), (8, 8, 8), (3, 12, 3), (12, 3, 3), (4, 9, 4), (9, 4, 4)]
# The game, and the most units and gigabytes that it may take.
JOBS = [
    (gt.NoughtsAndCrosses(5, 5, 4), 0.3, None),
    *((gt.NoughtsAndCrosses(*shape), 30, 6) for shape in BOARDS),
    (gt.Subtraction(1000), 0.1, None),
    (gt.Subtraction(10_000), 0.25, 1),
    (gt.ConnectFour(5, 5), 3, None),
]
PERFT_TARGET = 7


@pytest.mark.parametrize(("game", "units", "gigabytes"), JOBS, ids=repr)
def test_whole_tree(board, best, unit, game, units, gigabytes):
    if gigabytes is None:
        census, seconds = best(lambda: gt.count(game))
    else:
        census, seconds, memory = alone(f"gt.count(gt.{game!r})")
    known_figures.compare(game, census)
    second_methods.confirm(game, census)
    board.add(repr(game), seconds / unit, " units", at_most=units, times=[seconds, unit])
    if gigabytes is not None:
        board.add("  its memory", memory / 1e9, " GB", at_most=gigabytes)


@pytest.mark.parametrize(
    ("method", "threads", "target"), [("enumerate", 1, PERFT_TARGET), ("auto", None, 20)]
)
def test_connect_four_perft(board, against_c, method, threads, target):
    walked, c, census, ours = against_c(
        "connect-four 11",
        lambda: gt.count(gt.ConnectFour(), max_depth=11, method=method, threads=threads),
    )
    assert tally(census) == walked
    board.add_core(f"Connect Four to depth 11, {method}", ours, c, target)


def test_connect_four_on_two_threads(on_two_threads):
    on_two_threads(
        "Connect Four to depth 11", gt.ConnectFour(), "connect-four 11", PERFT_TARGET, max_depth=11
    )


@pytest.mark.parametrize(
    ("game", "max_depth"),
    [
        (gt.NoughtsAndCrosses(3, 5, 3).after(7), None),
        (gt.Subtraction(38), None),
        (gt.ConnectFour(), 12),
    ],
    ids=repr,
)
def test_two_threads_for_longer(board, game, max_depth):
    def on(threads):
        options = {"method": "enumerate", "max_depth": max_depth, "threads": threads}
        return lambda: timed(lambda: gt.count(game, **options))

    (first, one), (second, two) = in_turns(on(1), on(2), rounds=5)
    assert first == second == gt.count(game, method="merge", max_depth=max_depth)
    job = f"{first.tree_size:.1e} nodes of {type(game).__name__}: 2 threads against 1"
    board.add(job, one / two, "x", at_least=1.9, times=[one, two])


@pytest.mark.parametrize(("side", "units"), [(5, 5), (6, 300)])
def test_positions_by_the_sweep(board, unit, side, units):
    game = gt.NoughtsAndCrosses(side, side, 4)
    found, seconds, memory = alone(f"gt.positions(gt.{game!r})")
    # No game ends before the seventh mark, so up to there a position is any choice of cells.
    choices = [comb(side**2, marks) * comb(marks, marks // 2) for marks in range(8)]
    assert list(found.by_depth[:8]) == choices
    assert all(
        found.total == entry.get("positions", found.total) for entry in known_figures.entries(game)
    )
    board.add(
        f"positions of {game}", seconds / unit, " units", at_most=units, times=[seconds, unit]
    )
    board.add("  its memory", memory / 1e9, " GB", at_most=12)
