"""`after` takes moves as drawings label them."""

import random

import chess
import gametree as gt
import pytest
from chomp import Chomp
from support import TakeAway


@pytest.mark.parametrize(
    ("game", "typed", "moves"),
    [
        (gt.NoughtsAndCrosses(), ["4", 0], [4, 0]),
        (gt.Subtraction(), ["-3", "2"], [3, 2]),
        (gt.Vacuum(), ["Left", "SUCK"], ["left", "suck"]),
        (Chomp(), ["(0,2)", "(2, 0)"], [(0, 2), (2, 0)]),
        (gt.from_openspiel("tic_tac_toe"), ["x(1,1)", "o(0, 0)"], [4, 0]),
    ],
)
def test_labels(game, typed, moves):
    assert game.after(*typed) == game.after(typed[0]).after(typed[1]) == game.after(*moves)


def test_labels_that_are_unclear_or_unknown():
    class Cases(TakeAway):
        def legal_moves(self, state):
            return ["ab", "AB"]

        def play(self, state, move):
            return move

    assert Cases(1).after("AB").initial_state() == "AB"
    with pytest.raises(gt.IllegalMoveError, match="ambiguous"):
        Cases(1).after("Ab")
    with pytest.raises(gt.IllegalMoveError, match="'1 2' is illegal"):
        gt.NoughtsAndCrosses(4, 4).after("1 2")
    with pytest.raises(gt.IllegalMoveError, match="Nf3"):
        gt.from_chess().after("Nf6")


@pytest.mark.parametrize(
    "board",
    [
        chess.Board("r3k2r/1P4p1/8/8/8/8/1p4P1/R3K2R w KQkq - 0 1"),
        chess.Board("1r3kr1/8/8/8/8/8/8/1R3KR1 w GBgb - 0 1", chess960=True),
    ],
)
def test_chess_in_san_and_uci(board):
    rng, board = random.Random(1), board.copy()
    for _ in range(3):
        game = gt.from_chess(board)
        for move in board.legal_moves:
            assert game.after(board.san(move)) == game.after(board.uci(move)) == game.after(move)
        board.push(rng.choice(list(board.legal_moves)))


def test_chess_moves_that_name_no_one_move():
    game = gt.from_chess().after("Nf3", "a6", "d3", "a5")
    with pytest.raises(gt.IllegalMoveError, match="ambiguous"):
        game.after("Nd2")
    with pytest.raises(gt.IllegalMoveError, match="illegal"):
        game.after("0000")
