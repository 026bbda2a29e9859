"""While the user reads about one step of a large table, the next is worked out."""

from functools import partial

from PySide6.QtCore import QTimer

from id3_desktop.window import moments
from id3_desktop.window.jobs import Jobs
from id3_desktop.window.state import State

_MILLISECONDS = 250  # the panels are painted first, and the tree comes to rest


class LookAhead(QTimer):
    def __init__(self, state: State) -> None:
        super().__init__(state, singleShot=True, interval=_MILLISECONDS)
        self._state, self._jobs = state, Jobs(self)
        self.timeout.connect(self._look)
        state.changed.connect(self.start)
        state.activity.connect(self._give_way)

    def _look(self) -> None:
        now = self._state.moment
        if now and not now.is_small and now.selected.is_open and not self._state.jobs.is_busy:
            self._jobs.run(partial(moments.look_ahead, now), lambda _: None)

    def _give_way(self) -> None:
        if self._state.jobs.is_busy:
            self._jobs.cancel()
