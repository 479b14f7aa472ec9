"""A Python game in the form that the Rust engines call."""

import math
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ._errors import GameTreeError, InvalidGameError, TooLargeError, UnboundedTreeError
from ._native import Engine
from ._numbers import brief, listed
from ._states import is_hashable


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Rules:
    """Plain callables, so that an adapter can hand over its library's own with no frame between."""

    root: Any
    players: int
    first_player: int = 0
    """Who moves at the root, if the players take turns."""
    legal_moves: Callable[[Any], Iterable[Any]]
    play: Callable[[Any, Any], Any]
    checked_play: Callable[[Any, Any], Any] | None
    """Used instead of `play` on mutable states. `None` trusts `play`."""
    play_in_place: Callable[[Any, Any], object] | None = None
    """Speeds up enumeration. It needs `payoff_takes_player`, and moves that come as a list."""
    payoff: Callable[..., float]
    payoff_takes_player: bool = False
    """`payoff(state, 0)` gives player 0's payoff, whoever would move."""
    player: Callable[[Any], int | None] | None
    key: Callable[[Any], Any] | None
    probabilities: Callable[[Any], Iterable[float]] | None
    """`None` where the question does not depend on them."""
    is_aligned: bool = False

    @property
    def chances(self) -> Callable[[Any, int], list[float]] | None:
        probabilities = self.probabilities
        if probabilities is None:
            return None
        return lambda state, moves: checked_chances(probabilities(state), moves)

    def follow(self, places: Iterable[int]) -> tuple[tuple[Any, ...], Any]:
        """The moves at these places among the legal moves, and the state that they lead to."""
        moves, state = [], self.root
        for place in places:
            moves.append(list(self.legal_moves(state))[place])
            state = self.play(state, moves[-1])
        return tuple(moves), state

    def aligned(self) -> "Rules":
        """The same rules, with moves so ordered that a place means the same in equal positions.

        A graph knows moves only by their places in one state of each position. Another state
        with that key, such as its mirror image, may list the matching moves in another order.
        """
        ranks: dict[Any, int] = {}
        key, player, play = self.key, self.player, self.checked_play or self.play
        if key is None:
            return self

        def rank(state: Any, move: Any) -> int:
            try:
                child = play(state, move)
                position = key(child), player and player(child)
            except GameTreeError:
                raise
            except Exception:
                return -1  # It will be raised again, with its moves, when the engine plays this.
            return ranks.setdefault(position, len(ranks)) if is_hashable(position) else -1

        def legal_moves(state: Any) -> list[Any]:
            return sorted(self.legal_moves(state), key=lambda move: rank(state, move))

        return replace(self, legal_moves=legal_moves, is_aligned=True)

    def cycle_error(self, places: Sequence[int], start: int) -> UnboundedTreeError:
        if not self.is_aligned:
            # Search again, for places that can be replayed. This raises.
            Engine.explore(self.aligned(), None, sys.maxsize, False, (1, None, None, ""))
        moves, state = self.follow(places)
        where = f"after {listed(moves[:start])}" if start else "from the root"
        return UnboundedTreeError(
            f"the tree is unbounded: {where}, the moves {listed(moves[start:])} lead back to the "
            f"same position, {brief(state)}. Pass max_depth to count, estimate or expand its top; "
            "positions needs no limit."
        )

    def explain(self, error: BaseException, moves: Sequence[Any]) -> BaseException:
        """The error that the rules raised, with the moves that led there."""
        if isinstance(error, MemoryError):
            return TooLargeError("the game's states have filled the memory. Try a lower max_depth.")
        where = f"after the moves {listed(moves)}" if moves else "at the root"
        if isinstance(error, GameTreeError):
            error.args = (f"{error} ({where})",)
        elif isinstance(error, Exception):
            note = f"gametree: the game raised this {where}"
            error.__dict__.setdefault("__notes__", []).append(note)
            if sys.version_info < (3, 11) and error.__context__ is None:
                # Tracebacks do not show notes yet.
                error.__context__ = GameTreeError(note)
        return error


def checked_chances(answer: Any, moves: int) -> list[float]:
    given = list(answer) if isinstance(answer, Iterable) else []
    chances = [float(chance) for chance in given if hasattr(chance, "__float__")]
    if len(chances) != moves or min(chances) < 0 or not math.isclose(sum(chances), 1, rel_tol=1e-6):
        raise InvalidGameError(
            f"chances() returned {brief(given or answer)}; it must return {moves} probabilities, "
            "one for each legal move, that sum to one"
        )
    return chances
