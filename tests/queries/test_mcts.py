"""`mcts` converges on what `solve` finds."""

import math
import random

import gametree as gt
import pytest
from chance_games import Graph
from dice import BestOfThree
from gametree import reference
from random_games import games
from support import Endless, TakeAway, TupleCrosses, both_ways

each_mcts = pytest.mark.parametrize("mcts", [gt.mcts, reference.mcts])


def mean_of_random_games(game, state):
    """For player 0, exactly."""
    if moves := game.legal_moves(state):
        return sum(mean_of_random_games(game, game.play(state, m)) for m in moves) / len(moves)
    return game.payoff(state) * (1 - 2 * game.player(state))


def ending(game, plies, seed):
    chooser, moves, state = random.Random(seed), [], game.initial_state()
    while legal := game.legal_moves(state):
        moves.append(chooser.choice(legal))
        state = game.play(state, moves[-1])
    return game.after(*moves[:-plies])


@pytest.mark.slow
@pytest.mark.parametrize(
    "game",
    [
        gt.Hex(3).after(0),
        gt.Hex(3).after(3, 1),
        ending(gt.Othello(4), 8, seed=1),
        ending(gt.Othello(), 7, seed=2),
    ],
)
def test_playouts_are_worth_what_random_games_are(game):
    """With as many simulations as moves, each move gets one playout."""
    root, runs = game.initial_state(), 1500
    moves, sign = game.legal_moves(root), 1 - 2 * game.player(root)
    results = [gt.mcts(game, simulations=len(moves), seed=seed).values for seed in range(runs)]
    for move in moves[:3]:
        payoffs = [values[move] for values in results]
        error = math.sqrt(sum(payoff**2 for payoff in payoffs)) / runs
        expected = sign * mean_of_random_games(game, game.play(root, move))
        assert abs(sum(payoffs) / runs - expected) <= 4 * error


@each_mcts
def test_mcts_converges_on_perfect_play(mcts):
    fixed = [gt.NoughtsAndCrosses().after(0), gt.Subtraction(8), BestOfThree().after(2)]
    for game in fixed:
        found = mcts(game, simulations=3000, seed=1)
        assert found.move in gt.solve(game).best_moves
        assert sum(found.visits.values()) == found.simulations == 3000


@pytest.mark.slow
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


@each_mcts
@pytest.mark.parametrize("best", [0, 17, 39])
def test_most_visits_go_to_the_best_of_many_moves(mcts, best):
    ends = {move: 1 if move == best else -1 for move in range(40)}
    found = mcts(Graph({"root": (0, list(ends))} | ends), simulations=2000, seed=1)
    assert found.visits[best] > 1500


@each_mcts
def test_a_cut_playout_is_worth_nothing_to_each_player(mcts):
    nodes = {"root": (1, ["end", "on"]), "on": (2, ["on"]), "end": (1, -2, 1)}
    found = mcts(Graph(nodes, players=3), simulations=4, seed=1)
    assert found.values == {"end": -2, "on": 0}


def test_the_memory_limit_holds():
    with pytest.raises(gt.TooLargeError, match="fewer simulations"):
        gt.mcts(gt.ConnectFour(), simulations=10**7, memory_limit=10**6)
    assert gt.mcts(gt.ConnectFour(), seconds=1000, memory_limit=10**6).simulations > 0
    with pytest.raises(gt.TooLargeError, match="memory"):
        gt.minimax(gt.ConnectFour(), trace=True, memory_limit=10**6)


@both_ways
@pytest.mark.parametrize("game", [gt.Subtraction(40), gt.Subtraction(41).after(1)])
def test_an_evaluation_is_for_the_player_to_move(library, game):
    def evaluate(state):
        return -1 if state.counter % 4 == 1 else 1

    found = library.mcts(game, simulations=3, evaluate=evaluate)
    assert (found.move, found.values) == (3, {1: -1, 2: -1, 3: 1})
    assert library.mcts(game, simulations=200, evaluate=evaluate, seed=1).move == 3


@both_ways
def test_a_finished_game_is_not_evaluated(library):
    found = library.mcts(gt.Subtraction(2), simulations=2, evaluate=lambda s: 0.5 / s.counter)
    assert found.values == {1: -0.5, 2: -1}


@both_ways
@pytest.mark.parametrize("players", [2, 3])
def test_an_evaluation_for_each_player(library, players):
    nodes = {"r": (1, ["a", "b"]), "a": (0, ["z"]), "b": (0, ["z"]), "z": (0,) * players}
    guesses = {"a": (9, 1, 0)[:players], "b": (9, 2, 0)[:players]}
    found = library.mcts(Graph(nodes, players), simulations=2, evaluate=guesses.get)
    assert (found.move, found.values) == ("b", {"a": 1, "b": 2})


@both_ways
@pytest.mark.parametrize("guess", [None, "1", math.nan, math.inf, (1, 2, 3)])
def test_a_wrong_evaluation_is_refused(library, guess):
    with pytest.raises(gt.InvalidGameError, match=r"evaluate\(\) returned"):
        library.mcts(gt.ConnectFour(), evaluate=lambda state: guess)
