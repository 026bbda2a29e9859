"""What a slide looks like: the sentence above, the tree at the left and the scores at the right."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from id3_desktop.drawing.figure import legend
from id3_desktop.drawing.fonts import Font, elided, text_width, wrapped
from id3_desktop.drawing.marks import Mark, Rect, Text, paint_marks
from id3_desktop.drawing.palette import Palette
from id3_desktop.drawing.plates import Plate
from id3_desktop.explain.storyboard import Score, Scores, Slide

WIDTH, HEIGHT = 1280, 720

_MARGIN = 36
_BAND = 148  # the height of the sentence's band
_TOP, _FOOT = _BAND + 18, 46
_NAMES = 205  # the least room for the names in the scores
_FIGURE, _SMALL = Font(22), Font(16)


class Screen:
    """The slides of one set share their proportions, so that nothing jumps from one to the next."""

    def __init__(
        self,
        name: str,
        slides: Sequence[Slide],
        palette: Palette,
        size: tuple[float, float] = (WIDTH, HEIGHT),
        panel: float | None = None,
    ) -> None:
        """`panel` is the width to keep at the right, if not what the scores need. They are scaled to it."""
        self._name, self._palette, (self._width, height) = name, palette, size
        self._panel = _NAMES + max(sum(_column_widths(slide.scores)) for slide in slides)
        self._side = self._panel if panel is None else panel
        width = self._width - 2 * _MARGIN - (self._side and self._side + 28)
        self.room = QRectF(_MARGIN, _TOP, width, height - _FOOT - _TOP)

    def paint(self, painter: QPainter, slide: Slide, plate: Plate, side: Sequence[Mark] | None = None) -> None:
        """`side` takes the place of the scores."""
        palette, right, bottom = self._palette, self._width - _MARGIN, self.room.bottom()
        paint_marks(painter, [Rect(0, 0, self._width, _BAND, palette.wash), *self._words(slide)])
        plate.paint(painter, self.room)
        painter.save()
        painter.translate(right - self._side, _TOP)
        if side is None:
            painter.scale(self._side / self._panel, self._side / self._panel)
        paint_marks(painter, self._scores(slide.scores) if side is None else side)
        painter.restore()
        if plate.figure.look.detailed:
            paint_marks(
                painter, legend(slide.snapshot.stage.data, palette, self._width - 580, 1)[0], _MARGIN, bottom + 12
            )
        name = elided(self._name, _SMALL, 400)
        paint_marks(painter, [_to_left_of(right, bottom + 10, name, _SMALL, palette.muted)])

    def scores_size(self, scores: Scores) -> tuple[float, float]:
        """Before any scaling."""
        return self._panel, max(mark.top for mark in self._scores(scores)) + _SMALL.line

    def _words(self, slide: Slide) -> list[Mark]:
        """In the largest type that fits the band."""
        palette, width, top = self._palette, self._width - 2 * _MARGIN, 44
        for size in range(32, 15, -2):
            large, small = Font(size), Font(round(size * 0.75))
            lines = [(line, large, palette.ink) for line in wrapped(slide.sentence, large, width, 3)]
            lines += [(line, small, palette.muted) for line in wrapped(slide.reason, small, width, 2)]
            if top + sum(font.line for _, font, _ in lines) <= _BAND - 4:
                break
        marks: list[Mark] = [Text(_MARGIN, 14, slide.lead, Font(22, True), palette.accent)]
        for line, font, colour in lines:
            marks.append(Text(_MARGIN, top, line, font, colour))
            top += font.line
        return marks

    def _scores(self, scores: Scores) -> list[Mark]:
        palette, panel, widths = self._palette, self._panel, _column_widths(scores)
        ends = [panel - 8 - sum(widths[i + 1 :]) for i in range(len(widths))]
        names = panel - sum(widths) - 16
        marks: list[Mark] = [Text(8, 0, scores.title, Font(24, True), palette.ink)]
        y, font = 34.0, _fitting(scores.facts, panel - 8, (18, 16, 14))
        for line in wrapped(scores.facts, font, panel - 8, 2):
            marks.append(Text(8, y, line, font, palette.muted))
            y += 24
        marks.append(Text(8, y + 10, elided(scores.header[0], _SMALL, names), _SMALL, palette.muted))
        for end, title in zip(ends, scores.header[1:], strict=True):
            marks.append(_to_left_of(end, y + 10, title, _SMALL, palette.muted))
        marks.append(Rect(0, y + 35, panel, 1, palette.edge))
        y += 39
        for row in scores.rows:
            marks += [mark._replace(top=mark.top + y) for mark in self._score(row, names, ends)]
            y += 44
        for i, line in enumerate(wrapped(scores.footnote, _SMALL, panel - 8, 2)):
            marks.append(Text(8, y + 6 + i * _SMALL.line, line, _SMALL, palette.muted))
        return marks

    def _score(self, row: Score, names: float, ends: Sequence[float]) -> list[Mark]:
        palette = self._palette
        colour = palette.faint if row.note else palette.ink
        marks: list[Mark] = [Rect(0, 0, self._panel, 42, palette.wash, radius=6)] * row.is_taken
        # A long name gets smaller type, then a second line, rather than lose its threshold.
        title = f"{row.name} {row.mark.replace('=', '☆')}".strip()
        font = _fitting(title, names, (22, 20, 18, 16, 13), row.is_taken)
        lines = wrapped(title, font, names, 2)
        top = 17 - len(lines) * font.line / 2
        marks += [Text(8, top + i * font.line, line, font, colour) for i, line in enumerate(lines)]
        for end, figure in zip(ends, row.figures, strict=False):
            marks.append(_to_left_of(end, 3, figure, _FIGURE._replace(bold=row.is_taken), colour))
        if not row.figures:
            return [*marks, _to_left_of(ends[-1], 7, row.note, _SMALL, colour)]
        fill = palette.accent if row.is_taken else palette.tint(palette.faint if row.note else palette.accent, 0.4)
        return [*marks, Rect(8, 34, max((self._panel - 16) * row.bar, 2), 5, fill, radius=2)]


def _column_widths(scores: Scores) -> list[float]:
    figures = [text_width(figure, _FIGURE._replace(bold=True)) for row in scores.rows for figure in row.figures]
    return [max([text_width(title, _SMALL), *figures]) + 18 for title in scores.header[1:]]


def _fitting(text: str, width: float, sizes: Sequence[int], bold: bool = False) -> Font:
    return Font(next((size for size in sizes if text_width(text, Font(size, bold)) <= width), sizes[-1]), bold)


def _to_left_of(x: float, top: float, text: str, font: Font, colour: str) -> Text:
    return Text(x - text_width(text, font), top, text, font, colour)
