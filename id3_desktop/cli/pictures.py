"""The exports that need Qt, though no display."""

import sys
from argparse import Namespace

from id3_desktop.drawing.application import application
from id3_desktop.explain.outline import Folding
from id3_desktop.files.work import Work


def start_qt(work: Work) -> None:
    application(with_display=False)
    from id3_desktop.drawing.fonts import font_warning

    if warning := font_warning(work.stage.data):
        print(warning, file=sys.stderr)


def picture(work: Work, ending: str, args: Namespace) -> bytes:
    start_qt(work)
    from id3_desktop.drawing.pictures import PictureOptions, picture_bytes

    options = PictureOptions(not args.plain, args.grey, args.transparent, args.scale, folding=Folding(args.levels))
    return picture_bytes(work.stage.root, ending, options)
