"""Noughts and crosses and the subtraction game, beside C, the reference and OpenSpiel."""

import gametree as gt
import pyspiel
import pytest
from measures import alone, in_turns, timed, walk_openspiel

# A name, the game and the baseline's arguments; for the large, also the factor to beat it by.
SMALL = [
    ("3x3", gt.NoughtsAndCrosses(), "mnk 3 3 3"),
    ("subtraction 21", gt.Subtraction(), "subtraction 21"),
]
LARGE = [
    ("3x4, k=3", gt.NoughtsAndCrosses(3, 4, 3), "mnk 3 4 3", 3),
    ("subtraction 32", gt.Subtraction(32), "subtraction 32", 2),
]


@pytest.mark.parametrize(("name", "game", "arguments"), SMALL)
def test_whole_call(board, against_c, name, game, arguments):
    size, c, census, ours = against_c(arguments, lambda: gt.count(game))
    expected, reference = timed(lambda: gt.reference.count(game))
    assert census == expected
    assert census.tree_size == size
    openspiel = None
    if name == "3x3":
        root = pyspiel.load_game("tic_tac_toe").new_initial_state()
        their_size, openspiel = timed(lambda: walk_openspiel(root))
        assert their_size == size
    board.add_core(f"{name}, auto", ours, c, 20, reference, openspiel)


@pytest.mark.parametrize(("name", "game", "arguments", "target"), [(*SMALL[0], 3), *LARGE])
def test_enumeration(board, against_c, name, game, arguments, target):
    size, c, census, ours = against_c(
        arguments, lambda: gt.count(game, method="enumerate", threads=1)
    )
    assert census.tree_size == size
    board.add_core(f"{name}, enumerate, 1 thread", ours, c, target)


@pytest.mark.parametrize(("name", "game", "arguments"), [job[:3] for job in LARGE])
def test_two_threads(board, baseline, name, game, arguments):
    def on(threads):
        return lambda: timed(
            lambda: gt.count(game, method="enumerate", threads=threads), seconds=0.5
        )

    (size, c), (_, one), (census, two) = in_turns(
        lambda: baseline(arguments), on(1), on(2), rounds=5
    )
    assert census.tree_size == size
    board.add_core(f"{name}, enumerate, 2 threads", two, c, 10)
    board.add(f"{name}: 2 threads against 1", one / two, "x", at_least=1.8, times=[one, two])
    *_, memory = alone(f"gt.count(gt.{game!r}, method='enumerate', threads=2).height")
    board.add(f"{name}: extra memory", memory / 1e6, " MB", at_most=50)


def test_merging_four_by_four(board, best, unit):
    census, ours = best(lambda: gt.count(gt.NoughtsAndCrosses(4, 4, 4), method="merge"))
    assert census.tree_size == 36_277_691_063_105
    board.add("4x4, k=4, merge", ours / unit, " units", at_most=1, times=[ours, unit])
