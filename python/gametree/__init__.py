"""Measure game trees: branching factor, depth and size, exactly and by sampling.

>>> import gametree as gt
>>> gt.count(gt.NoughtsAndCrosses()).tree_size
549946
"""

import importlib as _importlib
import typing as _typing

from ._census import Census, Outcomes
from ._counting import count, count_by_move
from ._errors import (
    GameTreeError,
    IllegalMoveError,
    InvalidGameError,
    TooLargeError,
    UnboundedTreeError,
)
from ._game import CHANCE, Game, Traits
from ._games import ConnectFour, NoughtsAndCrosses, Subtraction, Vacuum
from ._native import __version__ as __version__
from ._tree import Tree, expand

# What counting does not need is loaded at first use, to keep the import quick.
if _typing.TYPE_CHECKING:
    from . import reference
    from ._adapters import from_aima, from_chess, from_easyai, from_openspiel
    from ._check_game import Fault, check_game
    from ._results import Estimate, Interval, Positions, Solution
    from ._sampling import estimate, sample_games
    from ._search import positions, solve
else:

    def __getattr__(name: str) -> object:
        if name == "reference":
            return _importlib.import_module(".reference", __name__)
        if name in __all__:
            for module in ("._results", "._search", "._sampling", "._adapters", "._check_game"):
                members = vars(_importlib.import_module(module, __name__))
                if name in members:
                    return globals().setdefault(name, members[name])
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "CHANCE",
    "Census",
    "ConnectFour",
    "Estimate",
    "Fault",
    "Game",
    "GameTreeError",
    "IllegalMoveError",
    "Interval",
    "InvalidGameError",
    "NoughtsAndCrosses",
    "Outcomes",
    "Positions",
    "Solution",
    "Subtraction",
    "TooLargeError",
    "Traits",
    "Tree",
    "UnboundedTreeError",
    "Vacuum",
    "check_game",
    "count",
    "count_by_move",
    "estimate",
    "expand",
    "from_aima",
    "from_chess",
    "from_easyai",
    "from_openspiel",
    "positions",
    "reference",
    "sample_games",
    "solve",
]
