"""Rust's modules use one another in one direction. import-linter checks Python's."""

import re
from graphlib import TopologicalSorter

import pytest
from support import ROOT

LAYERS = ["runtime", "rules", "store", "games", "engines", "backend"]


def uses(crate):
    """Each module's path, and those of the modules that it declares or names."""
    source = ROOT / "rust" / crate / "src"
    texts = {}
    for file in set(source.rglob("*.rs")) - {source / "lib.rs"}:
        path = tuple(p for p in file.relative_to(source).with_suffix("").parts if p != "mod")
        texts[path] = re.sub(r"//.*", "", file.read_text("utf-8").partition("#[cfg(test)]")[0])
    graph = {}
    for path, text in texts.items():
        graph[path] = {(*path, child) for child in re.findall(r"\bmod (\w+);", text)}
        for start, middle, ends in re.findall(
            r"\b(crate|super)::((?:\w+::)*)({[^;]*}|\w+|\*)", text
        ):
            for end in re.findall(r"\w+|\*", ends):
                named = (*(path[:-1] if start == "super" else ()), *middle.split("::")[:-1], end)
                modules = [module for module in texts if named[: len(module)] == module]
                assert modules, f"{path} takes {end} from the crate's root, which uses everything"
                graph[path].add(max(modules, key=len))
    return graph


@pytest.mark.parametrize("crate", ["core", "bindings"])
def test_there_is_no_circle(crate):
    graph = uses(crate)
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph) > 5


def test_the_core_is_layered():
    for module, used in uses("core").items():
        for other in used:
            assert LAYERS.index(other[0]) <= LAYERS.index(module[0]), (module, other)
