"""The class that every game derives from."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Final

from . import _arguments
from ._errors import IllegalMoveError, InvalidGameError
from ._native import Engine
from ._numbers import brief, listed
from ._rules import Rules
from ._states import equals_only_itself, is_hashable, play_checked, same

CHANCE: Final = -1
"""What `Game.player` returns where chance moves."""


@dataclass(frozen=True)
class Traits:
    """What kind of game this is, in the terms of Russell and Norvig's chapter 2."""

    players: int = 2
    deterministic: bool = True
    """No move is left to chance."""
    observable: bool = True
    """Every player sees the whole state."""
    static: bool = True
    """The state does not change while a player thinks."""

    def __post_init__(self) -> None:
        players = _arguments.integer("players", self.players, 1, 10**6, InvalidGameError)
        object.__setattr__(self, "players", players)
        for name in ("deterministic", "observable", "static"):
            object.__setattr__(self, name, _arguments.flag(name, getattr(self, name)))

    def __str__(self) -> str:
        return ", ".join(
            [
                "1 player" if self.players == 1 else f"{self.players} players",
                "static" if self.static else "dynamic",
                "deterministic" if self.deterministic else "stochastic",
                "fully observable" if self.observable else "partially observable",
            ]
        )


class Game(ABC):
    """The rules of a game. Write the first three methods; the others have defaults."""

    traits: Traits = Traits()

    @abstractmethod
    def initial_state(self) -> Any:
        """The state at the root."""

    @abstractmethod
    def legal_moves(self, state: Any) -> Iterable[Any]:
        """The moves from a state, always in the same order. Empty when the game is over."""

    @abstractmethod
    def play(self, state: Any, move: Any) -> Any:
        """The state after a move. It must leave `state` as it was."""

    def payoff(self, state: Any) -> float:
        """At the end, for the player who would move: positive for a win, negative for a loss."""
        return 0

    def player(self, state: Any) -> int | None:
        """Who moves: 0, 1, ... or `CHANCE`. `None` says that the players take turns."""
        return None

    def chances(self, state: Any) -> Iterable[float]:
        """The probabilities of a chance node's moves, in their order. By default, equal."""
        moves = list(self.legal_moves(state))
        return [1 / len(moves) for _ in moves]

    def key(self, state: Any) -> Any:
        """Equal keys promise equal subtrees. With `None`, a state is never merged with another."""
        return state

    def show(self, state: Any) -> str:
        """The state as text, for drawings."""
        return str(state)

    def after(self, *moves: Any) -> Game:
        """The same game, rooted after these moves."""
        return Continuation(self, *self._follow_moves(moves)) if moves else self

    def _repr_svg_(self) -> str:
        from ._tree import expand

        return expand(self, max_depth=0).to_svg()

    def _follow_moves(self, moves: Sequence[Any]) -> tuple[tuple[Any, ...], Any]:
        """The moves as the game itself lists them, and the state that they lead to."""
        played: list[Any] = []
        state = self.initial_state()
        for move in moves:
            legal = list(self.legal_moves(state))
            place = next((i for i, option in enumerate(legal) if same(option, move)), None)
            if place is None:
                where = f"after {listed(played)}" if played else "at the root"
                why = f"the legal moves are {listed(legal)}" if legal else "the game is over"
                raise IllegalMoveError(f"move {brief(move)} is illegal {where}: {why}")
            played.append(legal[place])
            state = self._play_safely(state, legal[place])
        return tuple(played), state

    def _play_safely(self, state: Any, move: Any) -> Any:
        return play_checked(self.play, state, move)

    def _mover_at_depth(self, state: Any, depth: int) -> int:
        """Who moves in a state that is this far below the root."""
        player = self.player(state)
        return depth % self.traits.players if player is None else player

    def _player_label(self, player: int) -> str:
        return f"player {player}"

    def _move_label(self, state: Any, move: Any) -> str:
        return str(move)

    def _symmetric_states(self, state: Any) -> list[Any]:
        """The states that are symmetric to this one, itself among them."""
        return [state]

    def _rust_twin(self) -> Engine | None:
        """The same game in Rust, if there is one."""
        return None

    def _native_rules(self) -> Rules:
        """The game as the Rust engines call it."""
        if not isinstance(self.traits, Traits):
            raise TypeError(f"traits must be a gametree.Traits, not {brief(self.traits)}")
        root = self.initial_state()
        takes_turns = getattr(self.player, "__func__", None) is Game.player
        return Rules(
            root=root,
            players=self.traits.players,
            legal_moves=self.legal_moves,
            play=self.play,
            checked_play=self._play_safely,
            payoff=self.payoff,
            player=None if takes_turns else self.player,
            key=self.key if self._has_useful_keys(root) else None,
            probabilities=self.chances,
        )

    def _has_useful_keys(self, root: Any) -> bool:
        key = self.key(root)
        if key is None or not is_hashable(key):
            return False
        if not equals_only_itself(key):
            return True
        # Keys that are equal only to themselves are of use only if the game hands them out again.
        for move in self.legal_moves(root):
            first, second = (self.key(self._play_safely(root, move)) for _ in range(2))
            return bool(first == second)
        return True


@dataclass(frozen=True, repr=False)
class Continuation(Game):
    """A game that starts where some moves of another have left off."""

    game: Game
    moves: tuple[Any, ...]
    root: Any = field(compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "traits", self.game.traits)

    def __repr__(self) -> str:
        return f"{self.game!r}.after({', '.join(map(repr, self.moves))})"

    def initial_state(self) -> Any:
        return self.root

    def legal_moves(self, state: Any) -> Iterable[Any]:
        return self.game.legal_moves(state)

    def play(self, state: Any, move: Any) -> Any:
        return self.game.play(state, move)

    def payoff(self, state: Any) -> float:
        return self.game.payoff(state)

    def player(self, state: Any) -> int | None:
        return self.game.player(state)

    def chances(self, state: Any) -> Iterable[float]:
        return self.game.chances(state)

    def key(self, state: Any) -> Any:
        return self.game.key(state)

    def show(self, state: Any) -> str:
        return self.game.show(state)

    def after(self, *moves: Any) -> Game:
        return self.game.after(*self.moves, *moves)

    def _play_safely(self, state: Any, move: Any) -> Any:
        return self.game._play_safely(state, move)

    def _mover_at_depth(self, state: Any, depth: int) -> int:
        return self.game._mover_at_depth(state, len(self.moves) + depth)

    def _player_label(self, player: int) -> str:
        return self.game._player_label(player)

    def _move_label(self, state: Any, move: Any) -> str:
        return self.game._move_label(state, move)

    def _native_rules(self) -> Rules:
        rules = self.game._native_rules()
        return replace(rules, root=self.root, first_player=len(self.moves) % rules.players)


def check_is_game(game: object) -> None:
    if not isinstance(game, Game):
        is_class = isinstance(game, type) and issubclass(game, Game)
        hint = "Call the class to make one" if is_class else "Subclass it, or use an adapter"
        raise TypeError(f"game must be a gametree.Game, not {brief(game)}. {hint}")
