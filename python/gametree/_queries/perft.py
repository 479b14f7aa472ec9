"""Counts the nodes at one depth."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._base import arguments
from .._engine.backend import backend
from .._engine.work import Progress, Work
from .._game.game import Game, check_is_game
from .._native import METHODS

if TYPE_CHECKING:
    from concurrent.futures import Executor

_TRY_LESS = "Try a lower depth, or estimate the tree."


def perft(
    game: Game,
    *,
    depth: int = 5,
    method: str = "auto",
    executor: Executor | None = None,
    threads: int | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
) -> int:
    """The number of nodes at exactly this depth. A game that ends sooner adds nothing.

    "enumerate" generates the tree, and so tests a move generator. "auto" may also merge
    transpositions. Neither need play the last ply. An `executor`'s workers count the subtrees.
    """
    check_is_game(game)
    depth = arguments.integer("depth", depth, 0)
    arguments.choice("method", method, METHODS)
    with Work(threads, memory_limit, progress, _TRY_LESS) as work:
        if executor is not None:
            from .count_in_parts import perft_in_parts

            return perft_in_parts(game, depth, method, executor, work)
        return backend(game).perft(depth, method, work)


def perft_by_move(
    game: Game,
    *,
    depth: int,
    method: str,
    executor: Executor | None,
    threads: int | None,
    memory_limit: int | None,
    progress: Progress,
) -> list[tuple[Any, int]]:
    """Each legal move, with its part of the count: what engine authors call "divide"."""
    root, subtotals = game.initial_state(), list[tuple[Any, int]]()
    moves = game._moves(root) if arguments.integer("depth", depth, 0) else []
    with Work(threads, memory_limit, progress) as work:
        for move in moves:
            subtotal = perft(
                game._rooted((move,), game._play_safely(root, move)),
                depth=depth - 1,
                method=method,
                executor=executor,
                threads=threads,
                memory_limit=memory_limit,
                progress=lambda share: work.report((len(subtotals) + share) / len(moves)),
            )
            subtotals.append((move, subtotal))
    return subtotals
