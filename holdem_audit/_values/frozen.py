"""The bases of the small classes with named fields, of which every hand makes dozens.

msgspec makes and copies them three times as fast as dataclasses would. In the compiled build,
`setup.py` turns them into mypyc's own classes, whose fields are quicker still to read.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final, TypeVar, cast, dataclass_transform

from msgspec import Struct, field

__all__ = ["Frozen", "Mutable", "build", "by_value", "field", "replace"]


class _Fields:
    def __get__(self, value: object, kind: Any) -> Any:
        import dataclasses

        if "_described" not in vars(kind):
            made = dataclasses.make_dataclass("Fields", kind.__struct_fields__)
            kind._described = vars(made)["__dataclass_fields__"]
        return kind._described


@dataclass_transform(frozen_default=True)
class Frozen(Struct, frozen=True, gc=False):
    """It compares by value. `replace` makes a changed copy."""

    if not TYPE_CHECKING:
        __dataclass_fields__ = _Fields()


@dataclass_transform(field_specifiers=(field,))
class Mutable(Struct, eq=False, gc=False):
    """It is equal only to itself."""

    if not TYPE_CHECKING:
        __dataclass_fields__ = _Fields()


if TYPE_CHECKING:
    from dataclasses import replace  # mypy checks the fields that are given to this one
else:

    def replace(value, /, **changes):
        return value.__replace__(**changes)


def by_value(kind: type, is_frozen: bool) -> None:
    """For the compiled build: give one of mypyc's classes the methods that msgspec's have."""
    methods: dict[str, object] = {"__repr__": _show, "__reduce__": _recipe, "__replace__": _changed}
    if is_frozen:
        methods |= {"__eq__": _equal, "__hash__": _hash}
    for name, method in methods.items():
        setattr(kind, name, method)


def _recipe(value: Any) -> tuple[type, tuple[object, ...]]:
    return type(value), tuple([getattr(value, name) for name in value.__match_args__])


def _changed(value: Any, **changes: object) -> object:
    return type(value)(**{name: getattr(value, name) for name in value.__match_args__} | changes)


def _equal(value: object, other: object) -> bool:
    return type(other) is type(value) and _recipe(other) == _recipe(value)


def _hash(value: object) -> int:
    return hash(_recipe(value))


def _show(value: Any) -> str:
    fields = [f"{name}={getattr(value, name)!r}" for name in value.__match_args__]
    return f"{type(value).__name__}({', '.join(fields)})"


_Tuple = TypeVar("_Tuple")

# `build(Seat, (every, field, in, order))` skips the class's own constructor, which runs in Python.
build: Final = cast(Callable[[type[_Tuple], tuple[object, ...]], _Tuple], tuple.__new__)
