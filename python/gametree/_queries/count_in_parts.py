"""Spreads work over a `concurrent.futures.Executor`, and puts the parts together exactly."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass
from typing import Any, TypeVar

from ._census import Census, Outcomes
from ._counting import count, methods_to_try
from ._game import Game
from ._numbers import brief
from ._states import is_hashable
from ._work import Work

T = TypeVar("T")

_PARTS_TO_WALK = 100
_PARTS_TO_MERGE = 6
"""Few, because subtrees that are merged apart each repeat the positions that they share."""
_DEEPEST_SPLIT = 50


def run_all(
    executor: Executor, task: Callable[..., T], calls: Sequence[tuple[Any, ...]], work: Work
) -> list[T]:
    """The result of each call, in order. The first failure is raised, and cancels the rest."""
    if not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {brief(executor)}")
    futures: list[Future[T]] = []
    try:
        for call in calls:
            futures.append(executor.submit(task, *call))
        waiting = set(futures)
        while waiting:
            done, waiting = wait(waiting, timeout=0.2, return_when=FIRST_COMPLETED)
            for future in done:
                future.result()
            work.report(1 - len(waiting) / len(futures))
        return [future.result() for future in futures]
    finally:
        for future in futures:
            future.cancel()


@dataclass
class _Root:
    """The root of a part: one way to a position, and how many ways there are."""

    moves: tuple[Any, ...]
    state: Any
    paths: int


def count_in_parts(
    game: Game, max_depth: int | None, method: str, executor: Executor, work: Work
) -> Census:
    first_choice = methods_to_try(game, max_depth, method)[0]
    can_merge = game._native_rules().key is not None
    if first_choice == "sweep":
        parts = 1
    else:
        parts = _PARTS_TO_MERGE if first_choice == "merge" and can_merge else _PARTS_TO_WALK

    roots, depth = [_Root((), game.initial_state(), 1)], 0
    deepest = _DEEPEST_SPLIT if max_depth is None else min(max_depth - 1, _DEEPEST_SPLIT)
    while len(roots) < parts and depth < deepest:
        # This finds any fault in the rules, and reports it as a local count would.
        if count(game, max_depth=depth + 1, threads=1).complete:
            break
        roots, depth = _next_roots(game, roots, depth + 1, can_merge), depth + 1

    below = None if max_depth is None else max_depth - depth
    options = {"max_depth": below, "method": method, "memory_limit": work.memory_limit}
    options["threads"] = work.threads or (1 if len(roots) > 1 else None)
    censuses = run_all(executor, _count_part, [(game, root.moves, options) for root in roots], work)
    return _graft(count(game, max_depth=depth, threads=1), roots, censuses)


def _next_roots(game: Game, roots: list[_Root], depth: int, can_merge: bool) -> list[_Root]:
    """The unfinished children of some roots, with equal positions merged."""
    children: dict[Any, _Root] = {}
    for root in roots:
        for move in game.legal_moves(root.state):
            state = game.play(root.state, move)
            if list(game.legal_moves(state)):
                key = game.key(state) if can_merge else None
                is_known = key is not None and is_hashable(key)
                position = (key, game._mover_at_depth(state, depth)) if is_known else object()
                child = children.setdefault(position, _Root((*root.moves, move), state, 0))
                child.paths += root.paths
    return list(children.values())


def _count_part(game: Game, moves: tuple[Any, ...], options: dict[str, Any]) -> Census:
    return count(game.after(*moves), **options)


def _graft(top: Census, roots: list[_Root], censuses: list[Census]) -> Census:
    """The top of a tree, with a subtree in place of each of its cutoffs."""
    if top.height == 0:
        return censuses[0]
    room = [0] * max(census.height for census in censuses)
    nodes, leaves = [*top.nodes_by_depth, *room], [*top.leaves_by_depth, *room]
    outcomes = list(top.outcomes)
    for root, census in zip(roots, censuses, strict=True):
        for depth in range(1, census.height + 1):
            nodes[top.height + depth] += root.paths * census.nodes_by_depth[depth]
            leaves[top.height + depth] += root.paths * census.leaves_by_depth[depth]
        for outcome, games in enumerate(census.outcomes):
            outcomes[outcome] += root.paths * games
    return Census(tuple(nodes), tuple(leaves), Outcomes(*outcomes), censuses[0].method)
