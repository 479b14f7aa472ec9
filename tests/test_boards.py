"""Boards and lines of play, as people write them."""

import random
from itertools import product

import gametree as gt
import numpy as np
import pandas as pd
import pytest
from gametree._games import drop_order
from gametree._games.board_shape import Shape
from gametree._games.board_text import read_rows

CROSSES = gt.NoughtsAndCrosses()
from_board = gt.NoughtsAndCrosses.from_board


def reachable(game):
    found, frontier = set(), {game.initial_state()}
    while frontier:
        found |= frontier
        frontier = {game.play(s, move) for s in frontier for move in game.legal_moves(s)}
    return found


def random_state(game, seed, plies):
    rng, state = random.Random(seed), game.initial_state()
    for _ in range(plies):
        if moves := game.legal_moves(state):
            state = game.play(state, rng.choice(moves))
    return state


def grid(cells, cols):
    return [cells[start : start + cols] for start in range(0, len(cells), cols)]


def written(blank, between, row_end="\n", edges=("", "")):
    def write(rows):
        lines = (between.join(blank if c == "." else c for c in row) for row in rows)
        return row_end.join(line.join(edges) for line in lines)

    return write


def nested(blank, wrap=list):
    return lambda rows: wrap([[blank if c == "." else c for c in row] for row in rows])


ALWAYS_READ = {
    "slashes": written(".", "", "/"),
    "dashes": written("-", "", "\r\n"),
    "spaced": written("_", " "),
    "one run": written(".", "", ""),
    "groups": written(".", "", " "),
    "groups by bars": written(".", "", "|"),
    "groups by commas": written("-", "", ", "),
    "spaced groups": written(".", " ", " | "),
    "matrix": written(".", ",", ";"),
    "data set": written("b", ",", ","),
    "csv": written("", ","),
    "csv in one line": written("", ",", ","),
    "quoted csv": written("", '","', "\r\n", '""'),
    "semicolons": written("", ";"),
    "tabs": written("", "\t"),
    "trailing commas": written(".", ",", "\n", ("", ",")),
    "dashes and bars": written("-", "|"),
    "grid": written(" ", " | ", "\n---+---+---\n", "  "),
    "bordered": written(" ", " | ", "\n", ("| ", " |")),
    "box": written(" ", "│", "\n├─┼─┼─┤\n", "││"),
    "lists": nested(None),
    "lists with spaces": nested(" "),
    "array": nested("", np.array),
    "rows in a list": list,
    "cells in a list": lambda rows: list("".join(rows)),
}
MAY_BE_AMBIGUOUS = {
    "spaces": written(" ", ""),
    "spaces and slashes": written(" ", "", "/"),
    "spaces in one run": written(" ", "", ""),
    "spaces and bars": written(" ", "|"),
    "nothing between bars": written("", "|"),
    "rules": written(".", "|", "\n-|-|-\n"),
    "rules and dashes": written("-", "|", "\n-|-|-\n"),
    "rules and spaces": written(" ", "|", "\n-|-|-\n"),
}
NEVER_MISREAD = {
    "indented spaces": written(" ", "", "\n", ("    ", "")),
    "spaced spaces": written(" ", " "),
    "blank fields and a trailing comma": written("", ",", "\n", ("", ",")),
    "markdown": lambda rows: written("-", "|", "\n", "||")([rows[0], "...", *rows[1:]]),
}
STYLES = ALWAYS_READ | MAY_BE_AMBIGUOUS | NEVER_MISREAD
BOARDS = [grid(cells, 3) for cells in sorted(reachable(CROSSES))]


@pytest.mark.parametrize("style", STYLES)
def test_every_board_is_read_right_or_called_ambiguous(style):
    # The empty board, in spaces alone, is no text at all.
    for rows in BOARDS if style in ALWAYS_READ else BOARDS[1:]:
        typed = STYLES[style](rows)
        try:
            assert read_rows(typed, Shape(None, None)) == rows, typed
        except gt.InvalidGameError as error:
            assert style not in ALWAYS_READ, typed
            assert "ambiguous" in str(error), typed
            if style in MAY_BE_AMBIGUOUS:
                assert read_rows(typed, Shape(3, 3)) == rows, typed


