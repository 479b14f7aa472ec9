"""Places a tree's nodes from left to right, in the manner of Reingold and Tilford."""

from collections.abc import Callable

from .scene import Node

_SIBLING_GAP, _COUSIN_GAP = 9.0, 22.0


def centres(nodes: list[Node], width: Callable[[Node], float]) -> dict[int, float]:
    """The x of each node, by its number, with the left edge of the drawing at zero.

    Subtrees are pushed together until their outlines almost touch, and each parent is centred
    over its children. `nodes` is in breadth-first order.
    """
    outlines: dict[int, list[tuple[float, float]]] = {}
    offsets = {nodes[0].number: 0.0}
    for node in reversed(nodes):
        # The left and right edge at each depth below this node.
        outline: list[tuple[float, float]] = []
        for child in node.children:
            edges = outlines.pop(child.number)
            clashes = (
                right - left + (_COUSIN_GAP if depth else _SIBLING_GAP)
                for depth, ((_, right), (left, _)) in enumerate(zip(outline, edges, strict=False))
            )
            offsets[child.number] = shift = max(clashes, default=0.0)
            for depth, (left, right) in enumerate(edges):
                if depth < len(outline):
                    outline[depth] = outline[depth][0], right + shift
                else:
                    outline.append((left + shift, right + shift))
        middle = offsets[node.children[-1].number] / 2 if node.children else 0.0
        for child in node.children:
            offsets[child.number] -= middle
        own = (-width(node) / 2, width(node) / 2)
        outlines[node.number] = [own, *((left - middle, right - middle) for left, right in outline)]

    offsets[nodes[0].number] = -min(left for left, _ in outlines[nodes[0].number])
    for node in nodes:
        if node.parent:
            offsets[node.number] += offsets[node.parent.number]
    return offsets
