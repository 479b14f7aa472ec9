"""The kinds of node, numbered as Rust numbers them."""

from typing import Final

CHANCE: Final = -1
"""What `Game.player` returns where chance moves."""

OPEN, WIN, LOSS, DRAW = range(4)
"""Whether the game is over at a node, and how it ended for player 0."""
