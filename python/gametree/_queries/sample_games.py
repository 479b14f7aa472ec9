"""Draws complete games fairly."""

from typing import Any

from .._base import arguments
from .._engine.backend import backend
from .._engine.work import Progress, Work
from .._game.game import Game, check_is_game

_TRY_POPULATION = (
    'Fair sampling must count every subtree. Try estimate\'s "population" method, or a smaller n.'
)


def sample_games(
    game: Game,
    *,
    n: int = 1,
    seed: int | None = None,
    threads: int | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
) -> list[tuple[Any, ...]]:
    """The moves of `n` complete games, drawn independently, every leaf as likely as any other."""
    check_is_game(game)
    n, seed = arguments.integer("n", n, 0), arguments.seed(seed)
    with Work(threads, memory_limit, progress, _TRY_POPULATION) as work:
        return backend(game).games(n, seed, work)
