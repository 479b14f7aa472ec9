"""Perfect play."""

import math
from typing import Any, NamedTuple

from .._base.errors import InvalidGameError
from .._base.kinds import CHANCE
from .._game.game import Game
from .._game.nodes import Nodes
from .._game.rules import checked_chances
from .._game.suitable import check_is_solvable
from .._game.tree_game import as_whole_game
from .._results.solution import Solution
from ._walking import payoff_for_player_0


class Value(NamedTuple):
    amount: float
    """For player 0."""
    slack: float = 0
    """How far rounding may have moved it. Zero unless chance was averaged."""


def solve(game: Game | Nodes) -> Solution:
    """Perfect play by plain minimax, which recurses once for each ply."""
    return _solve(as_whole_game(game))


def _solve(game: Game) -> Solution:
    check_is_solvable(game)

    def sign(player: int) -> int:
        return -1 if player == 1 and game._interests == "opposed" else 1

    def best(player: int, values: list[Value]) -> Value:
        if player > 1 and game._interests == "opposed":
            raise InvalidGameError("perfect play is defined for one or two players")
        return max(values, key=lambda value: sign(player) * value.amount)

    def value(state: Any, depth: int) -> Value:
        moves, player = game._moves(state), game._mover_at_depth(state, depth)
        if not moves:
            return Value(payoff_for_player_0(game, state, depth))
        if player != CHANCE:
            return best(player, [value(game.play(state, move), depth + 1) for move in moves])
        events = zip(checked_chances(game.chances(state), len(moves)), moves, strict=True)
        return average([(p, value(game.play(state, move), depth + 1)) for p, move in events if p])

    root = game.initial_state()
    player, moves = game._mover_at_depth(root, 0), game._moves(root)
    if player == CHANCE or not moves:
        return Solution(sign(player) * value(root, 0).amount, ())
    values = [value(game.play(root, move), 1) for move in moves]
    top = best(player, values)
    best_moves = (move for move, worth in zip(moves, values, strict=True) if ties(worth, top))
    return Solution(sign(player) * top.amount, tuple(best_moves))


def average(events: list[tuple[float, Value]]) -> Value:
    amount = slack = 0.0
    for chance, value in events:
        term = chance * float(value.amount)
        slack += chance * value.slack + 8 * math.ulp(1) * max(abs(term), abs(amount))
        amount += term
    if math.isnan(amount):
        raise InvalidGameError("an infinite gain and an infinite loss have no average")
    return Value(amount, slack if math.isfinite(amount) else 0)


def ties(left: Value, right: Value) -> bool:
    slack = left.slack + right.slack
    return left.amount == right.amount or (
        slack > 0 and abs(float(left.amount) - float(right.amount)) <= slack
    )
