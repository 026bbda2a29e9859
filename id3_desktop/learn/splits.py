"""The three kinds of split, and how rows go down them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from id3_desktop.learn.arrays import Records, ranges, run_lengths, run_starts, stable_order
from id3_desktop.learn.batch import Batch
from id3_desktop.learn.dataset import MISSING, Attribute, Floats, Ints

_LEAST_WEIGHT = 1e-200  # thousands of levels down, a fractional row would otherwise underflow to nothing


class Split(NamedTuple):
    """A threshold makes the branches ≤ and >, and a value = and ≠. With neither, each value has a branch."""

    column: int
    threshold: float | None = None
    value: int | None = None

    @property
    def is_multiway(self) -> bool:
        return self.threshold is None and self.value is None

    def branch_count(self, attributes: Sequence[Attribute]) -> int:
        return attributes[self.column].size if self.is_multiway else 2

    def branch_names(self, attributes: Sequence[Attribute]) -> Sequence[str]:
        """As JSON and tree files spell them."""
        if self.is_multiway:
            return attributes[self.column].values
        return ("<=", ">") if self.value is None else ("=", "!=")

    def route(self, attributes: Sequence[Attribute], rows: Ints) -> Ints:
        """The branch that each row takes, or MISSING or UNSEEN."""
        threshold = np.nan if self.threshold is None else self.threshold
        return _route(attributes[self.column], rows, threshold, -1 if self.value is None else self.value)


@dataclass(frozen=True, eq=False)
class Splits(Records):
    """Many splits. What a Split leaves as None is NaN or -1 here."""

    column: Ints
    threshold: Floats
    value: Ints

    @staticmethod
    def of(split: Split | None) -> "Splits":
        column, threshold, value = split or (-1, None, None)
        return Splits(np.array([column]), np.array([threshold], np.float64), np.array([-1 if value is None else value]))

    def split(self, index: int) -> Split | None:
        column, threshold, value = int(self.column[index]), float(self.threshold[index]), int(self.value[index])
        if column < 0:
            return None
        return Split(column, None if np.isnan(threshold) else threshold, None if value < 0 else value)

    def route(self, attributes: Sequence[Attribute], batch: Batch) -> Ints:
        """The branch that each row takes when each node of the batch has its own split."""
        branch = np.empty(len(batch.rows), np.int64)
        order = stable_order(self.column)
        starts = run_starts(self.column[order])
        for start, length in zip(starts, run_lengths(starts, len(order)), strict=True):
            nodes = order[start : start + length]
            sizes = batch.sizes[nodes]
            at = ranges(batch.starts[nodes], sizes)
            thresholds, values = np.repeat(self.threshold[nodes], sizes), np.repeat(self.value[nodes], sizes)
            branch[at] = _route(attributes[self.column[nodes[0]]], batch.rows[at], thresholds, values)
        return branch


def _route(attribute: Attribute, rows: Ints, threshold: Floats | float, value: Ints | int) -> Ints:
    codes = attribute.codes[rows].astype(np.int64)
    if attribute.numbers is None:
        # A value never seen in training is still "≠ v".
        return np.where((np.asarray(value) < 0) | (codes == MISSING), codes, codes != value)
    if attribute.size == 0:
        return codes
    return np.where(codes < 0, codes, attribute.numbers[np.maximum(codes, 0)] > threshold)


def send_down(batch: Batch, child: Ints, first: Ints, count: Ints, share: Floats) -> Batch:
    """Move each row to its `child`. A row with a missing cell goes to every child, weighted by that child's `share`.

    The children of the batch's node i are first[i] and the count[i] - 1 after it. Other rows without a child stop.
    """
    missing = child == MISSING
    copies = np.where(missing, count[batch.node], child >= 0)
    if not missing.any():
        going = copies > 0
        return Batch.grouped(child[going], batch.rows[going], batch.weights[going])
    ids = ranges(np.where(missing, first[batch.node], child), copies)
    weights = np.repeat(batch.weights, copies) * np.where(np.repeat(missing, copies), share[ids], 1.0)
    return Batch.grouped(ids, np.repeat(batch.rows, copies), np.maximum(weights, _LEAST_WEIGHT))


def follow(branches: Ints, weights: Floats, branch: int, share: float) -> tuple[Ints, Floats]:
    """The same as `send_down` for one child of one node: the positions of the rows that reach it, and their weights."""
    going = np.flatnonzero((branches == branch) | ((branches == MISSING) & (share > 0)))
    return going, np.maximum(weights[going] * np.where(branches[going] == MISSING, share, 1.0), _LEAST_WEIGHT)


def midpoints(low: Floats, high: Floats) -> Floats:
    """Thresholds between neighbouring values, without binary noise: 0.360 and 0.403 give exactly 0.3815."""
    middle = low / 2 + high / 2
    size = np.maximum(np.maximum(np.abs(low), np.abs(high)), 1e-8)
    scale = 10.0 ** np.maximum(14 - np.floor(np.log10(size)), 0)
    tidy = np.round(middle * scale) / scale + 0.0
    return np.where((low < tidy) & (tidy < high), tidy, np.where(middle < high, middle, low))
