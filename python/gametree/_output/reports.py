"""Says what each result's tables hold. Every figure is marked exact, truncated or estimated."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from .._census import Census
from .._numbers import rounded
from .._results import METRICS, Estimate, Positions, Solution
from .tables import Cell, Report, Table

_NAMES = {"naive_size": "naive size, BF^TD", "wins": "wins for player 0"}


def report(result: object) -> Report:
    if isinstance(result, Census):
        return _census(result)
    if isinstance(result, Positions):
        figures: dict[str, Cell] = {"total": result.total, "terminal": result.terminal}
        return _with_profile(figures, {"positions": result.by_depth}, result.complete)
    if isinstance(result, Estimate):
        return estimates([result], None)
    assert isinstance(result, Solution)
    rows: list[list[Cell]] = [["value", result.value, "exact"]]
    rows += [["best move", str(move), "exact"] for move in result.best_moves]
    return Report([Table(["figure", "value", "status"], "lrl", rows)])


def by_move(censuses: Mapping[Any, Census]) -> Report:
    header = ["move", "tree_size", "leaves", "cutoffs", "wins", "losses", "draws", "status"]
    rows: list[list[Cell]] = [
        [str(move), c.tree_size, c.leaves, c.cutoffs, *c.outcomes, _status(c.complete)]
        for move, c in censuses.items()
    ]
    return Report([Table(list(map(_name, header)), "lrrrrrrl", rows)], Table(header, "", rows))


def estimates(results: Sequence[Estimate], exact: Census | None) -> Report:
    """Estimates side by side, under the exact figure if there is one."""
    rows: list[list[Cell]] = []
    for metric in METRICS:
        if exact is not None:
            rows.append(
                [metric, "count", _census_figures(exact)[metric], "", "", _status(exact.complete)]
            )
        for result in results:
            status = "estimated" if result.max_depth is None else "estimated, truncated"
            status += "" if result.reliable else ", unreliable"
            texts = (text.replace(",", "") for text in getattr(result, metric)._texts())
            rows.append([metric, result.method, *texts, status])
    header = ["figure", "method", "value", "low", "high", "status"]
    named = [[_name(str(row[0])), *row[1:]] for row in rows]
    runs: list[list[Cell]] = [
        [r.method, r.samples, round(r.effective_samples), f"{100 * r.confidence:g}%", str(r.seed)]
        for r in results
    ]
    tables = [
        Table(header, "llrrrl", named),
        Table(["method", "samples", "effective", "confidence", "seed"], "lrrrr", runs),
    ]
    if caveats := [[r.method, caveat] for r in results for caveat in r.caveats]:
        tables.append(Table(["method", "why it is unreliable"], "ll", caveats))
    seeds = {result.method: str(result.seed) for result in results}
    flat = [[*row, seeds.get(str(row[1]), "")] for row in rows]
    return Report(tables, Table([*header, "seed"], "", flat))


def _census(census: Census) -> Report:
    profile = {"nodes": census.nodes_by_depth, "leaves": census.leaves_by_depth}
    return _with_profile(_census_figures(census), profile, census.complete)


def _census_figures(census: Census) -> dict[str, Cell]:
    return {
        "tree_size": census.tree_size,
        "leaves": census.leaves,
        "cutoffs": census.cutoffs,
        **census.outcomes._asdict(),
        "height": census.height,
        "branching_factor": census.branching_factor,
        "tree_depth": census.tree_depth,
        "naive_size": rounded(census.naive_size, census.log10_naive_size).replace(",", ""),
    }


def _with_profile(
    figures: Mapping[str, Cell], profile: Mapping[str, Sequence[int]], complete: bool
) -> Report:
    """Figures for the whole tree, and then counts for each depth, which a cut leaves exact."""
    status = _status(complete)
    summary: list[list[Cell]] = [[_name(name), value, status] for name, value in figures.items()]
    depths: list[list[Cell]] = [
        [depth, *counts, "exact"]
        for depth, counts in enumerate(zip(*profile.values(), strict=True))
    ]
    flat: list[list[Cell]] = [[name, "", value, status] for name, value in figures.items()]
    for name, counts in profile.items():
        flat += [[f"{name}_by_depth", depth, count, "exact"] for depth, count in enumerate(counts)]
    tables = [
        Table(["figure", "value", "status"], "lrl", summary),
        Table(["depth", *profile, "status"], "r" * (1 + len(profile)) + "l", depths),
    ]
    return Report(tables, Table(["figure", "depth", "value", "status"], "", flat))


def _name(attribute: str) -> str:
    return _NAMES.get(attribute, attribute.replace("_", " "))


def _status(complete: bool) -> str:
    return "exact" if complete else "truncated"
