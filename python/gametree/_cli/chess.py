"""The command line's chess: a position as people paste it, given to `from_chess`."""

import re
from typing import Any

from .._adapters.python_chess import from_chess
from .._base import arguments
from .._base.errors import InvalidGameError, require
from .._base.numbers import brief
from .._game.game import Game

NAME = "chess"
OPTIONS = [
    ("fen", "", "the position, in quotes, with or without its clocks"),
    ("draws", True, "end games at the draws that need no claim; by default, except in perft"),
    ("chess960", False, "castle as in Chess960; by default, if the FEN's rights name files"),
]

_WRAPPING = re.compile(r"""^\s*(?:position\s+)?\[?(?:fen\b:?)?[\s"']*|[\s"'\]]*$""", re.IGNORECASE)
_FIELDS = re.compile(r"(?P<fen>(?:\S+ ){3}[^\s;]+(?: \d+(?![^\s;])){0,2}) ?(?P<rest>.*)")
_EPD_OPERATIONS = re.compile(r";.*|[A-Za-z]\w+( .*)?;.*")


def defaults(command: str) -> dict[str, Any]:
    """In published perft figures, only a lack of moves ends a game."""
    return {"draws": command != "perft"}


def chess(fen: str | None = None, draws: bool = True, chess960: bool | None = None) -> Game:
    library = require("chess", "chess")
    if not isinstance(fen, str | None):
        raise TypeError(f"fen must be text, not {brief(fen)}")
    clean = library.STARTING_FEN if fen is None else _cleaned(fen, library.STARTING_FEN)
    if chess960 is None:
        chess960 = bool(re.search("[A-Ha-h]", clean.split()[2]))
    try:
        board = library.Board(clean, chess960=arguments.flag("chess960", chess960))
    except ValueError as error:
        raise _illegal(fen, str(error).partition(": ")[0]) from None
    # Perft suites hold checks that no move could have given. Play from them is well defined.
    if faults := board.status() & ~library.STATUS_IMPOSSIBLE_CHECK:
        names = [str(fault.name) for fault in library.Status if fault & faults]
        cause = ", ".join(names).lower().replace("_", " ")
        cause = cause.replace("opposite check", "the side that is not to move is in check")
        if library.Board(clean, chess960=True).is_valid():
            cause += ". If it is a Chess960 position, pass --chess960"
        raise _illegal(fen, cause)
    return from_chess(board, draws=draws)


def _cleaned(fen: str, start: str) -> str:
    """Without a tag, quotes or EPD's operations, and with plain spaces and dashes."""
    text = re.sub(r"[\s_]+", " ", _WRAPPING.sub("", fen))
    text = re.sub("[\u2010-\u2015\u2212]", "-", text)
    if text.lower() == "startpos":
        return start
    if " moves " in text:
        raise _illegal(fen, "it lists moves. Pass those to --after")
    if not (found := _FIELDS.fullmatch(text)):
        raise _illegal(fen, "it needs the pieces, the side to move, castling and en passant")
    if found["rest"] and not _EPD_OPERATIONS.fullmatch(found["rest"]):
        raise _illegal(fen, f"{found['rest']!r} stands where only two clocks may")
    return found["fen"]


def _illegal(fen: str | None, cause: str) -> InvalidGameError:
    return InvalidGameError(f"the FEN {fen!r} is illegal: {cause}")
