"""Other libraries' games as gametree games. No library is imported until it is asked for."""

from .aima import from_aima
from .easyai import from_easyai
from .openspiel import from_openspiel
from .python_chess import from_chess

__all__ = ["from_aima", "from_chess", "from_easyai", "from_openspiel"]
