"""Colours. Blue and orange stay distinct without colour vision, and never carry meaning alone."""

from .scene import Node

PAPER = "#ffffff"
INK = "#1f2933"
MUTED = "#59636e"
FAINT = "#c3cad2"
BLUE = "#0062a3"
ORANGE = "#c24e00"
RED = "#c4162a"
HIGHLIGHT = "#fff0a8"
GOOD, LEVEL, BAD = "#cfe6f7", "#eceef0", "#fbd9b8"


def fill(node: Node) -> str:
    if node.value is None:
        return PAPER
    return GOOD if node.value > 0 else BAD if node.value < 0 else LEVEL
