"""Makes the game that the command line describes."""

from __future__ import annotations

import importlib.util
import inspect
import os
import re
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from .._adapters.openspiel import from_openspiel
from .._base.errors import IllegalMoveError, InvalidGameError, OptionError
from .._game.game import Game
from .._games.built_in import BuiltIn
from .catalog import GAMES, OPTIONS


def split_list(text: str) -> list[str]:
    """The items of "4,0", "4 0" or "[4, 0]". An item may be in brackets: "(0, 1),(2, 2)"."""
    return re.findall(r"\([^()]*\)|[^\s,;]+", text.strip().removeprefix("[").removesuffix("]"))


def make_game(options: Namespace) -> Game:
    given = {name: value for name in OPTIONS if (value := getattr(options, name)) is not None}
    try:
        game = _named_game(options.game, given, getattr(options, "scheduler", None) is not None)
        for typed in options.after:
            game = game.after(_move(game, typed))
    except (InvalidGameError, IllegalMoveError) as error:
        raise OptionError(str(error)) from None
    return game


def _named_game(name: str, given: dict[str, Any], is_for_cluster: bool) -> Game:
    built_in = GAMES.get(re.sub(r"[ _]", "-", name.strip().lower()))
    if built_in is not None:
        return _built_in(built_in, name, given)
    if name.startswith("openspiel:"):
        _allow_only(given, [], name)
        return from_openspiel(name.removeprefix("openspiel:"))
    if ".py:" in name:
        _allow_only(given, [], name)
        path, _, class_name = name.rpartition(":")
        return _load(Path(path), class_name, is_for_cluster)
    raise OptionError(
        f"no game is called {name!r}. Use {', '.join(GAMES)}, openspiel:NAME or file.py:Class"
    )


def _built_in(game: type[BuiltIn], name: str, given: dict[str, Any]) -> Game:
    for option, (method, _) in game._readers.items():
        if option in given:
            text, read = given.pop(option), getattr(game, method)
            _allow_only(given, [*inspect.signature(read).parameters], f"a game given by --{option}")
            return read(text, **given)  # type: ignore[no-any-return]
    _allow_only(given, [*inspect.signature(game).parameters], name)
    return game(**given)


def _allow_only(given: dict[str, Any], allowed: list[str], game: str) -> None:
    for name in given:
        if name not in allowed:
            raise OptionError(f"--{name} does not apply to {game}")


def _load(path: Path, class_name: str, is_for_cluster: bool) -> Game:
    # A name of its own, so that a file called chess.py does not take the place of that library.
    spec = importlib.util.spec_from_file_location("_gametree_users_game", path)
    if not os.path.isfile(path) or spec is None or spec.loader is None:
        raise OptionError(f"there is no file {str(path)!r}")
    sys.path.append(str(path.resolve().parent))
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    if is_for_cluster:
        # The workers cannot import this file. Dask sends whole any class that we cannot either.
        del sys.modules[spec.name]
    found = getattr(module, class_name, None)
    if isinstance(found, Game):
        return found
    if not (isinstance(found, type) and issubclass(found, Game)):
        raise OptionError(f"{path} has no subclass of gametree.Game called {class_name!r}")
    return found()


def _move(game: Game, typed: str) -> Any:
    """The legal move that is written this way. Failing that, something for `after` to refuse."""
    wanted = "".join(typed.split())
    for move in game.legal_moves(game.initial_state()):
        if wanted in ("".join(str(move).split()), "".join(repr(move).split())):
            return move
    if re.fullmatch(r"[-+]?[0-9]{1,30}", typed):
        return int(typed)
    if isinstance(game, BuiltIn):
        raise OptionError(f"--after takes moves as they are drawn, and {typed!r} is not legal")
    return typed
