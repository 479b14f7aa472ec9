"""How a game appears in drawings and tables."""

from typing import Any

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
        return str(move)
