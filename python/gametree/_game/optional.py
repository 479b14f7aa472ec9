"""Methods of `Game` whose names a user's class may be using for something else."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

Method = TypeVar("Method", bound=Callable[..., Any])


def optional(method: Method) -> Method:
    """A default that gives way to a mixin's attribute, or a dataclass's field, of its name."""
    return cast(Method, _Optional(method))


class _Optional:
    def __init__(self, method: Any) -> None:
        self._method, self.__doc__ = method, method.__doc__

    def __get__(self, instance: object, owner: type) -> Any:
        name = self._method.__name__
        for base in owner.__mro__[::-1]:
            if vars(base).get(name) is self:
                rest = super(base, owner if instance is None else instance)
                if hasattr(rest, name):
                    return getattr(rest, name)
        # A dataclass would take whatever it found here for its field's default.
        if instance is None and name in getattr(owner, "__annotations__", ()):
            raise AttributeError(name)
        return self._method.__get__(instance, owner)
