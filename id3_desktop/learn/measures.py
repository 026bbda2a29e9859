"""Entropy and Gini. Classes run along the first axis of `counts`, so one call measures many sets of rows."""

from collections.abc import Callable

import numpy as np

from id3_desktop.learn.dataset import Floats, Ints

TOLERANCE = 1e-9  # scores and weights this close are equal
_TINY = np.finfo(np.float64).tiny

Impurity = Callable[[Floats], Floats]


def shares(counts: Floats) -> Floats:
    """pₖ, the share of each class. All are 0 where there are no rows."""
    return np.asarray(counts / np.maximum(counts.sum(axis=0), _TINY))


def information(p: Floats) -> Floats:
    """−p log₂ p, with 0 log 0 = 0."""
    return np.asarray(0.0 - p * np.log2(np.maximum(p, _TINY)))


def entropy(counts: Floats) -> Floats:
    """Ent(D) = −Σ pₖ log₂ pₖ"""
    return np.asarray(information(shares(counts)).sum(axis=0))


def gini(counts: Floats) -> Floats:
    """Gini(D) = 1 − Σ pₖ², written as Σ pₖ(1 − pₖ) so that no rows give 0."""
    p = shares(counts)
    return np.asarray((p * (1 - p)).sum(axis=0))


def majority(counts: Floats) -> Ints:
    """The commonest class; of several, the first. The tolerance shrinks with a node that holds only slivers of rows."""
    most = counts.max(axis=0)
    return np.asarray((counts >= most - TOLERANCE * np.minimum(most, 1)).argmax(axis=0))
