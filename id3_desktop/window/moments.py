"""A moment is the work with its selected node. Each function here gives the moment after one thing the user can do."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from id3_desktop.explain.labels import branch_labels
from id3_desktop.explain.notation import Notation
from id3_desktop.explain.outline import legible_depth
from id3_desktop.files.study import Study
from id3_desktop.files.work import Work
from id3_desktop.learn import growing
from id3_desktop.learn.by_hand import hand_made
from id3_desktop.learn.gains import Candidate, evaluate, gain_table, threshold_curve
from id3_desktop.learn.splits import Split
from id3_desktop.learn.stage import Node, Stage
from id3_desktop.progress import Progress, part

_SMALL_CELLS = 10_000  # a table this small is grown ahead at once, so that the slider knows its length
_LARGE_CELLS, _MOST_LARGE = 400_000, 14  # the tree would not remember many more


@dataclass(frozen=True, eq=False)
class Moment:
    work: Work
    selected: Node

    @property
    def is_small(self) -> bool:
        table = self.work.study.table
        return table.row_count * len(table.columns) <= _SMALL_CELLS and table.row_count <= 1000

    @property
    def set_up(self) -> object:
        """How the columns are used and which rows are held out, in a form that == compares."""
        roles = self.work.study.roles
        return roles.uses, roles.brought_back, self.work.study.validation

    @cached_property
    def hand_steps(self) -> list[object]:
        """The steps made by hand, in a form that == compares."""
        stage = self.work.stage
        return [(Node(stage, step.node).path, step.action, step.split) for step in hand_made(stage.tree)]

    @property
    def explained(self) -> list[Node]:
        """The nodes whose gains the panels tell: the one that the last step took, and the selected one."""
        last = self.work.stage.recorded(self.work.stage.step)
        return [Node(self.work.stage, last.node), self.selected] if last else [self.selected]

    def hold(self) -> None:
        """Or a job that visits many nodes would leave the window's thread to score these again."""
        self.work.stage.tree.memo.hold([node.path for node in self.explained])

    def candidate(self, chosen: Split | None = None) -> Candidate | None:
        """The split that the working is about: the user's pick, else the node's own, else the best."""
        node = self.selected
        split, table = chosen or node.split, gain_table(node)
        if split is None:
            return table.best if node.is_open or node.decision else None
        listed = table.candidates.get(split.column)
        return listed if listed and listed.split == split else node.remember(split, lambda: evaluate(node, split))


Change = Callable[[Moment, Progress], Moment]


def after(moment: Moment, change: Change, progress: Progress) -> Moment:
    return ready(change(moment, part(progress, 0, 0.95)), part(progress, 0.95, 1))


def arrive(work: Work, stage: Stage | None = None) -> Moment:
    """Select the node that the next step will take, or at the end the one that the last step took."""
    stage = stage or work.stage
    last = stage.recorded(stage.step)
    return Moment(
        work if stage is work.stage else work.at(stage),
        growing.next_node(stage) or Node(stage, last.node if last else 0),
    )


def ready(moment: Moment, progress: Progress) -> Moment:
    """Do here, in the background, what the panels would otherwise compute while the user waits."""
    stage = moment.work.stage
    if moment.is_small and not growing.is_whole(stage.tree):
        stage = Stage(growing.grow(stage.tree, progress), stage.step)
        moment = Moment(replace(moment.work, stage=stage), Node(stage, moment.selected.id))
    for node in moment.explained:
        gain_table(node, progress)
    _score(moment.selected, progress)
    if legible_depth(stage):
        _ = stage.sizes  # for the stubs
    _ = moment.hand_steps, stage.depth
    return moment


def score_large_nodes(now: Moment, progress: Progress) -> None:
    """The highest of them, which are those in view. The tree remembers their gains, so a click on one is quick."""
    stage, nodes = now.work.stage, now.work.stage.tree.nodes
    large = np.flatnonzero(stage.alive & (nodes.counts.sum(axis=1) * len(stage.data.attributes) > _LARGE_CELLS))
    for node in large[np.argsort(nodes.depth[large], kind="stable")][:_MOST_LARGE].tolist():
        gain_table(Node(stage, node), progress)


def _score(node: Node, progress: Progress) -> None:
    best = gain_table(node, progress).best
    if best and best.split.threshold is not None:
        threshold_curve(node, best.split.column)
    node.rows(held_out=True)


def moved_to(node: Node, moment: Moment, _: Progress) -> Moment:
    """The node may be one of an earlier tree, if a job has ended since it was clicked."""
    stage = moment.work.stage
    if node.stage is stage:
        return Moment(moment.work, node)
    return Moment(moment.work, stage.find(node.path)) if stage.data is node.stage.data else moment


def stepped(moment: Moment, progress: Progress) -> Moment:
    return arrive(moment.work, growing.step(moment.work.stage, moment.selected, progress))


def stepped_back(moment: Moment, _: Progress) -> Moment:
    return arrive(moment.work, moment.work.stage.at(moment.work.stage.step - 1))


def grown(moment: Moment, progress: Progress) -> Moment:
    """A tree too large to show whole is best met from its root."""
    stage = Stage.last(growing.grow(moment.work.stage.tree, progress))
    at_end = arrive(moment.work, stage)
    return replace(at_end, selected=stage.root) if legible_depth(stage) else at_end


def changed(moment: Moment, study: Study, renamed: dict[str, str], progress: Progress) -> Moment:
    """The selection stays where it was as far as that node still exists, so the rows being edited stay in view."""
    old, work = moment.work.stage.data, moment.work.changed(study, renamed, progress)
    node, new = work.stage.root, work.stage.data
    if study.table is moment.work.study.table and work.stage.step and growing.next_node(work.stage) is None:
        return Moment(work, node)  # other settings made another tree, and the sentence at its root sums it up
    for test in moment.selected.path:
        name = old.attributes[test.split.column].name
        if node.split is None or new.attributes[node.split.column].name != renamed.get(name, name):
            return arrive(work)
        label, labels = (
            branch_labels(old, test.split, Notation())[test.branch],
            branch_labels(new, node.split, Notation()),
        )
        if label not in labels:
            return arrive(work)
        node = node.child(labels.index(label))
    return Moment(work, node)
