"""Random small games in Python: every function and method agrees with the reference."""

import math
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import gametree as gt
import pytest
from gametree import reference

pytestmark = pytest.mark.filterwarnings("ignore:unreliable estimate")
PAYOFFS = [
    [-1, 0, 1],
    [0.1, 0.2, 0.3, -0.1, 2],
    [1e-300, 2e-300, -1e-300, 0],
    [10**13, 10**13 - 5, -(10**13), 2**53, 2**53 - 1],
    [math.inf, -math.inf, 1, -1e308],
]


class RandomGame(gt.Game):
    """A state is a number, and moves lead to higher ones, so lines of any lengths meet."""

    def __init__(self, seed):
        chooser = random.Random(seed)
        players, size = chooser.choice([1, 2, 2, 2, 3]), chooser.randint(1, 11)
        self.traits = gt.Traits(players=players)
        kinds = [None], [*range(players)], [gt.CHANCE]
        movers = [mover for kind in chooser.sample(kinds, chooser.randint(1, 3)) for mover in kind]
        self.movers = chooser.choices(movers, k=size)
        self.payoffs = chooser.choices(chooser.choice(PAYOFFS), k=size)
        self.is_keyed = chooser.choices([True, chooser.random() < 0.5], k=size)
        self.box = chooser.choice([tuple, tuple, tuple, list])
        self.targets, self.weights = [], []
        for state in range(size):
            width = chooser.choice([0, 1, 2, 2, 3, 3] if state else [2, 3]) * (state + 1 < size)
            self.targets.append(chooser.choices(range(state + 1, min(size, state + 5)), k=width))
            self.weights.append([1, *chooser.choices([0, 1, 3, 7], k=2)][:width])

    def initial_state(self):
        return self.box([0])

    def legal_moves(self, state):
        return "abc"[: len(self.targets[state[0]])]

    def play(self, state, move):
        return self.box([self.targets[state[0]]["abc".index(move)]])

    def payoff(self, state):
        return self.payoffs[state[0]]

    def player(self, state):
        return self.movers[state[0]]

    def chances(self, state):
        return [weight / sum(self.weights[state[0]]) for weight in self.weights[state[0]]]

    def key(self, state):
        return state if self.is_keyed[state[0]] else None


def games(count):
    for seed in range(count):
        print("seed", seed)
        game = RandomGame(seed)
        yield game.after("a") if seed % 3 == 0 and game.targets[0] else game


def lines(game, max_depth=None):
    """The moves to every node, with its state, breadth first."""
    found = [((), game.initial_state())]
    for moves, state in found:
        if len(moves) != max_depth:
            found += [((*moves, m), game.play(state, m)) for m in game.legal_moves(state)]
    return found


def outcome(function, game):
    try:
        return function(game)
    except gt.InvalidGameError:
        return "refused"


@pytest.mark.parametrize("max_depth", [None, 3])
def test_counting(max_depth):
    for game in games(500):
        expected = reference.count(game, max_depth=max_depth)
        for method in "auto", "merge", "enumerate":
            assert gt.count(game, max_depth=max_depth, method=method) == expected
        below = max_depth and max_depth - 1
        assert gt.count_by_move(game, max_depth=max_depth) == {
            move: reference.count(game.after(move), max_depth=below)
            for move in game.legal_moves(game.initial_state())
        }
        tree = gt.expand(game, max_depth=max_depth)
        assert gt.count(tree) == expected
        assert [tree.path(i) for i in range(len(tree))] == [m for m, _ in lines(game, max_depth)]


def test_counting_in_parts():
    with ThreadPoolExecutor(1) as pool:
        for game in games(150):
            for method in "merge", "enumerate":
                assert gt.count(game, method=method, executor=pool) == reference.count(game)


@pytest.mark.parametrize("max_depth", [None, 2])
def test_positions(max_depth):
    for game in map(RandomGame, range(600)):
        if not game.is_keyed[0]:
            assert outcome(gt.positions, game) == outcome(reference.positions, game) == "refused"
            continue
        first_depths = {}
        for moves, state in lines(game, max_depth):
            player = game.player(state)
            player = len(moves) % game.traits.players if player is None else player
            first_depths.setdefault((state[0], player), len(moves))
        found = gt.positions(game, max_depth=max_depth)
        assert found == reference.positions(game, max_depth=max_depth)
        assert +Counter(dict(enumerate(found.by_depth))) == Counter(first_depths.values())


def test_solving():
    solved = 0
    for game in games(1500):
        found, expected = outcome(gt.solve, game), outcome(reference.solve, game)
        if expected != "refused":
            assert found.value == pytest.approx(expected.value, rel=1e-12, abs=0)
            assert found.best_moves == expected.best_moves
            drawing = gt.expand(game, max_depth=1).to_text(solve=True)
            assert drawing.count("best move") == len(expected.best_moves)
            solved += 1
        elif game.traits.players == 3:
            assert found == "refused"
    assert solved > 1000


def test_sampling():
    for game in games(120):
        exact = reference.count(game)
        leaves = {moves for moves, state in lines(game) if not game.legal_moves(state)}
        drawn = Counter(gt.sample_games(game, n=40 * len(leaves), seed=0))
        assert set(drawn) == leaves
        assert 12 < min(drawn.values()) <= max(drawn.values()) < 75
        for method, metric in [
            ("population", "leaves"),
            ("knuth", "tree_size"),
            ("uniform", "tree_depth"),
        ]:
            result = gt.estimate(game, method=method, samples=1000, seed=0, confidence=0.99999)
            assert (
                getattr(result, metric).low
                <= getattr(exact, metric)
                <= getattr(result, metric).high
            )


def test_playouts_follow_the_probabilities():
    def mean_length(game, state, depth):
        moves, is_chance = game.legal_moves(state), game.player(state) == gt.CHANCE
        chances = game.chances(state) if is_chance else [1 / len(moves) for _ in moves]
        lengths = (mean_length(game, game.play(state, move), depth + 1) for move in moves)
        return sum(p * n for p, n in zip(chances, lengths, strict=True)) if moves else depth

    for game in games(60):
        found = gt.estimate(game, method="playout", samples=1000, seed=0).tree_depth.value
        assert found == pytest.approx(mean_length(game, game.initial_state(), 0), abs=0.25)


def test_check_game_reports_what_solving_refuses_and_nothing_else():
    for game in games(300):
        is_refused = game.traits.players < 3 and outcome(gt.solve, game) == "refused"
        assert [fault.rule for fault in gt.check_game(game, games=40)] == ["payoff"] * is_refused
