"""The command line's grammar."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from typing import Any

import humanfriendly

from .._native import METHODS, __version__
from .._queries import estimate as sampling
from .catalog import GAMES, OPTIONS
from .games import split_list

FORMATS = ("table", "json", "csv", "markdown", "latex")


def make_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="gametree", description="Measure game trees.")
    parser.add_argument("--version", action="version", version=f"gametree {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, *shared: str) -> ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        _add_game(sub)
        sub.add_argument("--threads", type=int, help="default: every core")
        sub.add_argument("--memory-limit", type=_size, metavar="BYTES", help="such as 500M or 8G")
        for flag in shared:
            sub.add_argument(flag, **_SHARED[flag])
        return sub

    usual = "--max-depth", "--format"
    count = command("count", "count the tree exactly", *usual, "--scheduler")
    count.add_argument("--method", choices=METHODS, default="auto")
    count.add_argument("--by-move", action="store_true", help="count each first move's subtree")

    command("compare", "check the Rust methods against the Python reference", *usual)

    positions = command("positions", "count the distinct positions", *usual)
    positions.add_argument("--symmetry", action="store_true", help="count symmetric boards once")

    estimate = command("estimate", "estimate the tree by sampling", *usual, "--scheduler")
    estimate.add_argument("--method", choices=(*sampling.METHODS, "all"), default="population")
    estimate.add_argument("--samples", type=int, default=100_000)
    estimate.add_argument("--seconds", type=float, help="a time budget, in place of --samples")
    estimate.add_argument("--seed", type=int)
    estimate.add_argument("--confidence", type=float, default=0.95)

    command("solve", "find the value and the best moves", "--format")

    draw = command("draw", "draw the top of the tree")
    draw.add_argument("--depth", "--max-depth", dest="max_depth", type=int, help="default: all")
    draw.add_argument("--fold", action="store_true", help="draw symmetric siblings once")
    draw.add_argument("--solve", action="store_true", help="mark values and best moves")
    draw.add_argument("--max-nodes", type=int, default=2000, help="the most nodes to draw")
    draw.add_argument("-o", "--output", metavar="FILE", help="a .svg, .dot or .txt file to write")
    return parser


_SHARED: dict[str, dict[str, Any]] = {
    "--max-depth": {"type": int, "help": "cut the tree off at this depth"},
    "--format": {"choices": FORMATS, "default": "table"},
    "--scheduler": {"metavar": "ADDRESS", "help": "a Dask scheduler to spread the work over"},
}


def _add_game(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the game")
    names = ", ".join([*GAMES, "openspiel:NAME"])
    group.add_argument("game", metavar="GAME", help=f"{names} or file.py:Class")
    for name, uses in OPTIONS.items():
        flags = [f"-{name}"] * (len(name) == 1) + [f"--{name.replace('_', '-')}"]
        meanings: dict[str, list[str]] = {}
        for game, option in uses.items():
            meanings.setdefault(option.meaning, []).append(game)
        summary = "; ".join(f"{text} ({', '.join(games)})" for text, games in meanings.items())
        group.add_argument(*flags, help=summary, **_KINDS[type(option.example)])
    group.add_argument("--after", type=split_list, default=[], help="moves to play first: 4,0")


def _integers(text: str) -> list[int]:
    try:
        return [int(item) for item in split_list(text)]
    except ValueError:
        raise ArgumentTypeError(f"expected whole numbers such as 1,2,3, not {text!r}") from None


def _size(text: str) -> int:
    try:
        return int(float(text))
    except (ValueError, OverflowError):
        pass  # It has a unit, or is no size at all.
    try:
        return int(humanfriendly.parse_size(text))
    except (humanfriendly.InvalidSize, ValueError, OverflowError):
        raise ArgumentTypeError(f"expected a size such as 500M or 8G, not {text!r}") from None


_KINDS: dict[type, dict[str, Any]] = {
    bool: {"action": BooleanOptionalAction},
    int: {"type": int},
    str: {},
    tuple: {"type": _integers},
    type(None): {"type": _integers},
}
