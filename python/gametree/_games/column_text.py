"""Reads Connect Four's moves as solvers' files write them."""

import re
from itertools import pairwise

from .._base.errors import IllegalMoveError
from .._base.numbers import brief


def read_columns(text: str, cols: int) -> list[int]:
    """The columns, from 0, of moves such as "4453", "ddec" or "4, 4, 10, 3"."""
    if not isinstance(text, str):
        raise TypeError(
            f'moves must be a string such as "4453", not {brief(text)}. '
            "For columns that count from 0, use after"
        )
    numbers = {str(col + 1): col for col in range(cols)}
    letters = {chr(ord("a") + col): col for col in range(cols)}
    text = text.lstrip("\ufeff").strip().lower()
    moves = re.findall(r"[^\s,;]+", text)
    if moves == [text]:
        moves = list(text)
        if long := next((a + b for a, b in pairwise(text) if a + b in numbers), None):
            raise IllegalMoveError(
                f"it is ambiguous whether {long} is one move or two. "
                "Put a comma after each move, or use letters"
            )
    # One notation throughout, so that a cell such as d1 is not taken for two moves.
    names = letters if text[:1].isalpha() else numbers
    for number, move in enumerate(moves, 1):
        if move not in names:
            raise IllegalMoveError(
                f"move {number}, {brief(move)}, is not a column. Write them all as 1 to {cols} or "
                f"all as a to {max(letters)}, with a separator after every move or after none"
            )
    return [names[move] for move in moves]
