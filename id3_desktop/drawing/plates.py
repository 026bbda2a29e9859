"""Trees fitted to the room on a page or a slide, at a size that can still be read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from id3_desktop.drawing.boxes import Look
from id3_desktop.drawing.figure import Figure, lay_out_together
from id3_desktop.drawing.palette import Palette
from id3_desktop.explain.moments import Moment, crops, outlines
from id3_desktop.explain.notation import Notation
from id3_desktop.progress import Progress, unwatched

_LEAST_SCALE = 0.55  # of plain boxes, which have no small print
_MOST_TOGETHER = 40  # moments in one layout


class Plate(NamedTuple):
    figure: Figure
    scale: float
    way: Sequence[int]  # the keys down to the lit node

    @property
    def width(self) -> float:
        return self.figure.bounds.width() * self.scale

    @property
    def height(self) -> float:
        return self.figure.bounds.height() * self.scale

    def paint(self, painter: QPainter, room: QRectF) -> None:
        """At the top of the room, in the middle."""
        painter.save()
        painter.translate(room.center().x(), room.top())
        painter.scale(self.scale, self.scale)
        painter.translate(-self.figure.bounds.center().x(), 0)
        self.figure.paint(painter, self.way[-1] if self.way else None, self.way)
        painter.restore()


@dataclass(frozen=True)
class Fitter:
    width: float
    height: float
    detailed_from: float  # at a smaller scale, boxes lose their counts and figures
    largest_scale: float
    palette: Palette
    notation: Notation

    def plates(self, moments: Sequence[Moment], progress: Progress = unwatched) -> Iterator[Plate]:
        """One layout for all the moments. Where that would be too small to read, one for each half of them."""
        best: list[Plate] = []
        for plates in self._attempts(moments, progress) if len(moments) <= _MOST_TOGETHER else ():
            if plates[0].scale >= (self.detailed_from if plates[0].figure.look.detailed else _LEAST_SCALE):
                yield from plates
                return
            best = plates if not best or plates[0].scale > best[0].scale else best
        if len(moments) == 1:
            yield from best
        else:
            yield from self.plates(moments[: len(moments) // 2], progress)
            yield from self.plates(moments[len(moments) // 2 :], progress)

    def _attempts(self, moments: Sequence[Moment], progress: Progress) -> Iterator[list[Plate]]:
        moments = [moment.fresh() for moment in moments]
        for crop in crops(moments):
            frames = outlines(moments, crop, self.notation)
            for detailed in True, False:
                progress(0)
                figures = lay_out_together(frames, Look(self.palette, detailed, whole_text=True))
                bounds = figures[0].bounds
                scale = min(self.largest_scale, self.width / bounds.width(), self.height / bounds.height())
                yield [Plate(figure, scale, moment.way) for figure, moment in zip(figures, moments, strict=True)]
