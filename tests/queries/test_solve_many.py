"""Lines of best play, each move's value, and many positions at once."""

import pickle
import sys
from dataclasses import dataclass

import chess
import gametree as gt
import pytest
from chance_games import Graph, random_graph
from dice import BestOfThree
from gametree import reference
from solved_positions import InPython, assert_is_one_of, played, with_empties
from support import TEXTBOOK, Boxed, Endless, TakeAway, Unmerged, both_ways

TREE = gt.Tree.from_nested(TEXTBOOK)
GAMES = [
    gt.NoughtsAndCrosses().after(0, 4, 8, 2),
    gt.ConnectFour(3, 3, 3).after(0, 1, 1),
    gt.Kalah(2, 2),
    gt.Hex(2, swap=True),
    gt.Othello(4),
    gt.classics.Clobber(2, 3),
    gt.Nim((1, 2, 4)),
    gt.Subtraction(9),
    gt.UniformTree(3, 3),
    TakeAway(8),
    Unmerged(7),
    InPython(gt.Kalah(2, 2)),
]
POSITIONS = [played(game, seed, seed) for seed in range(6) for game in GAMES]


@pytest.mark.parametrize("distance", [False, True])
def test_many_positions_agree_with_the_reference(distance):
    games = [*POSITIONS, TREE, Boxed(4, list), Boxed(3, list)]
    expected = reference.solve_many(games, distance=distance)
    for threads in 1, 2:
        assert gt.solve_many(iter(games), distance=distance, threads=threads) == expected
    for one, every in zip(
        gt.solve_many(games, distance=distance, all_moves=False), expected, strict=True
    ):
        assert_is_one_of(one, every)


@pytest.mark.slow
@pytest.mark.parametrize("distance", [False, True])
def test_many_positions_give_what_each_does_alone(distance):
    games = [with_empties(gt.ConnectFour(5, 6), seed, 20) for seed in range(40)]
    games += [with_empties(gt.Othello(), seed, 10) for seed in range(9)]
    games += [played(gt.Kalah(4, 2), seed, 9) for seed in range(20)]
    games += [gt.NoughtsAndCrosses(9, 9, 4).after(40, cell, 41, 80) for cell in (0, 1, 2)]
    options = {"distance": distance, "all_moves": False}
    expected = [gt.solve(game, **options) for game in games]
    for threads, memory_limit in (1, None), (2, None), (7, 30_000_000):
        assert (
            gt.solve_many(games, threads=threads, memory_limit=memory_limit, **options) == expected
        )


def test_positions_of_one_game_share_a_table():
    class Counted(TakeAway):
        plays = 0

        def play(self, state, move):
            self.plays += 1
            return super().play(state, move)

    game = Counted(60)
    positions = [game.after(*[1] * taken) for taken in range(60)]
    game.plays = 0
    # The player who is left with 1, 5, 9 and so on must take the last.
    assert [found.value for found in gt.solve_many(positions)] == [1, 1, 1, -1] * 15
    assert game.plays < 60 * 3 * 6


def test_games_of_one_class_but_other_rules_share_nothing():
    @dataclass(frozen=True, repr=False)
    class Strip(gt.NoughtsAndCrosses):
        rows: int = 1
        k: int = 2

    games = [
        Strip(),
        Strip(k=3),
        gt.Kalah(2, 2),
        gt.Kalah(2, 2, empty_capture=True),
        gt.Kalah(2, 1),
    ]
    games += [gt.Hex(2), gt.Hex(2, swap=True), gt.Nim((1, 1)), gt.Nim((1, 1), misere=True)]
    games += [gt.classics.Domineering(1, 3), gt.classics.Domineering(3, 1)]
    assert gt.solve_many(games) == reference.solve_many(games)


def test_positions_need_not_follow_from_the_first():
    puzzles = [gt.SlidingPuzzle(tiles) for tiles in ((1, 0, 2, 3), (0, 2, 1, 3), (1, 3, 2, 0))]
    heaps = [gt.Nim(sizes) for sizes in ((1, 1), (2, 5), (1, 0), (3, 3))]
    for games in puzzles, heaps:
        expected = [reference.tablebase(game)[game] for game in games]
        assert gt.solve_many(games, distance=True) == expected


def test_among_cycles_a_line_reaches_the_end():
    for game in gt.Vacuum(), InPython(gt.Vacuum()):
        assert gt.solve(game, line=True).line == ("suck", "right", "suck")
        distances = {m: s.distance for m, s in gt.solve_by_move(game, distance=True).items()}
        assert distances == {"left": 4, "right": 4, "suck": 3}


