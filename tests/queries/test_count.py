import itertools
import math

import gametree as gt
import pytest
from gametree import reference
from hypothesis import given
from hypothesis import strategies as st
from support import Boxed, Digits, Endless, TakeAway, variant

METHODS = ["enumerate", "merge", "sweep"]
every_method = pytest.mark.parametrize("method", METHODS)


@every_method
def test_tiny_boards(method):
    for game in gt.NoughtsAndCrosses(2, 3, 2), gt.NoughtsAndCrosses(3, 2, 2):
        assert gt.count(game, method=method).leaves == 200
        assert gt.positions(game).total == 129
    assert gt.count(gt.NoughtsAndCrosses(2, 2, 3), method=method).outcomes == (0, 0, 24)
    for game in (
        gt.NoughtsAndCrosses(*size) for size in [(1, 1, 1), (1, 1, 3), (3, 3, 1), (19, 19, 1)]
    ):
        assert gt.count(game, method=method) == reference.count(game)


@every_method
def test_ends_of_the_range_of_depths(method):
    game = gt.NoughtsAndCrosses()
    finished = gt.count(game.after(0, 3, 1, 4, 2), method=method)
    assert (finished.tree_size, finished.outcomes, finished.complete) == (1, (1, 0, 0), True)
    assert (finished.branching_factor, finished.tree_depth, finished.naive_size) == (0, 0, 1)
    root = gt.count(game, max_depth=0, method=method)
    assert (root.tree_size, root.leaves, root.cutoffs, root.complete) == (1, 0, 1, False)
    deep = gt.count(game, max_depth=10**15, method=method)
    assert (deep.tree_size, deep.height, deep.complete, deep.method) == (549_946, 9, True, method)


@given(
    start=st.integers(0, 400),
    moves=st.lists(st.integers(1, 12) | st.integers(1, 200), min_size=1, max_size=6),
    misere=st.booleans(),
    max_depth=st.none() | st.integers(0, 60),
)
def test_the_recurrence_equals_merging(start, moves, misere, max_depth):
    game = gt.Subtraction(start, moves, misere)
    game = game.after(*game.legal_moves(game.initial_state())[: start % 2])
    found = gt.count(game, max_depth=max_depth, method="recurrence")
    assert found.method == "recurrence"
    assert found == gt.count(game, max_depth=max_depth, method="merge")


def test_the_recurrence_is_for_subtraction():
    with pytest.raises(ValueError, match="Subtraction only"):
        gt.count(gt.Nim(), method="recurrence")


@pytest.mark.slow
def test_auto_falls_back_on_a_method_that_fits():
    wide = gt.NoughtsAndCrosses(8, 8, 2)
    assert gt.count(wide, max_depth=7).nodes_by_depth[:4] == (1, 64, 64 * 63, 64 * 63 * 62)
    census = gt.count(gt.ConnectFour(), max_depth=12, memory_limit=2_000_000)
    assert (census.method, census.nodes_by_depth[-1]) == ("enumerate", 12_418_296_244)


@pytest.mark.parametrize("start", [93, 94, 185, 186, 1500])
def test_counts_across_the_widths_of_counter(start):
    # The games with moves 1 and 2 are counted by the Fibonacci numbers.
    games, previous = 1, 0
    for _ in range(start):
        games, previous = games + previous, games
    assert gt.count(gt.Subtraction(start, (1, 2))).leaves == games


def test_a_board_without_lines_has_factorially_many_games():
    assert gt.count(gt.NoughtsAndCrosses(19, 19, 20)).outcomes == (0, 0, math.factorial(361))


def test_merging_in_several_passes_when_memory_is_short():
    census = gt.count(
        gt.NoughtsAndCrosses(4, 4, 4), method="merge", memory_limit=15_000_000, threads=2
    )
    assert census.tree_size == 36_277_691_063_105


@pytest.mark.parametrize("method", ["auto", "enumerate", "merge"])
def test_games_up_to_symmetry(method):
    # math.stackexchange.com/questions/2476469
    census = gt.count(gt.NoughtsAndCrosses(), symmetry=True, method=method)
    assert (census.tree_size, census.leaves) == (58_524, 26_830)


@pytest.mark.parametrize("method", ["enumerate", "merge"])
def test_many_moves_up_to_symmetry(method):
    # An eighth of the board, with the cells on its edges, is a triangle of side four.
    census = gt.count(gt.NoughtsAndCrosses(7, 7, 4), max_depth=1, symmetry=True, method=method)
    assert census.nodes_by_depth == (1, 4 + 3 + 2 + 1)


def test_the_sweep_is_for_noughts_and_crosses():
    with pytest.raises(ValueError, match="NoughtsAndCrosses only"):
        gt.count(gt.ConnectFour(), method="sweep")


class Tallied(gt.Game):
    """Counts the moves of another game."""

    def __init__(self, game):
        self.game, self.plays = game, 0

    def initial_state(self):
        return self.game.initial_state()

    def legal_moves(self, state):
        return self.game.legal_moves(state)

    def play(self, state, move):
        self.plays += 1
        return self.game.play(state, move)


@pytest.mark.slow
def test_looking_ahead_costs_a_small_job_little():
    game = Tallied(Digits(5))
    assert gt.count(game).leaves == math.factorial(45) // math.factorial(9) ** 5
    moves_between_positions = 5 * 9 * 10**4
    assert moves_between_positions <= game.plays < 1.5 * moves_between_positions


@pytest.mark.slow
def test_looking_ahead_knows_what_fits_in_a_memory_limit():
    game = Tallied(Digits(10))
    with pytest.raises(gt.TooLargeError, match="memory"):
        gt.count(game, memory_limit=200_000_000)
    assert game.plays < 1_000_000


@pytest.mark.parametrize("function", [gt.count, gt.expand, gt.sample_games])
def test_a_cycle_is_shown(function):
    with pytest.raises(gt.UnboundedTreeError, match=r"\['left'\] lead back.*max_depth"):
        function(gt.Vacuum(40))


def test_a_cycle_is_found_without_a_table_too():
    ring = variant(Boxed, 5, list, play=lambda self, state, move: [3 + (state[0] + move) % 3])
    with pytest.raises(gt.UnboundedTreeError):
        gt.count(ring)
    with pytest.raises(gt.UnboundedTreeError):
        gt.count(gt.Vacuum(), method="enumerate")
    assert gt.positions(ring).total == 6
    assert gt.positions(gt.Vacuum(), symmetry=True).total == 4


@pytest.mark.slow
def test_endless_new_states():
    with pytest.raises(gt.TooLargeError, match="limit of 1000000 moves"):
        gt.count(Endless(1))
    with pytest.raises(gt.TooLargeError, match="memory"):
        gt.positions(Endless(2), memory_limit=10**7)
    with pytest.raises(gt.TooLargeError, match="legal moves"):
        gt.count(variant(TakeAway, 1, legal_moves=lambda *_: itertools.count()))


@pytest.mark.parametrize(("width", "depth"), [(2, 66), (2, 130), (9, 50)])
def test_paths_to_one_position_outgrow_each_width_of_counter(width, depth):
    game = variant(
        TakeAway,
        depth,
        legal_moves=lambda _, state: range(width if state else 0),
        play=lambda _, state, move: state - 1,
    )
    census = gt.count(game, method="merge")
    assert census.nodes_by_depth == tuple(width**ply for ply in range(depth + 1))
    assert census.leaves == width**depth
