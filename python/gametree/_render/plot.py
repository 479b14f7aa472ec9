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
    nodes: Sequence[int], leaves: Sequence[int], complete: bool, ax: Axes | None
) -> Axes:
    ticker = require("matplotlib.ticker", "matplotlib")
    if ax is None:
        ax = require("matplotlib.pyplot", "matplotlib").subplots()[1]
    assert ax is not None
    series = [
        ("nodes", nodes, style.BLUE, "o-"),
        ("leaves", leaves, style.ORANGE, "s--"),
    ]
    for label, counts, colour, line in series:
        # Counts can pass the range of a float, so the axis holds their logarithms.
        logs = [math.log10(count) if count else math.nan for count in counts]
        ax.plot(logs, line, color=colour, label=label, markersize=5 if len(logs) <= 60 else 1)
    ax.xaxis.set_major_locator(ticker.MaxNLocator(integer=True, min_n_ticks=1))
    ax.yaxis.set_major_locator(ticker.MaxNLocator(integer=True, min_n_ticks=1))
    ax.yaxis.set_major_formatter(lambda power, _: f"$10^{{{power:g}}}$")
    ax.set_xlabel("depth" if complete else f"depth (truncated at {len(nodes) - 1})")
    ax.set_ylabel("count")
    ax.grid(alpha=0.3)
    ax.legend()
    return ax
