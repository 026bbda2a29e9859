"""What the worked solution says: for every step the node's rows, each column's working, the choice and the tree."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from id3_desktop.explain.blocks import Block, Heading, More, Paragraph
from id3_desktop.explain.document import Grid, Items, Part, Prose, Title, Working
from id3_desktop.explain.gain_rows import gain_rows
from id3_desktop.explain.givens import MOST_COLUMNS, MOST_NODE_ROWS, MOST_ROWS, Givens
from id3_desktop.explain.labels import counts_text, fall_name, place_name, split_name
from id3_desktop.explain.notation import Notation
from id3_desktop.explain.rules import Rules
from id3_desktop.explain.sentences import choice, happened, rows_here, rows_right, summary, why
from id3_desktop.explain.snapshots import Snapshot
from id3_desktop.explain.text import shortened
from id3_desktop.explain.working import MOST_TERMS, Writer
from id3_desktop.learn.by_hand import leaf_by_hand, split_by_hand
from id3_desktop.learn.gains import Candidate, evaluate, gain_table, threshold_curve
from id3_desktop.learn.predicting import labels
from id3_desktop.learn.stage import Node, Stage, Step
from id3_desktop.learn.tree import Action
from id3_desktop.progress import Progress, part, unwatched
from id3_desktop.words import plural, prose, tr

MOST_WORKED = 12  # columns at one node
MOST_THRESHOLDS = 20
MOST_RULES = 100
_MOST_BRANCHES = 24  # with more branches or classes than this, sums are cut short
_MOST_LEAVES = 6


def solution(givens: Givens, steps: range, progress: Progress = unwatched) -> Iterator[Part]:
    """The finished tree and its rules come only after the last step."""
    stage = givens.stage
    yield from givens.opening(tr("{name}: worked solution", name=givens.name), MOST_ROWS)
    for done, number in enumerate(steps):
        working_out = part(progress, done / (len(steps) + 1), (done + 1) / (len(steps) + 1))
        yield from _step(givens, stage.at(number), working_out)
    if steps.stop <= stage.step:
        yield Prose(tr("The tree is not finished here: it takes {n} steps in all.", n=f"{stage.step:,}"))
        return
    yield Title(tr("The finished tree"), 2)
    yield Prose(outcome(stage, givens.notation, part(progress, len(steps) / (len(steps) + 1), 1)))
    yield Snapshot(stage)
    yield Title(tr("Rules"), 2)
    rules = Rules(stage, givens.notation)
    yield Items([str(rule) for rule in islice(rules, MOST_RULES)])
    if (hidden := len(rules) - MOST_RULES) > 0:
        yield Prose(plural("{n} more rule is not shown.", "{n} more rules are not shown.", hidden))


def last_step(stage: Stage) -> tuple[Step, Node]:
    """The step that led to this stage, and its node as it was before."""
    step = stage.recorded(stage.step)
    assert step is not None
    return step, Node(stage.at(stage.step - 1), step.node)


def is_scored(step: Step) -> bool:
    """Whether the gain table is what the step was decided on, or against."""
    return step.action in (Action.SPLIT, Action.LEAF)


def reason_for(step: Step, node: Node, notation: Notation) -> str:
    """Why the algorithm takes the column that it does; nothing if it takes none."""
    return choice(node, notation) if is_scored(step) and gain_table(node).worth_splitting else ""


def outcome(stage: Stage, notation: Notation, progress: Progress = unwatched) -> str:
    return prose(summary(stage), "" if stage.step else why(stage.root, notation), rows_right(stage, progress))


def _step(givens: Givens, after: Stage, progress: Progress) -> Iterator[Part]:
    (step, node), notation = last_step(after), givens.notation
    progress(0)
    yield Title(tr("Step {n}: {place}", n=f"{step.number:,}", place=place_name(node, notation)), 2)
    counts = counts_text(after.data, node.counts, notation, 8)
    yield Prose(prose(rows_here(node, notation), tr("Their classes: {counts}.", counts=counts)))
    if is_scored(step):
        gain_table(node, part(progress, 0, 0.5))  # the slow part, done here so that it can be cancelled
        if node.id:
            yield givens.node_table(node)
        yield from _columns(node, step, notation, part(progress, 0.5, 1))
        yield from _comparison(node, step, notation)
    if step.right_as_leaf >= 0:
        yield from _validation(givens, node, step)
    yield Prose(happened(after, notation), strong=True)
    if step.action is Action.SPLIT:
        children = Node(after, node.id).children
        leaves = [child for child in children if child.is_leaf]
        texts = [prose(rows_here(leaf, notation), why(leaf, notation)) for leaf in leaves[:_MOST_LEAVES]]
        if (hidden := len(leaves) - len(texts)) > 0:
            texts.append(plural("{n} more branch ends in a leaf.", "{n} more branches end in leaves.", hidden))
        yield Items(texts)
    yield Snapshot(after, node.id)


def _columns(node: Node, step: Step, notation: Notation, progress: Progress) -> Iterator[Part]:
    data = node.stage.data
    yield Working([_writer(node, notation).impurity(node.counts)])
    able = [row for row in gain_rows(node, notation).ranked() if row.can_split]
    if len(able) > MOST_WORKED:
        text = tr("Of {total} columns, the best {n} are worked out here.", total=f"{len(able):,}", n=MOST_WORKED)
        yield Prose(text)
    candidates = {row.candidate.split: row.candidate for row in able[:MOST_WORKED] if row.candidate}
    if step.split and step.split not in candidates:
        candidates[step.split] = evaluate(node, step.split)
    for done, candidate in enumerate(sorted(candidates.values(), key=lambda found: found.split.column)):
        progress(done / len(candidates))
        yield Title(shortened(split_name(data, candidate.split, notation), 200), 3)
        blocks = _working(node, candidate, notation)
        if candidate.split.threshold is not None:
            yield _thresholds(node, candidate, notation)
        elif candidate.split.value is not None and not (step.by_hand and candidate.split == step.split):
            blocks.append(Paragraph(tr("No other value of this column makes a better split."), aside=True))
        yield Working(blocks)


def _writer(node: Node, notation: Notation, branches: int = 0) -> Writer:
    return Writer(node, notation, whole=max(branches, int(np.count_nonzero(node.counts))) <= _MOST_BRANCHES)


def _working(node: Node, candidate: Candidate, notation: Notation) -> list[Block]:
    # With no cell missing, the first heading and formula give the node's own entropy, which the step opened with.
    blocks = _writer(node, notation, len(candidate.branches)).split(candidate)[0 if candidate.missing else 2 :]
    for i, block in enumerate(blocks):
        if isinstance(block, Heading):
            blocks[i] = Heading(block.text)
        elif isinstance(block, More):
            hidden = len(candidate.branches) - MOST_TERMS
            text = plural("{n} more branch is not shown.", "{n} more branches are not shown.", hidden)
            blocks[i] = Paragraph(text, aside=True)
    return blocks


def _thresholds(node: Node, candidate: Candidate, notation: Notation) -> Grid:
    attribute = node.stage.data.attributes[candidate.split.column]
    thresholds, gains = threshold_curve(node, candidate.split.column)
    best = np.sort(np.argsort(-gains.round(9), kind="stable")[:MOST_THRESHOLDS])
    note = tr("These are the best {n} of {total} thresholds.", n=len(best), total=f"{len(thresholds):,}")
    return Grid(
        [tr("threshold"), *(notation.threshold(attribute, value) for value in thresholds[best])],
        [[fall_name(node.stage.settings.criterion), *map(notation.number, gains[best])]],
        range(1, len(best) + 1),
        note=note * (len(best) < len(thresholds)),
    )


def _comparison(node: Node, step: Step, notation: Notation) -> Iterator[Part]:
    table = gain_rows(node, notation)
    rows = table.ranked()[:MOST_COLUMNS]
    header, *cells = table.cells(rows, notation)
    hidden = len(table.rows) - len(rows)
    more = plural("{n} more column is not shown.", "{n} more columns are not shown.", hidden) if hidden else ""
    best = 0 if rows and rows[0].mark else None
    yield Title(tr("The choice"), 3)
    yield Grid(header, cells, range(1, len(header) - 1), best, " · ".join(filter(None, [table.footnote, more])))
    if reason := reason_for(step, node, notation):
        yield Prose(reason)


def _validation(givens: Givens, node: Node, step: Step) -> Iterator[Part]:
    """Each validation row's answer with the split and without it."""
    data, rows = node.stage.data, node.rows(held_out=True).rows
    if not len(rows):
        yield Prose(tr("No validation row reaches this node, so the split changes no answer."))
        return
    shown = rows[:MOST_NODE_ROWS]

    def answers(stage: Stage) -> list[str]:
        pairs = zip(labels(stage, shown).tolist(), data.target.codes[shown].tolist(), strict=True)
        return [f"{data.classes[label]} {'✓' if label == truth else '×'}" for label, truth in pairs]

    with_split = split_by_hand(node, step.split) if step.split else node.stage
    judged = Node(with_split, node.id).split
    assert judged is not None
    extra = {tr("With the split"): answers(with_split), tr("As a leaf"): answers(leaf_by_hand(node))}
    yield Title(tr("The validation rows that reach this node"), 3)
    yield givens.table(rows, MOST_NODE_ROWS, [data.attributes[judged.column]], extra)
