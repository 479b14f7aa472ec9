"""Finds the result of perfect play."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._engine.perfect_play import for_mover, perfect_play
from .._engine.work import Progress, Work
from .._game.game import Game
from .._game.tree_game import as_whole_game
from .._results.solution import Solution

if TYPE_CHECKING:
    from .._results.tree import Tree


def solve(
    game: Game | Tree,
    *,
    threads: int | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
) -> Solution:
    """The value of the root under perfect play, and every move that achieves it.

    One player's gain is taken to be the other's loss. With chance, the value is an expectation.
    """
    game = as_whole_game(game)
    with Work(threads, memory_limit, progress) as work:
        root = game.initial_state()
        moves = game._moves(root)
        found = perfect_play(game, [(0, place) for place in range(len(moves))], work)
    best = (move for move, is_best in zip(moves, found["is_best"][1:], strict=True) if is_best)
    return Solution(for_mover(game, found["values"][0]), tuple(best))
