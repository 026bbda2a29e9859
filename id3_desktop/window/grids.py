"""What the model/view tables share."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QApplication, QHeaderView, QTableView

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
ROW_HEIGHT = 26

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
        place = index.row(), index.column()
        if (cell := self._seen.get(place)) is None:
            if len(self._seen) > 5000:
                self._seen = {}
            cell = self._seen[place] = self.cell(*place)
        return cell.get(role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        across = orientation == Qt.Orientation.Horizontal
        if not 0 <= section < self.shape[across]:
            return None
        place = (-1, section) if across else (section, -1)
        if place not in self._seen:
            self._seen[place] = self.heading(section) if across else self.side_heading(section)
        return self._seen[place].get(role)


class Grid(QTableView):
    def __init__(self, model: GridModel, name: str, whole_rows: bool = True) -> None:
        super().__init__()
        model.setParent(self)
        self.setModel(model)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setDefaultAlignment(LEFT)
        self.verticalHeader().setHighlightSections(False)
        self.verticalHeader().setMinimumSectionSize(ROW_HEIGHT - 4)
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setTabKeyNavigation(False)
        if whole_rows:
            self.verticalHeader().hide()
            self.setStyleSheet("QTableView { outline: 0; }")  # the lit row already shows where the keys are
            self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
            self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)

    def copy(self) -> None:
        """What Copy does while this table has the focus."""
        if text := self.currentIndex().data():
            QApplication.clipboard().setText(text)
