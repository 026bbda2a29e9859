"""What a student works from: the node's rows, their counts, and the working once it has been asked for."""

from dataclasses import replace
from typing import Any

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTabWidget

from id3_desktop.explain import document
from id3_desktop.explain.givens import MOST_FORM_ROWS, MOST_NODE_ROWS, Givens
from id3_desktop.explain.prompts import counted
from id3_desktop.explain.question import Question
from id3_desktop.explain.text import shortened
from id3_desktop.explain.working import working
from id3_desktop.window.grids import LEFT, RIGHT, Grid, GridModel, Role
from id3_desktop.window.page import Page
from id3_desktop.window.theme import colours
from id3_desktop.window.widgets import column, frame, label, scrolling, tip
from id3_desktop.words import tr

_ROWS, _COUNTS, _WORKING = range(3)


class _TextModel(GridModel):
    def __init__(self) -> None:
        super().__init__()
        self.table, self._lit = document.Grid([], []), ""

    def show(self, table: document.Grid, lit: str = "") -> None:
        """The column headed `lit` is tinted, and so are the rows that start with it."""
        self.table, self._lit = table, lit
        self.reshape(len(table.rows), len(table.header), keep_places=True)

    def cell(self, row: int, column: int) -> dict[int, Any]:
        cells = self.table.rows[row]
        is_lit = self._lit and self._lit == (cells[0] if self.table.figures else self.table.header[column])
        return self._text(cells[column], column) | {Role.BackgroundRole: QColor(colours().wash) if is_lit else None}

    def heading(self, column: int) -> dict[int, Any]:
        return self._text(self.table.header[column], column)

    def _text(self, text: str, column: int) -> dict[int, Any]:
        return {
            Role.DisplayRole: shortened(text, 60),
            Role.ToolTipRole: tip(text if len(text) > 12 else ""),
            Role.TextAlignmentRole: RIGHT if column in self.table.figures else LEFT,
        }


class _TextGrid(Grid):
    def __init__(self, name: str) -> None:
        self.texts = _TextModel()
        super().__init__(self.texts, name)
        self.verticalHeader().setDefaultSectionSize(self.verticalHeader().minimumSectionSize())
        self.horizontalHeader().setResizeContentsPrecision(40)

    def bring_forward(self, *names: str) -> None:
        """Of a table too wide to see whole, put these columns first, where they can be read together."""
        header, titles = self.horizontalHeader(), self.texts.table.header
        is_wide = header.length() > self.viewport().width() and all(names)
        first = [titles.index(name, 1) for name in names if is_wide and name in titles[1:]]
        for place, i in enumerate(dict.fromkeys([0, *first[::-1], *range(len(titles))])):
            header.moveSection(header.visualIndex(i), place)
        self.horizontalScrollBar().setValue(0)

    def fit_columns(self) -> None:
        self.resizeColumnsToContents()
        for i in range(self.texts.shape[1]):
            self.setColumnWidth(i, self.columnWidth(i) + 16)


class PracticeTabs(QTabWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rows, self.counts, self.working = _TextGrid(tr("Rows")), _TextGrid(tr("Counts")), Page(tr("Working"))
        self._note = label(role="muted", wrap=True)
        self.addTab(frame(column(self.rows, self._note, spacing=2)), tr("Rows"))
        self.addTab(self.counts, tr("Counts"))
        self.addTab(scrolling(self.working), tr("Working"))
        self.setTabToolTip(_COUNTS, tip(tr("The rows of each class in each branch, counted for you")))
        self.working.more_wanted.connect(lambda: self.show_working(self._worked, whole=True))
        self._worked: int | None = None

    def show_question(self, question: Question, givens: Givens) -> None:
        self._question, self._notation = question, givens.notation
        self._rows, self._counts = givens.node_table(question.node, MOST_FORM_ROWS), counted(question, givens.notation)
        self._note.setText(self._rows.footnote)
        self._note.setVisible(bool(self._rows.footnote))
        self.working.show_blocks([])
        self.setTabEnabled(_WORKING, False)
        self.setCurrentIndex(_COUNTS if len(question.node.rows().rows) > MOST_NODE_ROWS else _ROWS)
        self.look_at(None)

    @property
    def natural_height(self) -> int:
        grid = self.counts if self.currentIndex() == _COUNTS else self.rows
        return 100 + grid.verticalHeader().length()

    def look_at(self, key: int | None) -> None:
        """Sort the rows by a column, which makes them easy to count."""
        rows, name = self._rows.rows, ""
        if key is not None:
            attribute = self._question.node.stage.data.attributes[key]
            rows, name = sorted(rows, key=lambda cells: attribute.codes[int(cells[0]) - 1]), attribute.name
        self.rows.texts.show(replace(self._rows, rows=rows), name)
        self.counts.texts.show(self._counts, name)
        if key is None:
            self.rows.fit_columns()
            self.counts.fit_columns()
        self.rows.bring_forward(self._question.node.stage.data.target.name, name)
        if lit := [i for i, cells in enumerate(self._counts.rows) if cells[0] == name]:
            for row in lit[-1], lit[0]:
                self.counts.scrollTo(self.counts.texts.index(row, 0))

    def show_working(self, key: int | None, whole: bool = False) -> None:
        self._worked, question = key, self._question
        candidate = None if key is None else question.candidates[key]
        self.working.show_blocks(working(question.node, candidate, self._notation, whole))
        self.setTabEnabled(_WORKING, True)
        self.setCurrentIndex(_WORKING)
