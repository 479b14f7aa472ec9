"""Counting up to symmetry, in a game's Python rules."""

import warnings
from dataclasses import replace
from functools import partial
from typing import Any

from .._base import arguments
from .game import Game
from .rules import Rules


def applies(symmetry: bool, game: object) -> bool:
    """Checks the option, and warns the caller's caller if it can make no difference."""
    is_known = isinstance(game, Game) and game._knows_symmetries
    if arguments.flag("symmetry", symmetry) and not is_known:
        warnings.warn(
            "symmetry is known only for the built-in games, so this is the full count. "
            "A key such as min(state, mirrored(state)) joins your own game's symmetric positions",
            stacklevel=3,
        )
    return bool(symmetry) and is_known


def distinct_moves(game: Game, state: Any) -> list[Any]:
    """The legal moves, less those whose result is a symmetric image of an earlier one's."""
    firsts: dict[Any, Any] = {}
    for move in game._moves(state):
        firsts.setdefault(game._canonical(game.play(state, move)), move)
    return list(firsts.values())


def folded(game: Game, rules: Rules) -> Rules:
    return replace(rules, legal_moves=partial(distinct_moves, game))
