"""Measure game trees: branching factor, depth and size, exactly and by sampling.

>>> import gametree as gt
>>> gt.count(gt.NoughtsAndCrosses()).tree_size
549946
"""

from . import reference
from ._adapters import from_aima, from_chess, from_easyai, from_openspiel
from ._census import Census, Outcomes
from ._check_game import Fault, check_game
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
from ._results import Estimate, Interval, Positions, Solution
from ._sampling import estimate, sample_games
from ._search import positions, solve
from ._tree import Tree, expand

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
