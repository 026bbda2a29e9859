"""The gain table itself: a row for each column of the data, with a bar."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QApplication

from id3_desktop.explain.gain_rows import GainRow, GainRows, figure
from id3_desktop.explain.notation import Notation
from id3_desktop.explain.text import shortened
from id3_desktop.files.writing import clipboard_text
from id3_desktop.window.faults import reported
from id3_desktop.window.grid_model import BAR, LEFT, RIGHT, SPAN, GridModel, Role
from id3_desktop.window.grids import Grid
from id3_desktop.window.theme import colours
from id3_desktop.window.widgets import tip
from id3_desktop.words import tr


class GainModel(GridModel):
    def __init__(self) -> None:
        super().__init__()
        self.table, self.notation = GainRows([], [], ""), Notation()
        self.rows: list[GainRow] = []
        self.order: tuple[int, bool] | None = None  # the column, and whether it descends; None puts the winner first
        self._highest = 1.0

    def show(self, table: GainRows, notation: Notation) -> None:
        if len(table.measures) != len(self.table.measures):
            self.order = None
        self.table, self.notation, self.rows = table, notation, table.ranked()
        self._highest = max([row.score for row in table.rows] + [1e-9])
        if self.order:
            column, descending = self.order
            if column == 0:
                self.rows.sort(key=lambda row: row.name.casefold(), reverse=descending)
            else:
                scored = sorted(
                    (row for row in self.rows if row.values),
                    key=lambda row: round(row.values[column - 1] or 0, 9),
                    reverse=descending,
                )
                self.rows = scored + [row for row in self.rows if not row.values]
        self.reshape(len(self.rows), len(table.measures) + 2)

    @property
    def sorted_by(self) -> tuple[int, bool]:
        return self.order or (len(self.table.measures), True)

    def sort_by(self, column: int) -> None:
        column = min(column, len(self.table.measures))
        self.order = column, not self.sorted_by[1] if self.sorted_by[0] == column else column > 0
        self.show(self.table, self.notation)

    def heading(self, column: int) -> dict[int, Any]:
        arrow = "" if self.sorted_by[0] != column else " ▾" if self.sorted_by[1] else " ▴"
        if column == 0:
            return {
                Role.DisplayRole: tr("Attribute") + arrow,
                Role.ToolTipRole: tip(tr("Click a row to see its working.")),
            }
        if column > len(self.table.measures):
            return {Role.DisplayRole: ""}
        title, meaning, _ = self.table.measures[column - 1]
        if len(self.table.measures) > 3:  # on two lines, to leave room for the names
            title = (
                "\n".join(title.split(" ", 1))
                if " " in title or title.isascii()
                else f"{title[:2]}\n{title[2:]}".strip()
            )
        return {Role.DisplayRole: title + arrow, Role.ToolTipRole: tip(meaning), Role.TextAlignmentRole: RIGHT}

    def cell(self, row: int, column: int) -> dict[int, Any]:
        found, last = self.rows[row], len(self.table.measures)
        cell: dict[int, Any] = {Role.ForegroundRole: QColor(colours().faint if found.note else colours().ink)}
        if found.mark and column in (0, last):
            cell[Role.FontRole] = font = QFont()
            font.setBold(True)
        if column == 0:
            hint = {"★": tr("The winner."), "=": tr("It ties with the winner.")}.get(found.mark, found.note)
            return cell | {Role.DisplayRole: name_text(found), Role.ToolTipRole: tip(f"{found.title}\n{hint}".strip())}
        if not found.values:  # its note runs across the figures
            return cell | {Role.DisplayRole: found.note if column == 1 else "", SPAN: True}
        if column <= last:
            text = figure(found.values[column - 1], self.notation)
            return cell | {Role.DisplayRole: text, Role.TextAlignmentRole: RIGHT}
        if found.note:
            return cell | {
                Role.DisplayRole: f"({found.note})",
                Role.ToolTipRole: tip(found.note),
                Role.TextAlignmentRole: LEFT,
            }
        return {BAR: (found.score / self._highest, bool(found.mark))}


def name_text(row: GainRow) -> str:
    mark = tr("(tie)") if row.mark == "=" else row.mark
    return f"{shortened(row.title, 200)} {mark}".strip()


class GainGrid(Grid):
    def __init__(self) -> None:
        self.gains = GainModel()
        super().__init__(self.gains, tr("Gain table"))
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # the threshold and the mark come last
        self.horizontalHeader().setMinimumSectionSize(20)
        self.horizontalHeader().sectionClicked.connect(self.gains.sort_by)
        self.gains.modelReset.connect(self._size_columns)

    def _size_columns(self) -> None:
        model, bold = self.gains, QFont(self.font())
        if not model.shape[1]:
            return
        bold.setBold(True)
        text, header = QFontMetrics(bold).horizontalAdvance, self.horizontalHeader().fontMetrics().horizontalAdvance
        number = text(model.notation.number(0))
        titles = [model.heading(i)[Role.DisplayRole].split("\n") for i in range(1, model.shape[1] - 1)]
        figures = [max(number, *map(header, lines)) + (9 if len(titles) > 3 else 14) for lines in titles]
        free = self.viewport().width() - sum(figures)
        names = max([text(name_text(row)) for row in model.rows[:60]] + [header(tr("Attribute") + " ▾")]) + 12
        has_notes = any(row.note and row.can_split for row in model.rows)  # they stand in place of bars
        least_bar = 84 if has_notes and len(titles) <= 3 else 30
        name = min(max(names, free * 2 // 5), max(free - least_bar, min(names, 90)))
        for i, width in enumerate([name, *figures, max(free - name, 20)]):
            self.setColumnWidth(i, width)

    @reported
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_columns()

    def copy(self) -> None:
        QApplication.clipboard().setText(clipboard_text(self.gains.table.cells(self.gains.rows, self.gains.notation)))
