"""Published and independently computed answers. `make records` checks the long ones."""

import dataclasses
import importlib

import gametree as gt
import pytest
from support import BUILT_IN, KNOWN, ROOT, figures, known, known_game

LONG = [{"rows": 5, "cols": 6, "k": 4}, {"rows": 6, "cols": 6, "k": 4}]
QUICK = [entry for entry in KNOWN if entry["params"] not in LONG]


def name(entry):
    return "-".join(map(str, [entry["game"], *entry["params"].values()]))


def methods(entry):
    if entry["game"] not in BUILT_IN:
        return ["auto"]
    size = entry.get("tree_size") or entry.get("leaves") or 0
    found = ["auto", "enumerate"] if size < 10**9 else ["auto"]
    if entry["game"] == "noughts-and-crosses":
        found += ["sweep", "merge"] if size < 10**14 else []
    return found


@pytest.mark.parametrize(
    ("entry", "method"),
    [pytest.param(e, m, id=f"{name(e)}-{m}") for e in QUICK for m in methods(e)],
)
def test_census(entry, method):
    max_depth = entry.get("max_depth") and min(entry["max_depth"], 11)
    found = figures(gt.count(known_game(entry), max_depth=max_depth, method=method))
    expected = {key: entry[key] for key in found if key in entry}
    if max_depth:
        expected["nodes_by_depth"] = expected["nodes_by_depth"][: max_depth + 1]
    assert expected
    assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize("entry", [e for e in QUICK if "positions" in e], ids=name)
def test_positions(entry):
    for prefix, symmetry in ("", False), ("symmetric_", True):
        if f"{prefix}positions" in entry:
            found = gt.positions(known_game(entry), symmetry=symmetry)
            assert found.total == entry[f"{prefix}positions"]
            assert found.complete
            if f"{prefix}positions_by_depth" in entry:
                assert list(found.by_depth) == entry[f"{prefix}positions_by_depth"]


def test_connect_four_positions_by_depth():
    entry = next(e for e in KNOWN if e["params"] == {"rows": 6, "cols": 7, "k": 4})
    found = gt.positions(gt.ConnectFour(), max_depth=10)
    assert list(found.by_depth) == entry["positions_by_depth"][:11]
    assert not found.complete


def test_terminal_positions():
    assert gt.positions(gt.NoughtsAndCrosses()).terminal == 958


def test_metrics_of_noughts_and_crosses():
    census = gt.count(gt.NoughtsAndCrosses())
    assert census.branching_factor == pytest.approx(1.8656, abs=5e-5)
    assert census.tree_depth == pytest.approx(8.2545, abs=5e-5)
    assert census.naive_size == pytest.approx(172.0, abs=0.05)
    assert 10**census.log10_naive_size == pytest.approx(census.naive_size)


def test_perfect_play():
    assert gt.solve(gt.NoughtsAndCrosses()) == gt.Solution(0, tuple(range(9)))
    assert gt.solve(gt.NoughtsAndCrosses().after(4)) == gt.Solution(0, (0, 2, 6, 8))
    assert gt.solve(gt.Subtraction()) == gt.Solution(-1, (1, 2, 3))
    assert gt.solve(gt.Subtraction(200_003)) == gt.Solution(1, (2,))
    assert gt.solve(gt.NoughtsAndCrosses(3, 4, 3)).value == 1
    assert gt.solve(gt.ConnectFour(4, 5)).value == 0


@pytest.fixture
def bench_module(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benches")
    return importlib.import_module


def miscounted(census, depth, extra):
    """The census with `extra` more won games that end at `depth`."""

    def raised(counts):
        return (*counts[:depth], counts[depth] + extra, *counts[depth + 1 :])

    return dataclasses.replace(
        census,
        nodes_by_depth=raised(census.nodes_by_depth),
        leaves_by_depth=raised(census.leaves_by_depth),
        outcomes=census.outcomes._replace(wins=census.outcomes.wins + extra),
    )


@pytest.mark.parametrize(
    ("game", "depth", "share", "complaint"),
    [
        (gt.NoughtsAndCrosses(), 9, 0, "another census"),
        (gt.NoughtsAndCrosses(5, 5, 2), 5, 0, "other counts to depth"),
        (gt.NoughtsAndCrosses(5, 5, 2), 12, 0.1, "is outside"),
        (gt.Subtraction(200), 150, 0, "other totals"),
    ],
    ids=str,
)
def test_second_methods_catch_a_wrong_record(bench_module, game, depth, share, complaint):
    confirm, census = bench_module("second_methods").confirm, gt.count(game)
    assert confirm(game, census)
    with pytest.raises(AssertionError, match=complaint):
        confirm(game, miscounted(census, depth, 1 + int(share * census.leaves)))


def test_known_figures_catch_a_wrong_record(bench_module):
    compare, game = bench_module("known_figures").compare, gt.NoughtsAndCrosses()
    census, positions = gt.count(game), gt.positions(game)
    assert "positions" in compare(game, census, positions)[0]
    with pytest.raises(AssertionError, match="tree_size differs"):
        compare(game, miscounted(census, 9, 1), positions)
    with pytest.raises(AssertionError, match="terminal_positions differs"):
        compare(game, census, dataclasses.replace(positions, terminal=positions.terminal + 1))


def test_the_board_sampler_of_the_benchmarks(bench_module):
    found = bench_module("board_sampler").log10_tree_size(5, 5, 4)
    assert 10**found == pytest.approx(known(gt.NoughtsAndCrosses(5, 5, 4))["tree_size"], rel=0.05)