@pytest.mark.parametrize("style", ALWAYS_READ)
def test_connect_four_shares_the_grammar(style):
    for seed in range(12):
        state = random_state(gt.ConnectFour(), seed, 3 * seed)
        game = gt.ConnectFour.from_board(ALWAYS_READ[style](grid(state, 7)))
        assert (game.rows, game.cols, game.initial_state()) == (6, 7, state)


def test_exactly_the_reachable_boards_are_accepted():
    accepted = set()
    for cells in map("".join, product(".XO", repeat=9)):
        board = "/".join(grid(cells, 3))
        try:
            assert from_board(board).initial_state() == cells
            accepted.add(board)
        except gt.InvalidGameError as error:
            assert "line" in str(error) or "moves first" in str(error)
    assert len(accepted) == 5478
    assert "XXX/OOX/OOX" in accepted


@pytest.mark.parametrize(
    "typed",
    [
        "x.o/.x./...",
        "X-0/_X_/---",
        "\n\nX.O\r\n.X.\r\n...\r\n\n",
        "X . O\n. X .\n. . .",
        "X|.|O/.|X|./.|.|.",
        "  | X | . | O |\n  | . | X | . |\n  | . | . | . |",
        " X | . | O \n---+---+---\n . | X | . \n---+---+---\n . | . | . ",
        "X|-|O\n-----\n-|X|-\n-----\n-|-|-",
        "X|.|O\n-|-|-\n.|X|.\n-|-|-\n.|.|.",
        "|X|.|O|\n|-|-|-|\n|.|X|.|\n|.|.|.|",
        "\ufeffX,.,O\n.,X,.\n.,.,.",
        "X.O / .X. / ...",
        "X.O.X....",
        "X| |O/ |X| / | | ",
        "X O/ X /   ",
        pd.DataFrame([["X", None, "O"], [None, "X", None], [np.nan] * 3]),
    ],
)
def test_boards_as_people_type_them(typed):
    assert from_board(typed) == CROSSES.after(0, 2, 4)


@pytest.mark.parametrize(
    ("typed", "shape", "board"),
    [
        ("X.O. .X.. ....", {}, "X.O./.X../...."),
        ("X.O.|.X..|....", {}, "X.O./.X../...."),
        ("X.O.,.X..,....", {}, "X.O./.X../...."),
        ("X,,O,\n,X,,\n,,,O", {}, "X.O./.X../...O"),
        ("X,,O\nX,,O\nO,,X", {}, "X.O/X.O/O.X"),
        ("X.O..X......", {"cols": 4}, "X.O./.X../...."),
        ("X.O..X......", {"rows": 4}, "X.O/..X/.../..."),
        ("X.O..X......", {}, "X.O..X......"),
        ("X.O./", {}, "X.O."),
        ("X.O.", {"rows": 1}, "X.O."),
        ("X O\nX O\nO X", {"cols": 2}, "XO/XO/OX"),
        ("X O\nX O\nO X", {"cols": 3}, "X.O/X.O/O.X"),
        (" |X| / |O| / |X| ", {}, ".X./.O./.X."),
        ("X O X\nO X O\nO X O\nX O X", {}, "XOX/OXO/OXO/XOX"),
        ("\n\tX.\n\t.O\n\t", {}, "X./.O"),
        ("X O\nO X", {}, "XO/OX"),
        (". X\n. O\n. .", {}, ".X/.O/.."),
        ("X|-|-|-\n-|-|-|-\n-|-|-|O", {}, "X.../..../...O"),
        ("X|-|-\n-|-|-\n-|-|-\n-|-|-\n-|-|O", {"rows": 5}, "X../.../.../.../..O"),
    ],
)
def test_shapes(typed, shape, board):
    game = from_board(typed, k=5, **shape)
    assert game.show(game.initial_state()) == board.replace("/", "\n")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("|X|/|O|/|X|", "ambiguous"),
        ("X O/OX ", "ambiguous"),
        ("X O\nX O\nO X", "ambiguous"),
        ("X,,O\n,X,\n,,\n,,", "ambiguous"),
        ("X.O/.X/...", "row 2 has 2 cells"),
        ([["X", ""], ["O"]], "row 2 has 1 cells"),
        ("X.Q/.../...", "'Q'"),
        (np.zeros((3, 3), int), "has 0, which is not a cell"),
        ("", "no cells"),
        ([], "no cells"),
    ],
)
def test_unclear_boards_are_refused(typed, reason):
    with pytest.raises(gt.InvalidGameError, match=reason):
        from_board(typed)


