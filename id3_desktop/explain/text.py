"""The user's own text, made fit to show."""

import re

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")


def printable(text: str) -> str:
    """On one line, and without the control characters that would make an SVG invalid."""
    return _CONTROL.sub(" ", text)


def shortened(text: str, most: int = 40) -> str:
    """Cut in the middle, since long values often differ only at their end."""
    return printable(text if len(text) <= most else text[: most * 2 // 3] + "…" + text[most * 2 // 3 - most + 1 :])
