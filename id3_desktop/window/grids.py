"""What the model/view tables share."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from id3_desktop.drawing.marks import Rect, paint_marks, swatch
from id3_desktop.window.theme import colours

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
ROW_HEIGHT, PADDING = 26, 4
CLASS = Role.UserRole  # the place of a class, whose colour goes before the text
BAR = Role.UserRole + 1  # the share of the cell that a bar fills, and whether it is a strong one

_NO_PARENT = QModelIndex()


class GridModel(QAbstractTableModel):
    """A subclass sets `shape`, and gives all the roles of a cell or a header at once. Cells are made only when seen."""

    def __init__(self) -> None:
        super().__init__()
        self.shape = (0, 0)
        self._seen: dict[tuple[int, int], dict[int, Any]] = {}

    def cell(self, row: int, column: int) -> dict[int, Any]:
        raise NotImplementedError

    def heading(self, column: int) -> dict[int, Any]:
        raise NotImplementedError

    def side_heading(self, row: int) -> dict[int, Any]:
        return {}

    def reshape(self, rows: int, columns: int, keep_places: bool = False) -> None:
        """With `keep_places`, the selection and an open editor stay, as long as no row or column has gone."""
        self._seen = {}
        old_rows, old_columns = self.shape
        if not keep_places or columns != old_columns or rows < old_rows or not rows:
            self.beginResetModel()
            self.shape = rows, columns
            self.endResetModel()
            return
        if rows > old_rows:
            self.beginInsertRows(_NO_PARENT, old_rows, rows - 1)
            self.shape = rows, columns
            self.endInsertRows()
        self.layoutAboutToBeChanged.emit()
        self.layoutChanged.emit()

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else self.shape[0]

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else self.shape[1]

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        return self.all_roles(index).get(role)

    def all_roles(self, index: Index) -> dict[int, Any]:
        place = index.row(), index.column()
        if (cell := self._seen.get(place)) is None:
            if len(self._seen) > 5000:
                self._seen = {}
            cell = self._seen[place] = self.cell(*place)
        return cell

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        across = orientation == Qt.Orientation.Horizontal
        if not 0 <= section < self.shape[across]:
            return None
        place = (-1, section) if across else (section, -1)
        if place not in self._seen:
            self._seen[place] = self.heading(section) if across else self.side_heading(section)
        return self._seen[place].get(role)


class CellPainter(QStyledItemDelegate):
    """Qt's own painter asks the model for seven roles a cell, one at a time, and is several times slower."""

    def __init__(self, grid: "Grid", model: GridModel) -> None:
        super().__init__(grid)
        self._grid, self._model = grid, model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell, palette, rect, state = self._model.all_roles(index), colours(), option.rect, option.state
        if fill := (QColor(palette.wash) if state & QStyle.StateFlag.State_Selected else cell.get(Role.BackgroundRole)):
            painter.fillRect(rect, fill)
        if state & QStyle.StateFlag.State_HasFocus and (self._grid.showGrid() or index.column() == 0):
            painter.fillRect(rect.adjusted(0, 0, 2 - rect.width(), 0), QColor(palette.accent))
        inside = rect.adjusted(PADDING, 0, -PADDING, 0)
        if (place := cell.get(CLASS)) is not None:
            self._shapes(painter, swatch(inside.left(), inside.center().y() - 4, 10, place, palette))
            inside.setLeft(inside.left() + 16)
        if bar := cell.get(BAR):
            colour = palette.accent if bar[1] else palette.tint(palette.accent, 0.42)
            self._shapes(
                painter,
                Rect(inside.left() + 2, inside.center().y() - 5, bar[0] * (inside.width() - 4), 11, colour, radius=3),
            )
        if text := cell.get(Role.DisplayRole):
            font = cell.get(Role.FontRole)
            painter.setFont(option.font if font is None else font.resolve(option.font))
            painter.setPen(cell.get(Role.ForegroundRole) or QColor(palette.ink))
            if len(text) * (10 if text.isascii() else 15) > inside.width():  # most cells plainly fit
                text = painter.fontMetrics().elidedText(text, self._grid.textElideMode(), inside.width())
            painter.drawText(inside, cell.get(Role.TextAlignmentRole, LEFT), text)

    def _shapes(self, painter: QPainter, mark: Rect) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_marks(painter, [mark])
        painter.restore()


class Grid(QTableView):
    def __init__(self, model: GridModel, name: str, whole_rows: bool = True) -> None:
        super().__init__()
        model.setParent(self)
        self.setModel(model)
        self.setItemDelegate(CellPainter(self, model))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.arrange_headers()
        self.setTabKeyNavigation(False)
        if whole_rows:
            self.verticalHeader().hide()
            self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
            self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)

    def arrange_headers(self) -> None:
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setDefaultAlignment(LEFT)
        self.verticalHeader().setHighlightSections(False)
        self.verticalHeader().setMinimumSectionSize(ROW_HEIGHT - 4)
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def copy(self) -> None:
        """What Copy does while this table has the focus."""
        if text := self.currentIndex().data():
            QApplication.clipboard().setText(text)
