"""Any input gives a result or an ordinary error that names the cause."""

import contextlib
import inspect
import io

import gametree as gt
import numpy as np
import pytest
from gametree._cli import main
from hypothesis import given, settings
from hypothesis import strategies as st
from support import FUNCTIONS

BAD_SIZES = [-1, 2**70, 10**5000, 3.5, True, "3", np.True_]
SIZES = {
    gt.NoughtsAndCrosses: ["rows", "cols", "k"],
    gt.ConnectFour: ["rows", "cols", "k"],
    gt.Vacuum: ["rooms"],
}
OPTIONS = ["threads", "memory_limit", "samples", "max_nodes", "max_depth", "n", "seed"]


def expected_error(value):
    return ValueError if type(value) is int else TypeError


@pytest.mark.parametrize(("game", "name"), [(g, name) for g in SIZES for name in SIZES[g]])
def test_bad_sizes(game, name):
    for value in 0, *BAD_SIZES:
        with pytest.raises(expected_error(value), match=name):
            game(**{name: value})
    assert game(**{name: np.int16(3)}) == game(**{name: 3})


def test_bad_subtraction_games():
    for value in BAD_SIZES:
        with pytest.raises(expected_error(value), match="start"):
            gt.Subtraction(value)
        with pytest.raises(expected_error(value), match="moves"):
            gt.Subtraction(moves=[1, value])
    for moves in [], [0]:
        with pytest.raises(gt.InvalidGameError, match="moves"):
            gt.Subtraction(moves=moves)
    assert gt.Subtraction(np.int64(9), np.array([2, 1])) == gt.Subtraction(9, (1, 2))


def test_the_limit_on_boards_is_stated():
    with pytest.raises(gt.InvalidGameError, match="1 to 19"):
        gt.NoughtsAndCrosses(20, 20, 5)


@pytest.mark.parametrize("function", FUNCTIONS)
def test_bad_options(function):
    game = gt.Subtraction(3)
    for name in set(OPTIONS) & set(inspect.signature(function).parameters):
        for value in BAD_SIZES + [0] * (OPTIONS.index(name) < 4):
            with pytest.raises(expected_error(value), match=name):
                function(game, **{name: value})
    with pytest.raises(TypeError, match="progress"):
        function(game, progress="yes")
    with pytest.raises(TypeError, match="Call the class"):
        function(gt.Subtraction)


@pytest.mark.parametrize("name", ["seconds", "confidence", "method"])
def test_bad_estimate_options(name):
    for value in 0, -1.0, float("nan"), float("inf"), 10**400, "x", True:
        with pytest.raises((ValueError, TypeError), match=name):
            gt.estimate(gt.Subtraction(3), **{name: value})


def test_the_sweep_is_for_noughts_and_crosses():
    with pytest.raises(ValueError, match="NoughtsAndCrosses only"):
        gt.count(gt.ConnectFour(), method="sweep")


@settings(max_examples=500)
@given(st.text("XOxo0.-_|/ \n\r+=,") | st.text())
def test_any_board_text(text):
    with contextlib.suppress(gt.InvalidGameError):
        state = gt.NoughtsAndCrosses.from_board(text).initial_state()
        assert state.count("X") == sum(map(text.count, "Xx×"))


@settings(max_examples=150)
@given(
    game=st.sampled_from(["tic-tac-toe", "subtraction", "vacuum"]) | st.text().map("x".__add__),
    prefix=st.sampled_from(["", "", "", "openspiel:", "a.py:"]),
    option=st.sampled_from(["--after", "--moves", "--board", "--dirty", "--memory-limit"]),
    text=st.text("0123456789,- []()XO./") | st.text(),
)
def test_any_command_line_text(game, prefix, option, text):
    errors = io.StringIO()
    with contextlib.redirect_stderr(errors), contextlib.redirect_stdout(io.StringIO()):
        try:
            status = main(["count", prefix + game, f"{option}={text}", "--max-depth=2"])
        except SystemExit as stop:
            status = stop.code
    assert status in (0, 2) or "memory" in errors.getvalue(), errors.getvalue()


def is_sound(tree):
    return gt.count(tree).tree_size == len(tree) and (tree.parent < np.arange(len(tree))).all()


@settings(max_examples=300)
@given(st.lists(st.integers(-2, 5), max_size=6))
def test_any_parents(parents):
    with contextlib.suppress(gt.InvalidGameError):
        tree = gt.Tree.from_parents(parents)
        assert is_sound(tree)
        assert [parents[tree.state(i)] for i in range(1, len(parents))] == [
            tree.state(parent) for parent in tree.parent[1:]
        ]


@settings(max_examples=300)
@given(st.lists(st.tuples(*[st.sampled_from([None, 0, "a", "b", (1, 2)])] * 2), max_size=5))
def test_any_edges(edges):
    with contextlib.suppress(gt.InvalidGameError):
        tree = gt.Tree.from_edges(edges)
        assert is_sound(tree)
        assert {(tree.state(tree.parent[i]), tree.state(i)) for i in range(1, len(tree))} == {
            *edges
        }


@given(st.recursive(st.just([]) | st.just(7), st.lists))
def test_any_nested_lists(lists):
    if "7" in str(lists):
        with pytest.raises(TypeError, match="is 7"):
            gt.Tree.from_nested(lists)
    else:
        tree = gt.Tree.from_nested(lists)
        assert is_sound(tree)
        assert len(tree) == str(lists).count("[")
