"""The bases of the small classes with named fields, of which every hand makes dozens.

msgspec makes and copies them three times as fast as dataclasses would. In the compiled build,
`setup.py` turns them into mypyc's own classes, whose fields are quicker still to read.
"""

from typing import TYPE_CHECKING, Any, dataclass_transform

from msgspec import Struct, StructMeta, field

__all__ = ["Frozen", "Mutable", "by_value", "field", "replace"]


@dataclass_transform(frozen_default=True)
class Frozen(Struct, frozen=True, gc=False):
    """It compares by value. `replace` makes a changed copy."""


class _PlainlySet(StructMeta):
    """msgspec watches each assignment for the collector's sake, which takes four times as long."""

    def __init__(cls, *_: object, **__: object) -> None:
        for name in ("__setattr__", "__delattr__"):
            setattr(cls, name, getattr(object, name))


@dataclass_transform(field_specifiers=(field,))
class Mutable(Struct, metaclass=_PlainlySet, eq=False, gc=False):
    """It is equal only to itself. It must be in no lasting cycle, which nothing would collect."""


if TYPE_CHECKING:
    from dataclasses import replace  # mypy checks the fields that are given to this one
else:

    def replace(value, /, **changes):
        return value.__replace__(**changes)


def by_value(kind: type, is_frozen: bool) -> None:
    """For the compiled build: give one of mypyc's classes the methods that msgspec's have."""
    methods: dict[str, object] = {"__repr__": _show, "__reduce__": _recipe}
    if is_frozen:
        methods |= {"__eq__": _equal, "__hash__": _hash}
    for name, method in methods.items():
        setattr(kind, name, method)


def _recipe(value: Any) -> tuple[type, tuple[object, ...]]:
    return type(value), tuple([getattr(value, name) for name in value.__match_args__])


def _equal(value: object, other: object) -> bool:
    return type(other) is type(value) and _recipe(other) == _recipe(value)


def _hash(value: object) -> int:
    return hash(_recipe(value))


def _show(value: Any) -> str:
    fields = [f"{name}={getattr(value, name)!r}" for name in value.__match_args__]
    return f"{type(value).__name__}({', '.join(fields)})"
