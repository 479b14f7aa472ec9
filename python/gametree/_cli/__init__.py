"""The `gametree` command."""

from __future__ import annotations

import os
import sys
import traceback
from collections.abc import Sequence

from .._base.errors import GameTreeError, OptionError
from .._render.text import ASCII
from .commands import COMMANDS, Failed
from .games import make_game
from .parser import make_parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns 0, or 2 for a wrong call, 1 for any other failure, and 130 after Ctrl-C."""
    options = make_parser().parse_args(arguments)
    try:
        try:
            _write(COMMANDS[options.command](make_game(options), options))
        except Failed as failure:
            _write(failure.output)
            raise
    except KeyboardInterrupt:
        return _complain("interrupted", 130)
    except BrokenPipeError:
        # The reader has all that it wanted. Python must not try again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OptionError as error:
        return _complain(error, 2)
    except MemoryError:
        return _complain("out of memory. Try a lower --max-depth", 1)
    except Exception as error:
        if ".py:" in options.game and not isinstance(error, GameTreeError | Failed):
            traceback.print_exc()
            return 1
        return _complain(error, 1)
    return 0


def _write(output: str) -> None:
    encoding = sys.stdout.encoding or "ascii"
    try:
        output.encode(encoding)
    except UnicodeEncodeError:
        output = output.translate(ASCII).encode("ascii", "backslashreplace").decode()
    if output:
        print(output, flush=True)


def _complain(reason: object, status: int) -> int:
    print(f"gametree: {reason}", file=sys.stderr)
    return status
