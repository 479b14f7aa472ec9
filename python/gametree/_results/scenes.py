"""What a drawing shows of each node, in no particular format."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from .. import _arguments
from .._errors import InvalidGameError, TooLargeError
from .._game import CHANCE, Game
from .._search import is_as_good, values
from .._tree import DRAW, OPEN, WIN, Tree
from .._work import Work

_PREVIEW_NODES = 150
_LONGEST_LABEL = 60


@dataclass
class Node:
    number: int
    """Its number in the tree."""
    parent: Node | None
    depth: int
    state: Any
    lines: list[str]
    """The state as text."""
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

    @property
    def edge_label(self) -> str:
        return self.move if self.copies == 1 else f"{self.move} ×{self.copies}"

    @property
    def value_label(self) -> str:
        return "" if self.value is None else f"{self.value:+.3g}" if self.value else "0"

    @property
    def status(self) -> str:
        """Whose turn it is, or how the game ended."""
        if self.ending:
            return f"leaf: {self.ending}" if self.ending != "leaf" else "leaf"
        return ", ".join(filter(None, [self.turn, "cutoff" if self.is_cutoff else ""]))


@dataclass
class Scene:
    nodes: list[Node]
    """In breadth-first order."""
    game: Game | None
    note: str = ""

    def name(self, player: int) -> str:
        if player == CHANCE:
            return "chance"
        return self.game._player_label(player) if self.game else ""


def build(
    tree: Tree, fold: bool, solve: bool, max_nodes: int, max_depth: int | None = None
) -> Scene:
    fold, solve = _arguments.flag("fold", fold), _arguments.flag("solve", solve)
    max_nodes = _arguments.integer("max_nodes", max_nodes, 1)
    game = tree._source if isinstance(tree._source, Game) else None
    scene = Scene([], game)
    scene.nodes.append(_node(tree, scene, 0, None, tree.state(0)))
    for node in scene.nodes:
        if node.depth != max_depth:
            for child in _children(tree, scene, node, fold):
                node.children.append(child)
                if len(scene.nodes) + len(node.children) > max_nodes:
                    raise TooLargeError(
                        f"a drawing of more than {max_nodes:,} nodes would be illegible, and this "
                        f"tree has {len(tree):,}. Try a lower depth, fold, or a higher max_nodes."
                    )
        node.is_cutoff = not node.children and not node.ending
        scene.nodes += node.children
    if solve:
        _solve(tree, scene)
    return scene


def preview(tree: Tree) -> Scene:
    """As many whole depths as suit a notebook, with a note if that is not all of them."""
    if len(tree) <= _PREVIEW_NODES:
        return build(tree, False, False, _PREVIEW_NODES)
    depth = int(tree.depth[_PREVIEW_NODES]) - 1
    scene = build(tree, False, False, _PREVIEW_NODES, depth)
    scene.note = f"Truncated at depth {depth}: {len(scene.nodes):,} of {len(tree):,} nodes shown"
    return scene


def _children(tree: Tree, scene: Scene, parent: Node, fold: bool) -> Iterator[Node]:
    game, numbers = scene.game, tree.children(parent.number)
    if game is None:
        yield from (_node(tree, scene, number, parent, tree.state(number)) for number in numbers)
        return
    # A symmetry folds siblings together only if it leaves their parent as it is.
    images = game._symmetric_states(parent.state) if fold else []
    symmetries = [index for index, image in enumerate(images) if index and image == parent.state]
    drawn: dict[Any, Node] = {}
    for number, move in zip(numbers, game.legal_moves(parent.state), strict=False):
        state = game.play(parent.state, move)
        if symmetries and state in drawn:
            drawn[state].copies += 1
            continue
        child = _node(tree, scene, number, parent, state)
        child.move = _clipped(game._move_label(parent.state, move))
        if symmetries:
            child_images = game._symmetric_states(state)
            drawn |= {child_images[index]: child for index in symmetries}
        yield child


def _node(tree: Tree, scene: Scene, number: int, parent: Node | None, state: Any) -> Node:
    game, kind = scene.game, tree._kinds[number]
    text = str(game.show(state) if game else state)
    lines = [_clipped(line) for line in text.split("\n")[:_LONGEST_LABEL]]
    node = Node(number, parent, parent.depth + 1 if parent else 0, state, lines)
    if game is None:
        node.ending = "" if kind == OPEN else "leaf"
    elif kind == OPEN:
        node.player = game._mover_at_depth(state, node.depth)
        node.turn = f"{scene.name(node.player)} to move"
    elif kind == DRAW:
        node.ending = "draw"
    elif kind == WIN or game.traits.players == 2:
        node.ending = f"{scene.name(0 if kind == WIN else 1)} wins"
    else:
        node.ending = f"{scene.name(0)} loses"
    return node


def _solve(tree: Tree, scene: Scene) -> None:
    if scene.game is None:
        raise InvalidGameError("only a tree that was expanded from a game has perfect play to show")
    paths = [tree._places(node.number) for node in scene.nodes]
    for node, value in zip(
        scene.nodes, values(scene.game, paths, Work(None, None, None)), strict=True
    ):
        node.value = value
        if node.parent and node.parent.player != CHANCE and node.parent.value is not None:
            node.is_best = is_as_good(value, node.parent.value)


def _clipped(text: str) -> str:
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 3] + "..."
