"""The class that every game derives from."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Literal

from .._base.errors import IllegalMoveError, UnboundedTreeError
from .._base.kinds import CHANCE, DRAW, LOSS, OPEN, WIN
from .._base.numbers import brief, listed
from .._base.public import public
from .._render import svg
from .._render.scene import Node, Scene, text_lines
from .line import Line, Moves
from .look import Look
from .optional import optional
from .rules import Rules, list_moves
from .states import equals_only_itself, is_hashable, play_checked, same, whole_key
from .traits import Traits

Twin = tuple[str, Mapping[str, int | Sequence[int]]]
"""A name in rust/core/src/backend/catalog.rs, and the numbers that set that game up."""


@public
class Game(Look, ABC):
    """The rules of a game. Write the first three methods; the others have defaults."""

    traits: Traits = Traits()

    _interests: Literal["opposed", "shared", "mixed"] = "opposed"
    """Whether one player's gain is the other's loss, is the other's gain too, or neither."""
    _knows_symmetries = False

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
        moves = self._moves(state)
        return [1 / len(moves) for _ in moves]

    def key(self, state: Any) -> Any:
        """Equal keys promise equal subtrees. With `None`, a state is never merged with another."""
        return state

    @optional
    def cost(self, state: Any, move: Any) -> float:
        """For `search`: what a move costs. It must not be negative."""
        return 1

    @optional
    def heuristic(self, state: Any) -> float:
        """For `search`: a guess at the cost from here to a goal. It must not be negative."""
        return 0

    def after(self, *moves: Any) -> Game:
        """The same game, rooted after these moves, or after the moves with these labels."""
        return self._rooted(*self._follow_moves(moves)) if moves else self

    def _repr_svg_(self) -> str:
        root = self.initial_state()
        kind = OPEN if self._moves(root) else self._outcome(root, 0)
        node = self._node(0, None, root, kind, True)
        node.is_cutoff = kind == OPEN
        return svg.draw(Scene([node], self._side_label(0)))

    # What depends on where the game is rooted.

    def _history(self) -> Moves:
        """The moves that `after` has played to reach the root."""
        return ()

    def _rooted(self, played: tuple[Any, ...], root: Any) -> Game:
        """The same game, from the state that these further moves lead to."""
        return Continuation(self, played, root)

    def _follow_moves(self, moves: Sequence[Any]) -> tuple[tuple[Any, ...], Any]:
        """The moves as the game itself lists them, and the state that they lead to."""
        played: list[Any] = []
        state = self.initial_state()
        for move in moves:
            legal = self._moves(state)
            place = next((i for i, option in enumerate(legal) if same(option, move)), None)
            if place is None:
                place = self._read_move(state, move, legal)
            if place is None:
                if isinstance(move, str):
                    legal = [self._move_label(state, option) for option in legal]
                where = f"after {listed(played)}" if played else "at the root"
                why = f"the legal moves are {listed(legal)}" if legal else "the game is over"
                raise IllegalMoveError(f"move {brief(move)} is illegal {where}: {why}")
            played.append(legal[place])
            state = self._play_safely(state, legal[place])
        return tuple(played), state

    def _follow_places(self, places: Iterable[int]) -> tuple[tuple[Any, ...], Any]:
        """The moves at these places among the legal moves, and the state that they lead to."""
        played, state = [], self.initial_state()
        for place in places:
            played.append(self._moves(state)[place])
            state = self.play(state, played[-1])
        return tuple(played), state

    def _moves_at_places(self, places: list[int]) -> tuple[Any, ...]:
        return self._follow_places(places)[0]

    def _cycle_error(self, places: Sequence[int], start: int) -> UnboundedTreeError:
        moves, state = self._follow_places(places)
        where = f"after {listed(moves[:start])}" if start else "from the root"
        return UnboundedTreeError(
            f"the tree is unbounded: {where}, the moves {listed(moves[start:])} lead back to the "
            f"same position, {brief(state)}. Pass max_depth to count, estimate or expand its top; "
            "positions needs no limit."
        )

    def _mover_at_depth(self, state: Any, depth: int) -> int:
        """Who moves in a state that is this far below the root."""
        player = self.player(state)
        return (len(self._history()) + depth) % self.traits.players if player is None else player

    def _outcome(self, state: Any, depth: int) -> int:
        """How a finished game has ended for player 0."""
        payoff = self.payoff(state)
        is_theirs = self._mover_at_depth(state, depth) not in (0, CHANCE)
        return DRAW if payoff == 0 else WIN if (payoff > 0) != is_theirs else LOSS

    def _node(
        self, number: int, parent: Node | None, state: Any, kind: int, pictured: bool
    ) -> Node:
        """What a drawing shows of a state."""
        depth = parent.depth + 1 if parent else 0
        node = Node(number, parent, depth, state, text_lines(self.show(state)))
        if pictured:
            node.picture = self._picture(state, parent and parent.state)
        if kind == OPEN:
            node.player = self._mover_at_depth(state, depth)
            node.turn = f"{self._side_label(node.player)} to move"
        elif kind == DRAW:
            node.ending = "draw"
        elif kind == WIN or (self.traits.players == 2 and self._interests == "opposed"):
            node.ending = f"{self._side_label(0 if kind == WIN else 1)} wins"
        else:
            node.ending = f"{self._side_label(0)} loses"
        return node

    # What holds wherever it is rooted.

    def _moves(self, state: Any) -> list[Any]:
        """The legal moves as a list, even if `legal_moves` never ends."""
        return list_moves(self.legal_moves(state))

    def _play_safely(self, state: Any, move: Any) -> Any:
        return play_checked(self.play, state, move)

    def _side_label(self, player: int) -> str:
        return "chance" if player == CHANCE else self._player_label(player)

    def _symmetric_states(self, state: Any) -> list[Any]:
        """The state's image under each symmetry, itself first."""
        return [state]

    def _canonical(self, state: Any) -> Any:
        """The same one of all the states that are symmetric to one another."""
        return min(self._symmetric_states(state))

    def _twin(self, root: Any) -> Twin | None:
        """The same game in Rust, if there is one. It lists its moves in the same order."""
        return None

    def _moves_of_twin(self, numbers: list[int]) -> tuple[Any, ...]:
        """The moves that the twin knows by these numbers."""
        return tuple(numbers)

    def _rules(self, root: Any, plies: int) -> Rules:
        """The game as Rust calls it, from a state that is `plies` moves into it."""
        if not isinstance(self.traits, Traits):
            raise TypeError(f"traits must be a gametree.Traits, not {brief(self.traits)}")
        return Rules(
            root=root,
            players=self.traits.players,
            first_player=plies % self.traits.players,
            legal_moves=self.legal_moves,
            play=self.play,
            checked_play=self._play_safely,
            payoff=self.payoff,
            player=None if _is_default(self.player) else self.player,
            key=self.key,
            has_keys=self._has_useful_keys(root),
            refine_key=whole_key if _is_default(self.key) else None,
            probabilities=self.chances,
        )

    def _quicker_to_search(self, rules: Rules) -> Rules:
        """The rules for a search, which never asks for the moves of a goal."""
        return rules

    def _positions_if_unsolvable(self, root: Any) -> int | None:
        """How many positions can be reached, if it is known that none of them is a goal."""
        return None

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


