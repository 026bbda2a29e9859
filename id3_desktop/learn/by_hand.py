"""Steps that the user decides, and keeping them when the table or the settings change."""

from dataclasses import replace

import numpy as np

from id3_desktop.learn.choosing import Reason
from id3_desktop.learn.dataset import Dataset
from id3_desktop.learn.gains import evaluate, gain_table
from id3_desktop.learn.growing import advance, grow, next_node, step, take
from id3_desktop.learn.splits import Split, Splits
from id3_desktop.learn.stage import Node, Stage, Step, Test
from id3_desktop.learn.tree import Action, Steps, Tree
from id3_desktop.progress import Progress, unwatched

_KEEP_ORDER = 100  # among this many first steps, a hand-made one also keeps its place in the order


def split_by_hand(node: Node, split: Split) -> Stage:
    """At least one of the node's rows must have a known value in the column."""
    settings, candidate = node.stage.settings, evaluate(node, split)
    given_up = _best_fall(node) - candidate.fall(settings.impurity)
    return _decide(node, Splits.of(split), score=candidate.score(settings.criterion), given_up=given_up)


def leaf_by_hand(node: Node) -> Stage:
    return _decide(node, None, action=Action.LEAF, reason=Reason.BY_HAND, given_up=_best_fall(node))


def reopen(node: Node) -> Stage:
    return _decide(node, None, action=Action.REOPEN)


def _best_fall(node: Node) -> float:
    best = gain_table(node).best
    return best.fall(node.stage.settings.impurity) if best else 0.0


def _decide(node: Node, splits: Splits | None, **fields: object) -> Stage:
    stage, decision = node.stage, Steps.make(np.array([node.id]), splits, by_hand=True, **fields)
    recorded, steps, now = stage.recorded(stage.step + 1), stage.tree.steps, stage.step
    same = recorded and (recorded.node, recorded.action) == (node.id, decision.action[0])
    if recorded and same and recorded.split == decision.split(0):  # only a different decision replaces what follows
        return Stage(replace(stage.tree, steps=Steps.join([steps[:now], decision, steps[now + 1 :]])), now + 1)
    return Stage.last(take(node, decision))


def hand_made(tree: Tree) -> list[Step]:
    stage = Stage.last(tree)
    return [found for i in np.flatnonzero(tree.steps.by_hand) if (found := stage.recorded(int(i) + 1))]


def carry_over(
    old: Stage, tree: Tree, renamed: dict[str, str] | None = None, progress: Progress = unwatched
) -> tuple[Stage, int]:
    """Bring a newly planted tree as far as the old one stood. Also returns how many hand-made steps no longer apply.

    A hand-made step applies if the same conditions still lead to a node, and its split still parts that node's rows.
    """
    translate = _Translator(old.data, tree.data, renamed or {})
    wanted = [(made, translate.path(Node(old, made.node).path)) for made in hand_made(old.tree)]
    stage, lost, behind = Stage.last(tree), 0, 0
    for i, (made, path) in enumerate(wanted):
        reserved = {path for later, path in wanted[i:] if later.action is not Action.REOPEN}
        while stage.step < min(made.number - 1 - lost, _KEEP_ORDER):
            node = next_node(stage)
            if node is None or not node.is_open or node.path in reserved:
                break
            stage = step(stage, node)
        progress(0)
        after = None if path is None else _apply(stage, path, made.action, made.split and translate.split(made.split))
        lost += after is None
        stage = after or stage
        if made.number <= old.step:
            behind = stage.step
    if old.step and next_node(old) is None:
        return Stage.last(grow(stage.tree, progress)), lost
    return advance(stage.at(0), max(old.step, behind), progress), lost


def _apply(stage: Stage, path: tuple[Test, ...], action: Action, split: Split | None) -> Stage | None:
    node = stage.root
    for test in path:
        if node.is_open:
            node = Node(step(node.stage, node), node.id)
        if node.split != test.split:
            return None
        node = node.child(test.branch)
    if node.weight == 0:
        return None
    if action is Action.LEAF:
        return leaf_by_hand(node)
    if action is Action.REOPEN:
        return reopen(node) if node.decision else node.stage
    return split_by_hand(node, split) if split and evaluate(node, split).can_split else None


class _Translator:
    """Finds a split of one dataset in another, by the names of its column and value."""

    def __init__(self, old: Dataset, new: Dataset, renamed: dict[str, str]) -> None:
        self._old, self._new, self._renamed = old, new, renamed

    def split(self, split: Split) -> Split | None:
        before = self._old.attributes[split.column]
        column = self._new.column(self._renamed.get(before.name, before.name))
        if column is None or self._new.attributes[column].is_number != before.is_number:
            return None
        if split.value is None:
            return split._replace(column=column)
        value = self._value(split.column, column, split.value)
        return None if value is None else Split(column, value=value)

    def _value(self, old_column: int, column: int, value: int) -> int | None:
        spelling, values = self._old.attributes[old_column].values[value], self._new.attributes[column].values
        return values.index(spelling) if spelling in values else None

    def path(self, path: tuple[Test, ...]) -> tuple[Test, ...] | None:
        tests = []
        for before, branch in path:
            split = self.split(before)
            found = self._value(before.column, split.column, branch) if split and split.is_multiway else branch
            if split is None or found is None:
                return None
            tests.append(Test(split, found))
        return tuple(tests)
