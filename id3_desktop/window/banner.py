"""What stands above the tree: the sentence, and the legend."""

from collections.abc import Sequence

from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from id3_desktop.drawing.figure import legend
from id3_desktop.drawing.fonts import Font, text_width, wrapped
from id3_desktop.drawing.marks import Mark, Text, paint_marks
from id3_desktop.explain.sentences import Sentence
from id3_desktop.learn.dataset import Dataset
from id3_desktop.window.faults import reported
from id3_desktop.window.theme import colours
from id3_desktop.window.widgets import styled, tip
from id3_desktop.words import tr

_FONT, _LINE, _MARGIN_X, _MARGIN_Y = Font(16), 24, 16, 7


class Banner(QFrame):
    """It keeps the height of its longest sentence, up to three lines, so that the tree does not jump with each step."""

    def __init__(self) -> None:
        super().__init__()
        styled(self, "banner")
        self.setMinimumWidth(200)
        self.setAccessibleName(tr("What is happening"))
        self._sentences: Sequence[Sentence] = ()
        self._marks: list[Mark] = []
        self.shrink()

    def tell(self, sentences: Sequence[Sentence]) -> None:
        self._sentences = sentences
        self.setAccessibleDescription("\n".join(map(str, sentences)))
        self._typeset()

    def shrink(self) -> None:
        self._kept_lines = 2
        self._typeset()
        self._kept_lines = 2  # the sentences that it had are about to go

    def _typeset(self) -> None:
        palette, bold, count = colours(), _FONT._replace(bold=True), 0
        self._marks = []
        for sentence in self._sentences:
            is_last = sentence is self._sentences[-1]
            lead, ink = (palette.accent, palette.ink) if is_last else (palette.muted, palette.muted)
            indent = text_width(sentence.lead, bold) + 5 if sentence.lead else 0
            self._marks.append(Text(0, count * _LINE, sentence.lead, bold, lead))
            for line in wrapped(sentence.text, _FONT, self.width() - 2 * _MARGIN_X, indent=indent) or [""]:
                self._marks.append(Text(indent, count * _LINE, line, _FONT, ink))
                count, indent = count + 1, 0
        self._kept_lines = max(self._kept_lines, min(count, 3))
        lines = max(count, self._kept_lines)
        self._top = (lines - count) * _LINE / 2 + _MARGIN_Y + (_LINE - _FONT.line) / 2
        self.setFixedHeight(lines * _LINE + 2 * _MARGIN_Y)
        self.update()

    @reported
    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._kept_lines = 2
            self._typeset()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_marks(painter, self._marks, _MARGIN_X, self._top)


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._data: Dataset | None = None
        self._palette = colours()
        self.setAccessibleName(tr("Legend"))
        self.setFixedHeight(20)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_classes(self, data: Dataset) -> None:
        if (data, colours()) != (self._data, self._palette):
            self._data, self._palette = data, colours()
            self.setToolTip(tip(f"{data.target.name}: {', '.join(data.classes)}"))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._data:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                paint_marks(painter, legend(self._data, self._palette, self.width() - 24, 1)[0])
