"""Offers to restore work that was not saved when the application last stopped."""

from datetime import datetime

from PySide6.QtWidgets import QFrame

from id3_desktop.window.file_actions import FileActions
from id3_desktop.window.notice_bar import notice_line
from id3_desktop.window.recovery import Orphan, Recovery
from id3_desktop.window.state import State
from id3_desktop.words import tr


def offer(orphan: Orphan, state: State, files: FileActions, recovery: Recovery) -> QFrame:
    def restore() -> None:
        files.unless_unsaved(lambda: state.open(orphan.open, adopt))

    def adopt() -> None:
        recovery.adopt(orphan)
        line.deleteLater()

    def discard() -> None:
        orphan.discard()
        line.deleteLater()

    time = f"{datetime.fromtimestamp(orphan.saved_at):%Y-%m-%d %H:%M}"
    text = tr("{name}, from {time}, was not saved when the application stopped.", name=orphan.name, time=time)
    line = notice_line(text, [(tr("Restore"), restore), (tr("Discard"), discard)], None)
    return line
