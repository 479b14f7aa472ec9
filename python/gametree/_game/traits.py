"""What a game declares about itself."""

from dataclasses import dataclass

from .._base import arguments
from .._base.errors import InvalidGameError
from .._base.public import public


@public
@dataclass(frozen=True)
class Traits:
    """What kind of game this is, in the terms of Russell and Norvig's chapter 2."""

    players: int = 2
    deterministic: bool = True
    """No move is left to chance."""
    observable: bool = True
    """Every player sees the whole state."""
    static: bool = True
    """The state does not change while a player thinks."""

    def __post_init__(self) -> None:
        players = arguments.integer("players", self.players, 1, 10**6, InvalidGameError)
        object.__setattr__(self, "players", players)
        for name in ("deterministic", "observable", "static"):
            object.__setattr__(self, name, arguments.flag(name, getattr(self, name)))

    def __str__(self) -> str:
        return ", ".join(
            [
                "1 player" if self.players == 1 else f"{self.players} players",
                "static" if self.static else "dynamic",
                "deterministic" if self.deterministic else "stochastic",
                "fully observable" if self.observable else "partially observable",
            ]
        )
