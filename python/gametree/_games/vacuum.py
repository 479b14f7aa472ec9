"""The vacuum world of Russell and Norvig's section 3.2."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from .. import _arguments
from .._errors import IllegalMoveError, InvalidGameError
from .._game import Traits
from .._numbers import brief
from .built_in import BuiltIn

MAX_ROOMS = 10_000
MOVES = ("left", "right", "suck")


class World(NamedTuple):
    room: int
    dirty: tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Vacuum(BuiltIn):
    """One agent in a row of rooms, numbered from 0. It wins when every room is clean.

    "left", "right" and "suck" are always legal, even when they change nothing, so the tree is
    unbounded. `dirty` lists the dirty rooms; `None` means all of them.
    """

    rooms: int = 2
    dirty: Iterable[int] | None = None
    start: int = 0

    traits = Traits(players=1)

    def __post_init__(self) -> None:
        rooms = _arguments.integer("rooms", self.rooms, 1, MAX_ROOMS, InvalidGameError)
        start = _arguments.integer("start", self.start, 0, rooms - 1, InvalidGameError)
        given = range(rooms) if self.dirty is None else self.dirty
        dirty = tuple(_arguments.integers("dirty", given, 0, rooms - 1, InvalidGameError))
        self._set(rooms=rooms, start=start, _root=World(start, dirty))
        self._set(dirty=None if len(dirty) == rooms else dirty)

    def legal_moves(self, state: World) -> tuple[str, ...]:
        return MOVES if state.dirty else ()

    def play(self, state: World, move: str) -> World:
        if move == "left":
            return World(max(state.room - 1, 0), state.dirty)
        if move == "right":
            return World(min(state.room + 1, self.rooms - 1), state.dirty)
        if move == "suck":
            return World(state.room, tuple(room for room in state.dirty if room != state.room))
        raise IllegalMoveError(f"move {brief(move)} is illegal: it is not one of {MOVES}")

    def player(self, state: World) -> int:
        return 0

    def payoff(self, state: World) -> int:
        return 1

    def show(self, state: World) -> str:
        """A is the agent, and * is dirt."""
        return "".join(
            f"[{'A' if room == state.room else ' '}{'*' if room in state.dirty else ' '}]"
            for room in range(self.rooms)
        )

    def _checked_move(self, move: Any) -> Any:
        return move

    def _player_label(self, player: int) -> str:
        return "agent"

    def _symmetric_states(self, state: World) -> list[World]:
        if self._has_own_rules:
            return [state]
        last = self.rooms - 1
        return [state, World(last - state.room, tuple(last - room for room in state.dirty[::-1]))]
