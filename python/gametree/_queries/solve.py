"""Finds the result of perfect play."""

from .._engine.perfect_play import perfect_play
from .._engine.work import Progress, Work
from .._game.game import Game, check_is_game
from .._results.solution import Solution


def solve(
    game: Game,
    *,
    threads: int | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
) -> Solution:
    """The value of the root under perfect play, and every move that achieves it.

    One player's gain is taken to be the other's loss. With chance, the value is an expectation.
    """
    check_is_game(game)
    with Work(threads, memory_limit, progress) as work:
        root = game.initial_state()
        moves = game._moves(root)
        found = perfect_play(game, [(0, place) for place in range(len(moves))], work)
    best = (move for move, is_best in zip(moves, found["is_best"][1:], strict=True) if is_best)
    is_opponents = game._mover_at_depth(root, 0) == 1 and game._interests == "opposed"
    value = -found["values"][0] if is_opponents else found["values"][0]
    return Solution(int(value) if value.is_integer() else value, tuple(best))
