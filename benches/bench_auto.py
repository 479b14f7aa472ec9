"""How much slower "auto" is than the best method, over a grid of games and depths."""

import time

import gametree as gt
import pytest
from measures import in_turns, timed

SHAPES = [
    (1, 9),
    (2, 2),
    (3, 3),
    (3, 4),
    (4, 4),
    (3, 12),
    (5, 5),
    (4, 19),
    (8, 8),
    (11, 12),
    (19, 19),
]
DEPTHS = [1, 2, 3, 4, 5, 6, 7, 9, 11, 13, None]
BOARDS = [gt.NoughtsAndCrosses(*shape, k) for shape in SHAPES for k in (2, 3, 4, 5)]
GRID = {
    "noughts and crosses": BOARDS,
    "the same, after three moves": [
        game.after(0, game.cols + 1, game.cols - 1) for game in BOARDS if game.rows > 2 < game.k
    ],
    "Connect Four": [
        gt.ConnectFour(*size) for size in [(3, 4), (4, 4), (6, 7), (6, 7, 3), (9, 12)]
    ],
    "subtraction": [
        gt.Subtraction(start, moves)
        for start in (5, 21, 300, 3000)
        for moves in [(1,), (1, 2, 3), (2, 7, 100), (1, 4, 9, 16, 25), range(1, 60)]
    ],
    "Nim and the vacuum world": [gt.Nim(), gt.Nim((20, 30)), gt.Vacuum(), gt.Vacuum(30)],
}
METHODS = ["sweep", "recurrence", "merge", "enumerate"]
LONGEST = 0.3
"""Seconds. Deeper jobs on a game are left out once no method is this quick."""


def attempt(game, depth, method, seconds):
    """The census and its time, or `None` if the method does not give one that soon."""
    start = time.perf_counter()

    def give_up(share_done):
        if share_done < 1 and time.perf_counter() > start + seconds:
            raise TimeoutError

    try:
        census = gt.count(game, max_depth=depth, method=method, progress=give_up)
    except (TimeoutError, gt.GameTreeError):
        return None
    return census, time.perf_counter() - start


def slowdowns(game):
    methods = METHODS
    for depth in DEPTHS:
        runs = {}
        for method in methods:
            quickest = min((seconds for _, seconds in runs.values()), default=LONGEST)
            if run := attempt(game, depth, method, 3 * quickest):
                runs[method] = run
        quickest = min((seconds for _, seconds in runs.values()), default=LONGEST)
        if quickest >= LONGEST:
            return
        rivals = [method for method in runs if runs[method][1] < 3 * quickest + 1e-4]

        def on(method, depth=depth):
            return lambda: timed(
                lambda: gt.count(game, max_depth=depth, method=method), seconds=0.002
            )

        (census, auto), *others = in_turns(*map(on, ["auto", *rivals]), rounds=3)
        assert all(census == other for other, _ in runs.values())
        other, best = min(others, key=lambda run: run[1])
        yield (
            auto / best,
            f"{game} to depth {depth}: {census.method}, not {other.method}",
            auto,
            best,
        )
        if census.complete:
            return
        # Enumeration only falls further behind.
        methods = [
            m
            for m in methods
            if m != "enumerate" or (m in runs and runs[m][1] < 0.02 + 3 * quickest)
        ]


@pytest.mark.parametrize("family", GRID)
def test_the_worst_ratio(board, family):
    found = sorted((row for game in GRID[family] for row in slowdowns(game)), reverse=True)
    ratio, job, *times = found[0]
    board.add(f"auto, worst of {len(found)}: {job}", ratio, "x", at_most=2, times=times)
