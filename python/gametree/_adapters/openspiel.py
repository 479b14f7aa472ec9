"""OpenSpiel's games."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from .._base.errors import InvalidGameError, require
from .._base.kinds import CHANCE
from .._base.numbers import brief
from .._game.game import Game
from .._game.rules import Rules
from .._game.traits import Traits
from .adapter import Adapter, Key


def from_openspiel(game_or_name: Any, *, key: Key = None) -> Game:
    """An OpenSpiel game, or the one with a name such as "hex(board_size=3)".

    `str(state)` does not identify a state in every game, so positions are merged only if you
    pass a `key`. Simultaneous moves are one move, numbered as OpenSpiel flattens them.
    """
    pyspiel = require("pyspiel", "open-spiel")
    game = game_or_name
    if isinstance(game, str):
        # OpenSpiel would print every name that it knows to the terminal.
        if game.partition("(")[0] not in pyspiel.registered_names():
            raise InvalidGameError(
                f"OpenSpiel has no game called {brief(game)}; see pyspiel.registered_names()"
            )
        try:
            game = pyspiel.load_game(game)
        except (RuntimeError, ValueError, IndexError, TypeError) as error:
            raise InvalidGameError(f"OpenSpiel cannot load {brief(game)}: {error}") from None
    elif not isinstance(game, pyspiel.Game):
        raise TypeError(f"expected an OpenSpiel game or its name, not {brief(game)}")
    return OpenSpielGame(game, key)


class OpenSpielGame(Adapter):
    def __init__(self, game: Any, key: Key) -> None:
        super().__init__(key)
        self._game = game
        kind = game.get_type()
        if kind.chance_mode.name == "SAMPLED_STOCHASTIC" or kind.dynamics.name == "MEAN_FIELD":
            raise InvalidGameError(
                f"{game} does not list its chance events, so it has no fixed tree to measure. "
                "Choose a game whose chance is explicit"
            )
        self.traits = Traits(
            players=game.num_players(),
            deterministic=kind.chance_mode.name == "DETERMINISTIC",
            # A move made at the same time as one's own is hidden.
            observable=kind.information.name == "PERFECT_INFORMATION"
            and kind.dynamics.name == "SEQUENTIAL",
        )

    def __repr__(self) -> str:
        return f"from_openspiel({str(self._game)!r})"

    def initial_state(self) -> Any:
        return self._game.new_initial_state()

    def legal_moves(self, state: Any) -> Any:
        return state.legal_actions()

    def play(self, state: Any, move: int) -> Any:
        return state.child(move)

    def player(self, state: Any) -> int:
        # Finished and simultaneous nodes have negative numbers of their own.
        return CHANCE if state.is_chance_node() else max(int(state.current_player()), 0)

    def payoff(self, state: Any) -> float:
        return float(state.player_return(0))

    def chances(self, state: Any) -> list[float]:
        chances = dict(state.chance_outcomes())
        return [chances[move] for move in state.legal_actions()]

    def show(self, state: Any) -> str:
        return str(state).strip("\n")

    def _move_label(self, state: Any, move: int) -> str:
        return str(state.action_to_string(move))

    def _identity(self) -> str:
        return str(self._game)

    def _rules(self, root: Any, plies: int) -> Rules:
        rules = super()._rules(root, plies)
        state_type = type(rules.root)
        return replace(
            rules,
            legal_moves=state_type.legal_actions,
            play=state_type.child,
            play_in_place=state_type.apply_action,
            payoff=state_type.player_return,
            payoff_takes_player=True,
        )
