"""A trace is the tree that the search saw, and its drawings and commands show what happened."""

import io
import json
import re
import sys
from xml.etree import ElementTree

import gametree as gt
import pytest
from dice import BestOfThree
from gametree._cli import main
from gametree._cli.parser import FORMATS
from PIL import Image
from romania import Romania
from support import ROOT
from test_playing import TEXTBOOK
from test_search import METHODS


def traces():
    yield from (gt.search(Romania(), method=method, trace=True) for method in METHODS)
    yield gt.search(gt.Vacuum(dirty=[]), trace=True)
    yield gt.search(gt.SlidingPuzzle((0, 2, 1, 3)), method="ida*", trace=True)
    for game in gt.Subtraction(6).after(1), BestOfThree(), gt.Tree.from_nested(TEXTBOOK):
        yield gt.minimax(game, trace=True)
        yield gt.minimax(game, max_depth=1, prune=False, trace=True)
        yield gt.mcts(game, simulations=9, seed=1, trace=True)


def test_a_trace_is_a_tree_like_any_other():
    for found in traces():
        tree = found.tree
        assert gt.count(tree).tree_size == len(tree) == len(tree.to_networkx())
        assert gt.count(tree) == gt.count(tree, method="enumerate")
        assert tree.to_networkx().nodes[len(tree) - 1]["state"] == tree.state(-1)
        assert ElementTree.fromstring(tree.to_svg()).tag.endswith("svg")
        assert tree.to_dot().count(" -> ") >= len(tree) - 1
        assert "<svg" in found._repr_html_()


def test_a_trace_has_each_node_that_was_counted():
    for method in "bfs", "dfs", "ucs", "greedy", "a*":
        found = gt.search(Romania(), method=method, trace=True)
        assert found == gt.search(Romania(), method=method)
        assert len(found.tree) == found.generated + 1
        assert found.moves in map(found.tree.path, range(len(found.tree)))
        assert found.tree.to_text().count("expanded #") == found.expanded
    assert len(gt.minimax(gt.NoughtsAndCrosses(), trace=True).tree) == 18_297
    assert gt.minimax(gt.NoughtsAndCrosses()).tree is None
    found = gt.mcts(gt.ConnectFour(), simulations=3, seed=4, trace=True)
    assert [found.tree.path(node) for node in (1, 2, 3)] == [(move,) for move in found.visits]


def test_a_star_is_drawn_in_the_textbooks_order():
    text = gt.search(Romania(), method="a*", trace=True).tree.to_text()
    order = sorted((n, town) for town, n in re.findall(r"(\w+)  \(expanded #(\d)", text))
    assert [town for _, town in order] == ["Arad", "Sibiu", "Rimnicu", "Fagaras", "Pitesti"]
    assert "Pitesti  (expanded #5, g=317, h=100, path found)" in text
    assert "Arad  (g=280, seen before)" in text


def test_alpha_beta_is_drawn_with_bounds_and_cuts():
    tree = gt.minimax(gt.Tree.from_nested(TEXTBOOK), trace=True).tree
    assert tree.to_text().splitlines()[5:9] == [
        "├─ #1: (MIN to move, value ≤+2, α=3, β=∞)",
        "│  ├─ #0: 2  (leaf, value +2)",
        "│  ├─ #1: 4  (pruned)",
        "│  └─ #2: 6  (pruned)",
    ]
    assert tree.to_dot().count("arrowhead=teetee") == 2
    with pytest.raises(ValueError, match="fold and solve"):
        tree.to_svg(solve=True)
    with pytest.raises(gt.InvalidGameError, match="only what a search saw"):
        gt.solve(tree)


def test_a_large_trace_is_trimmed_or_refused():
    found = gt.mcts(gt.ConnectFour(), simulations=5000, seed=1, trace=True)
    for drawing in found.tree.to_text(), found.tree.to_svg(), found.tree.to_dot():
        assert f"Trimmed to its most visited part: 24 of {len(found.tree):,} nodes" in drawing
        assert f"n={found.visits[found.move]:,}" in drawing
    assert found.tree.to_text(max_nodes=100).count("n=") == 100
    large = gt.minimax(gt.NoughtsAndCrosses(), trace=True).tree
    assert "Truncated at depth" in large._repr_svg_()
    with pytest.raises(gt.TooLargeError, match="max_nodes"):
        large.to_svg()


def test_a_move_is_not_labelled_like_a_value():
    game = gt.Subtraction(5)
    assert "take 1: 4" in gt.expand(game, max_depth=1).to_text()
    assert game.after("take 2") == game.after("-2") == game.after(2)


def test_a_png_has_its_text():
    def picture(name):
        return Image.open(io.BytesIO(gt.Tree.from_edges([("a", name)]).to_png()))

    assert picture("b").size == picture("c").size
    assert picture("b").tobytes() != picture("c").tobytes()


def test_a_missing_renderer_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(ImportError, match=r"gametree\[png\]"):
        gt.Tree.from_nested([]).to_png()


COMMANDS = {
    "search vacuum": ("moves", ["suck", "right", "suck"]),
    "minimax tic-tac-toe --no-prune --after 0,1,2,4": ("move", 7),
    "minimax uniform-tree --branching 3 --depth 2 --order best": ("leaves", "5"),
    "mcts uniform-tree(3,2,order='worst',seed=4) --seed 2": ("move", 2),
}


@pytest.mark.parametrize("line", COMMANDS)
def test_commands(line, capsys, tmp_path):
    for layout in FORMATS:
        assert main([*line.split(), "--format", layout]) == 0
        output = capsys.readouterr().out
        if layout == "json":
            assert json.loads(output)[COMMANDS[line][0]] == COMMANDS[line][1]
    starts = {"png": b"\x89PNG", "svg": b"<svg", "dot": b"digraph"}
    for suffix, start in starts.items():
        assert main([*line.split(), "-o", str(file := tmp_path / f"trace.{suffix}")]) == 0
        assert file.read_bytes().startswith(start)


def test_all_methods_side_by_side(capsys):
    line = ["search", f"{ROOT}/examples/romania.py:Romania", "--method", "all"]
    assert main([*line, "--format", "json"]) == 0
    costs = {run["method"]: run["cost"] for run in json.loads(capsys.readouterr().out)["runs"]}
    assert (list(costs), costs["bfs"], costs["ida*"]) == (METHODS, 450, 418)
    assert main([*line, "-o", "all.svg"]) == main(["search", "uniform-tree"]) == 2
    assert main(["search", "vacuum", "--method", "dfs", "--no-graph"]) == 0
    assert "stopped at the limit of 1,000,000 moves" in capsys.readouterr().out
