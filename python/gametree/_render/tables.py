"""Lays tables out for a terminal, a spreadsheet, a page or a paper."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .._base.numbers import digits
from . import escaping, latex

Cell = str | int | float
_WIDEST_ALIGNED = 100


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    align: str
    """An "l" or an "r" for each column."""
    rows: Sequence[Sequence[Cell]]

    def texts(self, escape: Callable[[str], str]) -> list[list[str]]:
        """The header and the rows, as people like to read them."""
        return [[escape(_readable(cell)) for cell in row] for row in (self.header, *self.rows)]


@dataclass(frozen=True)
class Report:
    tables: Sequence[Table]
    flat: Table | None = None
    """Everything in one table, where the first does not hold it all."""
    title: str = ""


def to_terminal(report: Report) -> str:
    blocks = [escaping.visible(report.title)] if report.title else []
    for table in report.tables:
        rows = table.texts(escaping.visible)
        widths = [
            max(n for n in map(escaping.width, column) if n <= _WIDEST_ALIGNED)
            for column in zip(*rows, strict=True)
        ]
        rows.insert(1, ["-" * width for width in widths])
        lines = ("  ".join(map(_padded, row, widths, table.align)).rstrip() for row in rows)
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def to_csv(report: Report) -> str:
    table, text = report.flat or report.tables[0], io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in (table.header, *table.rows):
        plain = (digits(cell) if isinstance(cell, int) else str(cell) for cell in row)
        writer.writerow(map(escaping.spreadsheet, plain))
    return text.getvalue().removesuffix("\n")


def to_markdown(report: Report) -> str:
    blocks = [escaping.markdown(report.title)] if report.title else []
    for table in report.tables:
        rows = table.texts(escaping.markdown)
        rows.insert(1, ["---:" if side == "r" else "---" for side in table.align])
        blocks.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
    return "\n\n".join(blocks)


def to_latex(report: Report) -> str:
    blocks = [f"% {escaping.visible(report.title)}"] if report.title else []
    for table in report.tables:
        header, *rows = (" & ".join(row) + r" \\" for row in table.texts(latex.escape))
        start = rf"\begin{{tabular}}{{{table.align}}}"
        lines = [start, r"\hline", header, r"\hline", *rows, r"\hline", r"\end{tabular}"]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def to_html(report: Report) -> str:
    parts = []
    for table in report.tables:
        parts.append("<table>")
        for index, row in enumerate(table.texts(escaping.xml)):
            tag = "td" if index else "th"
            sides = ("right" if side == "r" else "left" for side in table.align)
            cells = zip(sides, row, strict=True)
            line = "".join(f'<{tag} style="text-align:{s}">{text}</{tag}>' for s, text in cells)
            parts.append(f"<tr>{line}</tr>")
        parts.append("</table>")
    return "\n".join(parts)


def _readable(cell: Cell) -> str:
    if isinstance(cell, int):
        return digits(cell, grouped=True)
    return f"{cell:.4f}" if isinstance(cell, float) else cell


def _padded(text: str, width: int, side: str) -> str:
    padding = " " * (width - escaping.width(text))
    return padding + text if side == "r" else text + padding
