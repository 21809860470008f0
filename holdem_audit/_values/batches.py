"""Hands go through each stage of the work in batches.

One stage's code then stays in the processor's caches, which makes an audit a fifth quicker.
"""

# Compiled by mypyc.

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Final, TypeVar

BATCH: Final = 100
_T = TypeVar("_T")


def batches(items: Iterable[_T]) -> Iterator[list[_T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH)):
        yield batch
