import itertools
import pickle
import traceback
from collections import Counter
from dataclasses import dataclass

import gametree as gt
import numpy as np
import pytest
from chomp import Chomp
from dice import BestOfThree
from gametree import reference
from kuhn_poker import KuhnPoker
from support import FUNCTIONS, Endless, TakeAway, TupleCrosses, Unmerged, run_python

pytestmark = pytest.mark.filterwarnings("ignore:unreliable estimate")
TICKS = itertools.count()
every_function = pytest.mark.parametrize("function", FUNCTIONS)


class Boxed(TakeAway):
    """The counter, in a box whose first item it is."""

    def __init__(self, start, box):
        super().__init__(start)
        self.box = box

    def initial_state(self):
        return self.box([self.start])

    def legal_moves(self, state):
        return super().legal_moves(state[0])

    def play(self, state, move):
        return self.box([state[0] - move])


class Colliding(tuple):
    def __hash__(self):
        return 0

    def __str__(self):
        return "state"


class PlainObject:
    def __init__(self, items):
        self.items = items

    def __getitem__(self, index):
        return self.items[index]


def variant(base, *arguments, **methods):
    return type("Variant", (base,), methods)(*arguments)


def test_noughts_and_crosses_with_tuples():
    game = TupleCrosses()
    assert gt.count(game).outcomes == (131_184, 77_904, 46_080)
    assert gt.positions(game).total == 5478
    assert gt.solve(game.after(4)) == gt.Solution(0, (0, 2, 6, 8))
    assert gt.count(game.after(4).after(0)) == reference.count(gt.NoughtsAndCrosses().after(4, 0))


@pytest.mark.parametrize("box", [Colliding, list, np.array, PlainObject])
def test_awkward_states(box):
    game, twin = Boxed(11, box), gt.Subtraction(11)
    assert gt.count(game) == reference.count(twin)
    assert gt.count(game.after(1)) == reference.count(twin.after(1))
    assert gt.count(game).method == ("merge" if box is Colliding else "enumerate")
    assert gt.positions(game) == reference.positions(twin)
    assert gt.solve(game) == reference.solve(twin)
    assert sum(gt.sample_games(game)[0]) == 11
    assert gt.check_game(game) == []


def test_each_position_is_asked_about_once_and_none_past_max_depth():
    asked = Counter()

    class Watched(TupleCrosses):
        def legal_moves(self, state):
            asked[state] += 1
            return super().legal_moves(state)

    gt.count(Watched(), max_depth=3)
    assert set(asked.values()) == {1}
    assert len(asked) == 1 + 9 + 72 + 252


def test_two_moves_to_one_state_and_one_state_with_either_player():
    game = TakeAway(6, takes=(1, 1, 2))
    assert gt.count(game) == reference.count(game)
    assert gt.count(game).nodes_by_depth[1] == 3
    assert gt.positions(TakeAway(21)).total == 42
    assert gt.count(TakeAway(21)).outcomes == (111_658, 111_659, 0)


@pytest.mark.parametrize("players", [1, 2, 3])
@pytest.mark.parametrize("base", [TakeAway, Unmerged])
def test_any_number_of_players(base, players):
    game = variant(base, 4, (1,), traits=gt.Traits(players=players))
    # Player 4 % players is left to move, and wins.
    expected = (0, 1, 0) if players == 3 else (1, 0, 0)
    assert gt.count(game).outcomes == gt.count(game.after(1)).outcomes == expected


