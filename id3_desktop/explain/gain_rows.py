"""The gain table as people read it. The window, the command line and the documents all show this."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from id3_desktop.explain.labels import branch_labels, place_name, rows_text
from id3_desktop.explain.notation import Notation
from id3_desktop.learn.choosing import below_mean
from id3_desktop.learn.gains import Candidate, gain_table
from id3_desktop.learn.measures import entropy, gini
from id3_desktop.learn.settings import Criterion
from id3_desktop.learn.stage import Node
from id3_desktop.words import tr


class Measure(NamedTuple):
    title: str
    meaning: str
    of: Callable[[Candidate], float | None]


@dataclass
class GainRow:
    column: int
    name: str
    candidate: Candidate | None  # None for a column that is used up above
    labels: Callable[[], Sequence[str]] | None = None  # of the branches of a two-way split
    measures: Sequence[Measure] = ()
    score: float = -1.0
    mark: str = ""  # ★ for the winner, = for a column that ties with it
    note: str = ""  # why it is out of the running

    @cached_property
    def values(self) -> tuple[float | None, ...]:
        """Worked out only for the rows that are looked at."""
        return tuple(measure.of(self.candidate) for measure in self.measures) if self.candidate else ()

    @property
    def can_split(self) -> bool:
        return self.candidate is not None and self.candidate.can_split

    @cached_property
    def title(self) -> str:
        return f"{self.name} {self.labels()[0]}" if self.labels else self.name


@dataclass(frozen=True, eq=False)
class GainRows:
    measures: list[Measure]  # the last is the one that the method chooses by
    rows: list[GainRow]  # in table order
    footnote: str

    def ranked(self) -> list[GainRow]:
        return sorted(self.rows, key=lambda row: (row.mark != "★", not row.mark, bool(row.note), -round(row.score, 9)))

    def cells(self, rows: list[GainRow], notation: Notation) -> list[list[str]]:
        """With a header line, for copying and printing."""
        lines = [[tr("Attribute"), *(measure.title for measure in self.measures), ""]]
        for row in rows:
            figures = [figure(value, notation) for value in row.values] or [""] * len(self.measures)
            lines.append([row.title, *figures, {"★": tr("best"), "=": tr("tie")}.get(row.mark, row.note)])
        return lines


def figure(value: float | None, notation: Notation) -> str:
    return "–" if value is None else notation.number(value)


def node_facts(node: Node, notation: Notation, with_place: bool = True) -> str:
    """Outlook = Sunny · 5 rows · Ent 0.971"""
    settings = node.stage.settings
    impurity = f"{notation.impurity(settings.criterion)} {notation.number(float(settings.impurity(node.counts)))}"
    place = [place_name(node, notation, 1)] if node.id and with_place else []
    return " · ".join([*place, rows_text(node.weight, notation), *[impurity] * (node.weight > 0)])


def gain_rows(node: Node, notation: Notation, all_measures: bool = False) -> GainRows:
    data, criterion, table = node.stage.data, node.stage.settings.criterion, gain_table(node)
    has_missing = any(candidate.missing for candidate in table.candidates.values())
    measures = _measures(criterion, notation, has_missing, all_measures)
    rows, gains, split_infos = [], table.scores.gain[:, 0].tolist(), table.scores.split_info[:, 0].tolist()
    is_below, tied = below_mean(table.scores)[:, 0], set(table.tied)
    for column, attribute in enumerate(data.attributes if node.weight else ()):
        found = table.candidates.get(column)
        if found is None:
            rows.append(GainRow(column, attribute.name, None, note=tr("used above")))
        elif not found.can_split:
            note = tr("one value here") if len(found.branches) else tr("all missing")
            rows.append(GainRow(column, attribute.name, found, note=note))
        else:
            labels = None if found.split.is_multiway else partial(branch_labels, data, found.split, notation)
            is_best = column in tied and table.worth_splitting
            mark = "" if not is_best else "★" if column == table.tied[0] else "="
            score, note = gains[column], ""
            if criterion is Criterion.GAIN_RATIO:
                note = tr("below the mean") if is_below[column] else ""
                score = score / split_infos[column] if split_infos[column] else 0.0
            rows.append(GainRow(column, attribute.name, found, labels, measures, score, mark, note))
    notes = [mean_note(node, notation)]
    if len(table.tied) > 1 and table.worth_splitting:
        notes.append(tr("{n} columns tie", n=len(table.tied)))
    return GainRows(measures, rows, " ".join(filter(None, notes)))


def mean_note(node: Node, notation: Notation) -> str:
    table = gain_table(node)
    if node.stage.settings.criterion is not Criterion.GAIN_RATIO or not table.tied:
        return ""
    return tr("Gains below the mean, {mean}, are passed over.", mean=notation.number(table.mean_gain))


def _measures(criterion: Criterion, notation: Notation, has_missing: bool, all_measures: bool) -> list[Measure]:
    symbol, impurity = notation.impurity(criterion), gini if criterion is Criterion.GINI else entropy
    rho = Measure("ρ", tr("The share of this node's rows whose value is known."), lambda found: found.rho)
    known = Measure(
        tr("{symbol} known", symbol=symbol),
        tr("How mixed the classes are among the rows whose value is known."),
        lambda found: found.before(impurity),
    )
    after = Measure(
        "H(D|A)" if notation.uses_h else tr("Ent after"),
        tr("Conditional entropy: how mixed the classes still are after the split, averaged over the branches by size."),
        lambda found: found.after(entropy),
    )
    gain = Measure(
        "g(D, A)" if notation.uses_h else tr("Gain"),
        tr("Information gain: entropy before the split less entropy after it. The more, the better the question."),
        lambda found: found.gain,
    )
    information = Measure(
        tr("Split info"),
        tr("Split information: the entropy of the branch sizes. It is high for a column with many values."),
        lambda found: found.split_info,
    )
    ratio = Measure(tr("Ratio"), tr("Gain ratio: gain divided by split information."), lambda found: found.gain_ratio)
    index = Measure(
        tr("Gini index"),
        tr("The Gini of the branches, averaged by size. The less, the better the question."),
        lambda found: found.gini_index,
    )
    fall = Measure(tr("Fall"), tr("Gini before the split less the Gini index."), lambda found: found.fall(gini))
    shown = {
        Criterion.GAIN: [index, ratio, gain] if all_measures else [after, gain],
        Criterion.GAIN_RATIO: [index, gain, ratio] if all_measures else [gain, information, ratio],
        Criterion.GINI: [gain, ratio, index, fall] if all_measures else [index, fall],
    }[criterion]
    if not has_missing:
        return shown
    if all_measures:
        return [rho, *shown]
    return [rho, known, after, *shown] if criterion is Criterion.GAIN_RATIO else [rho, known, *shown]
