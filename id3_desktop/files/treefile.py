"""Recognising a tree file: one JSON document with the table, the settings and the steps. See docs/tree-files.md."""

import json
from pathlib import Path
from typing import Any

ENDING = ".id3tree"
FORMAT = "id3-desktop tree"
VERSION = 1

Json = dict[str, Any]


def is_tree_file(path: Path) -> bool:
    """By its ending, or by how it starts."""
    if path.suffix.lower() == ENDING:
        return True
    try:
        if not path.is_file():  # peeking into a pipe would eat its first bytes
            return False
        with path.open("rb") as file:
            return f'"format": "{FORMAT}"'.encode() in file.read(64)
    except OSError:
        return False


def saved_name(path: Path) -> str:
    """The name in a file that `tree_text` wrote, without reading its table."""
    try:
        with path.open("rb") as file:
            return str(json.loads(b"{" + file.read(4096).splitlines()[2].rstrip(b",") + b"}")["name"])
    except (OSError, ValueError, LookupError):
        return path.name
