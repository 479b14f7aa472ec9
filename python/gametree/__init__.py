"""Measure game trees: branching factor, depth and size, exactly and by sampling.

>>> import gametree as gt
>>> gt.count(gt.NoughtsAndCrosses()).tree_size
549946
"""

import lazy_loader as _lazy_loader

from . import _old_paths
from ._native import __version__ as __version__

# __init__.pyi lists the public names. Each is loaded at its first use.
__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
_old_paths.install()
