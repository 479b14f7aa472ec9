"""The command line's grammar."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from typing import Any

from .. import _counting, _sampling
from .._native import __version__
from .games import GAMES, split_list

FORMATS = ("table", "json", "csv", "markdown", "latex")
_UNITS = {"k": 10**3, "m": 10**6, "g": 10**9, "t": 10**12}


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
    count.add_argument("--method", choices=_counting.METHODS, default="auto")
    count.add_argument("--by-move", action="store_true", help="count each first move's subtree")

    command("compare", "check the Rust methods against the Python reference", *usual)

    positions = command("positions", "count the distinct positions", *usual)
    positions.add_argument("--symmetry", action="store_true", help="count symmetric boards once")

    estimate = command("estimate", "estimate the tree by sampling", *usual, "--scheduler")
    estimate.add_argument("--method", choices=(*_sampling.METHODS, "all"), default="population")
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
    group.add_argument("--rows", type=int)
    group.add_argument("--cols", type=int)
    group.add_argument("-k", "--k", type=int, help="the length of a winning line")
    group.add_argument("--board", help="a noughts and crosses position, such as X.O/.X./...")
    group.add_argument("--start", type=int, help="the counter, or the vacuum's first room")
    group.add_argument("--moves", type=_integers, help="the amounts to take, such as 1,2,3")
    group.add_argument("--misere", action=BooleanOptionalAction, help="the stuck player wins")
    group.add_argument("--rooms", type=int)
    group.add_argument("--dirty", type=_integers, help="the dirty rooms, such as 0,2")
    group.add_argument("--after", type=split_list, default=[], help="moves to play first: 4,0")


def _integers(text: str) -> list[int]:
    try:
        return [int(item) for item in split_list(text)]
    except ValueError:
        raise ArgumentTypeError(f"expected whole numbers such as 1,2,3, not {text!r}") from None


def _size(text: str) -> int:
    number = text.strip().lower().removesuffix("b")
    unit = _UNITS.get(number[-1:], 1)
    try:
        return int(float(number[:-1] if unit > 1 else number) * unit)
    except (ValueError, OverflowError):
        raise ArgumentTypeError(f"expected a size such as 500M or 8G, not {text!r}") from None
