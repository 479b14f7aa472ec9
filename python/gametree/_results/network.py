"""Hands a tree to NetworkX."""

from typing import Any

from .._base.errors import require
from .._base.kinds import OPEN
from .._game.game import Game
from .._game.nodes import Nodes


def to_networkx(tree: Nodes) -> Any:
    graph = require("networkx", "networkx").DiGraph()
    game = tree._source if isinstance(tree._source, Game) else None
    states = [tree.state(0)]
    for node, (depth, kind) in enumerate(
        zip(tree.depth.tolist(), tree._kinds.tolist(), strict=True)
    ):
        children = tree.children(node)
        graph.add_node(node, state=states[node], depth=depth, cutoff=kind == OPEN and not children)
        moves = game._moves(states[node]) if game and children else range(len(children))
        for place, child in enumerate(children):
            move = moves[tree._place(child) if tree._trace else place]
            states.append(game.play(states[node], move) if game else tree.state(child))
            graph.add_edge(node, child, move=move)
    return graph
