"""The rows of the selected node: look at them, follow one through the tree, and edit the table."""

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QItemSelectionRange, QModelIndex, QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QAbstractItemView, QApplication, QCheckBox, QHeaderView, QWidget

from id3_desktop.explain.cases import trace
from id3_desktop.files.writing import clipboard_text
from id3_desktop.learn.arrays import ranges
from id3_desktop.learn.dataset import Ints
from id3_desktop.window.grids import ROW_HEIGHT, Grid, Role
from id3_desktop.window.panel import Panel
from id3_desktop.window.rows_model import RowsModel
from id3_desktop.window.state import State
from id3_desktop.window.widgets import column, named
from id3_desktop.words import Refusal, tr

_MOST_COPIED = 200_000  # cells
_SAMPLE = 12  # rows that are measured to size a column


class _Header(QHeaderView):
    """Qt would measure two hundred sections to find its size, after every step."""

    def __init__(self, orientation: Qt.Orientation, grid: "RowsGrid") -> None:
        super().__init__(orientation, grid)
        self.setSectionsClickable(True)
        self.breadth = 0

    def sizeHint(self) -> QSize:
        return QSize(self.breadth, ROW_HEIGHT + 2)


class RowsGrid(Grid):
    refused = Signal(object)
    delete_pressed = Signal()

    def __init__(self, rows: RowsModel) -> None:
        super().__init__(rows, tr("Rows"), whole_rows=False)
        self.rows = rows
        self.setShowGrid(True)
        self.setHorizontalHeader(_Header(Qt.Orientation.Horizontal, self))
        self._side = _Header(Qt.Orientation.Vertical, self)
        self.setVerticalHeader(self._side)
        self.arrange_headers()
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)

    def fit_side_header(self) -> None:
        self._side.breadth = self.fontMetrics().horizontalAdvance(self.rows.widest_side_heading()) + 12
        self.updateGeometries()

    @property
    def chosen_rows(self) -> Ints:
        """As places in the view. From the ranges, since a million selected cells cannot be listed."""
        spans = [(span.top(), span.height()) for span in self._selection()]
        starts, lengths = np.array(spans, np.int64).reshape(-1, 2).T
        return np.unique(ranges(starts, lengths))

    @property
    def chosen_columns(self) -> list[int]:
        return sorted({column for span in self._selection() for column in range(span.left(), span.right() + 1)})

    def _selection(self) -> list[QItemSelectionRange]:
        selection = self.selectionModel().selection()
        return [selection.at(i) for i in range(selection.count())]

    def copy(self) -> None:
        rows, columns = self.chosen_rows, self.chosen_columns
        rows = rows[rows < len(self.rows.rows)]
        if len(rows) * len(columns) > _MOST_COPIED:
            self.refused.emit(Refusal("That is too many cells to copy. Save the table as CSV instead."))
        elif len(rows):
            QApplication.clipboard().setText(
                clipboard_text([[self.rows.text(r, c) for c in columns] for r in rows.tolist()])
            )

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter moves down and Tab moves on, as in a spreadsheet. The move waits until the edit is in."""
        hints, at = QAbstractItemDelegate.EndEditHint, self.currentIndex()
        super().closeEditor(editor, hints.NoHint)
        width = self.rows.shape[1]
        shift = {hints.SubmitModelCache: width, hints.EditNextItem: 1, hints.EditPreviousItem: -1}.get(hint)
        if shift:
            goal = divmod(max(at.row() * width + at.column() + shift, 0), width)
            QTimer.singleShot(0, self, lambda: self.move_to(*goal))

    def move_to(self, row: int, column: int) -> None:
        index = self.rows.index(min(row, self.rows.shape[0] - 1), min(column, self.rows.shape[1] - 1))
        self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_editing = self.state() == QAbstractItemView.State.EditingState
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete_pressed.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not is_editing and self.currentIndex().isValid():
            self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)


class RowsPanel(Panel):
    cell_menu_wanted = Signal(QPoint)
    column_menu_wanted = Signal(QPoint)
    selection_changed = Signal()

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.model = RowsModel(state)
        self.grid = RowsGrid(self.model)
        self.all_rows = named(
            QCheckBox(tr("All rows")), tr("All rows"), tr("Show the whole table, whichever node is selected")
        )
        self.all_rows.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(column(self.grid))
        self._shown: object = None
        self._sized_for: object = None
        self.all_rows.toggled.connect(lambda: state.pick(None))
        self.grid.refused.connect(state.jobs.refused)
        self.grid.clicked.connect(self.follow_row)
        self.grid.verticalHeader().sectionClicked.connect(lambda row: self.follow_row(self.model.index(row, 0)))
        self.grid.selectionModel().selectionChanged.connect(self.selection_changed)
        header = self.grid.horizontalHeader()
        header.sectionClicked.connect(self._column_menu)
        for widget in header, self.grid, self.grid.verticalHeader():
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(lambda point: self._column_menu(header.logicalIndexAt(point)))
        self.grid.customContextMenuRequested.connect(
            lambda point: self.cell_menu_wanted.emit(self.grid.viewport().mapToGlobal(point))
        )
        self.grid.verticalHeader().customContextMenuRequested.connect(self._row_menu)
        state.changed.connect(self._empty_if_hidden)

    def _empty_if_hidden(self) -> None:
        """Qt asks even a hidden table for its cells, and the old rows may be gone."""
        if not self.isVisible():
            self.model.reshape(0, 0)
            self._sized_for = None

    def refresh(self) -> None:
        self._shown = None

    def refocus(self) -> None:
        state = self.state
        shown = (state.chosen, id(state.picked), self.all_rows.isChecked())
        if shown == self._shown:
            return
        self._shown, at = shown, self.grid.currentIndex()
        place = at.row(), at.column()
        self.model.show(self.all_rows.isChecked())
        self.grid.fit_side_header()
        if place[0] >= 0 and not self.grid.currentIndex().isValid() and self.grid.hasFocus():
            self.grid.move_to(*place)
        if (sized_for := (state.study.table.names, state.work.prepared.uses, state.study.name)) != self._sized_for:
            self._sized_for = sized_for
            self._size_columns()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width() and self.model.shape[1]:
            self._size_columns()

    def _size_columns(self) -> None:
        measure, model = self.grid.fontMetrics().horizontalAdvance, self.model
        widths = []
        for i in range(min(model.shape[1], 60)):
            cells = [model.text(row, i)[:40] for row in range(min(len(model.rows), _SAMPLE))]
            widths.append(
                min(
                    max([measure(model.heading(i)[Role.DisplayRole]) + 12, *(measure(cell) + 28 for cell in cells)]),
                    240,
                )
            )
        spare = min(max(self.width() - 110 - sum(widths), 0) // len(widths), 90)
        for i, width in enumerate(widths):
            self.grid.setColumnWidth(i, width + spare)

    def follow_row(self, index: QModelIndex) -> None:
        """Light the row's path through the tree."""
        state, data = self.state, self.state.stage.data
        if not 0 <= index.row() < len(self.model.rows) or not len(data.training):
            return
        names, row = state.study.table.names, self.model.table_row(index.row())

        def cell(column: int) -> str:
            return self.model.text(index.row(), names.index(data.attributes[column].name))

        state.light(trace(state.stage, data.attributes, row, cell, state.notation), row)

    def _column_menu(self, section: int) -> None:
        if section >= 0:
            self.grid.selectColumn(section)
            header = self.grid.horizontalHeader()
            self.column_menu_wanted.emit(
                header.mapToGlobal(QPoint(max(header.sectionViewportPosition(section), 0), header.height()))
            )

    def _row_menu(self, point: QPoint) -> None:
        header = self.grid.verticalHeader()
        if (row := header.logicalIndexAt(point)) not in self.grid.chosen_rows:
            self.grid.selectRow(row)
        self.cell_menu_wanted.emit(header.mapToGlobal(point))
