"""The few SVG elements that the drawings are made of."""

from . import escaping
from .style import INK


def element(name: str, content: str = "", /, **attributes: float | str) -> str:
    """`content` and the attributes must be safe already. Underscores stand for hyphens."""
    written = ""
    for key, value in attributes.items():
        shown = value if isinstance(value, str) else f"{round(value, 1):.10g}"
        written += f' {key.replace("_", "-")}="{shown}"'
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def text(x: float, y: float, words: str, size: float, **attributes: float | str) -> str:
    """Text that is centred on `y`, and by default on `x`."""
    style: dict[str, float | str] = {
        "font_size": size,
        "fill": INK,
        "text_anchor": "middle",
        **attributes,
    }
    return element("text", escaping.xml(words), x=x, y=y + 0.35 * size, **style) if words else ""


def text_width(words: str, size: float) -> float:
    """A generous guess, since the font is the viewer's."""
    return 0.61 * size * escaping.width(escaping.visible(words))


def box(x: float, y: float, width: float, height: float, **attributes: float | str) -> str:
    """A rectangle that is centred on a point."""
    return element(
        "rect", "", x=x - width / 2, y=y - height / 2, width=width, height=height, **attributes
    )


def path(steps: str, *numbers: float, **attributes: float | str) -> str:
    """`steps` has a {} for each number."""
    style: dict[str, float | str] = {"fill": "none", "stroke_linecap": "round"}
    return element(
        "path", "", d=steps.format(*(f"{n:.1f}" for n in numbers)), **(style | attributes)
    )
