"""Short names for branches, conditions, classes, methods and reasons."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from id3_desktop.explain.notation import Notation
from id3_desktop.learn.choosing import Reason
from id3_desktop.learn.dataset import Dataset, Floats
from id3_desktop.learn.settings import Criterion, Settings
from id3_desktop.learn.splits import Split
from id3_desktop.learn.stage import Node, Test
from id3_desktop.words import Message, language, plural, tr

METHODS = {
    (Criterion.GAIN, False): Message("ID3: information gain"),
    (Criterion.GAIN_RATIO, False): Message("C4.5: gain ratio"),
    (Criterion.GINI, True): Message("CART: Gini, binary"),
    (Criterion.GINI, False): Message("Gini, a branch for each value"),
    (Criterion.GAIN, True): Message("Information gain, binary"),
    (Criterion.GAIN_RATIO, True): Message("Gain ratio, binary"),
}

REASONS = {
    Reason.PURE: Message("all one class"),
    Reason.EMPTY: Message("parent's class"),
    Reason.EXHAUSTED: Message("no column left"),
    Reason.MAX_DEPTH: Message("greatest depth"),
    Reason.MIN_ROWS: Message("too few rows"),
    Reason.NO_GAIN: Message("too little gain"),
    Reason.PRUNED: Message("pruned"),
    Reason.BY_HAND: Message("leaf by hand"),
}

_YES = {"yes", "y", "true", "+", "positive", "是", "好瓜"}


def method_name(settings: Settings) -> str:
    return str(METHODS[settings.criterion, settings.binary])


def score_name(criterion: Criterion) -> str:
    if criterion is Criterion.GAIN_RATIO:
        return tr("gain ratio")
    return tr("fall in Gini") if criterion is Criterion.GINI else tr("gain")


def fall_name(criterion: Criterion) -> str:
    """Gain ratio is made from gain, so it is gain that least-gain limits and that a hand-made step gives up."""
    return score_name(Criterion.GINI if criterion is Criterion.GINI else Criterion.GAIN)


@lru_cache(maxsize=8)
def _class_order(classes: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(sorted(range(len(classes)), key=lambda k: classes[k].casefold() not in _YES))


def class_order(data: Dataset) -> tuple[int, ...]:
    """The order in which classes are shown and coloured: as in the table, but yes before no, as books have it."""
    return _class_order(tuple(data.classes))


def shown_counts(data: Dataset, counts: Floats) -> Floats:
    return counts[list(class_order(data))]


def counts_text(data: Dataset, counts: Floats, notation: Notation, most: int | None = None) -> str:
    """9 Yes · 5 No. Of more than two classes, those with no rows are left out."""
    order = [k for k in class_order(data) if counts[k] > 0 or len(counts) <= 2]
    largest = order if most is None or len(order) <= most else sorted(order, key=lambda k: -counts[k])[: most - 1]
    # "3 0" would read as one number, so a class that starts like a number is quoted.
    numeric = any(name[:1].isdigit() or name[:1] in "<>=+-≤≥." for name in data.classes[:20])
    form = ("{1} {0}" if language() == "zh" else "{0} {1}").replace("{1}", '"{1}"' if numeric else "{1}")
    parts = [form.format(notation.short(counts[k]), data.classes[k]) for k in largest]
    if len(largest) < len(order):
        parts.append(tr("{n} more classes", n=len(order) - len(largest)))
    return " · ".join(parts)


def rows_text(weight: float, notation: Notation) -> str:
    return plural("{n} row", "{n} rows", weight, n=notation.short(weight))


def label_name(node: Node) -> str:
    return "?" if (label := node.label) is None else node.stage.data.classes[label]


def branch_labels(data: Dataset, split: Split, notation: Notation) -> Sequence[str]:
    attribute = data.attributes[split.column]
    if split.threshold is not None:
        threshold = notation.threshold(attribute, split.threshold)
        return f"≤ {threshold}", f"> {threshold}"
    if split.value is not None:
        return f"= {attribute.values[split.value]}", f"≠ {attribute.values[split.value]}"
    return attribute.values


def condition(data: Dataset, test: Test, notation: Notation) -> str:
    """Outlook = Sunny, or Density ≤ 0.3815."""
    label = branch_labels(data, test.split, notation)[test.branch]
    return f"{data.attributes[test.split.column].name} {'= ' if test.split.is_multiway else ''}{label}"


def split_name(data: Dataset, split: Split, notation: Notation) -> str:
    """Outlook, or for a two-way split its first branch."""
    whole = split.is_multiway or np.isinf(split.threshold or 0)
    return data.attributes[split.column].name if whole else condition(data, Test(split, 0), notation)


def place_name(node: Node, notation: Notation, most: int = 3) -> str:
    """The last few conditions that lead to a node."""
    if node.id == 0:
        return tr("the root")
    tests = {(test.split.column, test.split.value, test.branch): test for test in node.path[-most:]}  # x > 1, x > 2
    conditions = [notation.name(condition(node.stage.data, test, notation), 60) for test in tests.values()]
    return ("，" if language() == "zh" else ", ").join(["…"] * (node.depth > most > 1) + conditions)
