"""What the built-in games share: they are values, and can be rooted anywhere."""

from __future__ import annotations

import copy
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar

from .. import _arguments
from .._game import Game

_RULES = {"initial_state", "legal_moves", "play", "payoff", "player", "chances", "key", "traits"}


@dataclass(frozen=True, repr=False)
class BuiltIn(Game):
    _root: Any = field(init=False, repr=False)
    _played: tuple[Any, ...] = field(init=False, repr=False, compare=False, default=())

    _has_own_rules: ClassVar[bool] = False
    """A user's subclass has changed the game, so its twin and its symmetries no longer hold."""

    def __init_subclass__(cls) -> None:
        added = [base for base in cls.__mro__ if not base.__module__.startswith("gametree.")]
        names = {
            name for base in added for name in vars(base) if not name.startswith(("__", "_abc"))
        }
        ours = [base for base in cls.__mro__ if base not in added]
        cls._has_own_rules = any(
            name in _RULES or (name.startswith("_") and hasattr(ours[0], name))
            for name in names - {"_has_own_rules"}
        )

    def __repr__(self) -> str:
        options = (f"{f.name}={getattr(self, f.name)!r}" for f in fields(self) if f.repr)
        after = f".after({', '.join(map(repr, self._played))})" if self._played else ""
        return f"{type(self).__name__}({', '.join(options)}){after}"

    def initial_state(self) -> Any:
        return self._root

    def after(self, *moves: Any) -> Game:
        if self._has_own_rules:
            return super().after(*moves)
        played, root = self._follow_moves([self._checked_move(move) for move in moves])
        game = copy.copy(self)
        game._set(_root=root, _played=self._played + played)
        return game

    def _checked_move(self, move: Any) -> Any:
        return _arguments.whole("a move", move)

    def _play_safely(self, state: Any, move: Any) -> Any:
        return super()._play_safely(state, move) if self._has_own_rules else self.play(state, move)

    def _set(self, **values: Any) -> None:
        self.__dict__.update(values)
