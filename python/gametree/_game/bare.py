"""The look of a game that is nothing but a tree with numbers at its leaves."""

from typing import Any

from .._render.scene import Node
from .game import Game


class Bare(Game):
    """`show` gives a leaf's payoff, so a drawing need not say who has won."""

    def _player_label(self, player: int) -> str:
        return "agent" if self.traits.players == 1 else "MIN" if player else "MAX"

    def _move_label(self, state: Any, move: int) -> str:
        return f"#{move}"

    def _node(
        self, number: int, parent: Node | None, state: Any, kind: int, pictured: bool
    ) -> Node:
        node = super()._node(number, parent, state, kind, pictured)
        node.ending = node.ending and "leaf"
        return node
