"""Turns an SVG drawing into pixels."""

import math
import re
from pathlib import Path

from .._base.errors import require

_ZOOM = 2
_MOST_PIXELS, _LONGEST_SIDE = 50_000_000, 30_000


def from_svg(svg: str) -> bytes:
    """At twice the size, which stays sharp on a slide, unless that would be too large to open."""
    resvg, matplotlib = (
        require(module, "'gametree[png]'") for module in ("resvg_py", "matplotlib")
    )
    width, height = map(float, re.findall(r'viewBox="0 0 (\S+) (\S+)"', svg)[0])
    zoom = min(_ZOOM, math.sqrt(_MOST_PIXELS / width / height), _LONGEST_SIDE / max(width, height))
    # A system may have no fonts at all, so these come with matplotlib.
    fonts = Path(matplotlib.get_data_path(), "fonts", "ttf")
    faces = "DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono"
    pixels = resvg.svg_to_bytes(
        svg_string=svg,
        zoom=zoom,
        font_files=[str(fonts / f"{face}.ttf") for face in faces],
        sans_serif_family="DejaVu Sans",
        monospace_family="DejaVu Sans Mono",
    )
    return bytes(pixels)
