"""Small games on which a careless engine is wrong, or crashes, or does needless work."""

import itertools
import math
import threading
from collections import Counter, UserList, deque, namedtuple
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from types import SimpleNamespace

import gametree as gt
import numpy as np
import pytest
from gametree import reference
from support import FUNCTIONS, TakeAway, Unmerged

pytestmark = pytest.mark.filterwarnings("ignore:unreliable estimate")
both_ways = pytest.mark.parametrize("library", [gt, reference], ids=["rust", "reference"])


class Table(gt.Game):
    """A game from a dict of each state's children. A move is the state that it leads to."""

    def __init__(self, children, payoffs, players=(), chances=()):
        self.children, self.payoffs = children, payoffs
        self.players, self.odds = dict(players), dict(chances)

    def initial_state(self):
        return "root"

    def legal_moves(self, state):
        return self.children.get(state, [])

    def play(self, state, move):
        return move

    def payoff(self, state):
        return self.payoffs[state]

    def player(self, state):
        return gt.CHANCE if state in self.odds else self.players.get(state)

    def chances(self, state):
        return self.odds[state]


def choice(*payoffs):
    """Player 0 picks one of these payoffs by its place."""
    places = range(len(payoffs))
    return Table({"root": places}, dict(enumerate(payoffs)), dict.fromkeys(places, 0))


@both_ways
def test_whose_turn_follows_a_position_that_two_depths_reach(library):
    children = {"root": ["slow", "die"], "slow": ["die"], "die": ["end"]}
    game = Table(children, {"end": -1}, chances={"die": [1]})
    assert library.count(game).outcomes == (1, 1, 0)
    assert library.solve(game) == gt.Solution(1, ("slow",))
    assert library.positions(game).total == 5


def test_tiny_payoffs_are_told_apart():
    class Hurry(TakeAway):
        def initial_state(self):
            return 101, 0

        def legal_moves(self, state):
            return super().legal_moves(state[0])

        def play(self, state, move):
            return state[0] - move, state[1] + 1

        def payoff(self, state):
            return -(0.5 ** state[1])

    assert gt.solve(Hurry(101)).best_moves == (1,)


@both_ways
@pytest.mark.parametrize(
    "pair",
    [(10**13, 10**13 - 5), (2**53, 2**53 - 1), (2e-300, 1e-300), (Fraction(1, 3), Decimal("0.3"))],
)
def test_close_payoffs_are_told_apart(library, pair):
    assert library.solve(choice(*pair)).best_moves == (0,)


@pytest.mark.parametrize(
    "pair",
    [
        (2**53 + 1, 0),
        (np.int64(2**53 + 1), 0),
        (10**400, 0),
        (Fraction(1, 10**400), 0),
        (Fraction(10**20 + 1, 10**20), 1),
    ],
)
def test_payoffs_past_floats_are_counted_but_not_solved(pair):
    game = choice(*pair)
    assert gt.count(game) == reference.count(game)
    assert reference.solve(game) == gt.Solution(pair[0], (0,))
    with pytest.raises(gt.InvalidGameError, match="float"):
        gt.solve(game)
    assert [fault.rule for fault in gt.check_game(game)] == ["payoff"]


@both_ways
def test_chance_and_infinity(library):
    def gamble(prize, chances):
        children = {"root": ["gamble", "resign"], "gamble": ["prize", "ruin"]}
        payoffs = {"prize": prize, "ruin": -math.inf, "resign": -1}
        return Table(children, payoffs, dict.fromkeys(payoffs, 0), {"gamble": chances})

    assert library.solve(gamble(5, [1, 0])) == gt.Solution(5, ("gamble",))
    assert library.solve(gamble(5, [0.5, 0.5])) == gt.Solution(-1, ("resign",))
    with pytest.raises(gt.InvalidGameError, match="no average"):
        library.solve(gamble(math.inf, [0.5, 0.5]))


@both_ways
def test_averages_that_differ_by_rounding_are_equal(library):
    children = {"root": ["die", "sure"], "die": range(10)}
    payoffs = dict.fromkeys([*range(10), "sure"], 0.3)
    game = Table(children, payoffs, dict.fromkeys(payoffs, 0), {"die": [0.1] * 10})
    assert library.solve(game).best_moves == ("die", "sure")


BASES = [list, tuple, deque, set, frozenset, UserList, Counter, namedtuple("Point", "x")]


