"""A tree held as arrays."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from . import _arguments, _tree_input
from ._game import Game, check_is_game
from ._native import Engine
from ._work import Progress, Work, blaming_cycles, shape_rules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

OPEN, WIN, LOSS, DRAW = range(4)
"""The kinds of node, as rust/core/src/tree.rs numbers them."""
MAX_DRAWN = 2000
_TRY_FEWER = "Try a lower max_depth or a higher max_nodes; count gives the size."


class Tree:
    """Nodes numbered in breadth-first order, from the root at 0. Siblings are in move order.

    Make one with `expand`, `from_nested`, `from_parents` or `from_edges`.
    """

    def __init__(
        self,
        parent: NDArray[np.int32],
        depth: NDArray[np.int32],
        kinds: NDArray[np.uint8],
        source: Game | Sequence[Any] | None,
    ) -> None:
        for array in parent, depth, kinds:
            array.flags.writeable = False
        self._parent, self._depth, self._kinds = parent, depth, kinds
        self._source = source  # The game, or else the nodes' names if they have any.

    @classmethod
    def from_nested(cls, lists: Sequence[Any]) -> Tree:
        """The tree in which a node is the list of its children, such as `[[], [[]]]`."""
        return cls._from_order(_tree_input.from_nested(lists), None)

    @classmethod
    def from_parents(cls, array: Iterable[int]) -> Tree:
        """The tree in which `array[i]` is the parent of node i, or -1 at the root.

        The nodes are renumbered breadth first, and `state` gives their old numbers.
        """
        return cls._from_order(*_tree_input.from_parents(array))

    @classmethod
    def from_edges(cls, pairs: Iterable[tuple[Hashable, Hashable]]) -> Tree:
        """The tree with these (parent, child) edges. `state` gives each node's name."""
        return cls._from_order(*_tree_input.from_edges(pairs))

    @classmethod
    def _from_order(cls, parents: list[int], names: list[Any] | None) -> Tree:
        import numpy as np

        depths = [0] * len(parents)
        for node in range(1, len(parents)):
            depths[node] = depths[parents[node]] + 1
        kinds = np.full(len(parents), DRAW, np.uint8)
        kinds[parents[1:]] = OPEN
        return cls(np.array(parents, np.int32), np.array(depths, np.int32), kinds, names)

    @property
    def parent(self) -> NDArray[np.int32]:
        """Each node's parent, and -1 for the root. Read-only."""
        return self._parent

    @property
    def depth(self) -> NDArray[np.int32]:
        """Each node's depth. Read-only."""
        return self._depth

    def __len__(self) -> int:
        return len(self._parent)

    def __repr__(self) -> str:
        cut = "" if self._depth_limit(None) is None else ", truncated"
        return f"<Tree of {len(self):,} nodes, height {self._depth[-1]}{cut}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._parent, self._depth, self._kinds, self._source)

    def children(self, i: int) -> range:
        """The numbers of a node's children."""
        # With a key of another type, NumPy would convert the whole array for each search.
        node = self._parent.dtype.type(self._node(i))
        return range(self._parent.searchsorted(node), self._parent.searchsorted(node, "right"))

    def path(self, i: int) -> tuple[Any, ...]:
        """The moves from the root to a node. Without a game, a move is a place among siblings."""
        if isinstance(self._source, Game):
            return self._source._native_rules().follow(self._places(i))[0]
        return tuple(self._places(i))

    def state(self, i: int) -> Any:
        """The game's state at a node, or else the node's name or number."""
        if isinstance(self._source, Game):
            return self._source._native_rules().follow(self._places(i))[1]
        return self._node(i) if self._source is None else self._source[self._node(i)]

    def to_text(
        self, *, fold: bool = False, solve: bool = False, max_nodes: int = MAX_DRAWN
    ) -> str:
        """A drawing for the terminal.

        `fold` draws one of each set of symmetric siblings. `solve` marks the perfect-play values
        and the best moves. A drawing of more than `max_nodes` is refused.
        """
        from ._drawing import scene, text

        return text.draw(scene.build(self, fold, solve, max_nodes))

    def to_svg(self, *, fold: bool = False, solve: bool = False, max_nodes: int = MAX_DRAWN) -> str:
        """A self-contained SVG drawing. The options are those of `to_text`."""
        from ._drawing import scene, svg

        return svg.draw(scene.build(self, fold, solve, max_nodes))

    def to_dot(self, *, fold: bool = False, solve: bool = False, max_nodes: int = MAX_DRAWN) -> str:
        """Source for Graphviz. The options are those of `to_text`."""
        from ._drawing import dot, scene

        return dot.draw(scene.build(self, fold, solve, max_nodes))

    def to_networkx(self) -> Any:
        """A `DiGraph`. Its nodes have `state`, `depth` and `cutoff`, and its edges `move`."""
        from ._drawing.network import to_networkx

        return to_networkx(self)

    def _repr_svg_(self) -> str:
        from ._drawing import scene, svg

        return svg.draw(scene.preview(self))

    def _node(self, i: int) -> int:
        return _arguments.integer("a node", i, -len(self), len(self) - 1, IndexError) % len(self)

    def _places(self, i: int) -> list[int]:
        """The way to a node, with each move given by its place among its siblings."""
        places, node = [], self._node(i)
        while node:
            parent = self._parent[node]
            places.append(node - int(self._parent.searchsorted(parent)))
            node = int(parent)
        return places[::-1]

    def _depth_limit(self, max_depth: int | None) -> int | None:
        """The lower of `max_depth` and the depth of this tree's cutoffs, if it has any."""
        height = self._depth[-1]
        is_cut = (self._kinds[self._depth.searchsorted(height) :] == OPEN).any()
        return int(height) if is_cut and (max_depth is None or max_depth > height) else max_depth

    def _engine(self) -> Engine:
        return Engine.tree(self._parent, self._kinds)


def expand(
    game: Game,
    *,
    max_depth: int | None = None,
    max_nodes: int = 10_000_000,
    threads: int | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
) -> Tree:
    """Write out a game's tree, down to `max_depth`. More than `max_nodes` is an error."""
    import numpy  # noqa: F401  Rust would load it too, but could not report a failure to.

    check_is_game(game)
    max_depth = _arguments.depth(max_depth)
    max_nodes = _arguments.integer("max_nodes", max_nodes, 1)
    with Work(threads, memory_limit, progress) as work:
        settings = work.settings(_TRY_FEWER)
        if twin := game._rust_twin():
            return Tree(*twin.expand(max_depth, max_nodes, settings), game)
        rules = shape_rules(game)
        with blaming_cycles(game, max_depth):
            if rules.key:
                # The graph soon shows if the tree is too large. It cannot be the source of the
                # tree, since states with one key may list their moves in different orders.
                graph = Engine.explore(rules, max_depth, max_nodes, max_depth is not None, settings)
                graph.expand(max_depth, max_nodes, settings)
            return Tree(*Engine.python(rules).expand(max_depth, max_nodes, settings), game)
