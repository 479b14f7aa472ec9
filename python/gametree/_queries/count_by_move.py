"""Counts the subtree of each first move."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._base import arguments
from .._base.errors import InvalidGameError
from .._base.numbers import brief
from .._engine.work import Progress, Work
from .._game.game import Game, check_is_game
from .._game.states import frozen, is_hashable
from .._game.symmetry import applies, distinct_moves
from .._native import METHODS
from .._results.census import Census
from .count import count

if TYPE_CHECKING:
    from concurrent.futures import Executor


def count_by_move(
    game: Game,
    *,
    max_depth: int | None = None,
    method: str = "auto",
    symmetry: bool = False,
    executor: Executor | None = None,
    threads: int | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
) -> dict[Any, Census]:
    """The census of the subtree after each legal move: what engine authors call "divide".

    `max_depth` counts from the game's root, so each subtree goes one ply less.
    """
    check_is_game(game)
    max_depth = arguments.depth(max_depth)
    arguments.choice("method", method, METHODS)
    root = game.initial_state()
    symmetry = applies(symmetry, game)
    moves = [] if max_depth == 0 else distinct_moves(game, root) if symmetry else game._moves(root)
    censuses: dict[Any, Census] = {}
    with Work(threads, memory_limit, progress) as work:
        for move in moves:
            name = move if is_hashable(move) else frozen(move)
            if name in censuses:
                raise InvalidGameError(f"the move {brief(move)} is listed twice; give each a name")
            censuses[name] = count(
                game._rooted((move,), game._play_safely(root, move)),
                max_depth=None if max_depth is None else max_depth - 1,
                method=method,
                symmetry=symmetry,
                executor=executor,
                threads=threads,
                memory_limit=memory_limit,
                progress=lambda share: work.report((len(censuses) + share) / len(moves)),
            )
    return censuses