def _is_default(method: Any) -> bool:
    return getattr(method, "__func__", None) in (Game.player, Game.key)


@dataclass(frozen=True, repr=False)
class Continuation(Game):
    """A game that starts where some moves of another have left off.

    It answers what depends on the root, and hands every other question to that game.
    """

    game: Game
    moves: Moves
    root: Any = field(compare=False)

    def __repr__(self) -> str:
        return f"{self.game!r}.after({', '.join(map(repr, self.moves))})"

    def initial_state(self) -> Any:
        return self.root

    def legal_moves(self, state: Any) -> Iterable[Any]:
        return self.game.legal_moves(state)

    def play(self, state: Any, move: Any) -> Any:
        return self.game.play(state, move)

    def _history(self) -> Moves:
        return self.moves

    def _rooted(self, played: tuple[Any, ...], root: Any) -> Game:
        return Continuation(self.game, Line(self.moves, played), root)


_ROOTED = {"after", "_repr_svg_", "_follow_moves", "_follow_places", "_cycle_error"}
_ROOTED |= {"_moves_at_places", "_mover_at_depth", "_outcome", "_node", *vars(Continuation)}
for _name in dir(Game):
    if _name not in _ROOTED and not _name.startswith("__"):
        setattr(Continuation, _name, property(attrgetter(f"game.{_name}")))


def check_is_game(game: object) -> None:
    if not isinstance(game, Game):
        is_class = isinstance(game, type) and issubclass(game, Game)
        hint = "Call the class to make one" if is_class else "Subclass it, or use an adapter"
        raise TypeError(f"game must be a gametree.Game, not {brief(game)}. {hint}")
