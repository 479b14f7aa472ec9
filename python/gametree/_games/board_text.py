"""Reads a noughts and crosses board as people type it."""

import math
import re

from .._base.errors import InvalidGameError
from .._base.numbers import brief

_CELLS = dict.fromkeys("Xx×", "X") | dict.fromkeys("Oo0", "O") | dict.fromkeys(".-_·–", ".")
_EXAMPLE = 'Write X, O, or . for an empty cell, with / or a line end between rows: "X.O/.X./..."'


def read_rows(text: str) -> list[str]:
    """The rows, all of one length and made of X, O and dots."""
    if not isinstance(text, str):
        raise TypeError(f"board must be a string, not {brief(text)}")
    typed = [row for line in text.lstrip("\ufeff").splitlines() for row in line.split("/")]
    if len(set(map(len, typed))) == 1 and any(map(str.isspace, typed)) and text.strip():
        raise _refusal("it is ambiguous whether a row of spaces is a row of empty cells")
    typed = [row for row in typed if row.strip()]
    if any("|" in row for row in typed):
        typed = _without_grid(typed)
    rows = [_cells(row, number) for number, row in enumerate(typed, 1)]
    if not rows or not rows[0]:
        raise _refusal("the board has no cells")

    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise _refusal(f"row {number} has {len(row)} cells, but row 1 has {len(rows[0])}")
    spaced = {len(row.split()) > 1 for row in typed}
    if len(spaced) > 1 and len(set(map(len, typed))) == 1:
        raise _refusal("it is ambiguous whether the spaces are empty cells")
    side = math.isqrt(len(rows[0]))
    if len(rows) == 1 and "/" not in text and side > 1 and side * side == len(rows[0]):
        raise _refusal(
            f"it is ambiguous whether this is one row or {side}; for one row, end it with /"
        )
    return rows


def _without_grid(typed: list[str]) -> list[str]:
    """The rows of a board that is drawn with bars, less the bars and the rules between rows."""
    width = len(re.sub(r"[|\s]", "", next(row for row in typed if "|" in row)))

    def is_rule(row: str) -> bool:
        return bool(re.fullmatch(r"[-=+|\s]+", row)) and (
            "+" in row or "=" in row or row.count("-") > width
        )

    rows = [row for row in typed if not is_rule(row)]
    if all(re.fullmatch(r"\s*\|.*\|", row) for row in rows):
        rows = [row.strip()[1:-1] for row in rows]
    elif not all("|" in row for row in rows):
        raise _refusal("only some rows have bars, so it is ambiguous which lines are rows")
    for number, row in enumerate(rows, 1):
        if not all(field.strip() for field in row.split("|")):
            raise _refusal(f"row {number} has a blank beside a bar, which is ambiguous")
    return ["".join(row.replace("|", " ").split()) for row in rows]


def _cells(row: str, number: int) -> str:
    marks = "".join(row.replace(",", " ").split())
    for mark in marks:
        if mark not in _CELLS:
            raise _refusal(f"row {number} has {mark!r}, which is not a cell")
    return "".join(_CELLS[mark] for mark in marks)


def _refusal(reason: str) -> InvalidGameError:
    return InvalidGameError(f"{reason}. {_EXAMPLE}")
