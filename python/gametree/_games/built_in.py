"""What the built-in games share: they are values, and can be rooted anywhere."""

from __future__ import annotations

import copy
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, TypeVar

from .._base import arguments
from .._game.game import Game
from .._game.line import Line, Moves

T = TypeVar("T")

_RULES = {"initial_state", "legal_moves", "play", "payoff", "player", "chances", "key", "traits"}
_SHORT_CUTS = ("after", "_rooted", "_play_safely", "_twin", "_picture", "_positions_if_unsolvable")
_SYMMETRY = ("_knows_symmetries", "_symmetric_states", "_canonical")


def option(default: T, meaning: str) -> T:
    """A field of a game, which is also an option of the command line."""
    return field(default=default, metadata={"meaning": meaning, "example": default})


def required(example: T, meaning: str) -> T:
    """An option that has no default."""
    return field(metadata={"meaning": meaning, "example": example})  # type: ignore[no-any-return]


@dataclass(frozen=True, repr=False)
class BuiltIn(Game):
    _root: Any = field(init=False, repr=False)
    _played: Moves = field(init=False, repr=False, compare=False, default=())

    _knows_symmetries = True
    _aliases: ClassVar[tuple[str, ...]] = ()
    """Further names for the command line, whose first is made from the class's."""
    _readers: ClassVar[dict[str, tuple[str, str]]] = {}
    """Options that make the game from text: the class method that reads it, and its meaning."""

    def __init_subclass__(cls) -> None:
        """Where a user's subclass changes the game, it loses what was written for the old one."""
        added = [base for base in cls.__mro__ if base.__module__.partition(".")[0] != "gametree"]
        ours = next(base for base in cls.__mro__ if base not in added)
        names = {n for base in added for n in vars(base) if not n.startswith(("__", "_abc"))}
        lost = {"_picture"} if "show" in names else set()
        helpers = {name for name in names if name.startswith("_") and hasattr(ours, name)}
        if names & _RULES or helpers - {"_picture"}:
            lost = {*_SHORT_CUTS, *_SYMMETRY}
        for name in lost - names:
            setattr(cls, name, getattr(Game, name))

    def __repr__(self) -> str:
        options = (f"{f.name}={getattr(self, f.name)!r}" for f in fields(self) if f.repr)
        after = f".after({', '.join(map(repr, self._played))})" if self._played else ""
        return f"{type(self).__name__}({', '.join(options)}){after}"

    def initial_state(self) -> Any:
        return self._root

    def after(self, *moves: Any) -> Game:
        return super().after(*map(self._checked_move, moves))

    def _checked_move(self, move: Any) -> Any:
        return move if isinstance(move, str) else arguments.whole("a move", move)

    def _history(self) -> Moves:
        return self._played

    def _rooted(self, played: tuple[Any, ...], root: Any) -> Game:
        game = copy.copy(self)
        game._set(_root=root, _played=Line(self._played, played))
        return game

    def _play_safely(self, state: Any, move: Any) -> Any:
        return self.play(state, move)

    def _set(self, **values: Any) -> None:
        self.__dict__.update(values)
