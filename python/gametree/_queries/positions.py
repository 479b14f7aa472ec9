"""Counts distinct positions."""

from dataclasses import replace
from functools import partial

from .._base import arguments
from .._engine.backend import backend
from .._engine.work import Progress, Work
from .._game.game import Game, check_is_game
from .._game.rules import Rules
from .._game.suitable import check_has_keys, identity
from .._game.symmetry import applies
from .._results.positions import Positions

_TRY_FEWER = "Try a lower max_depth, a smaller game or more memory."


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
    symmetry, max_depth = applies(symmetry, game), arguments.depth(max_depth)
    with Work(threads, memory_limit, progress, _TRY_FEWER) as work:
        engine = backend(game, _keyed_up_to_symmetry if symmetry else _keyed)
        return Positions(**engine.positions(symmetry, max_depth, work))


def _keyed(game: Game, rules: Rules) -> Rules:
    check_has_keys(game)
    return replace(rules.keyed_by_contents(), key=partial(identity, game))


def _keyed_up_to_symmetry(game: Game, rules: Rules) -> Rules:
    return replace(rules, key=game._canonical)
