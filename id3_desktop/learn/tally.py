"""Counting classes by (column, node, value): the only part of scoring that touches every row."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from id3_desktop.learn.arrays import compact, run_lengths, run_starts
from id3_desktop.learn.batch import Batch
from id3_desktop.learn.dataset import Attribute, Floats, Ints

_TICKS = 2.0**60


@dataclass(frozen=True, eq=False)
class Tally:
    """Groups of rows whose cell is known, sorted by pair and then by value. A pair is one column at one node."""

    pair: Ints  # column × nodes + node
    low: Ints  # the least and the greatest code in the group
    high: Ints
    counts: Floats  # (classes, groups)

    @cached_property
    def starts(self) -> Ints:
        """The first group of each pair."""
        return run_starts(self.pair)

    @cached_property
    def lengths(self) -> Ints:
        return run_lengths(self.starts, len(self.pair))

    def total(self, values: Floats) -> Floats:
        """Sum over the groups of each pair."""
        return np.add.reduceat(values, self.starts, axis=-1)

    def spread(self, values: Floats) -> Floats:
        """Repeat each pair's value for its groups."""
        return np.repeat(values, self.lengths, axis=-1)

    def running(self, shares: Floats) -> tuple[Floats, Floats]:
        """For shares that sum to 1 in each pair: the sum up to and including each group, and the sum after it.

        The sums are taken in whole ticks. Floats would let rounding in one node disturb a tie in the next;
        whole numbers may wrap around, and their differences are still exact.
        """
        ticks = (shares * _TICKS).astype(np.int64)
        sums = np.cumsum(ticks, axis=-1)
        before = np.repeat(sums[:, self.starts] - ticks[:, self.starts], self.lengths, axis=-1)
        end = np.repeat(sums[:, self.starts + self.lengths - 1], self.lengths, axis=-1)
        return (sums - before) / _TICKS, (end - sums) / _TICKS


@dataclass(frozen=True, eq=False)
class Labelled:
    """A batch with the class of each row. Classes are renumbered within each node, as deep nodes have few of them."""

    batch: Batch
    y: Ints
    classes: int
    weights: Floats | None  # None where all are 1, which counts faster

    @classmethod
    def of(cls, batch: Batch, target: Attribute) -> "Labelled":
        present, rank = compact(batch.node * target.size + target.codes[batch.rows], len(batch) * target.size)
        y = rank - np.repeat(run_starts(present // target.size), batch.sizes)
        return cls(batch, y, int(y.max()) + 1, None if (batch.weights == 1).all() else batch.weights)


def by_value(attributes: Sequence[Attribute], rows: Labelled) -> Tally:
    """One group for each value."""
    batch, width = rows.batch, max(attribute.size for attribute in attributes) + 1
    slots = len(batch) * width  # slot 0 of each node takes the missing cells
    if slots * rows.classes <= 4 * len(batch.rows) + 256:
        base = rows.y * slots + batch.node * width + 1
        tables = [
            np.bincount(base + attribute.codes.take(batch.rows), rows.weights, rows.classes * slots)
            for attribute in attributes
        ]
        counts = np.concatenate([table.reshape(rows.classes, slots) for table in tables], axis=1, dtype=np.float64)
        keys: Ints = np.arange(counts.shape[1])
    else:  # most slots would be empty
        base = batch.node * width + 1
        cells = [base + i * slots + attribute.codes.take(batch.rows) for i, attribute in enumerate(attributes)]
        keys, group = compact(np.concatenate(cells), len(attributes) * slots)
        weights = None if rows.weights is None else np.tile(rows.weights, len(attributes))
        counts = _count(group, len(keys), np.tile(rows.y, len(attributes)), rows.classes, weights)
    filled = np.flatnonzero(counts.any(axis=0))
    pair, slot = np.divmod(keys[filled], width)
    known = np.flatnonzero(slot)
    return Tally(pair[known], slot[known] - 1, slot[known] - 1, counts.take(filled[known], axis=1))


def by_run(attributes: Sequence[Attribute], rows: Labelled) -> Tally:
    """One group for each run of numbers that all have the same class.

    The best threshold is never inside such a run (Fayyad and Irani, 1992), so most candidates need no score.
    """
    batch, size = rows.batch, len(rows.batch.rows)
    row_bits, code_bits = size.bit_length(), max(attribute.size for attribute in attributes).bit_length()
    # Pair, code and position are packed into one number, so a plain sort orders them all.
    packed = np.empty((len(attributes), size), np.int64)
    base = (batch.node << code_bits) + 1
    for i, attribute in enumerate(attributes):
        np.add(base + (i * len(batch) << code_bits), attribute.codes.take(batch.rows), out=packed[i])
    packed <<= row_bits
    packed |= np.arange(size)
    packed.sort(axis=1)
    keys, position = packed.ravel() >> row_bits, packed.ravel() & ((1 << row_bits) - 1)
    slot_mask = (1 << code_bits) - 1
    if any(attribute.has_missing for attribute in attributes):
        known = np.flatnonzero(keys & slot_mask)
        keys, position = keys[known], position[known]
    y = rows.y.take(position)
    starts = _run_starts(keys, y, code_bits)
    lengths = run_lengths(starts, len(keys))
    weights = None if rows.weights is None else rows.weights.take(position)
    counts = _count(np.repeat(np.arange(len(starts)), lengths), len(starts), y, rows.classes, weights)
    first, last = keys[starts], keys[starts + lengths - 1]
    return Tally(first >> code_bits, (first & slot_mask) - 1, (last & slot_mask) - 1, counts)


def _run_starts(keys: Ints, y: Ints, code_bits: int) -> Ints:
    """Start a group on both sides of every change of class, without parting equal numbers."""
    changes, pairs = run_starts(y), run_starts(keys >> code_bits)
    begins = np.zeros(len(keys) + 1, bool)
    clean = keys[changes] != keys[changes - 1]
    begins[changes[clean]] = begins[pairs] = True
    # The lowest threshold always gets a score too: it wins where no threshold gains anything.
    around = keys[np.concatenate([changes[~clean], pairs])]
    begins[np.searchsorted(keys, around)] = begins[np.searchsorted(keys, around, "right")] = True
    return np.flatnonzero(begins[:-1])


def _count(group: Ints, groups: int, y: Ints, classes: int, weights: Floats | None) -> Floats:
    return np.asarray(np.bincount(y * groups + group, weights, classes * groups), np.float64).reshape(classes, groups)
