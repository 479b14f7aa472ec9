"""Compares and guards users' states, about which nothing is known."""

import copy
import pickle
from collections import deque
from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any

from ._errors import InvalidGameError
from ._numbers import brief


def is_hashable(value: Any) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def equals_only_itself(value: Any) -> bool:
    kind: Any = type(value)
    return kind.__eq__ is object.__eq__


def frozen(value: Any) -> Any:
    """A hashable stand-in, equal for values of equal contents."""
    if isinstance(value, list | tuple | deque):
        return tuple(map(frozen, value))
    if isinstance(value, Mapping):
        return frozenset((key, frozen(item)) for key, item in value.items())
    if isinstance(value, set):
        return frozenset(value)
    if isinstance(value, bytearray):
        return bytes(value)
    if hasattr(value, "tolist"):
        return frozen(value.tolist())
    if equals_only_itself(value) or not is_hashable(value):
        attributes = _attributes(value)
        if attributes and not callable(value) and not isinstance(value, Enum):
            return type(value), frozen(attributes)
    return value


def same(left: Any, right: Any) -> bool:
    """Equality that also holds between copies of arrays and of plain objects."""
    try:
        if left is right or (left == right) is True:
            return True
    except ValueError:  # An array within refused to be a truth value.
        pass
    return bool(frozen(left) == frozen(right))


def play_checked(play: Callable[[Any, Any], Any], state: Any, move: Any) -> Any:
    """Play a move, and refuse a `play` that changes its argument or returns nothing."""
    has_changed = watch(state)
    child = play(state, move)
    if has_changed():
        raise InvalidGameError(
            f"play() changed the state that it was given, on move {brief(move)}; "
            "it must copy the state, change the copy and return that"
        )
    if child is None:
        raise InvalidGameError("play() returned None; it must return the new state")
    return child


def watch(state: Any) -> Callable[[], bool]:
    """A function that says whether the state has changed since now, as far as can be told."""
    try:
        pickled = pickle.dumps(state)
    except Exception:
        try:
            before = copy.deepcopy(state)
        except Exception:
            return lambda: False
        return lambda: _differs(before, state, set())

    def has_changed() -> bool:
        try:
            if pickle.dumps(state) == pickled:
                return False
        except Exception:
            pass
        # Pickles also differ when, say, a cache has been filled.
        return _differs(pickle.loads(pickled), state, set())

    return has_changed


def _differs(before: Any, now: Any, seen: set[int]) -> bool:
    if before is now or id(now) in seen:
        return False
    if type(before) is not type(now):
        return True
    if isinstance(now, list | tuple | deque):
        seen = seen | {id(now)}
        return len(before) != len(now) or any(map(_differs, before, now, [seen] * len(now)))
    if isinstance(now, Mapping):
        return _differs(list(before.items()), list(now.items()), seen | {id(now)})
    if hasattr(now, "tobytes"):
        return _differs(before.tolist(), now.tolist(), seen)
    try:
        if before == now or before != before:
            return False
    except ValueError:
        pass
    old, new = _attributes(before), _attributes(now)
    if not old:
        return not equals_only_itself(now)
    return any(_differs(value, new.get(name), seen | {id(now)}) for name, value in old.items())


def _attributes(value: Any) -> dict[str, Any]:
    slots = [name for cls in type(value).__mro__ for name in getattr(cls, "__slots__", ())]
    in_slots = {name: getattr(value, name) for name in slots if hasattr(value, name)}
    return {**getattr(value, "__dict__", {}), **in_slots}
