"""Any input gives a result or an ordinary error that names the cause."""

import contextlib
import functools
import inspect
import io
import itertools
import json
import math
import runpy
from collections import Counter
from unittest import mock

import gametree as gt
import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import FUNCTIONS, TupleCrosses, known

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


def marks(text, spellings):
    return sum(map(text.count, spellings))


@settings(max_examples=500)
@given(st.text("XOxo0.-_|/ \n\r+=,") | st.text())
def test_any_board_text_keeps_its_marks_or_is_refused(text):
    with contextlib.suppress(gt.InvalidGameError):
        state = gt.NoughtsAndCrosses.from_board(text).initial_state()
        assert state.count("X") == marks(text, "Xx×")
        assert state.count("O") == marks(text, "Oo0")


@functools.cache
def reachable_boards():
    """Every board that play reaches, by rules that share nothing with the package's."""
    rules = TupleCrosses()
    found, layer = set(), {rules.initial_state()}
    while layer:
        found |= layer
        layer = {rules.play(state, move) for state in layer for move in rules.legal_moves(state)}
    return {"".join(state).replace(" ", ".") for state in found}


def rows_of(board):
    return board[:3], board[3:6], board[6:]


def test_a_board_is_accepted_exactly_when_play_reaches_it():
    assert len(reachable_boards()) == known(gt.NoughtsAndCrosses())["positions"]
    for board in map("".join, itertools.product("XO.", repeat=9)):
        text = "/".join(rows_of(board))
        if board in reachable_boards():
            assert gt.NoughtsAndCrosses.from_board(text).initial_state() == board
        else:
            with pytest.raises(gt.InvalidGameError):
                gt.NoughtsAndCrosses.from_board(text)


@settings(max_examples=300)
@given(
    board=st.deferred(lambda: st.sampled_from(sorted(reachable_boards()))),
    spelling=st.tuples(*map(st.sampled_from, ["Xx", "Oo0", ".-_"])).map("".join),
    between_cells=st.sampled_from(["", " ", ",", ", ", "|", " | "]),
    between_rows=st.sampled_from(["/", "\n", "\r\n"]),
)
def test_every_documented_spelling_of_a_board(board, spelling, between_cells, between_rows):
    rows = [between_cells.join(row) for row in rows_of(board)]
    text = between_rows.join(rows).translate(str.maketrans("XO.", spelling))
    # A row of dashes between bars could be a rule that is drawn across the grid.
    assume(not ("|" in text and "-" in text and "..." in rows_of(board)))
    assert gt.NoughtsAndCrosses.from_board(text).initial_state() == board


def run_command(*arguments):
    """The status, output and errors of `python -m gametree`."""
    with (
        mock.patch("sys.argv", ["gametree", *arguments]),
        contextlib.redirect_stdout(io.StringIO()) as output,
        contextlib.redirect_stderr(io.StringIO()) as errors,
        pytest.raises(SystemExit) as stop,
    ):
        runpy.run_module("gametree", run_name="__main__")
    return stop.value.code, output.getvalue(), errors.getvalue()


@given(
    moves=st.sets(st.integers(1, 12), min_size=1),
    separator=st.sampled_from([",", " ", ", "]),
    brackets=st.sampled_from(["{}", "[{}]"]),
)
def test_any_list_of_moves_on_the_command_line(moves, separator, brackets):
    text = brackets.format(separator.join(map(str, moves)))
    status, output, errors = run_command(
        "count", "subtraction", "--start=12", f"--moves={text}", "--max-depth=2", "--format=json"
    )
    assert status == 0, errors
    pairs = sum(first + second <= 12 for first in moves for second in moves)
    assert int(json.loads(output)["tree_size"]) == 1 + len(moves) + pairs


@settings(max_examples=150)
@given(
    game=st.sampled_from(["tic-tac-toe", "subtraction", "vacuum"]) | st.text().map("x".__add__),
    prefix=st.sampled_from(["", "", "", "openspiel:", "a.py:"]),
    option=st.sampled_from(["--after", "--moves", "--board", "--dirty", "--memory-limit"]),
    text=st.text("0123456789,- []()XO./") | st.text(),
)
def test_any_command_line_text(game, prefix, option, text):
    status, _, errors = run_command("count", prefix + game, f"{option}={text}", "--max-depth=2")
    assert status in (0, 2) or "memory" in errors, errors


def is_sound(tree):
    return gt.count(tree).tree_size == len(tree) and (tree.parent < np.arange(len(tree))).all()


def is_tree(nodes, edges):
    graph = nx.MultiDiGraph(edges)
    graph.add_nodes_from(nodes)
    return len(graph) > 0 and nx.is_arborescence(graph)


def edges_of(tree):
    return {(tree.state(tree.parent[i]), tree.state(i)) for i in range(1, len(tree))}


def every_sequence(items, longest):
    for length in range(longest + 1):
        yield from map(list, itertools.product(items, repeat=length))


def test_parents_are_accepted_exactly_when_they_form_a_tree():
    accepted = Counter()
    for parents in every_sequence(range(-2, 5), 5):
        nodes = range(len(parents))
        edges = [(parent, node) for node, parent in enumerate(parents) if parent != -1]
        if all(parent in nodes for parent, _ in edges) and is_tree(nodes, edges):
            tree = gt.Tree.from_parents(parents)
            assert is_sound(tree)
            assert edges_of(tree) == set(edges)
            accepted[len(tree)] += 1
        else:
            with pytest.raises(gt.InvalidGameError):
                gt.Tree.from_parents(parents)
    # Cayley's formula for rooted trees.
    assert accepted == {n: n ** (n - 1) for n in range(1, 6)}


def test_edges_are_accepted_exactly_when_they_form_a_tree():
    names, accepted = [0, "a", "b", (1, 2)], Counter()
    for edges in every_sequence(list(itertools.product(names, repeat=2)), 3):
        if is_tree([], edges):
            tree = gt.Tree.from_edges(edges)
            assert is_sound(tree)
            assert edges_of(tree) == set(edges)
            accepted[len(tree)] += 1
        else:
            with pytest.raises(gt.InvalidGameError):
                gt.Tree.from_edges(edges)
    # Cayley's formula again, for each choice of names and each order of the edges.
    assert accepted == {
        n: n ** (n - 1) * math.comb(len(names), n) * math.factorial(n - 1) for n in (2, 3, 4)
    }


@given(st.recursive(st.just([]) | st.just("oak"), st.lists))
def test_any_nested_lists(lists):
    if "oak" in str(lists):
        with pytest.raises(TypeError, match="is 'oak'"):
            gt.Tree.from_nested(lists)
    else:
        tree = gt.Tree.from_nested(lists)
        assert is_sound(tree)
        assert len(tree) == str(lists).count("[")
