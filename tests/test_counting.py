import json
import math
import sys
from concurrent.futures import ThreadPoolExecutor

import gametree as gt
import numpy as np
import pandas as pd
import pytest
from gametree import reference
from hypothesis import given
from hypothesis import strategies as st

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


def test_auto_falls_back_on_a_method_that_fits():
    wide = gt.NoughtsAndCrosses(8, 8, 2)
    assert gt.count(wide, max_depth=7).nodes_by_depth[:4] == (1, 64, 64 * 63, 64 * 63 * 62)
    census = gt.count(gt.ConnectFour(), max_depth=12, memory_limit=2_000_000)
    assert (census.method, census.nodes_by_depth[-1]) == ("enumerate", 12_418_296_244)


def test_positions_past_listing():
    # From a program that shares no code with gametree.
    assert gt.positions(gt.NoughtsAndCrosses(5, 5, 4)).total == 135_554_807_014


def test_a_stuck_counter_ends_the_game():
    assert gt.count(gt.Subtraction(5, moves=(2, 4))).leaves_by_depth == (0, 1, 1)
    assert gt.Subtraction(5, moves=[4, 2, 4]) == gt.Subtraction(5, moves=(2, 4))
    assert gt.count(gt.Subtraction(1, misere=False)).outcomes == (1, 0, 0)


def test_count_by_move_divides_the_tree():
    game = gt.NoughtsAndCrosses()
    parts = gt.count_by_move(game, max_depth=6)
    assert parts == {move: reference.count(game.after(move), max_depth=5) for move in range(9)}
    assert gt.count_by_move(game, max_depth=0) == {}


@pytest.mark.parametrize("start", [93, 94, 185, 186, 1500])
def test_counts_across_the_widths_of_counter(start):
    # The games with moves 1 and 2 are counted by the Fibonacci numbers.
    games, previous = 1, 0
    for _ in range(start):
        games, previous = games + previous, games
    assert gt.count(gt.Subtraction(start, (1, 2))).leaves == games


def test_a_board_without_lines_has_factorially_many_games():
    assert gt.count(gt.NoughtsAndCrosses(19, 19, 20)).outcomes == (0, 0, math.factorial(361))


def test_counts_past_the_interpreters_digit_limit():
    limit = sys.get_int_max_str_digits()

    class Hydra(gt.Game):
        def initial_state(self):
            return 0

        def legal_moves(self, state):
            return range(100) if state < 2200 else ()

        def play(self, state, move):
            return state + 1

    census = gt.count(Hydra())
    assert census.leaves == 10**4400
    assert "1" + "0" * 4400 in repr(census)
    assert "1" + "0" * 4400 in repr(census.outcomes)
    assert (census.branching_factor, census.tree_depth) == (100, 2200)
    assert (census.naive_size, census.log10_naive_size) == (math.inf, 4400)
    assert json.loads(json.dumps(census.to_dict(), allow_nan=False))["leaves"] == "1" + "0" * 4400
    assert pd.DataFrame(census.to_numpy())["leaves"].iloc[-1] == 10**4400
    assert "100,000" in census._repr_html_()
    assert sys.get_int_max_str_digits() == limit


def test_to_numpy_uses_machine_integers_where_they_fit():
    table = gt.count(gt.NoughtsAndCrosses()).to_numpy()
    assert table["nodes"].dtype == np.int64
    assert pd.DataFrame(table)["nodes"].sum() == 549_946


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


def test_symmetry_by_move_and_in_parts():
    game = gt.NoughtsAndCrosses()
    parts = gt.count_by_move(game, symmetry=True)
    assert list(parts) == [0, 1, 4]
    assert sum(part.leaves for part in parts.values()) == 26_830
    with ThreadPoolExecutor(2) as pool:
        assert gt.count(game, symmetry=True, executor=pool).leaves == 26_830
    with pytest.raises(ValueError, match="up to symmetry"):
        gt.count(game, symmetry=True, method="sweep")


@pytest.mark.parametrize("moves", [(4, 4), (9,), (-1,), (0, 3, 1, 4, 2, 5), (2**70,)])
def test_illegal_moves_are_named(moves):
    with pytest.raises(gt.IllegalMoveError, match=f"move {moves[-1]} "):
        gt.NoughtsAndCrosses().after(*moves)
