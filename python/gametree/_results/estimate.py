"""A tree's metrics, estimated by sampling."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from decimal import Decimal
from typing import Any

from .._base.numbers import finite, rounded
from .._base.public import public
from .._render.tables import Cell, Report, Table
from .census import Census
from .reported import Reported, heading, status_of

METRICS = ("tree_size", "leaves", "branching_factor", "tree_depth", "naive_size")


@public
@dataclass(frozen=True, repr=False)
class Interval:
    """An estimated figure and its confidence interval. The logarithms outlast overflow."""

    value: float
    low: float
    high: float
    log10: float
    log10_low: float
    log10_high: float

    def __repr__(self) -> str:
        value, low, high = self._texts()
        return f"Interval({value}, low={low}, high={high})"

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        """A format such as ".2e" is applied to the value, even past the range of a float."""
        if not spec:
            return repr(self)
        if math.isinf(self.value) and math.isfinite(self.log10):
            exponent, fraction = divmod(self.log10, 1)
            return format(Decimal(f"{10**fraction}e{exponent:.0f}"), spec)
        return format(self.value, spec)

    def _texts(self) -> list[str]:
        return [
            rounded(self.value, self.log10),
            rounded(self.low, self.log10_low),
            rounded(self.high, self.log10_high),
        ]


@public
@dataclass(frozen=True, kw_only=True)
class Estimate(Reported):
    """A tree's metrics, estimated by sampling."""

    tree_size: Interval
    leaves: Interval
    branching_factor: Interval
    tree_depth: Interval
    naive_size: Interval
    effective_samples: float
    """How many independent samples of equal weight would be as good (Kish's measure)."""
    samples: int
    seed: int
    method: str
    confidence: float
    max_depth: int | None
    caveats: tuple[str, ...]
    """The reasons not to trust the intervals."""

    @property
    def reliable(self) -> bool:
        return not self.caveats

    def to_dict(self) -> dict[str, Any]:
        """The attributes, ready for JSON: infinity is `None`."""
        result = {field.name: getattr(self, field.name) for field in fields(self)}
        for name in METRICS:
            result[name] = {key: finite(value) for key, value in vars(result[name]).items()}
        return result | {"caveats": list(self.caveats), "reliable": self.reliable}

    def _report(self) -> Report:
        return side_by_side([self], None)


def side_by_side(results: Sequence[Estimate], exact: Census | None) -> Report:
    """Estimates side by side, under the exact figure if there is one."""
    rows: list[list[Cell]] = []
    for metric in METRICS:
        if exact is not None:
            rows.append(
                [metric, "count", exact._figures()[metric], "", "", status_of(exact.complete)]
            )
        for result in results:
            status = "estimated" if result.max_depth is None else "estimated, truncated"
            status += "" if result.reliable else ", unreliable"
            texts = (text.replace(",", "") for text in getattr(result, metric)._texts())
            rows.append([metric, result.method, *texts, status])
    header = ["figure", "method", "value", "low", "high", "status"]
    named = [[heading(str(row[0])), *row[1:]] for row in rows]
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
