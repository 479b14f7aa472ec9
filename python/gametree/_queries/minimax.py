"""Searches against an opponent, as the textbooks do."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from .._base import arguments
from .._engine.backend import backend
from .._engine.perfect_play import for_mover, to_solve
from .._engine.work import Progress, Work
from .._game.game import Game
from .._game.problem import check_is_function
from .._game.rules import Rules
from .._game.suitable import check_is_solvable
from .._game.tree_game import as_game
from .._results.searches import Minimax
from . import traces

if TYPE_CHECKING:
    from .._results.tree import Tree

_TRY_SHALLOWER = "Try a lower max_depth, solve or mcts."
_TRY_NO_TRACE = "Try a lower max_depth, or no trace."


def minimax(
    game: Game | Tree,
    *,
    max_depth: int | None = None,
    prune: bool = True,
    evaluate: Callable[[Any], float] | None = None,
    trace: bool = False,
    threads: int | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
) -> Minimax:
    """Minimax in the game's move order, with alpha-beta pruning unless `prune=False`, and no table.

    Chance averages. An unfinished game at `max_depth` is worth `evaluate(state)` to the player to
    move, or else 0. For the value alone, `solve` is far quicker.
    """
    game, max_depth = as_game(game, arguments.depth(max_depth))
    check_is_solvable(game)
    check_is_function("evaluate", evaluate)
    prune, trace = arguments.flag("prune", prune), traces.wanted(trace)

    def adapt(game: Game, rules: Rules) -> Rules:
        return replace(to_solve(game, rules), evaluate=evaluate)

    with Work(threads, memory_limit, progress, _TRY_NO_TRACE if trace else _TRY_SHALLOWER) as work:
        engine = backend(game, adapt, needs_python=evaluate is not None and max_depth is not None)
        found = engine.minimax(max_depth, prune, trace, work)
    place = found["place"]
    move = None if place is None else game._moves(game.initial_state())[place]
    tree = traces.tree_of(found["trace"], game, "alpha-beta" if prune else "minimax", None)
    return Minimax(for_mover(game, found["value"]), move, found["nodes"], found["leaves"], tree)
