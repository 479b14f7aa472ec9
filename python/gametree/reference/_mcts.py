"""Monte Carlo tree search."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass, field
from typing import Any

from .._base import arguments
from .._base.errors import InvalidGameError
from .._base.kinds import CHANCE
from .._game.game import Game
from .._game.nodes import Nodes
from .._game.problem import checked_exploration
from .._game.rules import checked_chances
from .._game.suitable import check_is_solvable
from .._game.tree_game import as_game
from .._native import LONGEST_PLAYOUT
from .._results.searches import MonteCarlo, monte_carlo
from ._sides import sign_of
from ._walking import payoff_for_player_0


@dataclass
class Node:
    state: Any
    depth: int
    visits: int = 0
    mean: float = 0.0
    """Of player 0's payoffs."""
    children: dict[int, Node] = field(default_factory=dict)
    """By the place of their move."""


def mcts(
    game: Game | Nodes,
    *,
    simulations: int = 10_000,
    exploration: float = 2**0.5,
    seed: int | None = None,
) -> MonteCarlo:
    """UCT, as in `gametree.mcts`, but with other random numbers."""
    rules, max_depth = as_game(game)
    check_is_solvable(rules)
    simulations = arguments.integer("simulations", simulations, 1)
    exploration, seed = checked_exploration(exploration), arguments.seed(seed)
    chooser = random.Random(seed)
    lowest, highest = math.inf, -math.inf

    def moves_of(node: Node) -> list[Any]:
        return [] if node.depth == max_depth else rules._moves(node.state)

    def at_random(node: Node, width: int) -> int:
        if rules._mover_at_depth(node.state, node.depth) != CHANCE:
            return chooser.randrange(width)
        return chooser.choices(range(width), checked_chances(rules.chances(node.state), width))[0]

    def select(node: Node, width: int) -> int:
        player = rules._mover_at_depth(node.state, node.depth)
        if player == CHANCE:
            return at_random(node, width)
        if untried := [place for place in range(width) if place not in node.children]:
            return chooser.choice(untried)
        sign, scale = sign_of(rules, player), highest / 2 - lowest / 2 or 1

        def upper_bound(place: int) -> float:
            child = node.children[place]
            doubt = math.sqrt(math.log(node.visits) / child.visits)
            return sign * (child.mean - lowest) / scale + exploration * doubt

        return max(node.children, key=upper_bound)

    def child_of(node: Node, move: Any) -> Node:
        return Node(rules.play(node.state, move), node.depth + 1)

    def play_out(node: Node) -> float:
        for _ in range(LONGEST_PLAYOUT):
            if not (moves := moves_of(node)):
                break
            node = child_of(node, moves[at_random(node, len(moves))])
        if rules._moves(node.state):
            return 0
        payoff = float(payoff_for_player_0(rules, node.state, node.depth))
        if math.isinf(payoff):
            raise InvalidGameError("mcts takes the mean of payoffs, and one of these is infinite")
        return payoff

    root = Node(rules.initial_state(), 0)
    for _ in range(simulations):
        path = [node := root]
        while (node is root or node.visits) and (moves := moves_of(node)):
            place = select(node, len(moves))
            if place not in node.children:
                node.children[place] = child_of(node, moves[place])
            path.append(node := node.children[place])
        payoff = play_out(node)
        lowest, highest = min(lowest, payoff), max(highest, payoff)
        for node in path:
            node.visits += 1
            node.mean += payoff / node.visits - node.mean / node.visits

    player, moves = rules._mover_at_depth(root.state, 0), moves_of(root)
    tried = [
        (moves[place], child.visits, sign_of(rules, player) * child.mean)
        for place, child in sorted(root.children.items())
    ]
    return monte_carlo(tried, player != CHANCE, seed)
