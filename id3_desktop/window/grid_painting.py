"""Painting a table in one go. Qt's own way calls back into Python a dozen times a cell, and is several times slower."""

from typing import Any

from PySide6.QtCore import QLine, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from id3_desktop.drawing.marks import Rect, paint_marks, swatch
from id3_desktop.window.grid_model import BAR, CLASS, LEFT, SPAN, GridModel, Role
from id3_desktop.window.theme import colours

PADDING = 4
_HEADER_LINE, _HEADER_SIZE = 19, 13
_TEXT, _FONT, _INK, _FILL, _ALIGNMENT = (
    Role.DisplayRole,
    Role.FontRole,
    Role.ForegroundRole,
    Role.BackgroundRole,
    Role.TextAlignmentRole,
)


class Header(QHeaderView):
    def __init__(self, orientation: Qt.Orientation, grid: QTableView, model: GridModel) -> None:
        super().__init__(orientation, grid)
        self._model, self._is_across = model, orientation == Qt.Orientation.Horizontal
        self.breadth = 0  # of a side header
        font = self.font()
        font.setPixelSize(_HEADER_SIZE)
        self.setFont(font)
        self.setSectionsClickable(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def sizeHint(self) -> QSize:
        """Qt would measure two hundred sections, after every step."""
        titles = [self._model.contents(-1, i)[_TEXT] for i in range(min(self._model.shape[1], 3) * self._is_across)]
        return QSize(self.breadth, 8 + _HEADER_LINE * (1 + any("\n" in title for title in titles)))

    def in_sight(self) -> list[tuple[int, int, int]]:
        """Each section that shows, with its start and its size."""
        room = self.width() if self._is_across else self.height()
        place, found = max(self.visualIndexAt(0), 0), []
        start = self.sectionViewportPosition(self.logicalIndex(place))
        while start < room and 0 <= (section := self.logicalIndex(place)) < self._model.shape[self._is_across]:
            found.append((section, start, size := self.sectionSize(section)))
            place, start = place + 1, start + size
        return found

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, width, height = colours(), self.width(), self.height()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(palette.paper))
            painter.setFont(self.font())
            painter.setPen(QColor(palette.muted))
            for section, start, size in self.in_sight():
                if self._is_across:
                    heading, rect = self._model.contents(-1, section), QRect(start, 0, size, height - 1)
                else:
                    heading, rect = self._model.contents(section, -1), QRect(0, start, width, size)
                alignment = heading.get(_ALIGNMENT, LEFT)
                text = heading.get(_TEXT, "")
                if "\n" not in text:
                    text = _fitted(
                        painter, text, size - PADDING if self._is_across else width, Qt.TextElideMode.ElideRight
                    )
                painter.drawText(rect.adjusted(PADDING, 0, -PADDING, 0), alignment | Qt.TextFlag.TextDontClip, text)
            if self._is_across:
                painter.fillRect(0, height - 1, min(self.length(), width), 1, QColor(palette.rule))


def paint_cells(grid: QTableView, model: GridModel, across: Header, down: Header) -> None:
    palette, font, elide, has_lines = colours(), grid.font(), grid.textElideMode(), grid.showGrid()
    rows, columns, ink, wash = down.in_sight(), across.in_sight(), QColor(palette.ink), QColor(palette.wash)
    selection = grid.selectionModel().selection()
    ranges = (selection.at(i) for i in range(selection.count()))
    chosen = [(range(at.top(), at.bottom() + 1), range(at.left(), at.right() + 1)) for at in ranges]
    current = grid.currentIndex()
    focus = (current.row(), current.column() if has_lines else 0) if grid.hasFocus() else None
    with QPainter(grid.viewport()) as painter:
        painter.fillRect(grid.viewport().rect(), QColor(palette.paper))
        if not (rows and columns):
            return
        is_plain = False  # whether the painter has the usual font
        right, bottom = sum(columns[-1][1:]), sum(rows[-1][1:])
        for row, top, height in rows:
            chosen_here = [some for which, some in chosen if row in which]
            for column, left, width in columns:
                cell = model.contents(row, column)
                rect = QRect(left, top, right - left if SPAN in cell else width, height)
                if fill := wash if any(column in some for some in chosen_here) else cell.get(_FILL):
                    painter.fillRect(rect, fill)
                if (row, column) == focus:
                    painter.fillRect(left, top, 2, height, QColor(palette.accent))
                rect.adjust(PADDING, 0, -PADDING * (1 + has_lines), 0)
                if CLASS in cell or BAR in cell:
                    _paint_shape(painter, cell, rect)
                if text := cell.get(_TEXT):
                    if _FONT in cell or not is_plain:
                        is_plain = _FONT not in cell
                        painter.setFont(font if is_plain else cell[_FONT].resolve(font))
                    painter.setPen(cell.get(_INK, ink))
                    painter.drawText(rect, cell.get(_ALIGNMENT, LEFT), _fitted(painter, text, rect.width(), elide))
                if SPAN in cell:
                    break
        if has_lines:
            painter.setPen(QColor(palette.rule))
            painter.drawLines(
                [QLine(0, top + height - 1, right - 1, top + height - 1) for _, top, height in rows]
                + [QLine(left + width - 1, 0, left + width - 1, bottom - 1) for _, left, width in columns]
            )


def _paint_shape(painter: QPainter, cell: dict[int, Any], rect: QRect) -> None:
    """A class's colour takes its room from `rect`."""
    palette = colours()
    if CLASS in cell:
        mark = swatch(rect.left(), rect.center().y() - 4, 10, cell[CLASS], palette)
        rect.adjust(16, 0, 0, 0)
    else:
        share, is_strong = cell[BAR]
        colour = palette.accent if is_strong else palette.tint(palette.accent, 0.42)
        mark = Rect(rect.left() + 2, rect.center().y() - 5, share * (rect.width() - 4), 11, colour, radius=3)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    paint_marks(painter, [mark])
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)


def _fitted(painter: QPainter, text: str, width: int, mode: Qt.TextElideMode) -> str:
    plainly_fits = len(text) * (10 if text.isascii() else 15) <= width
    return text if plainly_fits else painter.fontMetrics().elidedText(text, mode, width)
