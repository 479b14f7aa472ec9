"""The exceptions that gametree raises."""

import importlib
from typing import Any

from .public import public


@public
class GameTreeError(Exception):
    """The base of all gametree's errors."""


@public
class InvalidGameError(GameTreeError, ValueError):
    """A game, a board or a tree is not well formed, or does not suit the question."""


@public
class IllegalMoveError(GameTreeError, ValueError):
    """A move is not among the legal moves."""


@public
class UnboundedTreeError(GameTreeError):
    """A position can lead back to itself, so the tree has no end."""


@public
class TooLargeError(GameTreeError):
    """A job would pass a limit on memory, time, depth or nodes."""


class OptionError(GameTreeError, ValueError):
    """An option is out of range. Users know it as a `ValueError`."""


class WorkdirError(GameTreeError, ValueError):
    """A work folder cannot be used. Users know it by its two bases."""


def require(module: str, package: str) -> Any:
    """Import an optional library, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        message = f"this needs the {package} package. Install it with: pip install {package}"
        raise ImportError(message, name=module) from error
