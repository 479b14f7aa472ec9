"""Estimates the size of a noughts and crosses tree without gametree, and without playing a game.

A board with no line is reached by every order of its marks, and has a child for each empty cell.
So it is enough to sample such boards, which is done a cell at a time.
"""

import math

import numpy as np

EMPTY, CROSS, NOUGHT = range(3)
STEPS = (0, 1), (1, 0), (1, 1), (1, -1)
# Nearly full boards have the most orders, so they are the ones worth sampling.
EMPTY_CELLS = 3


def log10_tree_size(rows, cols, k, samples=200_000, seed=0):
    random = np.random.default_rng(seed)
    empty_chance = EMPTY_CELLS / (rows * cols)
    mark_chance = (1 - empty_chance) / 2
    boards, log_survival = np.zeros((rows, cols, samples), np.int8), 0.0
    for row, col in np.ndindex(rows, cols):
        boards[row, col] = random.choice(3, samples, p=[empty_chance, mark_chance, mark_chance])
        lined = ends_a_line(boards, row, col, k)
        log_survival += math.log1p(-lined.mean())
        survivors = random.choice(np.flatnonzero(~lined), lined.sum())
        boards[:, :, lined] = boards[:, :, survivors]

    def log_children_over_chance(crosses, noughts):
        empty = rows * cols - crosses - noughts
        orders = math.lgamma(crosses + 1) + math.lgamma(noughts + 1)
        chance = empty * math.log(empty_chance) + (crosses + noughts) * math.log(mark_chance)
        return orders + math.log(empty) - chance

    counts = zip(*((boards == mark).sum((0, 1)).tolist() for mark in (CROSS, NOUGHT)), strict=True)
    logs = [
        log_children_over_chance(crosses, noughts)
        for crosses, noughts in counts
        if crosses - noughts in (0, 1) and crosses + noughts < rows * cols
    ]
    return (log_survival + np.logaddexp.reduce(logs) - math.log(samples)) / math.log(10)


def ends_a_line(boards, row, col, k):
    found = np.zeros(boards.shape[2], bool)
    for down, across in STEPS:
        line = [(row - i * down, col - i * across) for i in range(k)]
        if line[-1][0] >= 0 and 0 <= line[-1][1] < boards.shape[1]:
            found |= np.all([boards[cell] == boards[row, col] for cell in line], axis=0)
    return found & (boards[row, col] != EMPTY)
