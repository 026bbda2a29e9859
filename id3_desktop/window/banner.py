"""What stands above the tree: the sentence, and the legend."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from id3_desktop.drawing.figure import legend
from id3_desktop.drawing.marks import paint_marks
from id3_desktop.explain.sentences import Sentence
from id3_desktop.learn.dataset import Dataset
from id3_desktop.window.theme import colours
from id3_desktop.window.widgets import styled, tip
from id3_desktop.words import tr

_TWO_LINES, _THREE_LINES = 62, 86


class Banner(QLabel):
    """It keeps the height of its longest sentence, so that the tree does not jump with each step."""

    def __init__(self) -> None:
        super().__init__()
        styled(self, "banner")
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setMinimumSize(200, _TWO_LINES)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        self.setAccessibleName(tr("What is happening"))

    def tell(self, sentences: Sequence[Sentence]) -> None:
        palette, lines = colours(), []
        for sentence in sentences:
            lead, ink = (palette.accent, palette.ink) if sentence is sentences[-1] else (palette.muted, palette.muted)
            lines.append(
                f'<b style="color:{lead}">{escape(sentence.lead)}</b> '
                f'<span style="color:{ink}">{escape(sentence.text)}</span>'
            )
        self.setText("<br>".join(lines))
        self.setAccessibleDescription("\n".join(map(str, sentences)))

    def shrink(self) -> None:
        self.setMinimumHeight(_TWO_LINES)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.shrink()
        else:
            self.setMinimumHeight(min(self.height(), _THREE_LINES))


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._data: Dataset | None = None
        self.setAccessibleName(tr("Legend"))
        self.setFixedHeight(20)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_classes(self, data: Dataset) -> None:
        self._data = data
        self.setToolTip(tip(f"{data.target.name}: {', '.join(data.classes)}"))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._data:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                paint_marks(painter, legend(self._data, colours(), self.width() - 24, 1)[0])
