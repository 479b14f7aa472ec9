"""The picture inside a node: a board, some rooms, or text."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from .._game import Game
from .._games import ConnectFour, Vacuum
from .._games.in_a_row import InARow
from . import style
from .elements import box, element, path, text, text_width
from .scene import Node

_PADDING = 4


@dataclass
class Picture:
    """SVG elements, centred on the origin."""

    width: float
    height: float
    elements: list[str]


def picture(game: Game | None, node: Node) -> Picture:
    if isinstance(game, InARow) and type(game).show is InARow.show and not game._has_own_rules:
        cell = 16 if max(game.rows, game.cols) <= 4 else 13
        width, height = game.cols * cell, game.rows * cell
        return Picture(width + 2 * _PADDING, height + 2 * _PADDING, list(_board(game, node, cell)))
    if isinstance(game, Vacuum) and type(game).show is Vacuum.show and game.rooms <= 20:
        return Picture(game.rooms * 32 + 2 * _PADDING, 40, list(_rooms(game, node, 32)))
    return _lines(node.lines)


def _lines(lines: list[str]) -> Picture:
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


def _board(game: InARow, node: Node, cell: float) -> Iterator[str]:
    left, top = -game.cols * cell / 2, -game.rows * cell / 2
    has_discs = isinstance(game, ConnectFour)
    for index, mark in enumerate(node.state):
        x, y = left + (index % game.cols + 0.5) * cell, top + (index // game.cols + 0.5) * cell
        if node.parent and node.parent.state[index] != mark:
            yield box(x, y, cell, cell, fill=style.HIGHLIGHT)
        yield _disc(mark, x, y, 0.4 * cell) if has_discs else _mark(mark, x, y, 0.27 * cell)
    if not has_discs:
        for row in range(1, game.rows):
            yield path("M{} {}H{}", left, top + row * cell, -left, stroke=style.FAINT)
        for col in range(1, game.cols):
            yield path("M{} {}V{}", left + col * cell, top, -top, stroke=style.FAINT)


def _mark(mark: str, x: float, y: float, r: float) -> str:
    if mark == "X":
        corners = x - r, y - r, x + r, y + r, x + r, y - r, x - r, y + r
        return path("M{} {}L{} {}M{} {}L{} {}", *corners, stroke=style.BLUE, stroke_width=2)
    if mark == "O":
        return element(
            "circle", cx=x, cy=y, r=1.1 * r, fill="none", stroke=style.ORANGE, stroke_width=2
        )
    return ""


def _disc(mark: str, x: float, y: float, r: float) -> str:
    """Discs keep the shapes of their marks, so that the sides differ by more than colour."""
    if mark == ".":
        return element("circle", cx=x, cy=y, r=0.3 * r, fill=style.FAINT)
    return _mark(mark, x, y, 0.72 * r)


def _rooms(game: Vacuum, node: Node, side: float) -> Iterator[str]:
    for room in range(game.rooms):
        x = (room - (game.rooms - 1) / 2) * side
        if room:
            yield path("M{} {}V{}", x - side / 2, -side / 2, side / 2, stroke=style.FAINT)
        if room == node.state.room:
            yield path("M{} -1a8 8 0 0 1 16 0z", x - 8, fill=style.BLUE)
            yield path("M{} -6l6 -7h4", x + 3, stroke=style.BLUE, stroke_width=2)
            for wheel in -4, 4:
                yield element("circle", cx=x + wheel, cy=0.5, r=2, fill=style.INK)
        if room in node.state.dirty:
            for dx, dy in (-8, 12), (-4, 8), (0, 12), (4, 8), (8, 12):
                yield element("circle", cx=x + dx, cy=dy, r=1.8, fill=style.ORANGE)
