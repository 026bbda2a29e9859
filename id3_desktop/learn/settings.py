"""How a tree is grown. The defaults are plain ID3."""

from dataclasses import dataclass
from enum import StrEnum

from id3_desktop.learn.measures import Impurity, entropy, gini


class Criterion(StrEnum):
    GAIN = "gain"
    GAIN_RATIO = "gain-ratio"
    GINI = "gini"


class Pruning(StrEnum):
    PRE = "pre"
    POST = "post"


@dataclass(frozen=True)
class Settings:
    criterion: Criterion = Criterion.GAIN
    binary: bool = False  # split a category column as "= v" against "≠ v"
    prefer: tuple[str, ...] = ()  # columns that win a tie
    min_gain: float = 0.0
    max_depth: int | None = None
    min_rows: float = 1.0  # the least weight that may be split; it bounds the spread of fractional rows
    split_at_zero_gain: bool = False
    pruning: Pruning | None = None

    @property
    def impurity(self) -> Impurity:
        return gini if self.criterion is Criterion.GINI else entropy
