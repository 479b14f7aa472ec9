"""The one place that decides whether a game runs on its twin in Rust or on its rules in Python."""

from collections.abc import Callable

from .._game.game import Game, check_is_game
from .._game.nodes import Nodes
from .._game.rules import Rules
from .._native import Backend


def backend(
    game: Game | Nodes,
    adapt: Callable[[Game, Rules], Rules] | None = None,
    *,
    needs_python: bool = False,
) -> Backend:
    """`adapt` fits rules in Python to a question that a twin can answer as it is.

    A question `needs_python` if it calls a user's function of the state.
    """
    if isinstance(game, Nodes):
        return Backend.of_tree(game._parent, game._kinds)
    check_is_game(game)
    root = game.initial_state()
    twin = None if needs_python else game._twin(root)
    if twin and (compiled := Backend.of_twin(*twin, game)):
        return compiled
    rules = game._rules(root, len(game._history()))
    return Backend.of_rules(adapt(game, rules) if adapt else rules, game)
