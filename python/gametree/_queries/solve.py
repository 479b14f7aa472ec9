"""Finds the result of perfect play."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._base import arguments
from .._engine.perfect_play import for_mover, solver_of
from .._engine.work import Progress, Work
from .._game.game import Game
from .._game.tree_game import as_whole_game
from .._results.solution import Solution

if TYPE_CHECKING:
    from .._results.tree import Tree

_TRY_FEWER_MOVES = " If one side has a quick win, distance=True finds it."


def solve(
    game: Game | Tree,
    *,
    distance: bool = False,
    all_moves: bool = True,
    threads: int | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
) -> Solution:
    """The value of the root under perfect play, and every move that achieves it.

    One player's gain is taken to be the other's loss. With chance, the value is an expectation,
    and with cycles, endless play is worth 0.

    With `distance`, the side that gains hurries and the other delays. Without `all_moves`, no work
    goes into finding more than one best move.
    """
    game = as_whole_game(game)
    distance = arguments.flag("distance", distance)
    all_moves = arguments.flag("all_moves", all_moves)
    with Work(threads, memory_limit, progress) as work:
        solver = solver_of(game, work)
        work.remedy += "" if distance else _TRY_FEWER_MOVES
        found = solver.solve(distance and game.traits.deterministic, all_moves, work)
    moves = game._moves(game.initial_state())
    best = tuple(moves[place] for place in found["best"])
    return Solution(for_mover(game, found["value"]), best, found["distance"])


def solve_each_move(
    game: Game, *, threads: int | None, memory_limit: int | None, progress: Progress
) -> list[tuple[Any, float, int | None]]:
    """Each move, with its value for the player who makes it and its distance, itself included."""
    solved = []
    for place, move in enumerate(game._moves(game.initial_state())):
        child = game._rooted(*game._follow_places([place]))
        with Work(threads, memory_limit, progress) as work:
            found = solver_of(child, work).solve(game.traits.deterministic, False, work)
        distance = None if found["distance"] is None else found["distance"] + 1
        solved.append((move, for_mover(game, found["value"]), distance))
    return solved
