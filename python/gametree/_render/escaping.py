"""Keeps any label plain text in each output format."""

import html
import re
import unicodedata


def visible(text: str) -> str:
    """Control characters spelled out, so that they cannot act on a terminal or break XML."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def width(text: str) -> int:
    """Columns on a terminal, where East Asian characters take two."""
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def xml(text: str) -> str:
    return html.escape(visible(text))


def dot(text: str) -> str:
    # Graphviz reads HTML entities even in quoted strings.
    return visible(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")


def markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~$#])", r"\\\1", visible(text))


def spreadsheet(text: str) -> str:
    """An apostrophe stops a spreadsheet from running a label as a formula."""
    is_number = re.fullmatch(r"-?[\d.]+(e[-+]?\d+)?", text)
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) and not is_number
    return f"'{visible(text)}" if is_formula else visible(text)
