"""The tree in Present, which glides from each frame to the next so that the audience can follow it."""

from PySide6.QtCore import QAbstractAnimation
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from id3_desktop.drawing.plates import Stance
from id3_desktop.drawing.scene import TreeScene
from id3_desktop.drawing.screens import Frame

_MILLISECONDS = 450  # slower than in the window, since the eye has further to go


class GlidingTree:
    def __init__(self, screen: QWidget) -> None:
        self.scene = TreeScene(screen)
        self.scene.animation.setDuration(_MILLISECONDS)
        self.scene.animation.valueChanged.connect(lambda _: screen.update())
        self._start = self._goal = Stance(0, 0, 1)

    @property
    def is_moving(self) -> bool:
        return self.scene.animation.state() == QAbstractAnimation.State.Running

    @property
    def stance(self) -> Stance:
        return Stance(*(a + (b - a) * self.scene.done for a, b in zip(self._start, self._goal, strict=True)))

    def show(self, frame: Frame, animate: bool) -> None:
        """A new frame takes over from wherever the last had got to, so no key waits."""
        plate = frame.plate
        is_related = any(key in self.scene.nodes for key in plate.figure.boxes)  # or there is nothing to follow
        self._start, self._goal = self.stance, plate.stance(frame.room)
        self.scene.show(plate.figure, plate.lit, plate.way, animate and is_related)

    def paint(self, painter: QPainter) -> None:
        bounds = self.scene.itemsBoundingRect()
        painter.save()
        self.stance.apply(painter)
        self.scene.render(painter, bounds, bounds)
        painter.restore()
