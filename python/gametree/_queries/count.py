"""Exact counts."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from . import _arguments
from ._census import Census, Outcomes
from ._errors import InvalidGameError, OptionError, TooLargeError
from ._game import Game, check_is_game
from ._games import NoughtsAndCrosses
from ._native import Engine
from ._numbers import brief
from ._states import frozen, is_hashable
from ._tree import Tree
from ._work import Progress, Work, blaming_cycles, shape_rules

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ._native import _Counts

METHODS = ("auto", "enumerate", "merge", "sweep")
_TRY_LESS = "Try estimate, a lower max_depth, a smaller game or more memory."
_TRY_MERGING = 'Try method="auto", estimate, or a lower max_depth.'
_TRY_A_KEY = "Try estimate, a lower max_depth, or merging positions by a hashable key."


def count(
    game: Game | Tree,
    *,
    max_depth: int | None = None,
    method: str = "auto",
    executor: Executor | None = None,
    threads: int | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
) -> Census:
    """Count a game's tree exactly, down to `max_depth` if that is given.

    `method` is "enumerate" (generate every node), "merge" (merge equal positions, a depth at a
    time), "sweep" (noughts and crosses only) or "auto" (the fastest). With an `executor`, the
    subtrees are counted by its workers.
    """
    max_depth = _arguments.depth(max_depth)
    _arguments.choice("method", method, METHODS)
    with Work(threads, memory_limit, progress) as work:
        if isinstance(game, Tree):
            return _count_tree(game, max_depth, method, work)
        check_is_game(game)
        if executor is None:
            return _count_game(game, max_depth, method, work)
        from ._spread import count_in_parts

        return count_in_parts(game, max_depth, method, executor, work)


def count_by_move(
    game: Game,
    *,
    max_depth: int | None = None,
    method: str = "auto",
    executor: Executor | None = None,
    threads: int | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
) -> dict[Any, Census]:
    """The census of the subtree after each legal move: what engine authors call "divide".

    `max_depth` counts from the game's root, so each subtree goes one ply less.
    """
    check_is_game(game)
    max_depth = _arguments.depth(max_depth)
    _arguments.choice("method", method, METHODS)
    moves = [] if max_depth == 0 else list(game.legal_moves(game.initial_state()))
    censuses: dict[Any, Census] = {}
    with Work(threads, memory_limit, progress) as work:
        for move in moves:
            name = move if is_hashable(move) else frozen(move)
            if name in censuses:
                raise InvalidGameError(f"the move {brief(move)} is listed twice; give each a name")
            censuses[name] = count(
                game.after(move),
                max_depth=None if max_depth is None else max_depth - 1,
                method=method,
                executor=executor,
                threads=threads,
                memory_limit=memory_limit,
                progress=lambda share: work.report((len(censuses) + share) / len(moves)),
            )
    return censuses


def methods_to_try(game: Game, max_depth: int | None, method: str) -> tuple[str, ...]:
    """The methods that suit the request, fastest first. The next is tried if one will not fit."""
    if isinstance(game, NoughtsAndCrosses) and not game._has_own_rules:
        if method != "auto":
            return (method,)
        empty = game._root.count(".")
        if empty <= 9:
            return ("merge",)
        deepest = min(empty * 2 // 3, empty if max_depth is None else max(max_depth - 1, 0))
        boards = math.comb(empty, deepest) * math.comb(deepest, deepest // 2)
        is_cut_short = max_depth is not None and max_depth < empty
        if is_cut_short and min(game.rows, game.cols) > max(game.k, 6):
            return ("merge",)  # A low depth does not save the sweep from a wide board's states.
        merge_wins = game.k == 1 or boards < (10**7 if is_cut_short else 10**4)
        return ("merge", "sweep") if merge_wins else ("sweep", "merge")
    if method == "sweep":
        raise OptionError('the "sweep" method is for NoughtsAndCrosses only. Use "auto".')
    return ("merge" if method == "auto" else method,)


def _count_game(game: Game, max_depth: int | None, method: str, work: Work) -> Census:
    methods = methods_to_try(game, max_depth, method)
    twin = game._rust_twin()
    if twin is None:
        return _count_python_game(game, max_depth, methods[0], work)
    for method in methods[:-1]:
        try:
            return _census(_count_twin(game, twin, max_depth, method, work), method)
        except TooLargeError:
            continue
    return _census(_count_twin(game, twin, max_depth, methods[-1], work), methods[-1])


def _count_twin(
    game: Game, twin: Engine, max_depth: int | None, method: str, work: Work
) -> _Counts:
    if method == "enumerate":
        return twin.enumerate(max_depth, work.settings(_TRY_MERGING))
    if method == "sweep" and isinstance(game, NoughtsAndCrosses) and game.legal_moves(game._root):
        return Engine.sweep(game._board(), max_depth, work.settings(_TRY_LESS))
    return twin.merge(max_depth, work.settings(_TRY_LESS))


def _count_python_game(game: Game, max_depth: int | None, method: str, work: Work) -> Census:
    rules = shape_rules(game)
    if method == "merge" and rules.key:
        graph = work.explore(rules, max_depth, _TRY_LESS)
        return _census(graph.merge(max_depth, work.settings(_TRY_LESS)), "merge")
    with blaming_cycles(game, max_depth):
        settings = work.settings(_TRY_MERGING if rules.key else _TRY_A_KEY)
        return _census(Engine.python(rules).enumerate(max_depth, settings), "enumerate")


def _count_tree(tree: Tree, max_depth: int | None, method: str, work: Work) -> Census:
    _arguments.choice("for a Tree, method", method, METHODS[:-1])
    max_depth, settings = tree._depth_limit(max_depth), work.settings(_TRY_LESS)
    if method == "merge":
        return _census(tree._engine().merge(max_depth, settings), "merge")
    return _census(tree._engine().enumerate(max_depth, settings), "enumerate")


def _census(counts: _Counts, method: str) -> Census:
    nodes, leaves, outcomes = counts
    return Census(nodes, leaves, Outcomes._make(outcomes), method)