@pytest.mark.parametrize("base", [*BASES, str, int, np.ndarray], ids=lambda base: base.__name__)
def test_an_attribute_of_a_container_counts(base):
    class Board(base):
        pass

    def board(counter):
        made = np.zeros(1).view(Board) if base is np.ndarray else Board("1")
        made.counter = counter
        return made

    class Hidden(TakeAway):
        def initial_state(self):
            return board(self.start)

        def legal_moves(self, state):
            return super().legal_moves(state.counter)

        def play(self, state, move):
            return board(state.counter - move)

    game, twin = Hidden(7), gt.Subtraction(7)
    assert gt.count(game) == reference.count(twin)
    assert gt.positions(game) == reference.positions(game) == reference.positions(twin)
    assert gt.solve(game) == reference.solve(twin)
    problem = SimpleNamespace(initial=board(7), actions=game.legal_moves, result=game.play)
    problem.goal_test = lambda state: state.counter == 0
    assert gt.count(gt.from_aima(problem)).nodes_by_depth == reference.count(twin).nodes_by_depth


def test_caches_and_locks_are_no_part_of_a_state():
    lock = threading.Lock()

    class State:
        def __init__(self, counter):
            self.counter, self.lock = counter, lock

        @cached_property
        def takes(self):
            return [take for take in (1, 2, 3) if take <= self.counter]

    class Cached(TakeAway):
        def initial_state(self):
            return State(self.start)

        def legal_moves(self, state):
            return state.takes

        def play(self, state, move):
            return State(state.counter - move)

    assert gt.positions(Cached(9)) == reference.positions(gt.Subtraction(9))
    assert gt.check_game(Cached(9)) == []


@pytest.mark.parametrize("function", [gt.count, gt.positions, reference.count, reference.positions])
def test_symmetry_of_a_users_game_warns(function):
    with pytest.warns(UserWarning, match="full count"):
        assert function(TakeAway(6), symmetry=True) == function(TakeAway(6))


@pytest.mark.parametrize("error", [KeyError, KeyboardInterrupt])
@pytest.mark.parametrize("base", [TakeAway, Unmerged])
def test_a_failure_below_a_solved_drawing_is_that_failure(base, error):
    class Failing(base):
        def payoff(self, state):
            raise error

    tree = gt.expand(Failing(9), max_depth=2)
    with pytest.raises(error):
        tree.to_text(solve=True)


def test_an_equality_that_raises():
    class Touchy(int):
        __hash__ = int.__hash__

        def __eq__(self, other):
            raise KeyError("no comparing")

    class Game(TakeAway):
        def key(self, state):
            return Touchy(state)

    for function in gt.count, gt.positions, gt.solve, gt.sample_games:
        with pytest.raises(KeyError, match="no comparing"):
            function(Game(9))


class Countless(TakeAway):
    def legal_moves(self, state):
        return itertools.count()


@pytest.mark.parametrize(
    "function",
    [
        *FUNCTIONS,
        *(getattr(reference, name) for name in ("count", "positions", "solve", "knuth", "recipe")),
        lambda game: game.after(1),
        lambda game: game._repr_svg_(),
    ],
)
def test_moves_without_end(function):
    with pytest.raises(gt.TooLargeError, match="limit of 1000000 legal moves"):
        function(Countless(1))


@pytest.mark.parametrize(
    ("rule", "methods"),
    [
        ("result", {"legal_moves": Countless.legal_moves}),
        ("player", {"player": lambda *_: 1.0}),
        ("payoff", {"payoff": lambda *_: math.nan}),
        ("chances", {"player": lambda *_: gt.CHANCE, "chances": lambda *_: itertools.count()}),
    ],
)
def test_check_game_reports_what_the_engines_refuse(rule, methods):
    game = type("Variant", (TakeAway,), methods)(5)
    with pytest.raises(gt.GameTreeError):
        gt.solve(game)
    assert [fault.rule for fault in gt.check_game(game, games=1)] == [rule]


def calls(base, run, *arguments):
    """How many moves the rules list and play."""
    tally = Counter()

    class Tallied(base):
        def legal_moves(self, state):
            moves = super().legal_moves(state)
            tally["listed"] += len(moves)
            return moves

        def play(self, state, move):
            tally["played"] += 1
            return super().play(state, move)

    run(Tallied(*arguments))
    return tally


@pytest.mark.parametrize("base", [TakeAway, Unmerged])
def test_work_grows_in_step_with_the_job(base):
    def chain(game):
        for _ in range(500):
            game = game.after(1)

    assert calls(base, chain, 500, (1,)).total() < 10 * 500
    assert calls(base, lambda g: gt.expand(g).to_text(solve=True), 500, (1,)).total() < 20 * 500
    assert calls(base, gt.count_by_move, 1000, range(501, 1001)).total() < 10 * 500
    assert calls(base, gt.expand, 9)["played"] == reference.count(base(9)).tree_size - 1
