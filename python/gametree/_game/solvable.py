"""Which games have a value under perfect play."""

from .._base.errors import InvalidGameError
from .game import Game, check_is_game


def check_is_solvable(game: Game) -> None:
    check_is_game(game)
    if not game.traits.observable:
        raise InvalidGameError(
            "this game has hidden information, so it cannot be solved by searching its tree: "
            "the search would let each player see what is hidden"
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
