"""Noughts and crosses and the subtraction game, beside C, the reference and OpenSpiel."""

import gametree as gt
import pyspiel
import pytest
from known_figures import require_known
from measures import tally, timed, walk_openspiel

# A name, the game, the baseline's arguments and the factor to beat it by.
DEFAULT_CALLS = [
    ("3x3", gt.NoughtsAndCrosses(), "mnk 3 3 3", 50),
    ("subtraction 21", gt.Subtraction(), "subtraction 21", 20),
]
SHORT_ENUMERATION = ("3x3", gt.NoughtsAndCrosses(), "mnk 3 3 3", 10)
LONG_ENUMERATIONS = [
    ("3x4, k=3", gt.NoughtsAndCrosses(3, 4, 3), "mnk 3 4 3", 12),
    ("4x3, k=3", gt.NoughtsAndCrosses(4, 3, 3), "mnk 4 3 3", 12),
    ("subtraction 32", gt.Subtraction(32), "subtraction 32", 12),
]
FIELDS = ("name", "game", "arguments", "target")


@pytest.mark.parametrize(FIELDS, DEFAULT_CALLS)
def test_whole_call(board, against_c, name, game, arguments, target):
    walked, c, census, ours = against_c(arguments, lambda: gt.count(game))
    expected, reference = timed(lambda: gt.reference.count(game))
    assert census == expected
    assert tally(census) == walked
    openspiel = None
    if name == "3x3":
        root = pyspiel.load_game("tic_tac_toe").new_initial_state()
        their_size, openspiel = timed(lambda: walk_openspiel(root))
        assert their_size == walked.tree_size
    board.add_core(f"{name}, auto", ours, c, target, reference, openspiel)


@pytest.mark.parametrize(FIELDS, [SHORT_ENUMERATION, *LONG_ENUMERATIONS])
def test_enumeration(board, against_c, name, game, arguments, target):
    walked, c, census, ours = against_c(
        arguments, lambda: gt.count(game, method="enumerate", threads=1)
    )
    assert tally(census) == walked
    board.add_core(f"{name}, enumerate, 1 thread", ours, c, target)


@pytest.mark.parametrize(FIELDS, LONG_ENUMERATIONS)
def test_two_threads(on_two_threads, name, game, arguments, target):
    on_two_threads(name, game, arguments, target)


def test_merging_four_by_four(board, best, unit):
    game = gt.NoughtsAndCrosses(4, 4, 4)
    census, ours = best(lambda: gt.count(game, method="merge"))
    require_known(game, census)
    board.add("4x4, k=4, merge", ours / unit, " units", at_most=1, times=[ours, unit])
