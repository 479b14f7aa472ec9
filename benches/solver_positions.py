"""Connect Four positions to solve: a seeded set of our own, or the lines of a test set."""

import random

import gametree as gt

CELLS = 42


def seeded(plies, count, seed):
    """Positions after random moves, none of which missed a win or left one."""
    chooser, found = random.Random(seed), []
    while len(found) < count:
        game, moves = gt.ConnectFour(), ""
        while len(moves) < plies and (quiet := quiet_moves(game)):
            move = chooser.choice(quiet)
            game, moves = game.after(move), moves + str(move + 1)
        found += [moves] * (len(moves) == plies)
    return found


def quiet_moves(game):
    def is_quiet(move):
        return sum(gt.count(game.after(move), max_depth=1).leaves_by_depth) == 0

    return list(filter(is_quiet, game.legal_moves(game.initial_state())))


def read(path):
    """Each line's columns, counted from 1, and its score."""
    lines = map(str.split, path.read_text("utf-8").splitlines())
    return {moves: int(score) for moves, score in lines}


def score(moves, solution):
    """As solvers give it: 22 less the winner's discs, and negative if that is not the mover."""
    if solution.value == 0:
        return 0
    winners_discs = (len(moves) + solution.distance + 1) // 2
    return solution.value * (CELLS // 2 + 1 - winners_discs)
