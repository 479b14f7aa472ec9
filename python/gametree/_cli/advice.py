"""Puts the library's messages in the command line's terms."""

import re
import sys
from argparse import Namespace

_PHRASES = {
    'estimate\'s "population" method': "estimate --method population",
    "estimate or expand": "estimate or draw",
    "check_game": "gametree.check_game in Python",
    "to from_moves": "to --played",
}
_KEY_OF_OPENSPIEL = (
    ". Put game = gametree.from_openspiel(NAME, key=...) in a file, and name it as file.py:game"
)


def reworded(message: object, options: Namespace) -> str:
    """Each keyword, such as max_depth or method="auto", becomes its flag."""

    def as_flag(found: re.Match[str]) -> str:
        name, value = found["name"] or found["long_name"], found["value"]
        if name == "max_depth":  # Advice to use another command may name it.
            return "--depth" if options.command in ("draw", "perft") else "--max-depth"
        if name not in vars(options):
            return found[0]
        return f"--{name.replace('_', '-')}" + (f" {value}" if value else "")

    text = str(message)
    for phrase, ours in _PHRASES.items():
        text = text.replace(phrase, ours)
    text = re.sub(r"\b(symmetry|distance)=True\b", r"--\1", text)
    keyword = (
        r'\b(?P<name>[a-z]+)=(?:"(?P<value>\w+)"|(?=[ .,]|$))|\b(?P<long_name>[a-z]+_[a-z]+)\b'
    )
    text = re.sub(keyword, as_flag, text)
    needs_key = options.game.startswith("openspiel:") and "without keys" in text
    return text + _KEY_OF_OPENSPIEL * needs_key


def tell(message: object, options: Namespace) -> None:
    print(f"gametree: {reworded(message, options)}", file=sys.stderr)
