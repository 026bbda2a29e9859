"""The first table of a Markdown text, or one that a database prints in a box."""

import re
from collections.abc import Iterator

from id3_desktop.files.grid import Record

_RULE = re.compile(r"(?=.*[|+])\s*+[|+]?\s*+:?[-–—=]++:?\s*+(?:[|+]\s*+:?[-–—=]++:?\s*+)*[|+]?\s*")
_PIPE = re.compile(r"(?<!\\)\|")
_STYLED = re.compile(r"(\*\*|__|`)((?:(?!\1).)+)\1")
_ESCAPED = re.compile(r"\\([|*_<>#\[\]`~$])")
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)


def markdown_header(head: str) -> int | None:
    """The number of the line above the first rule of dashes, if that line is a header for it."""
    lines = head.split("\n") if "|" in head else []
    for number, line in enumerate(lines[1:], 1):
        # A row of dashes for missing cells is no rule, but there the line above it is not the first with pipes.
        starts = number == 1 or "|" not in lines[number - 2]
        if (
            starts
            and "|" in lines[number - 1]
            and _RULE.fullmatch(line)
            and ("--" in line or "==" in line or line.lstrip()[0] in "|:")
        ):
            return number
    return None


def markdown_records(lines: Iterator[tuple[int, str]], header: int) -> Iterator[Record]:
    for number, line in lines:
        if line.startswith("+") and _RULE.fullmatch(line):
            continue
        if number > header + 1 and "|" not in line:
            return
        if number == header or number > header + 1:
            cells = _PIPE.split(line.strip().removeprefix("|"))
            yield number, [_plain(cell.strip()) for cell in (cells if cells[-1] else cells[:-1])]


def _plain(cell: str) -> str:
    styled = _STYLED.fullmatch(cell)
    return _BREAK.sub("\n", _ESCAPED.sub(r"\1", styled[2] if styled else cell))
