"""The best split of every column at every node of a batch. Stepping, Grow all and the gain table all use this."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from id3_desktop.learn.batch import Batch
from id3_desktop.learn.dataset import Dataset, Floats, Ints
from id3_desktop.learn.measures import TOLERANCE, Impurity, information
from id3_desktop.learn.settings import Settings
from id3_desktop.learn.splits import Splits, midpoints
from id3_desktop.learn.tally import Labelled, Tally, by_run, by_value
from id3_desktop.progress import Progress, unwatched

_BLOCK = 1 << 18  # rows × classes × columns that are counted in one go


@dataclass(frozen=True, eq=False)
class Scores:
    """Each array is (columns, nodes)."""

    gain: Floats  # the fall in Gini under that criterion; -inf where the column cannot split the node
    split_info: Floats
    low: Ints  # the codes on either side of the best threshold, or in `low` the best value of a binary split
    high: Ints

    def splits(self, data: Dataset, settings: Settings, columns: Ints, nodes: Ints) -> Splits:
        """The best split of columns[i] at nodes[i]."""
        low, high = self.low[columns, nodes], self.high[columns, nodes]
        below, above, value = np.full(len(low), np.nan), np.full(len(low), np.nan), np.full(len(low), -1)
        for column in np.unique(columns):
            these, numbers = columns == column, data.attributes[column].numbers
            if numbers is not None:
                below[these], above[these] = numbers[low[these]], numbers[high[these]]
            elif settings.binary:
                value[these] = low[these]
        return Splits(columns, midpoints(below, above), value)


def score(data: Dataset, settings: Settings, batch: Batch, progress: Progress = unwatched) -> Scores:
    shape = len(data.attributes), len(batch)
    scores = Scores(np.full(shape, -np.inf), np.zeros(shape), np.zeros(shape, np.int32), np.zeros(shape, np.int32))
    rows = Labelled.of(batch, data.target)
    node_weight = np.add.reduceat(batch.weights, batch.starts)
    for block in _blocks(data, max(_BLOCK // (len(batch.rows) * rows.classes), 1)):
        progress(block[0] / shape[0])
        attributes = [data.attributes[column] for column in block]
        ordered = attributes[0].is_number
        tally = (by_run if ordered else by_value)(attributes, rows)
        if len(tally.pair) == 0:
            continue
        column, node = np.divmod(tally.pair[tally.starts], len(batch))
        at = np.array(block)[column], node
        rho = tally.total(tally.counts.sum(axis=0)) / node_weight[node]
        if ordered or settings.binary:
            gains, first_share = _two_way_gains(tally, rho, settings.impurity, ordered)
            best = _first_best(tally, gains)
            gain, share = gains[best], first_share[best]
            known_info = information(rho * share) + information(rho * (1 - share))
            scores.low[at], scores.high[at] = tally.high[best], tally.low.take(best + 1, mode="clip")
        else:
            gain, share = _multiway_gain(tally, rho, settings.impurity)
            known_info = tally.total(information(tally.spread(rho) * share))
        scores.gain[at] = np.where(tally.lengths > 1, np.maximum(gain, 0), -np.inf)
        scores.split_info[at] = known_info + information(np.maximum(1 - rho, 0))
    return scores


def threshold_gains(data: Dataset, settings: Settings, batch: Batch, column: int) -> tuple[Floats, Floats]:
    """Every candidate threshold of a number column at one node, and its gain."""
    attribute = data.attributes[column]
    assert attribute.numbers is not None
    tally = by_value([attribute], Labelled.of(batch, data.target))
    if len(tally.pair) < 2:
        return np.empty(0), np.empty(0)
    rho = np.array([tally.counts.sum() / batch.weights.sum()])
    gains, _ = _two_way_gains(tally, rho, settings.impurity, ordered=True)
    values = attribute.numbers[tally.low]
    return midpoints(values[:-1], values[1:]), np.maximum(gains[:-1], 0)


def _multiway_gain(tally: Tally, rho: Floats, impurity: Impurity) -> tuple[Floats, Floats]:
    """Gain(D, a) = ρ · (Ent(D) − Σ |Dᵛ|/|D| · Ent(Dᵛ)) over the known rows, and each branch's share |Dᵛ|/|D|."""
    known = tally.total(tally.counts)
    share = tally.counts.sum(axis=0) / tally.spread(known.sum(axis=0))
    return rho * (impurity(known) - tally.total(share * impurity(tally.counts))), share


def _two_way_gains(tally: Tally, rho: Floats, impurity: Impurity, ordered: bool) -> tuple[Floats, Floats]:
    """The gain of parting each group (if `ordered`, with all before it) from the rest, and the first branch's share."""
    known = tally.total(tally.counts)
    weight = tally.spread(known.sum(axis=0))
    if ordered:
        first, second = tally.running(tally.counts / weight)
    else:
        first, second = tally.counts / weight, (tally.spread(known) - tally.counts) / weight
    share = first.sum(axis=0)
    after = share * impurity(first) + second.sum(axis=0) * impurity(second)
    gains = tally.spread(rho) * (tally.spread(impurity(known)) - after)
    if ordered:
        gains[tally.starts + tally.lengths - 1] = -np.inf  # there is no threshold above the last value
    return gains, share


def _first_best(tally: Tally, gains: Floats) -> Ints:
    """In each pair, the lowest threshold or the first value that ties for the highest gain."""
    tied = np.flatnonzero(gains >= tally.spread(np.maximum.reduceat(gains, tally.starts)) - TOLERANCE)
    return tied[np.searchsorted(tied, tally.starts)]


def _blocks(data: Dataset, most: int) -> Iterator[list[int]]:
    """Columns that can be counted together: the numbers, or categories with a like number of values."""

    def kind(column: int) -> int:
        attribute = data.attributes[column]
        return -1 if attribute.is_number else attribute.size.bit_length() // 2

    for _, group in groupby(sorted(range(len(data.attributes)), key=kind), kind):
        columns = list(group)
        for start in range(0, len(columns), most):
            yield columns[start : start + most]
