"""Array helpers that know nothing of trees."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from id3_desktop.learn.dataset import Bools, Ints


@dataclass(frozen=True, eq=False)
class Records:
    """A list of records kept as one array for each field."""

    def __len__(self) -> int:
        return len(getattr(self, fields(self)[0].name))

    def __getitem__(self, index: Ints | Bools | slice) -> Self:
        return type(self)(*(getattr(self, field.name)[index] for field in fields(self)))

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))


def run_starts(values: Ints) -> Ints:
    """Where each run of equal values begins."""
    begins = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=begins[1:])
    return np.flatnonzero(begins)


def run_lengths(starts: Ints, end: int) -> Ints:
    return np.diff(starts, append=end)


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """range(start, start + length) for each pair, end to end."""
    return np.asarray(np.arange(lengths.sum()) + np.repeat(starts - (np.cumsum(lengths) - lengths), lengths))


def compact(keys: Ints, size: int) -> tuple[Ints, Ints]:
    """The distinct keys, all below `size`, and the rank of each key among them."""
    if size > 8 * len(keys) + 1024:
        return np.unique(keys, return_inverse=True)
    present = np.zeros(size, bool)
    present[keys] = True
    return np.flatnonzero(present), (np.cumsum(present) - 1)[keys]


def stable_order(keys: Ints) -> Ints:
    """A stable argsort of keys below 2³¹. Sorting key and position as one number is several times faster."""
    packed = (keys.astype(np.int64) << 32) | np.arange(len(keys))
    packed.sort()
    return np.asarray(packed & 0xFFFFFFFF)


def matches(sorted_keys: Ints, wanted: Ints) -> Iterator[tuple[Bools, Ints]]:
    """Which wanted keys have a first match, and where it is; then the same for second matches, and so on."""
    at, end = np.searchsorted(sorted_keys, wanted), np.searchsorted(sorted_keys, wanted, "right")
    while (found := at < end).any():
        yield found, at[found]
        at = at + 1
