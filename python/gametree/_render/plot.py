"""Plots counts by depth with matplotlib."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from .._base.errors import require
from . import style

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_depths(
    nodes: Sequence[int], leaves: Sequence[int], complete: bool, ax: Axes | None, label: str | None
) -> Axes:
    ticker = require("matplotlib.ticker", "matplotlib")
    if ax is None:
        ax = require("matplotlib.pyplot", "matplotlib").subplots()[1]
    assert ax is not None
    size = 5 if len(nodes) <= 60 else 1
    (upper,) = ax.plot(_logs(nodes), "o-", markersize=size, label="nodes")
    (lower,) = ax.plot(_logs(leaves), "s--", markersize=size, label="leaves", color=style.ORANGE)
    cut = "" if complete else f" (truncated at {len(nodes) - 1})"
    if label is None:
        upper.set_color(style.BLUE)
        ax.set_xlabel(f"depth{cut}")
    else:
        # The axes are shared with other trees, so this one keeps to the next colour in their cycle.
        upper.set_label(label)
        lower.set(label=f"{label}: leaves{cut}", color=upper.get_color())
        ax.set_xlabel("depth")
    ax.xaxis.set_major_locator(ticker.MaxNLocator(integer=True, min_n_ticks=1))
    ax.yaxis.set_major_locator(ticker.MaxNLocator(integer=True, min_n_ticks=1))
    ax.yaxis.set_major_formatter(lambda power, _: f"$10^{{{power:g}}}$")
    ax.set_ylabel("count")
    ax.grid(alpha=0.3)
    ax.legend()
    return ax


def _logs(counts: Sequence[int]) -> list[float]:
    """Counts can pass the range of a float, so the axis holds their logarithms."""
    return [math.log10(count) if count else math.nan for count in counts]
