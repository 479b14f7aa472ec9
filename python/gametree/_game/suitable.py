"""Which games suit which questions."""

from typing import Any

from .._base.errors import InvalidGameError
from .game import Game, check_is_game
from .states import frozen, is_hashable

_UNKEYED = "a state without a key"


def check_is_solvable(game: Game) -> None:
    check_is_game(game)
    if not game.traits.observable:
        raise InvalidGameError(
            "this game has hidden information, so it cannot be solved or played by searching its "
            "tree: the search would let each player see what is hidden"
        )
    if game.traits.players > 2 and game._interests != "shared":
        raise InvalidGameError(
            f"this game has {game.traits.players} players, so it cannot be solved: with more "
            "than two, the result of best play depends on who helps whom"
        )
    if game.traits.players > 1 and game._interests == "mixed":
        raise InvalidGameError(
            "this game is neither constant-sum nor of one interest, so it has no single value. "
            "Count or estimate its tree instead"
        )


def check_has_keys(game: Game) -> None:
    root_key = frozen(game.key(game.initial_state()))
    if root_key is None or not is_hashable(root_key):
        raise InvalidGameError(
            "positions cannot be told apart in a game without keys. "
            "Give it a key that is equal for equal positions, and can be hashed"
        )


def identity(game: Game, state: Any) -> Any:
    """What tells a state's position from others: its key or, where it has none, the state."""
    key = game.key(state)
    return (_UNKEYED, state) if key is None else key
