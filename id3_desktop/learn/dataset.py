"""The table as the algorithm sees it: every cell is a small integer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

MISSING = -1
UNSEEN = -2  # in a new case: a value that the training table does not have, or a word where a number belongs


@dataclass(frozen=True, eq=False)
class Attribute:
    """One column. A row's code is an index into `numbers` for a number column, and into `values` otherwise."""

    name: str
    codes: Ints
    values: Sequence[str] = ()  # in branch order
    numbers: Floats | None = None  # distinct, finite and ascending, so codes sort as the numbers do

    @property
    def is_number(self) -> bool:
        return self.numbers is not None

    @property
    def size(self) -> int:
        """How many distinct values there are."""
        return len(self.values if self.numbers is None else self.numbers)

    @cached_property
    def has_missing(self) -> bool:
        return bool((self.codes == MISSING).any())


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows are numbered as in the user's table. A row with no class is in neither set of rows."""

    attributes: tuple[Attribute, ...]
    target: Attribute
    training: Ints  # ascending
    validation: Ints = field(default_factory=lambda: np.empty(0, np.int64))  # ascending

    @property
    def classes(self) -> Sequence[str]:
        return self.target.values

    def column(self, name: str) -> int | None:
        """The index of the attribute with this name."""
        return next((i for i, attribute in enumerate(self.attributes) if attribute.name == name), None)