def test_a_shape_that_does_not_fit():
    with pytest.raises(gt.InvalidGameError, match="3 by 3, which does not fit"):
        from_board("X.O/.X./...", rows=4)
    with pytest.raises(TypeError, match="cols"):
        from_board("X.O/.X./...", cols="3")


@pytest.mark.parametrize(("rows", "cols", "k"), [(3, 3, 3), (2, 4, 2), (4, 3, 3), (5, 2, 4)])
def test_exactly_the_reachable_stacks_are_accepted(rows, cols, k):
    stacks = [discs for n in range(rows + 1) for discs in product("XO", repeat=n)]
    accepted = set()
    for columns in product(["".join(discs).rjust(rows, ".") for discs in stacks], repeat=cols):
        board = list(zip(*columns, strict=True))
        try:
            state = gt.ConnectFour.from_board(board, k).initial_state()
        except gt.InvalidGameError:
            continue
        assert state == "".join(map("".join, board))
        accepted.add(state)
    assert accepted == reachable(gt.ConnectFour(rows, cols, k))


@pytest.mark.parametrize(("rows", "cols"), [(6, 7), (10, 10), (19, 19), (19, 4)])
def test_large_boards_are_ordered(rows, cols):
    for seed in range(5):
        state = random_state(gt.ConnectFour(rows, cols, 20), seed, rows * cols - seed)
        assert gt.ConnectFour.from_board(grid(state, cols), 20).initial_state() == state


def test_stacks_that_play_cannot_reach(monkeypatch):
    for board, reason in [
        ("X../.../...", "above an empty cell"),
        (".../X../O..", "no order of turns"),
    ]:
        with pytest.raises(gt.InvalidGameError, match=reason):
            gt.ConnectFour.from_board(board)
    # Full and balanced, but X has no first move.
    with pytest.raises(gt.InvalidGameError, match="no order of turns"):
        gt.ConnectFour.from_board(["X" * 19, "O" * 19] * 9, 20)
    monkeypatch.setattr(drop_order, "_MOST_STEPS", 2)
    with pytest.raises(gt.TooLargeError, match="from_moves"):
        gt.ConnectFour.from_board("..../XO../XOXO")


@pytest.mark.parametrize("moves", ["4453", "ddec", "DDEC\r\n", "4, 4, 5, 3", "d d e c"])
def test_from_moves(moves):
    assert gt.ConnectFour.from_moves(moves) == gt.ConnectFour().after(3, 3, 4, 2)


def test_from_moves_on_other_boards():
    assert gt.ConnectFour.from_moves("") == gt.ConnectFour()
    assert gt.ConnectFour.from_moves("12,1", 4, 12) == gt.ConnectFour(4, 12).after(11, 0)
    with pytest.raises(gt.IllegalMoveError, match="ambiguous whether 12"):
        gt.ConnectFour.from_moves("121", cols=12)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("403", "move 2, '0', is not a column"),
        ("48", "'8', is not a column"),
        ("d1", "'1', is not a column"),
        ("4453 2", "'4453', is not a column"),
        ("4444444", "move 7, in column 4, is illegal: that column is full"),
        ("12121213", "move 8.*the game is over"),
    ],
)
def test_bad_moves(moves, reason):
    with pytest.raises(gt.IllegalMoveError, match=reason):
        gt.ConnectFour.from_moves(moves)


@pytest.mark.parametrize(
    "typed",
    [
        "\n    XOO\n    XXO\n    OXX\n    OXO\n    ",
        "XOO / XXO / OXX / OXO",
        "X,O,O,\nX,X,O,\nO,X,X,\nO,X,O,",
    ],
)
def test_the_margins_of_a_full_board_are_no_cells(typed):
    assert gt.NoughtsAndCrosses.from_board(typed, 5).initial_state() == "XOOXXOOXXOXO"
