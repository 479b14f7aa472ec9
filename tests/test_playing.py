"""`minimax` and `mcts` find the published answers, and agree with `solve` and the reference."""

import math
import pickle
from itertools import product

import gametree as gt
import pytest
from dice import BestOfThree
from gametree import reference
from support import Endless, TakeAway, TupleCrosses
from test_random_games import games, outcome

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
each_minimax = pytest.mark.parametrize("minimax", [gt.minimax, reference.minimax])
each_mcts = pytest.mark.parametrize("mcts", [gt.mcts, reference.mcts])


def test_noughts_and_crosses_node_counts():
    # Published in course notes, and confirmed with OpenSpiel.
    assert gt.minimax(gt.NoughtsAndCrosses(), prune=False) == gt.Minimax(0, 0, 549_946, 255_168)
    for game in gt.NoughtsAndCrosses(), TupleCrosses(), gt.from_openspiel("tic_tac_toe"):
        assert gt.minimax(game).nodes == 18_297
    assert reference.minimax(TupleCrosses()).nodes == 18_297


@pytest.mark.parametrize(("b", "d"), [*product([1, 2, 3, 5], range(6)), (7, 7)])
def test_knuth_and_moores_leaves(b, d):
    best, worst = (gt.minimax(gt.UniformTree(b, d, order=order)) for order in ("best", "worst"))
    assert best.leaves == b ** math.ceil(d / 2) + b ** (d // 2) - 1
    assert worst.leaves == b**d
    assert (best.move, worst.move) == ((0, b - 1) if d else (None, None))


def test_minimax_equals_the_reference_on_random_games():
    def evaluate(state):
        return state[0] % 3 - 0.5

    for game, prune, max_depth in product(games(400), [True, False], [None, 0, 2]):
        options = {"prune": prune, "max_depth": max_depth, "evaluate": evaluate}
        found, expected = (
            outcome(lambda game: minimax(game, **options), game)  # noqa: B023
            for minimax in (gt.minimax, reference.minimax)
        )
        assert found == expected, options
        if max_depth is None and found != "refused":
            solution = gt.solve(game)
            assert found.value == pytest.approx(solution.value)
            assert found.move in (solution.best_moves or [None])


def test_twins_equal_the_reference():
    twins = [gt.ConnectFour().after(3), gt.Subtraction(9), gt.Nim((2, 3)), gt.Vacuum()]
    twins += [gt.UniformTree(3, 5, order=order).after(2) for order in ("best", "worst", "random")]
    twins += [gt.UniformTree(2, 63, seed=2**64 - 1).after(*[1] * 60), gt.NoughtsAndCrosses(9, 9)]
    for game, prune in product(twins, [True, False]):
        options = {"max_depth": 2 if game == twins[-1] else 4, "prune": prune}
        assert gt.minimax(game, **options) == reference.minimax(game, **options), game


@pytest.mark.parametrize("prune", [True, False])
def test_recursion_and_the_stack_meet_without_a_seam(prune):
    # A trace keeps to the stack. Without one, recursion takes the last 16 plies.
    games = [gt.Subtraction(20, (1, 4)), gt.Subtraction(20, (1, 5)).after(1), gt.Nim((2, 3, 4))]
    for game, max_depth in product(games, [None, 1, 16, 17, 18]):
        options = {"max_depth": max_depth, "prune": prune}
        expected = reference.minimax(game, **options)
        assert gt.minimax(game, **options) == gt.minimax(game, trace=True, **options) == expected


@pytest.mark.parametrize(
    ("game", "prune"), [(gt.ConnectFour(), True), (TakeAway(200), True), (TakeAway(70), False)]
)
def test_a_hopeless_minimax_is_refused(game, prune):
    with pytest.raises(gt.TooLargeError, match=r"too many to visit.*max_depth"):
        gt.minimax(game, prune=prune)


@each_minimax
def test_an_evaluation_is_for_the_player_to_move(minimax):
    found = minimax(gt.Subtraction(21), max_depth=1, evaluate=lambda pile: pile.counter)
    assert found == gt.Minimax(-18, 3, 4, 3)
    assert minimax(BestOfThree()).value == pytest.approx(14 / 3)
    with pytest.raises(gt.InvalidGameError, match=r"evaluate\(\) returned nan"):
        minimax(gt.Subtraction(21), max_depth=1, evaluate=lambda pile: math.nan)


def test_trees_stand_in_for_games():
    # Russell and Norvig's two-ply tree, in which alpha-beta skips two leaves.
    tree = pickle.loads(pickle.dumps(gt.Tree.from_nested(TEXTBOOK)))
    assert gt.solve(tree) == reference.solve(tree) == gt.Solution(3, (0,))
    assert gt.minimax(tree) == reference.minimax(tree) == gt.Minimax(3, 0, 11, 7)
    assert gt.mcts(tree, seed=0).move == 0
    assert gt.solve(gt.Tree.from_nested([-1, [[2.5], 7], []])) == gt.Solution(2.5, (1,))
    assert gt.count(gt.Tree.from_nested([1, -1, [0, 4]])).outcomes == (2, 1, 1)
    game = gt.Subtraction(7).after(1)
    assert gt.solve(gt.expand(game)) == gt.solve(game)
    top = gt.expand(game, max_depth=2)
    assert gt.minimax(top) == gt.minimax(game, max_depth=2)
    assert len(gt.mcts(top, trace=True).tree) == len(top)
    with pytest.raises(gt.InvalidGameError, match="truncated"):
        gt.solve(top)
    with pytest.raises(gt.InvalidGameError, match="NaN"):
        gt.Tree.from_nested([1, math.nan])
    with pytest.raises(TypeError, match="True"):
        gt.Tree.from_nested([True])


@pytest.mark.parametrize("function", [gt.minimax, gt.mcts, reference.minimax, reference.mcts])
def test_games_that_do_not_suit(function):
    with pytest.raises(gt.InvalidGameError, match="hidden information"):
        function(gt.from_openspiel("kuhn_poker"))
    with pytest.raises(gt.InvalidGameError, match="3 players"):
        function(gt.from_openspiel("pig(players=3)"))
    with pytest.raises(TypeError, match="Call the class"):
        function(gt.ConnectFour)


def test_bad_options():
    for name, value in {"max_depth": -1, "prune": "no", "evaluate": 0, "trace": 1}.items():
        with pytest.raises((TypeError, ValueError), match=name):
            gt.minimax(gt.Nim(), **{name: value})
    bad = {"simulations": [0, 2**32], "seconds": [0], "exploration": [-1, math.nan], "seed": [-1]}
    bad["exploration"].append(math.inf)
    for name, values in bad.items():
        for value in values:
            with pytest.raises(ValueError, match=name):
                gt.mcts(gt.Nim(), **{name: value})


def test_minimax_refuses_a_cycle():
    with pytest.raises(gt.UnboundedTreeError, match="max_depth"):
        gt.minimax(gt.Vacuum())


@each_mcts
def test_mcts_converges_on_perfect_play(mcts):
    fixed = [gt.NoughtsAndCrosses().after(0), gt.Subtraction(8), BestOfThree().after(2)]
    for game in fixed:
        found = mcts(game, simulations=3000, seed=1)
        assert found.move in gt.solve(game).best_moves
        assert sum(found.visits.values()) == found.simulations == 3000


def test_mcts_converges_with_chance_extra_turns_and_any_scale():
    checked = 0
    for game in games(300):
        spread = 2 * max(map(abs, getattr(game, "game", game).payoffs))
        if game.traits.players > 2 or spread == math.inf:
            continue
        found, solution = gt.mcts(game, simulations=3000, seed=1), gt.solve(game)
        if solution.best_moves:
            assert abs(found.values[found.move] - solution.value) <= 0.1 * spread
            checked += 1
        else:
            assert found.move is None
    assert checked > 80


@each_mcts
@pytest.mark.parametrize("scale", [2.0**-900, 2.0**1000])
def test_the_scale_of_the_payoffs_makes_no_difference(mcts, scale):
    class Scaled(TakeAway):
        def payoff(self, state):
            return scale

    plain, scaled = (mcts(kind(10), simulations=300, seed=3) for kind in (TakeAway, Scaled))
    assert plain.visits == scaled.visits
    assert scaled.values == {move: mean * scale for move, mean in plain.values.items()}


def test_one_seed_gives_one_result():
    first = gt.mcts(gt.NoughtsAndCrosses(), simulations=500)
    for game, threads in (gt.NoughtsAndCrosses(), 7), (TupleCrosses(), 1):
        assert gt.mcts(game, simulations=500, seed=first.seed, threads=threads) == first
    timed = gt.mcts(gt.ConnectFour(), seconds=0.02, seed=1)
    assert timed == gt.mcts(gt.ConnectFour(), simulations=timed.simulations, seed=1)


@each_mcts
def test_playouts_at_the_edges(mcts):
    class Infinite(TakeAway):
        def payoff(self, state):
            return math.inf

    assert mcts(Endless(2), simulations=4).values == {0: 0, 1: 0}
    assert mcts(gt.Subtraction(0), seed=1) == gt.MonteCarlo(None, {}, {}, 0, 1)
    with pytest.raises(gt.InvalidGameError, match="infinite"):
        mcts(Infinite(3))


def test_the_memory_limit_holds():
    with pytest.raises(gt.TooLargeError, match="fewer simulations"):
        gt.mcts(gt.ConnectFour(), simulations=10**7, memory_limit=10**6)
    assert gt.mcts(gt.ConnectFour(), seconds=1000, memory_limit=10**6).simulations > 0
    with pytest.raises(gt.TooLargeError, match="memory"):
        gt.minimax(gt.ConnectFour(), trace=True, memory_limit=10**6)
