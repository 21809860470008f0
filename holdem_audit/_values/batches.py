"""Hands go through each stage of the work in batches.

One stage's code then stays in the processor's caches. A larger batch would not fit there itself.
"""

# Compiled by mypyc.

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Final, TypeVar

_BATCH: Final = 40
_T = TypeVar("_T")


def batches(items: Iterable[_T]) -> Iterator[list[_T]]:
    """It keeps none of them, so the next can have the same memory, which is still in the caches."""
    remaining = iter(items)
    return iter(lambda: list(islice(remaining, _BATCH)), [])
