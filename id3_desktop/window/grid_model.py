"""The model that every table in the window builds on."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from id3_desktop.window.faults import reported

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CLASS = Role.UserRole  # the place of a class, whose colour goes before the text
BAR = Role.UserRole + 1  # the share of the cell that a bar fills, and whether it is a strong one
SPAN = Role.UserRole + 2  # the cell runs on to the end of its row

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

    @reported
    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        return self.contents(index.row(), index.column()).get(role) if index.isValid() else None

    @reported
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        across = orientation == Qt.Orientation.Horizontal
        if not 0 <= section < self.shape[across]:
            return None
        return (self.contents(-1, section) if across else self.contents(section, -1)).get(role)

    def contents(self, row: int, column: int) -> dict[int, Any]:
        """Row -1 holds the headings, and column -1 the side headings."""
        if (found := self._seen.get((row, column))) is None:
            if len(self._seen) > 5000:
                self._seen = {}
            found = (
                self.heading(column) if row < 0 else self.side_heading(row) if column < 0 else self.cell(row, column)
            )
            self._seen[row, column] = found
        return found
