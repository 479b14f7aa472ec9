"""Says what a user's state is made of.

There is one rule. A class that defines `==` is taken at its word. Any other value is its contents:
a container's items and attributes, or what pickle would save of an object. What has no contents,
such as a function or a lock, is the same only as itself.
"""

import pickle
from collections import OrderedDict, deque
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cached_property, lru_cache
from types import MemberDescriptorType
from typing import Any, NamedTuple

SEQUENCES = (list, tuple, deque)
SCALARS = (str, bytes, int, float, complex)


class Contents(NamedTuple):
    items: Any
    """A sequence, a mapping, a set or a scalar, of a built-in class."""
    attributes: dict[str, Any]


@lru_cache(256)
def defines_equality(kind: Any) -> bool:
    owner = next(base for base in kind.__mro__ if "__eq__" in vars(base))
    containers = (*SEQUENCES, *SCALARS, dict, OrderedDict, set, frozenset, bytearray)
    return owner not in (object, *containers) and not hasattr(owner, "tolist")


def contents_of(value: Any) -> Contents | None:
    if callable(value) or isinstance(value, Enum):
        return None
    for kinds, plain in _CONTAINERS:
        if isinstance(value, kinds):
            return Contents(plain(value), _attributes(value))
    if hasattr(value, "tolist"):
        is_subclass = "tolist" not in vars(type(value)) and not hasattr(value, "index")
        return Contents(value.tolist(), _attributes(value) if is_subclass else {})
    try:
        _, made_from, *state = value.__reduce_ex__(4)
    except (TypeError, pickle.PicklingError):
        return None
    attributes = _attributes(value)
    if _pickles_its_attributes(value.__class__):
        return Contents((), attributes) if attributes else None
    return Contents([made_from, state[:1]], attributes)


_CONTAINERS: list[tuple[Any, Callable[[Any], Any]]] = [
    (SEQUENCES, list),
    (OrderedDict, lambda mapping: list(mapping.items())),
    (Mapping, dict),
    ((set, frozenset), frozenset),
    ((bytes, bytearray), bytes),
    (str, str.__str__),
    (int, int.__int__),
    (float, float.__float__),
]


@lru_cache(256)
def _pickles_its_attributes(kind: type) -> bool:
    hooks = "__reduce__", "__reduce_ex__", "__getstate__", "__getnewargs__"
    return all(getattr(kind, hook, None) is getattr(object, hook, None) for hook in hooks)


def _attributes(value: Any) -> dict[str, Any]:
    slots, caches = _layout(value.__class__)
    found = {name: getattr(value, name) for name in slots if hasattr(value, name)}
    found |= getattr(value, "__dict__", {})
    return {name: item for name, item in found.items() if name not in caches}


@lru_cache(256)
def _layout(kind: type) -> tuple[list[str], list[str]]:
    """The names of a class's slots, and of its cached properties."""
    bases = [base for base in kind.__mro__ if "__slots__" in vars(base)]
    members = [member for base in bases for member in vars(base).items()]
    slots = [name for name, member in members if isinstance(member, MemberDescriptorType)]
    members = [member for base in kind.__mro__ for member in vars(base).items()]
    return slots, [name for name, member in members if isinstance(member, cached_property)]
