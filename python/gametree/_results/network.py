"""Hands a tree to NetworkX."""

from typing import Any

from .._errors import require
from .._game import Game
from .._tree import OPEN, Tree


def to_networkx(tree: Tree) -> Any:
    graph = require("networkx", "networkx").DiGraph()
    game = tree._source if isinstance(tree._source, Game) else None
    states = [tree.state(0)]
    for node, (depth, kind) in enumerate(
        zip(tree.depth.tolist(), tree._kinds.tolist(), strict=True)
    ):
        children = tree.children(node)
        graph.add_node(node, state=states[node], depth=depth, cutoff=kind == OPEN and not children)
        moves = game.legal_moves(states[node]) if game else range(len(children))
        for child, move in zip(children, moves, strict=False):
            states.append(game.play(states[node], move) if game else tree.state(child))
            graph.add_edge(node, child, move=move)
    return graph