def test_repeated_turns():
    game = variant(TakeAway, 10, player=lambda self, state: state // 3 % 2, payoff=lambda *_: 5)
    assert gt.count(game) == reference.count(game)
    assert gt.solve(game) == reference.solve(game) == gt.Solution(-5, (1, 2, 3))


@pytest.mark.parametrize("base", [TakeAway, Unmerged])
def test_weighted_chance_between_two_players(base):
    class Slippery(base):
        def player(self, state):
            return gt.CHANCE if state % 4 == 3 else state % 2

        def chances(self, state):
            return [0.5, 0.3, 0.2]

        def payoff(self, state):
            return state * 3 - 1

    for start in range(9, 16):
        game = Slippery(start, (2, 3, 3) if start % 2 else (2, 2, 3))
        found, expected = gt.solve(game), reference.solve(game)
        assert found.value == pytest.approx(expected.value)
        assert found.best_moves == expected.best_moves


def test_solve_says_why_it_refuses():
    with pytest.raises(gt.InvalidGameError, match="hidden information"):
        gt.solve(KuhnPoker())
    for three in {"traits": gt.Traits(players=3)}, {"player": lambda self, state: state % 3}:
        with pytest.raises(gt.InvalidGameError, match="players"):
            gt.solve(variant(TakeAway, 6, **three))


@every_function
def test_a_play_that_mutates_or_returns_nothing(function):
    def mutate(self, state, move):
        state[0] -= move
        return state

    with pytest.raises(gt.InvalidGameError, match="changed the state"):
        function(variant(Boxed, 5, list, play=mutate))
    with pytest.raises(gt.InvalidGameError, match="returned None"):
        function(variant(TakeAway, 5, play=lambda *_: None))


def test_mutation_through_a_shallow_copy_of_an_object_that_cannot_be_pickled():
    @dataclass(frozen=True, eq=False)
    class Local:
        piles: list

    class Shallow(gt.Game):
        def initial_state(self):
            return Local([[3]])

        def legal_moves(self, state):
            return [1] * (state.piles[0][0] > 0)

        def play(self, state, move):
            piles = list(state.piles)
            piles[0][0] -= 1
            return Local(piles)

    with pytest.raises(gt.InvalidGameError, match="changed the state"):
        gt.count(Shallow())


@pytest.mark.parametrize("method", ["legal_moves", "payoff", "player"])
def test_wrong_answers_from_the_rules(method):
    with pytest.raises(gt.InvalidGameError, match=rf"{method}\(\) returned"):
        gt.count(variant(TakeAway, 5, **{method: lambda *_: 1j}))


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


def test_endless_new_states():
    with pytest.raises(gt.TooLargeError, match="limit of 1000000 moves"):
        gt.count(Endless(1))
    with pytest.raises(gt.TooLargeError, match="memory"):
        gt.positions(Endless(2), memory_limit=10**7)
    with pytest.raises(gt.TooLargeError, match="legal moves"):
        gt.count(variant(TakeAway, 1, legal_moves=lambda *_: itertools.count()))


@pytest.mark.parametrize("function", [f for f in FUNCTIONS if f is not gt.count_by_move])
def test_an_exception_keeps_its_traceback_and_gains_the_moves(function):
    def faulty_play(self, state, move):
        return state - move + 0 // (state - 3)

    with pytest.raises(ZeroDivisionError) as caught:
        function(variant(TakeAway, 7, (2,), play=faulty_play))
    shown = "".join(traceback.format_exception(caught.value))
    assert "in faulty_play" in shown
    assert "after the moves [2, 2, 2]" in shown


def test_a_subclass_is_counted_by_its_own_rules():
    class NoCentre(gt.NoughtsAndCrosses):
        def legal_moves(self, state):
            return [move for move in super().legal_moves(state) if move not in (4, 5)]

    game = NoCentre().after(0)
    assert gt.count(game) == reference.count(game)
    assert gt.count(game).nodes_by_depth[1] == 6
    assert gt.positions(NoCentre(), symmetry=True) == gt.positions(NoCentre())
    restyled = variant(gt.NoughtsAndCrosses, 5, 5, 4, show=lambda *_: "")
    assert gt.count(restyled).method == "sweep"


@pytest.mark.parametrize("make", [gt.Subtraction, TakeAway, Unmerged])
def test_a_very_long_line_of_play(make):
    game = make(200_000, (1,))
    for method in "auto", "enumerate":
        assert gt.count(game, method=method).height == 200_000
    assert gt.solve(game).value == 1
    tree = pickle.loads(pickle.dumps(gt.expand(game)))
    assert len(tree.path(-1)) == len(gt.sample_games(game)[0]) == 200_000


def test_a_key_that_joins_mirror_images():
    class Folded(gt.NoughtsAndCrosses):
        def key(self, state):
            return min(state, state[::-1])

    game, twin = Folded(2, 3, 2), gt.NoughtsAndCrosses(2, 3, 2)
    assert gt.check_game(game, games=20) == []
    assert gt.count(game) == reference.count(twin)
    assert gt.expand(game).to_text(solve=True) == gt.expand(twin).to_text(solve=True)
    games = set(gt.sample_games(game, n=3000, seed=0))
    assert len(games) == 200
    assert all(not twin.legal_moves(twin.after(*moves).initial_state()) for moves in games)


def test_positions_need_keys():
    with pytest.raises(gt.InvalidGameError, match="key"):
        gt.positions(Unmerged(5))


@pytest.mark.parametrize(
    ("rule", "game"),
    [
        ("mutation", variant(Boxed, 9, list, play=lambda s, state, move: state.append(1) or [0])),
        ("unstable", variant(TakeAway, 9, legal_moves=lambda *_: [next(TICKS)])),
        ("key", variant(TakeAway, 20, key=lambda self, state: min(state, 7))),
        (
            "chances",
            variant(TakeAway, 9, player=lambda *_: gt.CHANCE, chances=lambda *_: [0.3] * 3),
        ),
        ("player", variant(TakeAway, 9, player=lambda *_: 2)),
        ("payoff", variant(TakeAway, 9, payoff=lambda *_: "X")),
        ("result", variant(TakeAway, 9, play=lambda *_: None)),
        ("exception", variant(TakeAway, 9, payoff=lambda *_: 1 / 0)),
    ],
)
def test_check_game_finds(rule, game):
    (fault,) = gt.check_game(game)
    assert fault.rule == rule
    assert sum(fault.moves) == 9 or rule not in ("payoff", "exception")


def test_the_examples():
    chomp, poker = gt.count(Chomp()), gt.count(KuhnPoker())
    assert (chomp.tree_size, chomp.leaves) == (66_192, 33_096)
    assert (poker.tree_size, poker.leaves) == (58, 30)
    assert poker == gt.count(gt.from_openspiel("kuhn_poker"))
    assert gt.solve(BestOfThree()).value == pytest.approx(14 / 3)
    assert gt.solve(BestOfThree().after(4)).best_moves == ("roll",)
    for game in Chomp(), BestOfThree(), KuhnPoker():
        assert gt.check_game(game) == []
        assert "Census(" in run_python("-m", type(game).__module__).stdout
