from collections.abc import Callable, Sequence
from typing import TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from ._rules import Rules
from ._sampling import Plan

__all__ = ["MAX_DEPTH", "Engine", "__version__", "student_t"]

_Settings: TypeAlias = tuple[int | None, int | None, Callable[[float], object] | None, str]
_Board: TypeAlias = tuple[int, int, int, list[int], list[int]]
_Counts: TypeAlias = tuple[tuple[int, ...], tuple[int, ...], tuple[int, int, int]]

MAX_DEPTH: int
__version__: str

def student_t(probability: float, freedom: float) -> float: ...

@final
class Engine:
    @staticmethod
    def noughts_and_crosses(board: _Board) -> Engine: ...
    @staticmethod
    def connect_four(board: _Board) -> Engine: ...
    @staticmethod
    def subtraction(counter: int, player: int, takes: Sequence[int], misere: bool) -> Engine: ...
    @staticmethod
    def tree(parents: NDArray[np.int32], kinds: NDArray[np.uint8]) -> Engine: ...
    @staticmethod
    def python(rules: Rules) -> Engine: ...
    @staticmethod
    def explore(
        rules: Rules,
        max_depth: int | None,
        max_positions: int,
        allow_cycles: bool,
        settings: _Settings,
    ) -> Engine: ...
    @staticmethod
    def sweep(board: _Board, max_depth: int | None, settings: _Settings) -> _Counts: ...
    def enumerate(self, max_depth: int | None, settings: _Settings) -> _Counts: ...
    def merge(self, max_depth: int | None, settings: _Settings) -> _Counts: ...
    def positions(
        self, symmetry: bool, max_depth: int | None, settings: _Settings
    ) -> tuple[list[int], int, bool]: ...
    def values(self, paths: Sequence[Sequence[int]], settings: _Settings) -> list[float]: ...
    def sample(self, method: str, plan: Plan, settings: _Settings) -> list[list[float]]: ...
    def games(self, count: int, seed: int, settings: _Settings) -> list[list[int]]: ...
    def expand(
        self, max_depth: int | None, max_nodes: int, settings: _Settings
    ) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.uint8]]: ...
