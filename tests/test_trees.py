import io
import itertools
import pickle
import re
import shutil
import subprocess
from xml.etree import ElementTree

import gametree as gt
import matplotlib
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from chomp import Chomp
from support import TakeAway

CROSSES = gt.NoughtsAndCrosses()
LABELS = ["a\\b", "\\N", 'say "hi"', "<b>", "&lt;", "a::b", "50%", "x_y", "=1+1", "三目並べ"]


def svg_texts(svg):
    return [e.text for e in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def test_the_worked_example():
    trees = [
        gt.Tree.from_nested([[], [], [[[]], [[]]]]),
        gt.Tree.from_parents([7, 7, 7, 2, 2, 3, 4, -1]),
        gt.Tree.from_edges(map(tuple, ["ab", "ac", "ad", "de", "df", "eg", "fh"])),
    ]
    for tree in trees:
        census = gt.count(tree)
        assert (census.branching_factor, census.tree_depth) == (7 / 4, 2)
        assert (census.tree_size, census.naive_size) == (8, 3.0625)
        assert tree.parent.tolist() == [-1, 0, 0, 0, 3, 3, 4, 5]
        assert tree.depth.tolist() == [0, 1, 1, 1, 2, 2, 3, 3]
        assert gt.estimate(tree).tree_size.value == pytest.approx(8)
    assert trees[2].state(7) == "h"
    assert trees[2].path(7) == (2, 1, 0)


@pytest.mark.parametrize(
    ("edges", "reason"),
    [
        (["ab", "cd"], "two roots, 'a' and 'c'"),
        (["ab", "ac", "bc"], "'c' has two parents"),
        (["ab", "ac", "ab"], "given twice"),
        ([(None, "a"), ("", "b")], "two roots, 'a' and 'b'"),
        ([(None, "a"), "ba"], "two parents"),
        ([(None, "a"), "bc"], "two roots"),
        ([("a", np.nan)], "no child"),
        (["ab", "cc"], "'c'.*cycle"),
    ],
)
def test_graphs_that_are_not_trees(edges, reason):
    with pytest.raises(gt.InvalidGameError, match=reason):
        gt.Tree.from_edges(map(tuple, edges))


@pytest.mark.parametrize("blank", [None, "", float("nan"), np.float32("nan"), pd.NA])
def test_a_blank_parent_marks_the_root(blank):
    tree = gt.Tree.from_edges([("r", "a"), (blank, "r"), ("r", "b")])
    assert [tree.state(node) for node in range(len(tree))] == ["r", "a", "b"]
    assert len(gt.Tree.from_edges([(blank, "r")])) == 1
    assert gt.Tree.from_parents([1, blank, "1"]).parent.tolist() == [-1, 0, 0]


def test_data_frames():
    table = pd.read_csv(io.StringIO("id,parent_id\n0,\n1,0\n2,1\n3,1\n"))
    trees = [gt.Tree.from_edges(table), gt.Tree.from_edges(table[["parent_id", "id"]])]
    trees += [gt.Tree.from_parents(table["parent_id"]), gt.Tree.from_parents(table[["parent_id"]])]
    for tree in trees:
        assert tree.parent.tolist() == [-1, 0, 1, 1]
        assert [repr(tree.state(node)) for node in range(4)] == list("0123")
    with pytest.raises(gt.InvalidGameError, match="Select two"):
        gt.Tree.from_edges(table.assign(weight=1))
    for unfit in table, table["parent_id"][::-1]:
        with pytest.raises(gt.InvalidGameError, match="from_edges"):
            gt.Tree.from_parents(unfit)


def test_nested_lists_that_are_deep_shared_or_cyclic():
    deep, shared, cyclic = [], [], [[]]
    for _ in range(200_000):
        deep = [deep]
    assert gt.count(gt.Tree.from_nested(deep)).height == 200_000
    for _ in range(100):
        shared = [shared, shared]
    with pytest.raises(gt.TooLargeError):
        gt.Tree.from_nested(shared)
    cyclic.append([cyclic])
    with pytest.raises(gt.InvalidGameError, match=r"\[1, 0\] contains itself"):
        gt.Tree.from_nested(cyclic)


def test_the_whole_tree_as_arrays():
    tree = pickle.loads(pickle.dumps(gt.expand(CROSSES)))
    assert len(tree) == 549_946
    assert list(tree.children(0)) == list(range(1, 10))
    assert tree.path(10) == (0, 1)
    assert tree.state(10) == "XO......."
    assert tree.path(-1) == (8, 7, 6, 5, 4, 3, 1, 2, 0)
    assert gt.count(tree).outcomes == (131_184, 77_904, 46_080)
    with pytest.raises(ValueError, match="read-only"):
        tree.parent[0] = 1
    with pytest.raises(IndexError):
        tree.children(len(tree))
    with pytest.raises(gt.TooLargeError, match="max_nodes"):
        tree.to_svg()
    assert "Truncated at depth 2: 82 of 549,946 nodes shown" in svg_texts(tree._repr_svg_())


@pytest.mark.parametrize("game", [gt.Subtraction(9), TakeAway(9), Chomp(2, 2)])
def test_max_nodes_is_exact(game):
    size = gt.reference.count(game).tree_size
    assert len(gt.expand(game, max_nodes=size)) == size
    with pytest.raises(gt.TooLargeError, match="max_nodes"):
        gt.expand(game, max_nodes=size - 1)


def test_text():
    assert gt.expand(gt.Subtraction(3, (1, 3)), max_depth=1).to_text(solve=True).splitlines() == [
        "3  (player 0 to move, value -1)",
        "├─ take 1: 2  (player 1 to move, cutoff, value -1, best move)",
        "└─ take 3: 0  (leaf: player 1 wins, value -1, best move)",
    ]


def test_folding():
    openings = gt.expand(CROSSES, max_depth=1).to_text(fold=True)
    assert re.findall(r"─ (.*): ", openings) == ["0 ×4", "1 ×4", "4"]
    # Of the 72 two-move games, 12 differ.
    assert gt.expand(CROSSES, max_depth=2).to_text(fold=True).count("cutoff") == 12
    assert "×" not in gt.expand(CROSSES.after(0, 1), max_depth=1).to_text(fold=True)


def test_svg_nodes_do_not_overlap():
    svg = ElementTree.fromstring(gt.expand(gt.Subtraction(8)).to_svg())
    spots = [re.findall(r"[\d.]+", g.get("transform")) for g in svg[2] if g.tag.endswith("}g")]
    assert len(spots) == gt.reference.count(gt.Subtraction(8)).tree_size
    rows = sorted((float(y), float(x)) for x, y in spots)
    assert all(y0 != y1 or x1 - x0 >= 30 for (y0, x0), (y1, x1) in itertools.pairwise(rows))


def test_labels_stay_text_in_svg():
    tree = gt.Tree.from_edges(("\x00\x1b", label) for label in LABELS)
    assert set(svg_texts(tree.to_svg())) >= {*LABELS, r"\x00\x1b"}
    assert "\x1b" not in tree.to_text()


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_labels_stay_text_in_graphviz():
    tree = gt.Tree.from_edges(("\x00", label) for label in LABELS)
    for dot, wanted in (
        (tree.to_dot(), LABELS),
        (gt.expand(CROSSES, max_depth=1).to_dot(solve=True), [".X."]),
    ):
        drawn = subprocess.run(
            ["dot", "-Tsvg"], input=dot.encode(), capture_output=True, check=True
        )
        assert set(svg_texts(drawn.stdout)) >= set(wanted)


def test_boards_are_aligned_left_in_graphviz():
    assert r'"...\l.X.\l...\lO to move' in gt.expand(CROSSES.after(4), max_depth=0).to_dot()


def test_networkx():
    graph = gt.expand(gt.Vacuum(), max_depth=2).to_networkx()
    assert nx.is_arborescence(graph)
    assert len(graph) == 13
    assert graph.edges[0, 3]["move"] == "suck"
    assert graph.nodes[3]["state"].dirty == (1,)
    assert sum(cutoff for _, cutoff in graph.nodes(data="cutoff")) == 9


def test_notebook_displays():
    for game in CROSSES, gt.ConnectFour(), gt.Subtraction(), gt.Vacuum(), Chomp():
        assert any("to move" in text for text in svg_texts(game._repr_svg_()))
    assert "truncated" in gt.count(CROSSES, max_depth=2)._repr_html_()
    assert "estimated" in gt.estimate(CROSSES)._repr_html_()
    assert "&lt;b&gt;" in gt.Solution(1, ("<b>",))._repr_html_()


def test_plots_reach_past_the_range_of_floats():
    matplotlib.use("agg")
    axes = gt.count(gt.Subtraction(1500)).plot()
    axes.figure.canvas.draw()
    assert max(axes.lines[0].get_ydata()) > 308
    assert [line.get_label() for line in axes.lines] == ["nodes", "leaves"]


def test_plots_share_their_axes():
    matplotlib.use("agg")
    axes = None
    for start in 5, 7, 9:
        axes = gt.count(gt.Subtraction(start)).plot(axes, label=f"from {start}")
    assert len({line.get_color() for line in axes.lines}) == 3
    assert {"from 5", "from 7", "from 9"} <= {t.get_text() for t in axes.get_legend().get_texts()}
