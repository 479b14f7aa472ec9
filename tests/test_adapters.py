"""Each adapter, against the real library."""

import pickle
import sys

import chess
import gametree as gt
import pyspiel
import pytest
from aima3.games import Fig52Game, TicTacToe
from aima3.search import GraphProblem, UndirectedGraph
from easyAI import AI_Player, Human_Player, Negamax, TwoPlayerGame
from easyAI.games import Nim
from easyAI.games import TicTacToe as EasyTicTacToe
from easyAI.games.Awele import Awele
from gametree import reference

CROSSES = gt.NoughtsAndCrosses()


def test_openspiel():
    game = gt.from_openspiel(pyspiel.load_game("tic_tac_toe"))
    assert game == gt.from_openspiel("tic_tac_toe") == pickle.loads(pickle.dumps(game))
    assert gt.count(game.after(4)) == reference.count(CROSSES.after(4))
    assert gt.solve(game.after(4, 1)) == reference.solve(CROSSES.after(4, 1))
    assert gt.positions(gt.from_openspiel("tic_tac_toe", key=str)).total == 5478
    assert "x(1,1)" in gt.expand(game, max_depth=1).to_text()


def test_openspiel_merges_only_by_a_key_that_is_passed():
    name = "pig(winscore=10,horizon=6)"
    game = gt.from_openspiel(name)
    assert gt.count(game).tree_size == 25_904
    assert gt.count(game) == reference.count(game)
    assert gt.solve(game).value == pytest.approx(reference.solve(game).value)
    assert "key" in [fault.rule for fault in gt.check_game(gt.from_openspiel(name, key=str))]


def test_openspiel_traits_and_simultaneous_moves():
    assert gt.from_openspiel("kuhn_poker(players=3)").traits == gt.Traits(3, False, False)
    assert gt.from_openspiel("connect_four").traits == gt.Traits()
    assert gt.count(gt.from_openspiel("matrix_rps")).outcomes == (3, 3, 3)
    with pytest.raises(gt.InvalidGameError, match="hidden"):
        gt.solve(gt.from_openspiel("matrix_rps"))


@pytest.mark.parametrize(
    ("name", "reason"), [("negotiation", "chance"), ("nope", "no game"), ("hex(x=1)", "load")]
)
def test_openspiel_refusals(name, reason):
    with pytest.raises(gt.InvalidGameError, match=reason):
        gt.from_openspiel(name)


def test_aima_games():
    game = gt.from_aima(TicTacToe())
    assert gt.count(game).outcomes == (131_184, 77_904, 46_080)
    assert gt.positions(game).total == 5478
    # The book's figure 5.2.
    figure = gt.solve(gt.from_aima(Fig52Game()))
    assert (figure.value, figure.best_moves) == (3, ("a1",))


def test_aima_problems_end_at_the_goal():
    roads = UndirectedGraph({"A": {"B": 1}, "B": {"C": 1}, "C": {"D": 1}})
    game = gt.from_aima(GraphProblem("A", "C", roads))
    assert game.traits.players == 1
    assert gt.positions(game).total == 3
    assert gt.count(game, max_depth=4).leaves_by_depth == (0, 0, 1, 0, 1)
    with pytest.raises(gt.UnboundedTreeError):
        gt.count(game)


def test_easyai():
    original = EasyTicTacToe([Human_Player(), Human_Player()])
    game = gt.from_easyai(original).after(5, 1, 9)
    assert gt.count(game) == reference.count(CROSSES.after(4, 0, 8))
    assert original.board == [0] * 9
    assert "O" in game.show(game.initial_state())


def test_easyai_table_entries_that_omit_the_mover():
    nim = Nim([Human_Player(), Human_Player()], piles=(2, 3))
    merged = gt.count(gt.from_easyai(nim))
    assert merged.method == "merge"
    assert merged == reference.count(gt.from_easyai(nim))


class Bones(TwoPlayerGame):
    """Whoever takes the last bone loses, but only a scoring function says so."""

    def __init__(self, *players):
        self.players, self.pile, self.current_player = players, 4, 1

    def possible_moves(self):
        return [take for take in (1, 2) if take <= self.pile]

    def make_move(self, move):
        self.pile -= move

    def is_over(self):
        return self.pile == 0


def test_easyai_scoring():
    def player(score):
        return AI_Player(Negamax(2, lambda game: score))

    # 1111 and 22 end on the second player's move; 112, 121 and 211 on the first's.
    people = Bones(Human_Player(), Human_Player())
    assert gt.count(gt.from_easyai(people, scoring=lambda game: 1)).outcomes == (2, 3, 0)
    assert gt.count(gt.from_easyai(Bones(Human_Player(), player(100)))).outcomes == (2, 3, 0)
    with pytest.raises(gt.InvalidGameError, match="scoring="):
        gt.count(gt.from_easyai(Bones(player(1), player(-1))))
    with pytest.warns(UserWarning, match="counted as a draw.*scoring="):
        gt.count(gt.from_easyai(people))
    with pytest.raises(TypeError, match="scoring must be a function"):
        gt.from_easyai(people, scoring=1)


def test_easyai_awele_is_won_on_seeds():
    awele = Awele([Human_Player(), Human_Player()])
    awele.board, awele.players[0].score = [1] + [0] * 11, 20
    with pytest.raises(gt.InvalidGameError, match="scoring="):
        gt.count(gt.from_easyai(awele))
    game = gt.from_easyai(awele, lambda game: game.player.score - game.opponent.score)
    assert gt.solve(game).value == 20


def test_chess_draws_that_still_list_moves():
    bare_kings = chess.Board("8/8/8/4k3/8/8/8/K7 w - - 0 1")
    assert gt.count(gt.from_chess(bare_kings)).outcomes == (0, 0, 1)
    shuffle = [chess.Move.from_uci(move) for move in ["g1f3", "g8f6", "f3g1", "f6g8"] * 4]
    assert gt.count(gt.from_chess().after(*shuffle[:-1]), max_depth=1).outcomes == (0, 0, 1)


def test_chess_outcomes_are_whites():
    board = chess.Board()
    for move in "f3", "e5", "g4":
        board.push_san(move)
    assert gt.count(gt.from_chess(board), max_depth=1).outcomes == (0, 1, 0)
    with pytest.raises(gt.TooLargeError, match="max_depth"):
        gt.count(gt.from_chess(board))


@pytest.mark.parametrize(
    "adapter", [gt.from_openspiel, gt.from_aima, gt.from_easyai, gt.from_chess]
)
def test_the_wrong_kind_of_thing(adapter):
    with pytest.raises(TypeError, match="expected"):
        adapter(7)


def test_a_missing_library_gets_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    with pytest.raises(ImportError, match="pip install open-spiel"):
        gt.from_openspiel("hex")
