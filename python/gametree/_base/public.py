"""Marks the classes that users name."""

from typing import TypeVar

Class = TypeVar("Class", bound=type)


def public(cls: Class) -> Class:
    """Pickles and tracebacks name the class as `gametree.Name`, so its file is free to move."""
    cls.__module__ = "gametree"
    return cls
