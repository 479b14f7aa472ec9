"""The same measurements in plain Python, written to be read and to check the fast ones against.

These functions use only a game's Python rules, and share no counting code with Rust.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ._base import arguments
from ._base.errors import TooLargeError
from ._base.kinds import CHANCE
from ._game.game import Game, check_is_game
from ._game.states import frozen
from ._native import MAX_DEPTH
from ._results.census import Census, Outcomes
from ._results.positions import Positions
from ._results.solution import Solution

__all__ = ["count", "knuth", "positions", "recipe", "solve"]


def count(game: Game, *, max_depth: int | None = None) -> Census:
    """The census, from a visit to every node."""
    nodes: Counter[int] = Counter()
    leaves: Counter[int] = Counter()
    wins = losses = draws = 0
    for state, depth, moves in _nodes(game, max_depth):
        nodes[depth] += 1
        if not moves:
            leaves[depth] += 1
            payoff = _payoff_for_player_0(game, state, depth)
            if payoff > 0:
                wins += 1
            elif payoff < 0:
                losses += 1
            else:
                draws += 1
    depths = range(len(nodes))
    return Census(
        nodes_by_depth=tuple(nodes[depth] for depth in depths),
        leaves_by_depth=tuple(leaves[depth] for depth in depths),
        outcomes=Outcomes(wins, losses, draws),
        method="reference",
    )


def positions(game: Game, *, symmetry: bool = False, max_depth: int | None = None) -> Positions:
    """The distinct positions, by breadth-first search."""
    check_is_game(game)
    max_depth = arguments.depth(max_depth)
    seen = set()
    by_depth: list[int] = []
    terminal, complete = 0, True
    arrivals = [game.initial_state()]
    while arrivals:
        depth, new = len(by_depth), []
        for state in arrivals:
            key = frozen(game.key(game._canonical(state) if symmetry else state))
            position = key, game._mover_at_depth(state, depth)
            if position not in seen:
                seen.add(position)
                new.append(state)
        if new:
            by_depth.append(len(new))
        arrivals = []
        for state in new:
            moves = list(game.legal_moves(state))
            if not moves:
                terminal += 1
            elif depth == max_depth:
                complete = False
            else:
                arrivals += [game.play(state, move) for move in moves]
    return Positions(tuple(by_depth), terminal, complete)


def solve(game: Game) -> Solution:
    """Perfect play by plain minimax, which recurses once for each ply."""
    check_is_game(game)

    def value(state: Any, depth: int) -> float:
        values = [value(game.play(state, move), depth + 1) for move in game.legal_moves(state)]
        if not values:
            return _payoff_for_player_0(game, state, depth)
        player = game._mover_at_depth(state, depth)
        if player == CHANCE:
            return sum(p * worth for p, worth in zip(game.chances(state), values, strict=True))
        return max(values) if player == 0 else min(values)

    root = game.initial_state()
    player, moves = game._mover_at_depth(root, 0), list(game.legal_moves(root))
    sign = -1 if player == 1 else 1
    if player == CHANCE or not moves:
        return Solution(sign * value(root, 0), ())
    values = [sign * value(game.play(root, move), 1) for move in moves]
    best = [move for move, worth in zip(moves, values, strict=True) if worth >= max(values) - 1e-12]
    return Solution(max(values), tuple(best))


def recipe(game: Game, *, samples: int = 1000, seed: int | None = None) -> dict[str, float]:
    """The classroom recipe with fair sampling, which needs a list of all the nodes to draw from.

    Returns the `branching_factor`, the `tree_depth`, and BF^TD as the `tree_size`.
    """
    samples, chooser = arguments.integer("samples", samples, 1), random.Random(seed)
    nodes = [(depth, len(moves)) for _, depth, moves in _nodes(game, None)]
    children_of_parents = [children for _, children in nodes if children] or [0]
    depths_of_leaves = [depth for depth, children in nodes if not children]
    branching = sum(chooser.choices(children_of_parents, k=samples)) / samples
    depth = sum(chooser.choices(depths_of_leaves, k=samples)) / samples
    return {"tree_size": branching**depth, "branching_factor": branching, "tree_depth": depth}


def knuth(game: Game, *, samples: int = 1000, seed: int | None = None) -> dict[str, float]:
    """Knuth's estimator: a node of a random game stands for all that could have been in its place.

    Returns the `tree_size`, the `leaves`, the `branching_factor` and the `tree_depth`.
    """
    check_is_game(game)
    samples, chooser = arguments.integer("samples", samples, 1), random.Random(seed)
    parents = children = leaves = depths = 0
    for _ in range(samples):
        state, depth, weight = game.initial_state(), 0, 1
        while moves := list(game.legal_moves(state)):
            parents += weight
            weight *= len(moves)
            children += weight
            state, depth = game.play(state, chooser.choice(moves)), _deeper(depth)
        leaves += weight
        depths += weight * depth
    return {
        "tree_size": 1 + children / samples,
        "leaves": leaves / samples,
        "branching_factor": children / parents if parents else 0.0,
        "tree_depth": depths / leaves,
    }


def _nodes(game: Game, max_depth: int | None) -> Iterator[tuple[Any, int, list[Any]]]:
    """The state, the depth and the legal moves of every node."""
    check_is_game(game)
    max_depth = arguments.depth(max_depth)
    stack = [(game.initial_state(), 0)]
    while stack:
        state, depth = stack.pop()
        moves = list(game.legal_moves(state))
        yield state, depth, moves
        if depth != max_depth:
            for move in moves:
                stack.append((game.play(state, move), _deeper(depth)))


def _deeper(depth: int) -> int:
    if depth == MAX_DEPTH:
        raise TooLargeError(f"a line of play is longer than {MAX_DEPTH:,} moves. Try max_depth.")
    return depth + 1


def _payoff_for_player_0(game: Game, state: Any, depth: int) -> float:
    payoff = game.payoff(state)
    return payoff if game._mover_at_depth(state, depth) in (0, CHANCE) else -payoff
