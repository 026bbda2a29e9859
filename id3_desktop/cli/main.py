"""The id3-desktop command."""

import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from id3_desktop.cli.arguments import parse
from id3_desktop.progress import Progress
from id3_desktop.words import LANGUAGES, Refusal, set_language, system_language

if TYPE_CHECKING:
    from id3_desktop.files.work import Work


def main(words: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if words is None else words)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # programs that read the output get UTF-8, whatever the locale
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
    # The language comes first, as help and complaints about the other words are in it.
    asked = [code for flag, code in pairwise(" ".join(words).replace("=", " ").split()) if flag == "--language"]
    set_language(asked[-1] if asked and asked[-1] in LANGUAGES else system_language())
    try:
        args = parse(words)
        return _run_command(args) if args.command else _open_window(args)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as head, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _run_command(args: Namespace) -> int:
    from id3_desktop.cli import commands
    from id3_desktop.cli.opening import open_with_options

    work = open_with_options(args)
    if not len(work.stage.data.training):
        raise Refusal("No row has a class in {name}. Choose another column with --target.", name=work.prepared.target)
    output = getattr(commands, args.command)(work, args)
    for notice in work.all_notices:  # only now, so that a refusal stands alone
        print(notice.message, file=sys.stderr)
    try:
        sys.stdout.writelines(output)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise Refusal("The output could not be written: {cause}.", cause=error.strerror) from error
    return 0


def _open_window(args: Namespace) -> int:
    from id3_desktop.drawing.application import application

    application(with_display=True)
    from id3_desktop.window.launch import run_window

    def opener(progress: Progress) -> "Work":
        from id3_desktop.cli.opening import open_with_options

        return open_with_options(args, progress)

    return run_window(opener if args.file else None, args.language)
