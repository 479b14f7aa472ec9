"""Chess and its variants, from python-chess."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._base.errors import IllegalMoveError, require
from .._base.numbers import brief
from .._game.game import Game
from .adapter import Adapter, Key


def from_chess(board: Any = None, *, key: Key = None) -> Game:
    """Chess from a `chess.Board`, by default the opening position. White is player 0.

    A game ends at mate or at a draw that needs no claim. Those draws depend on the history of
    a position, so positions are merged only if you pass a `key`.
    """
    chess = require("chess", "chess")
    board = chess.Board() if board is None else board
    if not isinstance(board, chess.Board):
        raise TypeError(f"expected a chess.Board, not {brief(board)}")
    return ChessGame(board.copy(), key)


class ChessGame(Adapter):
    def __init__(self, board: Any, key: Key) -> None:
        super().__init__(key)
        self._root = board

    def __repr__(self) -> str:
        return f"from_chess({self._root!r})"

    def initial_state(self) -> Any:
        return self._root.copy()

    def legal_moves(self, state: Any) -> Any:
        # A drawn game can still list moves.
        return () if state.is_game_over() else state.legal_moves

    def play(self, state: Any, move: Any) -> Any:
        # No position from before the last capture or pawn move can come again, except in the
        # variants that put pieces back.
        child = state.copy(stack=hasattr(state, "pockets") or state.halfmove_clock + 1)
        child.push(move)
        return child

    def player(self, state: Any) -> int:
        return 0 if state.turn else 1

    def payoff(self, state: Any) -> int:
        winner = state.outcome().winner
        return 0 if winner is None else 1 if winner == state.turn else -1

    def _player_label(self, player: int) -> str:
        return ("White", "Black")[player]

    def _move_label(self, state: Any, move: Any) -> str:
        return str(state.san(move))

    def _read_move(self, state: Any, typed: Any, legal: Sequence[Any]) -> int | None:
        if not isinstance(typed, str):
            return None
        try:
            # This takes fully spelled moves too, which is what UCI's are.
            return legal.index(state.parse_san(typed.strip()))
        except require("chess", "chess").AmbiguousMoveError:
            raise IllegalMoveError(
                f"move {typed!r} is ambiguous: add the file or rank that the piece leaves"
            ) from None
        except ValueError:
            return None

    def _identity(self) -> Any:
        return repr(self._root), tuple(move.uci() for move in self._root.move_stack)