def test_chance_and_payoffs_for_each_player():
    shares = Graph({"root": (0, ["a", "b"]), "a": (1, ["b", "c"]), "b": (1, 3), "c": (4, 0)})
    games = [BestOfThree(), gt.Pig(4), gt.Pig(4).after("roll"), shares, shares.after("a")]
    games += [games[0].after(4), *(random_graph(seed) for seed in range(5))]
    for found, game in zip(gt.solve_many(games), games, strict=True):
        expected = reference.solve(game)
        assert (found.value, found.best_moves) == (
            pytest.approx(expected.value),
            expected.best_moves,
        )
        by_move, expected = gt.solve_by_move(game), reference.solve_by_move(game)
        assert {m: s.value for m, s in by_move.items()} == pytest.approx(
            {m: s.value for m, s in expected.items()}, abs=1e-9
        )


def test_a_position_that_cannot_be_solved_is_named():
    with pytest.raises(gt.InvalidGameError, match=r"^games\[1\]: this game has hidden"):
        gt.solve_many([gt.Nim(), gt.KuhnPoker()])
    endless = Endless(2)
    with pytest.raises(gt.TooLargeError, match=r"^games\[0\]: ") as raised:
        gt.solve_many([endless, endless.after(1)], memory_limit=3_000_000)
    assert raised.value.kind == "memory"


def test_what_is_not_a_list_of_games():
    assert gt.solve_many([]) == []
    for games in gt.Nim(), "4453", 3, TREE:
        with pytest.raises(TypeError, match="list of games"):
            gt.solve_many(games)
    with pytest.raises(TypeError, match=r"must be a gametree\.Game"):
        gt.solve_many(["4453"])


@pytest.mark.slow
def test_progress_runs_once_from_start_to_end():
    shares = []
    gt.solve_many([gt.Kalah(4, 3).after(pit) for pit in range(4)] * 2, progress=shares.append)
    assert shares == sorted(shares)
    assert shares[-1] == 1


@pytest.mark.parametrize("distance", [False, True])
def test_each_move_agrees_with_the_reference(distance):
    for game in *POSITIONS, TREE:
        found = gt.solve_by_move(game, distance=distance)
        assert [*found.items()] == [*reference.solve_by_move(game, distance=distance).items()]


@both_ways
def test_each_move_is_valued_for_its_maker_and_counted(library):
    # X wins at once on 2, and loses to O's 5 after any move that does not block it.
    found = library.solve_by_move(gt.NoughtsAndCrosses().after(0, 3, 1, 4), distance=True)
    assert (found[2], found[6]) == (gt.Solution(1, (2,), 1), gt.Solution(-1, (6,), 2))
    # The first move ends in the store, so the same player goes on.
    assert library.solve_by_move(gt.Kalah(1, 1), distance=True) == {0: gt.Solution(0, (0,))}


@both_ways
@pytest.mark.parametrize("distance", [False, True])
def test_every_move_of_a_line_is_a_best_one(library, distance):
    for game in POSITIONS[-2 * len(GAMES) : -len(GAMES)]:
        found = library.solve(game, distance=distance, line=True)
        for move in found.line:
            assert move in reference.solve(game, distance=distance).best_moves
            game = game.after(move)
        assert not game.legal_moves(game.initial_state())
        assert found.distance in (None, len(found.line))


@both_ways
def test_a_line_stops_at_chance_or_a_repetition(library):
    assert library.solve(gt.Pig(4), line=True).line == ("roll",)
    assert library.solve(BestOfThree(), line=True).line == ()
    # Each side may go round, or else lose.
    circle = Graph({"a": (0, ["lose", "b"]), "b": (1, ["a", "win"]), "lose": -1, "win": 1})
    assert library.solve(circle, line=True).line == ("b", "a")


def test_a_line_goes_on_through_positions_whose_hashes_are_equal():
    states = [ply * sys.hash_info.modulus for ply in range(7)]
    assert set(map(hash, states)) == {0}
    chain = {states[ply]: (ply % 2, [states[ply + 1]]) for ply in range(6)} | {states[6]: 1}
    assert gt.solve(Graph(chain), line=True).line == tuple(states[1:])


def test_a_long_line():
    # The winner makes each round up to four.
    assert len(gt.solve(gt.Subtraction(20_001), line=True).line) > 10_000


def test_a_line_is_shown_only_if_asked_for():
    board = chess.Board("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1")
    found = gt.solve(gt.from_chess(board), distance=True, line=True)
    assert found.to_dict()["line"][0] == "a1a6"
    assert "a1a6 " in found._repr_html_()
    assert pickle.loads(pickle.dumps(found)) == found
    plain = gt.solve(gt.Subtraction(3))
    assert plain.line is None
    assert "line" not in f"{plain!r} {plain.to_dict()}"
