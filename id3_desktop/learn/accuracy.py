"""How many rows a tree gets right: now, at every step, and on rows that it has not seen."""

from dataclasses import replace

import numpy as np

from id3_desktop.learn.arrays import run_starts
from id3_desktop.learn.dataset import Dataset, Ints
from id3_desktop.learn.draft import plant
from id3_desktop.learn.growing import grow
from id3_desktop.learn.measures import majority
from id3_desktop.learn.predicting import chunks, labels, shift, visits
from id3_desktop.learn.settings import Settings
from id3_desktop.learn.stage import Stage
from id3_desktop.learn.tree import NEVER, Action, Tree
from id3_desktop.progress import Progress, part, unwatched

_PART = 8  # rows go through the history in parts this much smaller, as each leaves a record at every level


def correct(stage: Stage, rows: Ints, progress: Progress = unwatched) -> int:
    return int((labels(stage, rows, progress) == stage.data.target.codes[rows]).sum())


def correct_by_step(tree: Tree, rows: Ints, progress: Progress = unwatched) -> Ints:
    """How many of the rows are right after 0, 1, 2, … steps. An answer changes only when its nodes come or go."""
    data, length = tree.data, len(tree.steps) + 1
    splits = np.flatnonzero(tree.steps.action == Action.SPLIT)
    changes = np.zeros(length, np.int64)
    for some in chunks(rows, max(len(data.classes), 16) * _PART, progress):
        times, shifts = [], []
        for batch, _ in visits(tree, splits, data.attributes, some):
            change, node = shift(tree, batch), batch.ids[batch.node]
            goes = tree.died[node] < NEVER
            times += [batch.rows * length + tree.nodes.born[node], (batch.rows * length + tree.died[node])[goes]]
            shifts += [change, -change[goes]]
        when = np.concatenate(times)
        order = np.argsort(when)
        starts = run_starts(when[order])
        row, step = np.divmod(when[order][starts], length)
        # Each row's changes add up to a distribution; taking off the rows before it leaves its own running answer.
        running = np.cumsum(np.add.reduceat(np.concatenate(shifts)[order], starts), axis=0)
        first = np.searchsorted(row, row)
        answers = running - running[first - 1] * (first > 0)[:, None]
        is_right = (majority(answers.T) == data.target.codes[row]).astype(np.int64)
        np.add.at(changes, step, is_right - np.roll(is_right, 1) * (step > 0))
    return np.cumsum(changes)


def stratified_order(data: Dataset, seed: int) -> Ints:
    """The training rows shuffled, then sorted by class. RandomState is used because numpy never changes its stream."""
    rows = np.random.RandomState(seed).permutation(data.training)
    return np.asarray(rows[np.argsort(data.target.codes[rows], kind="stable")])


def holdout_rows(data: Dataset, share: float, seed: int) -> Ints:
    """About this share of every class: at least one row, and never all."""
    rows = stratified_order(data, seed)
    count = min(max(round(share * len(rows)), 1), len(rows) - 1)
    return np.sort(rows[(2 * np.arange(max(count, 0)) + 1) * len(rows) // max(2 * count, 1)])


def hold_out(data: Dataset, rows: Ints) -> Dataset:
    """Move rows from training to validation."""
    held = np.isin(data.training, rows)
    return replace(data, training=data.training[~held], validation=data.training[held])


def cross_validate(
    data: Dataset, settings: Settings, folds: int, seed: int, progress: Progress = unwatched
) -> list[tuple[int, int]]:
    """(right, out of) for each stratified fold of the training rows. Validation rows still serve for pruning."""
    rows, results = stratified_order(data, seed), []
    for fold in range(folds):
        unseen = np.sort(rows[fold::folds])
        rest = replace(data, training=data.training[~np.isin(data.training, unseen)])
        tree = grow(plant(rest, settings), part(progress, fold / folds, (fold + 1) / folds))
        results.append((correct(Stage.last(tree), unseen), len(unseen)))
    return results
