"""Whose side a player is on."""

from .._base.errors import InvalidGameError
from .._game.game import Game


def sign_of(game: Game, player: int) -> int:
    """-1 if this player wants player 0's payoff to be low, and otherwise 1."""
    if player > 1 and game._interests == "opposed":
        raise InvalidGameError("perfect play is defined for one or two players")
    return -1 if player == 1 and game._interests == "opposed" else 1
