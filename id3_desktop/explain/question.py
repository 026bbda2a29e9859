"""What Practice asks at one node, and how the student has fared with it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random

from id3_desktop.explain.answers import LEAST_DECIMALS, Asked, Quantity, read_figure
from id3_desktop.explain.slips import Slip, slip_behind, slip_in_choice
from id3_desktop.learn.gains import gain_table
from id3_desktop.learn.settings import Criterion
from id3_desktop.learn.stage import Node
from id3_desktop.progress import Progress, unwatched
from id3_desktop.words import Message

LEAF = -1  # chosen in place of a column

_MOST_COLUMNS, _SAMPLED_COLUMNS = 10, 5
_CLOSE = 0.01


class Standing(Enum):
    OPEN = auto()
    WRONG = auto()
    RIGHT = auto()
    SHOWN = auto()


@dataclass(eq=False)
class Answer:
    standing: Standing = Standing.OPEN
    remark: Message | None = None
    slips: list[Slip | None] = field(default_factory=list)  # one for each wrong try; None where it has no name

    @property
    def is_settled(self) -> bool:
        return self.standing in (Standing.RIGHT, Standing.SHOWN)

    def show(self) -> None:
        if not self.is_settled:
            self.standing, self.remark = Standing.SHOWN, None

    def _right(self) -> None:
        self.standing, self.remark = Standing.RIGHT, Message("That is right.")

    def _wrong(self, slip: Slip | None, otherwise: Message) -> None:
        self.standing, self.remark = Standing.WRONG, slip.advice if slip else otherwise
        self.slips.append(slip)


class Blank(Answer):
    """A figure to fill in."""

    def __init__(self, asked: Asked) -> None:
        super().__init__()
        self.asked, self.text = asked, ""
        self._tried: set[float] = set()

    def write(self, text: str) -> None:
        self.text, self.standing, self.remark = text, Standing.OPEN, None

    def check(self) -> None:
        if self.standing is not Standing.OPEN or not self.text.strip():
            return
        if (typed := read_figure(self.text)) is None:
            self.remark = Message("Type a number, with a decimal point or comma, or a fraction.")
        elif self.asked.accepts(typed):
            self._right()
        elif typed.decimals < LEAST_DECIMALS + (not typed.value) and self.asked.is_too_short(typed):
            self.remark = Message("Give more decimals. Three are enough.")
        else:
            close = Message("That is close, but the last digits are off. Keep more decimals on the way.")
            far = Message("That is not it. Count the rows of each class again, or look at the working.")
            is_close = abs(typed.value - self.asked.value) < _CLOSE
            self._wrong(slip_behind(self.asked, typed), close if is_close else far)
            if typed.value in self._tried:  # the same try counts once
                self.slips.pop()
            self._tried.add(typed.value)


class Choice(Answer):
    """The column to split on, or a leaf."""

    def __init__(self, node: Node) -> None:
        super().__init__()
        table = gain_table(node)
        self._node, self._best = node, table.tied if table.worth_splitting else (LEAF,)
        self.column: int | None = None

    def pick(self, column: int) -> None:
        if column != self.column:
            self.column, self.standing, self.remark = column, Standing.OPEN, None

    def check(self) -> None:
        if self.standing is not Standing.OPEN or self.column is None:
            return
        if self.column in self._best:
            self._right()
        elif self.column == LEAF:
            self._wrong(None, Message("The method does split this node. Compare the figures again."))
        else:
            otherwise = Message("The method does not split on that column. Compare the figures again.")
            self._wrong(slip_in_choice(self._node, self.column), otherwise)

    def show(self) -> None:
        if not self.is_settled:
            self.column = self._best[0]
        super().show()


class Question:
    def __init__(self, node: Node, progress: Progress = unwatched) -> None:
        table = gain_table(node, progress)
        able = [column for column, found in table.candidates.items() if found.can_split]
        self.node, self.able_count = node, len(able)
        if len(able) > _MOST_COLUMNS:  # the winner, among others that are the same each time
            others = Random(node.id).sample([i for i in able if i != table.tied[0]], _SAMPLED_COLUMNS - 1)
            able = sorted([table.tied[0], *others])
        self.candidates = {column: table.candidates[column] for column in able}
        self.has_missing = any(found.missing for found in self.candidates.values())
        self.quantities = {
            Criterion.GAIN: [Quantity.FALL],
            Criterion.GAIN_RATIO: [Quantity.FALL, Quantity.RATIO],
            # With missing cells, the lowest index need not be the greatest fall.
            Criterion.GINI: [Quantity.INDEX, *[Quantity.FALL] * self.has_missing],
        }[node.stage.settings.criterion]
        self.impurity, self.choice = Blank(Asked(node)), Choice(node)
        self.columns = {
            column: [Blank(Asked(node, quantity, found)) for quantity in self.quantities]
            for column, found in self.candidates.items()
        }
        self.blanks = [self.impurity, *(blank for blanks in self.columns.values() for blank in blanks)]

    @property
    def answers(self) -> list[Answer]:
        return [*self.blanks, self.choice]

    def _worked_with(self, column: int | None) -> list[Blank]:
        """The figures in a column's working. None stands for the node's own impurity."""
        return [self.impurity] if column is None else self.columns[column]

    def offers_working(self, column: int | None) -> bool:
        """Only after a try."""
        return self.choice.is_settled or any(blank.is_settled or blank.slips for blank in self._worked_with(column))

    def show_working(self, column: int | None) -> None:
        """Every column's working starts from the node's impurity, so that is given away too."""
        for blank in self.impurity, *self._worked_with(column):
            blank.show()
