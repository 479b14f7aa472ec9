"""Distinct positions, and perfect play."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from . import _arguments
from ._errors import InvalidGameError
from ._game import CHANCE, Game, check_is_game
from ._games.built_in import BuiltIn
from ._native import Engine
from ._results import Positions, Solution
from ._states import is_hashable
from ._work import Progress, Work, blaming_cycles, frozen_keys

_TRY_FEWER = "Try a lower max_depth, a smaller game or more memory."
_TRY_LATER = "Try a position later in the game, a smaller game or more memory."


def positions(
    game: Game,
    *,
    symmetry: bool = False,
    max_depth: int | None = None,
    threads: int | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
) -> Positions:
    """Count the distinct positions. With `symmetry`, turned and reflected boards count as one."""
    check_is_game(game)
    symmetry, max_depth = _arguments.flag("symmetry", symmetry), _arguments.depth(max_depth)
    with Work(threads, memory_limit, progress) as work:
        engine = game._rust_twin() or _graph_of_positions(game, symmetry, max_depth, work)
        by_depth, terminal, complete = engine.positions(
            symmetry, max_depth, work.settings(_TRY_FEWER)
        )
    return Positions(tuple(by_depth), terminal, complete)


def _graph_of_positions(game: Game, symmetry: bool, max_depth: int | None, work: Work) -> Engine:
    rules = frozen_keys(game)
    root_key = rules.key and rules.key(rules.root)
    if root_key is None or not is_hashable(root_key):
        raise InvalidGameError(
            "positions cannot be told apart in a game without keys. "
            "Give it a key that is equal for equal positions, and can be hashed"
        )
    if symmetry and isinstance(game, BuiltIn) and not game._has_own_rules:
        rules = replace(rules, key=lambda state: min(game._symmetric_states(state)))
    return work.explore(rules, max_depth, _TRY_FEWER, allow_cycles=True)


def solve(
    game: Game,
    *,
    threads: int | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
) -> Solution:
    """The value of the root under perfect play, and every move that achieves it.

    One player's gain is taken to be the other's loss. With chance, the value is an expectation.
    """
    check_is_game(game)
    with Work(threads, memory_limit, progress) as work:
        root = game.initial_state()
        moves = list(game.legal_moves(root))
        *after, value = values(game, [*([place] for place in range(len(moves))), []], work)
    player = game._mover_at_depth(root, 0)
    best = [move for move, worth in zip(moves, after, strict=True) if is_as_good(worth, value)]
    value = -value if player == 1 else value
    return Solution(
        int(value) if value.is_integer() else value, () if player == CHANCE else (*best,)
    )


def values(game: Game, paths: Sequence[Sequence[int]], work: Work) -> list[float]:
    """Player 0's value after each path, which gives moves by their places among the legal."""
    if not game.traits.observable:
        raise InvalidGameError(
            "this game has hidden information, so it cannot be solved by searching its tree: "
            "the search would let each player see what is hidden"
        )
    if game.traits.players > 2:
        raise InvalidGameError(
            f"this game has {game.traits.players} players, so it cannot be solved: with more "
            "than two, the result of best play depends on who helps whom"
        )
    settings = work.settings(_TRY_LATER)
    if twin := game._rust_twin():
        return twin.values(paths, settings)
    rules = game._native_rules()
    if rules.key:
        graph = work.explore(rules, None, _TRY_LATER)
        # Below the root, the graph may know a position by a state whose moves are in another order.
        if all(len(path) <= 1 for path in paths):
            return graph.values(paths, settings)
    with blaming_cycles(game, None):
        return Engine.python(rules).values(paths, settings)


def is_as_good(worth: float, best: float) -> bool:
    """Expectations that are equal can differ in their last digits."""
    return math.isclose(worth, best, rel_tol=1e-12, abs_tol=1e-14)
