"""Counts distinct positions."""

from dataclasses import replace

from .._base import arguments
from .._base.errors import InvalidGameError
from .._engine.backend import backend
from .._engine.work import Progress, Work
from .._game.game import Game, check_is_game
from .._game.rules import Rules
from .._game.states import frozen, is_hashable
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
    symmetry, max_depth = arguments.flag("symmetry", symmetry), arguments.depth(max_depth)
    with Work(threads, memory_limit, progress, _TRY_FEWER) as work:
        engine = backend(game, _keyed_up_to_symmetry if symmetry else _keyed)
        return Positions(**engine.positions(symmetry, max_depth, work))


def _keyed(game: Game, rules: Rules) -> Rules:
    """The rules with keys that can be hashed, even if the game's own are lists or arrays."""
    root_key = frozen(game.key(rules.root))
    if root_key is None or not is_hashable(root_key):
        raise InvalidGameError(
            "positions cannot be told apart in a game without keys. "
            "Give it a key that is equal for equal positions, and can be hashed"
        )
    return rules.keyed_by_contents()


def _keyed_up_to_symmetry(game: Game, rules: Rules) -> Rules:
    return replace(rules, key=game._canonical) if game._knows_symmetries else _keyed(game, rules)
