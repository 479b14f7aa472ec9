"""easyAI's games, in which the game object is itself the state."""

from __future__ import annotations

import copy
import io
from contextlib import redirect_stdout
from typing import Any

from .._game.game import Game
from .._game.states import frozen
from .adapter import Adapter, Key, check_methods


def from_easyai(game: Any, *, key: Key = None) -> Game:
    """An easyAI `TwoPlayerGame`, from its present position. Whoever is to move is player 0.

    Positions are merged by `key` if you pass one, or else by `ttentry` if the game has that.
    """
    check_methods(game, "an easyAI game", "possible_moves", "make_move", "is_over", "switch_player")
    return EasyAiGame(game, key or (_table_entry if hasattr(game, "ttentry") else None))


def _table_entry(state: Any) -> Any:
    # This may omit the mover, but a position always includes that.
    return frozen(state.ttentry())


def _copy(state: Any) -> Any:
    """A copy of all but the players' AIs, which can hold large tables."""
    shared = [getattr(player, "AI_algo", None) for player in getattr(state, "players", None) or ()]
    return copy.deepcopy(state, {id(algorithm): algorithm for algorithm in shared})


class EasyAiGame(Adapter):
    def __init__(self, game: Any, key: Key) -> None:
        super().__init__(key)
        self._root = _copy(game)

    def __repr__(self) -> str:
        return f"from_easyai(<{type(self._root).__name__}>)"

    def initial_state(self) -> Any:
        return _copy(self._root)

    def legal_moves(self, state: Any) -> Any:
        return () if state.is_over() else state.possible_moves()

    def play(self, state: Any, move: Any) -> Any:
        child = _copy(state)
        child.make_move(move)
        child.switch_player()
        return child

    def player(self, state: Any) -> int:
        return 0 if state.current_player == self._root.current_player else 1

    def payoff(self, state: Any) -> Any:
        if hasattr(state, "scoring"):
            return state.scoring()
        if hasattr(state, "win") and state.win():
            return 1
        return -1 if hasattr(state, "lose") and state.lose() else 0

    def show(self, state: Any) -> str:
        """easyAI's `show` prints."""
        if not hasattr(state, "show"):
            return str(self.key(state) or type(state).__name__)
        with redirect_stdout(io.StringIO()) as printed:
            state.show()
        return printed.getvalue().strip("\n")
