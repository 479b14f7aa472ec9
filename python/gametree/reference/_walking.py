"""Visits every node."""

from collections.abc import Iterator
from typing import Any

from .._base import arguments
from .._base.errors import InvalidGameError, TooLargeError
from .._base.kinds import CHANCE
from .._game.game import Game, check_is_game
from .._game.symmetry import distinct_moves
from .._native import MAX_DEPTH


def every_node(
    game: Game, max_depth: int | None, symmetry: bool = False
) -> Iterator[tuple[Any, int, list[Any]]]:
    """The state, the depth and the legal moves of every node."""
    check_is_game(game)
    max_depth = arguments.depth(max_depth)
    stack = [(game.initial_state(), 0)]
    while stack:
        state, depth = stack.pop()
        moves = distinct_moves(game, state) if symmetry else game._moves(state)
        yield state, depth, moves
        if depth != max_depth:
            for move in moves:
                stack.append((game.play(state, move), deeper(depth)))


def deeper(depth: int) -> int:
    if depth == MAX_DEPTH:
        raise TooLargeError(f"a line of play is longer than {MAX_DEPTH:,} moves. Try max_depth.")
    return depth + 1


def payoff_for_player_0(game: Game, state: Any, depth: int) -> float:
    payoff = game.payoff(state)
    if payoff != payoff:
        raise InvalidGameError("payoff() returned nan; it must return a number")
    return payoff if game._mover_at_depth(state, depth) in (0, CHANCE) else -payoff
