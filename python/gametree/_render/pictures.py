"""The pictures inside nodes: text, and boards of marks."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from . import style
from .elements import box, element, path, text, text_width
from .scene import Picture

PADDING = 4


def of_text(lines: list[str]) -> Picture:
    size = 14 if len(lines) == 1 else 11
    width, pitch = max(text_width(line, size) for line in lines), 1.2 * size
    top = -pitch * (len(lines) - 1) / 2
    if len(lines) == 1 and "  " not in lines[0]:
        elements = [text(0, 0, lines[0], size)]
    else:
        look = {"text_anchor": "start", "font_family": "monospace", "xml:space": "preserve"}
        elements = [
            text(-width / 2, top + i * pitch, line, size, **look) for i, line in enumerate(lines)
        ]
    return Picture(max(width + 12, 30), pitch * len(lines) + 13, elements)


def of_board(
    cells: str,
    previous: str | None,
    cols: int,
    draw_cell: Callable[[str, float, float, float], str],
    *,
    ruled: bool,
) -> Picture:
    """`draw_cell` takes a cell's contents, centre and side. Cells that changed are highlighted."""
    rows = len(cells) // cols
    side = 16 if max(rows, cols) <= 4 else 13
    left, top = -cols * side / 2, -rows * side / 2

    def elements() -> Iterator[str]:
        for index, cell in enumerate(cells):
            x, y = left + (index % cols + 0.5) * side, top + (index // cols + 0.5) * side
            if previous and previous[index] != cell:
                yield box(x, y, side, side, fill=style.HIGHLIGHT)
            yield draw_cell(cell, x, y, side)
        if ruled:
            for row in range(1, rows):
                yield path("M{} {}H{}", left, top + row * side, -left, stroke=style.FAINT)
            for col in range(1, cols):
                yield path("M{} {}V{}", left + col * side, top, -top, stroke=style.FAINT)

    return Picture(cols * side + 2 * PADDING, rows * side + 2 * PADDING, list(elements()))


def draw_mark(mark: str, x: float, y: float, side: float) -> str:
    """An X or an O, to fit a cell."""
    r = 0.27 * side
    if mark == "X":
        corners = x - r, y - r, x + r, y + r, x + r, y - r, x - r, y + r
        return path("M{} {}L{} {}M{} {}L{} {}", *corners, stroke=style.BLUE, stroke_width=2)
    if mark == "O":
        return element(
            "circle", cx=x, cy=y, r=1.1 * r, fill="none", stroke=style.ORANGE, stroke_width=2
        )
    return ""
