"""The user's table as text, before anything is decided about what its cells mean."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np

from id3_desktop.learn.dataset import Ints

# Arrays of numpy's StringDType: a million short spellings take 16 MB, a quarter of what Python strings would.
Texts = np.ndarray[Any, Any]


class Use(StrEnum):
    CATEGORIES = "categories"
    NUMBERS = "numbers"
    LEFT_OUT = "left-out"


@dataclass(frozen=True, eq=False)
class Column:
    """Cell `row` is `spellings[codes[row]]`. Spellings are trimmed and composed; an empty cell is ""."""

    name: str
    codes: Ints
    spellings: Texts
    declared: Use | None = None  # what the file says that the column is
    declared_values: tuple[str, ...] = ()

    def cell(self, row: int) -> str:
        return str(self.spellings[self.codes[row]])


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]  # at least one; names are distinct and not empty
    declared_target: str | None = None
    decimal_comma: bool = False  # how to read 1,250 when its column gives no clue

    @property
    def row_count(self) -> int:
        return len(self.columns[0].codes)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]
