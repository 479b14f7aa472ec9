"""The built-in games, in plain Python. These rules are the reference for their twins in Rust."""

from .connect_four import ConnectFour
from .noughts_and_crosses import NoughtsAndCrosses
from .subtraction import Subtraction
from .vacuum import Vacuum

__all__ = ["ConnectFour", "NoughtsAndCrosses", "Subtraction", "Vacuum"]
