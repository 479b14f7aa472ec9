"""Makes the game that the command line describes."""

from __future__ import annotations

import importlib.util
import os
import re
import sys
from argparse import Namespace
from dataclasses import fields
from pathlib import Path
from typing import Any

from .._adapters import from_openspiel
from .._errors import IllegalMoveError, InvalidGameError, OptionError
from .._game import Game
from .._games import ConnectFour, NoughtsAndCrosses, Subtraction, Vacuum
from .._games.built_in import BuiltIn

GAMES: dict[str, type[BuiltIn]] = {
    "noughts-and-crosses": NoughtsAndCrosses,
    "tic-tac-toe": NoughtsAndCrosses,
    "subtraction": Subtraction,
    "connect-four": ConnectFour,
    "vacuum": Vacuum,
}
_PARAMETERS = ("rows", "cols", "k", "board", "start", "moves", "misere", "rooms", "dirty")


def split_list(text: str) -> list[str]:
    """The items of "4,0", "4 0" or "[4, 0]". An item may be in brackets: "(0, 1),(2, 2)"."""
    return re.findall(r"\([^()]*\)|[^\s,;]+", text.strip().removeprefix("[").removesuffix("]"))


def make_game(options: Namespace) -> Game:
    given = {name: value for name in _PARAMETERS if (value := getattr(options, name)) is not None}
    try:
        game = _named_game(options.game, given, getattr(options, "scheduler", None) is not None)
        for typed in options.after:
            game = game.after(_move(game, typed))
    except (InvalidGameError, IllegalMoveError) as error:
        raise OptionError(str(error)) from None
    return game


def _named_game(name: str, given: dict[str, Any], is_for_cluster: bool) -> Game:
    built_in = GAMES.get(re.sub(r"[ _]", "-", name.strip().lower()))
    if built_in is NoughtsAndCrosses and "board" in given:
        _allow_only(given, ["board", "k"], "a game given by --board")
        return NoughtsAndCrosses.from_board(**given)
    if built_in is not None:
        _allow_only(given, [field.name for field in fields(built_in)], name)
        return built_in(**given)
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
    if isinstance(game, BuiltIn) and not isinstance(game, Vacuum):
        raise OptionError(f"--after takes whole numbers such as 4,0 for this game, not {typed!r}")
    return typed
