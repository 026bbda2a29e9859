"""Trees fitted to the room on a page or a slide, at a size that can still be read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from id3_desktop.drawing.boxes import Look
from id3_desktop.drawing.figure import Figure, lay_out_together
from id3_desktop.drawing.palette import Palette
from id3_desktop.explain.notation import Notation
from id3_desktop.explain.snapshots import CLOSE_UPS, ONLY_THE_WAY, Crop, Snapshot, folds, outlines
from id3_desktop.progress import Progress, unwatched

_LEAST_SCALE = 0.55  # of plain boxes, which have no small print
_MOST_TOGETHER = 40  # snapshots in one layout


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
    least_scale: float = _LEAST_SCALE

    def plates(self, snapshots: Sequence[Snapshot], progress: Progress = unwatched) -> Iterator[Plate]:
        """One layout for all the snapshots. Where that would be too small to read, one for each half of them."""
        if len(snapshots) <= _MOST_TOGETHER and (
            plates := self._together([each.fresh() for each in snapshots], progress)
        ):
            yield from plates
        else:
            yield from self.plates(snapshots[: len(snapshots) // 2], progress)
            yield from self.plates(snapshots[len(snapshots) // 2 :], progress)

    def _together(self, snapshots: Sequence[Snapshot], progress: Progress) -> list[Plate]:
        """The fullest view that can be read. A snapshot on its own gets one even if none can."""
        is_alone = len(snapshots) == 1
        # If the most folded view from the root is too small, so are the others.
        from_root = self._fitted(snapshots, ONLY_THE_WAY, progress)[0].scale >= self.least_scale
        plates: list[Plate] = []
        for crop in (*(folds(snapshots) if from_root else ()), *(CLOSE_UPS if is_alone else ())):
            plates = self._fitted(snapshots, crop, progress)
            if plates[0].scale >= self.least_scale:
                detailed = self._fitted(snapshots, crop, progress, detailed=True)
                return detailed if detailed[0].scale >= self.detailed_from else plates
        return plates if is_alone else []

    def _fitted(
        self, snapshots: Sequence[Snapshot], crop: Crop, progress: Progress, detailed: bool = False
    ) -> list[Plate]:
        progress(0)
        look = Look(self.palette, detailed, whole_text=True)
        figures = lay_out_together(outlines(snapshots, crop, self.notation), look)
        bounds = figures[0].bounds
        scale = min(self.largest_scale, self.width / bounds.width(), self.height / bounds.height())
        return [Plate(figure, scale, snapshot.way) for figure, snapshot in zip(figures, snapshots, strict=True)]
