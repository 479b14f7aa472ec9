"""Every built-in game passes this suite: Rust agrees with the reference from any root."""

import math
import pickle

import gametree as gt
import pytest
from gametree import reference
from hypothesis import given
from hypothesis import strategies as st

SMALL, LARGE = st.integers(1, 4), st.integers(5, 19)
STARTS = {
    "noughts-and-crosses": st.builds(gt.NoughtsAndCrosses, SMALL, SMALL, SMALL),
    "wide-noughts-and-crosses": st.builds(
        gt.NoughtsAndCrosses, SMALL | LARGE, LARGE, st.integers(2, 6)
    ),
    "connect-four": st.builds(
        gt.ConnectFour, st.integers(1, 7), st.integers(1, 9), st.integers(1, 5)
    ),
    "wide-connect-four": st.builds(gt.ConnectFour, LARGE, LARGE, st.integers(2, 5)),
    "subtraction": st.builds(
        gt.Subtraction, st.integers(0, 40), st.lists(st.integers(1, 9), min_size=1), st.booleans()
    ),
    "wide-subtraction": st.builds(
        gt.Subtraction,
        st.integers(2**15 - 9, 10**5),
        st.lists(st.integers(5000, 2**16), min_size=1),
    ),
    "vacuum": st.builds(gt.Vacuum, SMALL),
}
every_game = pytest.mark.parametrize("kind", STARTS)


def rooted(data, kind, *, near_end=False):
    """A game after some random moves."""
    game, chooser = data.draw(STARTS[kind]), data.draw(st.randoms(use_true_random=True))
    state, moves = game.initial_state(), []
    while (legal := list(game.legal_moves(state))) and len(moves) < 400:
        moves.append(chooser.choice(legal))
        state = game.play(state, moves[-1])
    return game.after(
        *moves[: max(0, len(moves) - data.draw(st.integers(0, 5 if near_end else 12)))]
    )


def affordable_depth(game, nodes=2000):
    branching = max(len(list(game.legal_moves(game.initial_state()))), 2)
    return max(int(math.log(nodes, branching)), 1)


@every_game
@given(data=st.data(), threads=st.integers(1, 4))
def test_counts_equal_the_reference(kind, data, threads):
    game = rooted(data, kind)
    depth = data.draw(st.integers(0, affordable_depth(game)))
    expected = reference.count(game, max_depth=depth)
    methods = ["auto", "enumerate", "merge"] + ["sweep"] * (kind == "noughts-and-crosses")
    for method in methods:
        assert gt.count(game, max_depth=depth, method=method, threads=threads) == expected
    assert gt.count(gt.expand(game, max_depth=depth)) == expected
    for symmetry in False, True:
        options = {"symmetry": symmetry, "max_depth": depth}
        assert gt.positions(game, **options) == reference.positions(game, **options)


@pytest.mark.parametrize("kind", ["noughts-and-crosses", "connect-four", "subtraction"])
@given(data=st.data())
def test_whole_endgames_equal_the_reference(kind, data):
    game = rooted(data, kind, near_end=True)
    if gt.count(game, max_depth=7, method="enumerate").tree_size > 5000:
        game = gt.NoughtsAndCrosses().after(*data.draw(st.permutations(range(9)))[:3])
    expected = reference.count(game)
    assert gt.count(game) == gt.count(game, method="enumerate") == expected
    assert gt.solve(game) == reference.solve(game)
    for moves in gt.sample_games(game, n=3, seed=0):
        assert gt.count(game.after(*moves)).nodes_by_depth == (1,)


@given(data=st.data(), rows=st.integers(3, 6), cols=st.integers(3, 6), k=st.integers(3, 5))
def test_the_sweep_equals_merging_from_any_root(data, rows, cols, k):
    game = gt.NoughtsAndCrosses(rows, cols, k)
    for move in data.draw(st.permutations(range(rows * cols)))[: max(rows * cols - 11, 0)]:
        if game.legal_moves(game.after(move).initial_state()):
            game = game.after(move)
    depth = None if game.initial_state().count(".") < 14 else 4
    sweep, merge = (gt.count(game, max_depth=depth, method=m) for m in ("sweep", "merge"))
    assert sweep == merge


@every_game
@given(data=st.data())
def test_games_are_values(kind, data):
    game = rooted(data, kind)
    for copy in pickle.loads(pickle.dumps(game)), eval(repr(game), vars(gt)):
        assert copy == game
        assert hash(copy) == hash(game)
    with pytest.raises(AttributeError):
        game.k = 5


@pytest.mark.parametrize(
    "game", [gt.NoughtsAndCrosses(), gt.ConnectFour(4, 4), gt.Subtraction(), gt.Vacuum()], ids=repr
)
def test_rules_are_sound(game):
    assert gt.check_game(game, games=30) == []
