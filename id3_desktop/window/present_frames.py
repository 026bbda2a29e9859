"""One frame of Present, laid out for a screen of any shape."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter

from id3_desktop.drawing.fonts import Font, elided, text_width, wrapped
from id3_desktop.drawing.marks import Mark, Rect, Text
from id3_desktop.drawing.palette import Palette
from id3_desktop.drawing.plates import Fitter, Plate
from id3_desktop.drawing.screens import Screen
from id3_desktop.explain.beats import Beat, slide_at
from id3_desktop.explain.document import Grid
from id3_desktop.explain.givens import Givens
from id3_desktop.explain.storyboard import Slide
from id3_desktop.learn.stage import Node
from id3_desktop.progress import Progress
from id3_desktop.words import plural, prose

_LEAST_WIDTH, _LEAST_HEIGHT = 1024, 720  # a frame is laid out at about this size, then scaled to the screen
_DETAILED_FROM, _LARGEST = 1.15, 2.0
_LEAST_SCALE, _LEAST_FINISHED = 1.0, 0.75  # the finished tree is worth seeing whole, even if smaller
_ROWS_SHARE, _SCORES_SHARE = 0.62, 0.42  # of the width
_FIRST_ROWS_SHARE = 0.76  # beside the root alone
_LARGEST_SCORES = 1.3
_SIZES = (26, 24, 22, 20, 18)
_WIDEST_CELL = 9  # times the size of the type


@dataclass(frozen=True)
class Frame:
    slide: Slide
    screen: Screen
    plate: Plate
    side: list[Mark] | None  # in place of the slide's scores
    scale: float

    def paint(self, painter: QPainter) -> None:
        painter.scale(self.scale, self.scale)
        self.screen.paint(painter, self.slide, self.plate, self.side)


def make_frame(givens: Givens, selected: Node, beat: Beat, size: QSize, palette: Palette, progress: Progress) -> Frame:
    slide, rows = slide_at(givens, selected, beat, progress)
    scale = min(size.width() / _LEAST_WIDTH, size.height() / _LEAST_HEIGHT)
    shape = size.width() / scale, size.height() / scale
    usual, side = Screen(givens.name, [slide], palette, shape), None
    if rows:
        share = _ROWS_SHARE if slide.snapshot.stage.step else _FIRST_ROWS_SHARE
        side, width = _table(rows, givens.stage.data.target.name, shape[0] * share, usual.room.height(), palette)
    elif beat is Beat.FINISHED:
        side, width = [], 0
    else:
        width, height = usual.scores_size(slide.scores)
        width *= max(min(shape[0] * _SCORES_SHARE / width, usual.room.height() / height, _LARGEST_SCORES), 1)
    screen = Screen(givens.name, [slide], palette, shape, width)
    least = _LEAST_FINISHED if beat is Beat.FINISHED else _LEAST_SCALE
    room = screen.room
    fitter = Fitter(room.width(), room.height(), _DETAILED_FROM, _LARGEST, palette, givens.notation, least)
    return Frame(slide, screen, next(fitter.plates([slide.snapshot], progress)), side, scale)


def _table(grid: Grid, target: str, width: float, height: float, palette: Palette) -> tuple[list[Mark], float]:
    """In the largest type that fits. Rows and columns are left out sooner than set too small to read."""
    lines = [grid.header, *grid.rows]
    for size in _SIZES:
        font, bold, pitch = Font(size), Font(size, True), size * 1.42
        widths = [_width(cells, size) for cells in zip(*lines, strict=True)]
        if sum(widths) <= width and (len(lines) + bool(grid.note)) * pitch <= height:
            break
    columns, notes = list(range(len(widths))), [grid.note]
    lit = grid.header.index(target, 1)  # the class stays, and so do the weights after it
    while sum(widths[i] for i in columns) > width and columns.index(lit) > 2:
        del columns[columns.index(lit) - 1]
    if hidden := len(widths) - len(columns):
        notes.append(plural("{n} more column is not shown.", "{n} more columns are not shown.", hidden))
    if (len(lines) + any(notes)) * pitch > height:
        lines = lines[: int(height / pitch) - 2]
        hidden = len(grid.rows) + 1 - len(lines)
        notes.append(plural("{n} more row is not shown.", "{n} more rows are not shown.", hidden))
    total = sum(widths[i] for i in columns)
    marks: list[Mark] = [Rect(total - sum(widths[lit:]), 0, widths[lit], len(lines) * pitch, palette.wash, radius=6)]
    for number, cells in enumerate(lines):
        x, face = 0.0, font if number else bold
        for i in columns:
            text = elided(cells[i], face, size * _WIDEST_CELL)
            marks.append(Text(x + size * 0.35, number * pitch, text, face, palette.ink if i else palette.muted))
            x += widths[i]
        marks.append(Rect(0, (number + 1) * pitch - 1, total, 1, palette.rule if number else palette.edge))
    small = Font(_SIZES[-1])
    for i, text in enumerate(wrapped(prose(*notes), small, total, 2)):
        marks.append(Text(size * 0.35, len(lines) * pitch + 4 + i * small.line, text, small, palette.muted))
    return marks, total


def _width(cells: Sequence[str], size: int) -> float:
    widest = max(text_width(cell[:100], Font(size, not i)) for i, cell in enumerate(cells))
    return min(widest, size * _WIDEST_CELL) + size * 0.7
