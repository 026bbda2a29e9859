"""How a question of Practice is put. Nothing here tells an entropy, a gain or the winner."""

from id3_desktop.explain.answers import Quantity
from id3_desktop.explain.document import Grid
from id3_desktop.explain.labels import branch_labels, class_order, counts_text, shown_counts
from id3_desktop.explain.notation import Notation
from id3_desktop.explain.question import Question
from id3_desktop.explain.sentences import rows_here
from id3_desktop.learn.dataset import Floats
from id3_desktop.learn.gains import gain_table
from id3_desktop.learn.settings import Criterion
from id3_desktop.words import prose, tr


def task_at(question: Question, notation: Notation) -> str:
    node, settings = question.node, question.node.stage.settings
    sentences = [rows_here(node, notation), tr("Work out the figures, then pick the column to split on.")]
    if len(question.candidates) < question.able_count:
        shown, total = len(question.candidates), f"{question.able_count:,}"
        sentences.append(tr("Only {n} of the {total} columns are asked, the best among them.", n=shown, total=total))
        if settings.criterion is Criterion.GAIN_RATIO:
            mean = notation.number(gain_table(node).mean_gain)
            sentences.append(tr("The mean gain of them all is {mean}.", mean=mean))
    if any(not found.split.is_multiway for found in question.candidates.values()):
        sentences.append(tr("Each two-way split is given."))
    if question.has_missing:
        sentences.append(tr("Score a column on its known rows, and allow for their share, ρ."))
    if settings.min_gain:
        sentences.append(tr("The best gain must be above {least}.", least=f"{settings.min_gain:g}"))
    elif settings.split_at_zero_gain:
        sentences.append(tr("A node is split even where nothing is gained."))
    return prose(*sentences)


def quantity_name(quantity: Quantity, criterion: Criterion, notation: Notation) -> str:
    if quantity is Quantity.IMPURITY:
        return f"{notation.impurity(criterion)}(D)"
    if quantity is Quantity.FALL and criterion is not Criterion.GINI:
        return "g(D, A)" if notation.uses_h else tr("Gain")
    return {Quantity.INDEX: tr("Gini index"), Quantity.FALL: tr("Fall"), Quantity.RATIO: tr("Ratio")}[quantity]


def counted(question: Question, notation: Notation) -> Grid:
    """The class counts of the node and of each branch, for when there are too many rows to count."""
    node, data = question.node, question.node.stage.data
    has_columns = len(data.classes) <= 12

    def line(name: str, branch: str, counts: Floats) -> list[str]:
        cells = (
            map(notation.short, shown_counts(data, counts)) if has_columns else [counts_text(data, counts, notation)]
        )
        return [name, branch, notation.short(counts.sum()), *cells]

    rows = [line(tr("This node"), "", node.counts)]
    for column, found in question.candidates.items():
        name, labels = data.attributes[column].name, branch_labels(data, found.split, notation)
        rows += [line(name, labels[i], counts) for i, counts in zip(found.branches, found.counts.T, strict=True)]
        if found.missing:
            rows.append(line(name, tr("Missing"), (node.counts - found.known).clip(0)))
    classes = [data.classes[k] for k in class_order(data)] if has_columns else [data.target.name]
    header = [tr("Attribute"), tr("Branch"), tr("Rows"), *classes]
    return Grid(header, rows, range(2, len(header) if has_columns else 3))
