"""What a drawing shows, in no particular format."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

_LONGEST_LABEL = 60


@dataclass
class Picture:
    """SVG elements, centred on the origin."""

    width: float
    height: float
    elements: list[str]


@dataclass
class Node:
    number: int
    """Its number in the tree."""
    parent: Node | None
    depth: int
    state: Any
    lines: list[str]
    """The state as text."""
    picture: Picture | None = None
    """What an SVG has in place of that text."""
    move: str = ""
    children: list[Node] = field(default_factory=list)
    player: int | None = None
    """Who is to move, where that means anything."""
    turn: str = ""
    ending: str = ""
    """How the game ended, at a leaf."""
    is_cutoff: bool = False
    copies: int = 1
    """The symmetric siblings that this node stands for."""
    value: float | None = None
    """For player 0 under perfect play, if that was asked for."""
    is_best: bool = False

    # What a search did here.
    tag: str = ""
    """Its turn to be expanded."""
    notes: list[str] = field(default_factory=list)
    """Short lines of figures."""
    bound: str = ""
    """Either sign of inequality, if `value` is only a bound."""
    faded: str = ""
    """Why the search passed it by."""
    is_pruned: bool = False
    cutoff_name: str = "cutoff"
    best_name: str = "best move"

    @property
    def edge_label(self) -> str:
        return self.move if self.copies == 1 else f"{self.move} ×{self.copies}"

    @property
    def value_label(self) -> str:
        if not self.value:
            return "" if self.value is None else f"{self.bound}0"
        is_whole = abs(self.value) < 1e7 and self.value == int(self.value)
        return f"{self.bound}{self.value:{'+.0f' if is_whole else '+.3g'}}"

    @property
    def remarks(self) -> list[str]:
        """What a picture shows by signs, in words."""
        return list(filter(None, [self.tag and f"expanded #{self.tag}", *self.notes, self.faded]))

    @property
    def status(self) -> str:
        """Whose turn it is, or how the game ended."""
        if self.ending:
            return f"leaf: {self.ending}" if self.ending != "leaf" else "leaf"
        return ", ".join(filter(None, [self.turn, self.cutoff_name if self.is_cutoff else ""]))


@dataclass
class Scene:
    nodes: list[Node]
    """In breadth-first order."""
    first_player: str
    """What player 0 is called. Empty in a tree without players."""
    note: str = ""


def text_lines(text: object) -> list[str]:
    return [clipped(line) for line in str(text).split("\n")[:_LONGEST_LABEL]]


def clipped(text: str) -> str:
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 3] + "..."
