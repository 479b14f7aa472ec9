"""How a game appears in drawings and tables."""

import re
from collections.abc import Sequence
from typing import Any

from .._base.errors import IllegalMoveError
from .._base.numbers import brief, listed, plain
from .._render.scene import Picture


class Look:
    """The part of `Game` that no engine needs."""

    def show(self, state: Any) -> str:
        """The state as text, for drawings."""
        return str(state)

    def _picture(self, state: Any, previous: Any) -> Picture | None:
        """What an SVG has in place of `show`. `previous` is the parent's state, if there is one."""
        return None

    def _player_label(self, player: int) -> str:
        return f"player {player}"

    def _move_label(self, state: Any, move: Any) -> str:
        return str(plain(move))

    def _read_move(self, state: Any, typed: Any, legal: Sequence[Any]) -> int | None:
        """The place among `legal` of the move that is labelled or printed as `typed`, if any."""
        if not isinstance(typed, str):
            return None
        labels = [_tidy(self._move_label(state, move)) for move in legal]
        printed = [_tidy(str(plain(move))) for move in legal]
        for case in str, str.casefold:
            wanted = case(_tidy(typed))
            for names in labels, printed:
                places = [place for place, name in enumerate(names) if case(name) == wanted]
                if len(places) > 1:
                    raise IllegalMoveError(
                        f"move {brief(typed)} is ambiguous: "
                        f"give one of {listed([legal[place] for place in places])}"
                    )
                if places:
                    return places[0]
        return None


def _tidy(text: str) -> str:
    """Spaces matter only between words, so that "(0,2)" is "(0, 2)" but "1 2" is not "12"."""
    return re.sub(r" ?([^\w ]) ?", r"\1", " ".join(text.split()))
