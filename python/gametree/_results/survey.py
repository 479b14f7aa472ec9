"""The complexity table of several games."""

import math
import re
from dataclasses import dataclass
from typing import Any

from .._base.numbers import digits, finite, rounded
from .._base.public import public
from .._render.tables import Cell, Report, Table
from .estimate import Interval
from .reported import Reported, heading

TREE_FIGURES = ("tree_size", "leaves", "branching_factor", "tree_depth")
PLAYOUT_FIGURES = ("playout_moves", "playout_length")
FIGURES = ("positions", *TREE_FIGURES, *PLAYOUT_FIGURES)
CONFIDENCE = 0.95

Figure = int | float | Interval | None
"""An exact count, an exact mean, an estimate, or nothing."""

_LONGEST_COUNT = 10**15
_KEY = [
    ["=", "exact, to the digits shown"],
    ["~", f"estimated, with a {CONFIDENCE:.0%} confidence interval"],
]


@public
@dataclass(frozen=True, repr=False)
class Survey(Reported):
    """The size and shape of several games, a row for each."""

    games: tuple[dict[str, Any], ...]
    """Each has the `game`'s name and its figures: a number if exact, an `Interval` if estimated,
    and `None` if unknown. Its `reasons` say why a figure is unknown, or an estimate unreliable."""
    seconds: float
    seed: int

    def __repr__(self) -> str:
        return f"Survey([{', '.join(row['game'] for row in self.games)}], seconds={self.seconds:g})"

    def to_dict(self) -> dict[str, Any]:
        """The table, ready for JSON: counts are decimal strings, and infinity is `None`."""
        games = [
            {"game": row["game"]}
            | {name: _as_dict(row[name], row["reasons"].get(name)) for name in FIGURES}
            for row in self.games
        ]
        return {
            "games": games,
            "seconds": self.seconds,
            "seed": self.seed,
            "confidence": CONFIDENCE,
        }

    def _report(self) -> Report:
        notes: dict[tuple[str, str], str] = {}
        rows: list[list[Cell]] = []
        flat: list[list[Cell]] = []
        for row in self.games:
            rows.append([row["game"]])
            for name in FIGURES:
                figure, reason = row[name], row["reasons"].get(name, "")
                text = _marked(figure)
                if reason:
                    note = "unknown" if figure is None else "unreliable", reason
                    text += " " + notes.setdefault(note, f"({len(notes) + 1})")
                rows[-1].append(text)
                flat.append([row["game"], name, *_in_full(figure), _status(figure), reason])
        key = [*_KEY, *([mark, ": ".join(note)] for note, mark in notes.items())]
        return Report(
            [
                Table(["game", *map(heading, FIGURES)], "l" + "r" * len(FIGURES), rows),
                Table(["mark", "meaning"], "ll", key),
            ],
            Table(["game", "figure", "value", "low", "high", "status", "reason"], "", flat),
        )


def name_of(game: object) -> str:
    """A game's `repr`, without the address that a class shows by default."""
    return re.sub(r"<(?:[\w.]|<locals>)*?(\w+) object at 0x\w+>", r"\1()", repr(game))


def _status(figure: Figure) -> str:
    return "unknown" if figure is None else "estimated" if isinstance(figure, Interval) else "exact"


def _as_dict(figure: Figure, reason: str | None) -> dict[str, Any]:
    result: dict[str, Any] = {"status": _status(figure)}
    if isinstance(figure, Interval):
        result |= {name: finite(value) for name, value in vars(figure).items()}
        result["reliable"] = reason is None
    elif figure is not None:
        result["value"] = digits(figure) if isinstance(figure, int) else figure
        result["log10"] = math.log10(figure) if figure else None
    return result | ({"reason": reason} if reason else {})


def _in_full(figure: Figure) -> list[Cell]:
    """The value and the ends of its interval."""
    if isinstance(figure, Interval):
        return [text.replace(",", "") for text in figure._texts()]
    return ["" if figure is None else figure, "", ""]


def _marked(figure: Figure) -> str:
    if figure is None:
        return "unknown"
    if isinstance(figure, Interval):
        return f"~ {_short(figure.log10)} {_spread(figure)}"
    if isinstance(figure, float):
        return f"= {figure:,.2f}"
    if figure < _LONGEST_COUNT:
        return f"= {figure:,}"
    return f"= {rounded(math.inf, math.log10(figure))}"


def _spread(interval: Interval) -> str:
    """The longer arm as a share of the value, or both ends if they are too far apart for that."""
    arm = max(interval.log10_high - interval.log10, interval.log10 - interval.log10_low)
    if arm > math.log10(1.5):
        return f"[{_short(interval.log10_low)}, {_short(interval.log10_high)}]"
    percent = 100 * (10**arm - 1)
    return f"+/-{max(math.ceil(10 * percent), 1) / 10 if percent < 2 else math.ceil(percent):g}%"


def _short(log10: float) -> str:
    """A number of any size, to three or four digits."""
    if log10 < 4:
        return f"{10**log10:,.{2 if log10 < 2 else 1 if log10 < 3 else 0}f}"
    exponent = math.floor(log10 + 2.2e-4)  # 9.996 rounds up to the next power.
    return f"{10 ** (log10 - exponent):.2f}e{exponent}"
