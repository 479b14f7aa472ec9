"""Compares and guards users' states, by the rule in `contents`."""

from collections.abc import Callable
from typing import Any

from .._base.errors import InvalidGameError
from .._base.numbers import brief
from .contents import SCALARS, SEQUENCES, contents_of, defines_equality
from .snapshot import Snapshot


def is_hashable(value: Any) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def equals_only_itself(value: Any) -> bool:
    kind: Any = type(value)
    return kind.__eq__ is object.__eq__


def frozen(value: Any, *, opens_objects: bool = True) -> Any:
    """A hashable stand-in, equal for values that are the same."""
    if value is None or type(value) in SCALARS:
        return value
    if type(value) in SEQUENCES:
        return tuple(frozen(item, opens_objects=opens_objects) for item in value)
    is_closed = defines_equality(value.__class__) or (
        equals_only_itself(value) and not opens_objects
    )
    contents = None if is_closed and is_hashable(value) else contents_of(value)
    if contents is None:
        return value
    items = contents.items
    if isinstance(items, dict | frozenset):
        members = items.items() if isinstance(items, dict) else items
        items = frozenset(frozen(member, opens_objects=opens_objects) for member in members)
    else:
        items = frozen(items, opens_objects=opens_objects)
    if not contents.attributes:
        return items
    return type(value), items, frozen(contents.attributes, opens_objects=opens_objects)


def whole_key(state: Any) -> Any:
    """A state as its own key, with the attributes that a subclass of tuple, say, leaves out."""
    return frozen(state, opens_objects=False) if is_hashable(state) else None


def same(left: Any, right: Any) -> bool:
    return left is right or bool(frozen(left) == frozen(right))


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
    """A function that says whether the state has changed since now."""
    try:
        before = Snapshot(state)
    except RecursionError:
        return lambda: False  # Too deeply nested to copy, so taken on trust.
    # Pickles are quick to compare, but also differ when, say, a cache has been filled.
    return lambda: Snapshot(state).data != before.data and _differs(before.load(), state, set())


def _differs(before: Any, now: Any, seen: set[int]) -> bool:
    """Attributes that are new are caches, and make no difference."""
    if before is now or id(now) in seen:
        return False
    if type(before) is not type(now):
        return True
    seen = seen | {id(now)}
    if type(now) in SEQUENCES:
        return len(before) != len(now) or any(map(_differs, before, now, [seen] * len(now)))
    if type(now) is dict:
        return _differs(list(before.items()), list(now.items()), seen)
    is_plain = type(now) in (*SCALARS, frozenset)
    if (is_plain or defines_equality(now.__class__)) and _equal(before, now):
        return False
    old, new = (None, None) if is_plain else (contents_of(before), contents_of(now))
    if old is None or new is None:
        return is_plain and before == before  # NaN stays NaN.
    attributes = [new.attributes.get(name) for name in old.attributes]
    return _differs([old.items, *old.attributes.values()], [new.items, *attributes], seen)


def _equal(left: Any, right: Any) -> bool:
    try:
        return bool(left == right)
    except ValueError:  # An array within has no truth value.
        return False
