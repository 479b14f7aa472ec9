"""Lets pickles that name a module which has moved find what it held."""

import sys
from functools import partial
from importlib import import_module
from types import ModuleType

# Each old module, and where its private names went. Its public ones are in the package itself.
_MOVED = {
    "_census": {},
    "_check_game": {},
    "_errors": {"OptionError": "._base.errors"},
    "_game": {"Continuation": "._game.game"},
    "_results": {},
    "_states": {"frozen": "._game.states"},
    "_tree": {},
}
_NOW_PACKAGES = ("_game", "_results")


def install() -> None:
    for old in _MOVED:
        path = f"gametree.{old}"
        module = import_module(path) if old in _NOW_PACKAGES else ModuleType(path)
        vars(module)["__getattr__"] = partial(_find, old)
        sys.modules[path] = module


def _find(old: str, name: str) -> object:
    if name in _MOVED[old] or name[0].isupper():
        return getattr(import_module(_MOVED[old].get(name, "gametree"), "gametree"), name)
    raise AttributeError(f"module 'gametree.{old}' has no attribute {name!r}")
