"""How tables say that a field is empty."""

from numbers import Real
from typing import Any


def is_blank(value: Any) -> bool:
    """`None`, the csv module's "", NaN, or pandas' NA or NaT."""
    if value is None or isinstance(value, str):
        return not value
    return type(value).__name__ in ("NAType", "NaTType") or (
        isinstance(value, Real) and value != value
    )
