"""The rows of the selected node, as an editable model."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont

from id3_desktop.explain.labels import class_order
from id3_desktop.explain.text import shortened
from id3_desktop.files import editing
from id3_desktop.files.table import Use, tidy
from id3_desktop.learn.arrays import stable_order
from id3_desktop.learn.dataset import Floats, Ints
from id3_desktop.window import revisions
from id3_desktop.window.grid_model import CLASS, LEFT, RIGHT, GridModel, Index, Role
from id3_desktop.window.state import State
from id3_desktop.window.theme import colours
from id3_desktop.window.widgets import tip
from id3_desktop.words import tr

_WEIGHT, _HELD_OUT = -1, -2  # kept with the side heading of a row, for all its cells


def _place(ascending: Ints, row: int) -> int | None:
    at = bisect_left(ascending.data, row)
    return at if at < len(ascending) and ascending[at] == row else None


class RowsModel(GridModel):
    """While the whole table shows, there is one more row at the end to type into."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.rows: Ints = np.empty(0, np.int64)  # numbered as in the dataset
        self.is_whole = False
        self._reaching: Ints = self.rows  # ascending, with the weight that each has at the node
        self._weights: Floats = np.empty(0)
        self._grouped_by = ""
        self._attributes: dict[str, int] = {}

    def show(self, all_rows: bool) -> None:
        state, node, data = self._state, self._state.selected, self._state.stage.data
        training, held = node.rows(), node.rows(held_out=True)
        self._reaching, self._weights = training.rows, training.weights
        if len(held.rows):
            order = stable_order(both := np.concatenate([training.rows, held.rows]))
            self._reaching, self._weights = both[order], np.concatenate([training.weights, held.weights])[order]
        self.is_whole = state.picked is None and (all_rows or node.id == 0)
        rows = np.arange(len(data.target.codes)) if self.is_whole else self._reaching
        rows = state.picked.rows if state.picked else rows
        self._attributes = {attribute.name: i for i, attribute in enumerate(data.attributes)}
        self._grouped_by = ""
        if state.chosen:
            branch = state.chosen.route(data.attributes, rows)
            rows = rows[stable_order(np.where(branch < 0, branch.max(initial=0) + 1, branch))]
            self._grouped_by = data.attributes[state.chosen.column].name
        same_start = np.array_equal(rows[: len(self.rows)], self.rows)
        self.rows = rows
        can_add = self.is_whole and state.study.validation.table is None and not state.chosen
        self.reshape(len(rows) + can_add, len(state.study.table.columns), keep_places=same_start)

    def table_row(self, row: int) -> int:
        return int(self.rows[row]) if row < len(self.rows) else self._state.study.table.row_count

    def text(self, row: int, column: int) -> str:
        study, at = self._state.study, self.table_row(row)
        found = study.table.columns[column]
        if at < study.table.row_count:
            return found.cell(at)
        return study.typed(found.name, at) if row < len(self.rows) else ""

    def _weight(self, row: int) -> float:
        at = _place(self._reaching, row)
        return 0.0 if at is None else float(self._weights[at])

    def cell(self, row: int, column: int) -> dict[int, Any]:
        if row >= len(self.rows):
            return {Role.EditRole: ""}
        data, palette, at, text = self._state.stage.data, colours(), int(self.rows[row]), self.text(row, column)
        name = self._state.study.table.columns[column].name
        attribute = data.target if name == data.target.name else None
        attribute = data.attributes[self._attributes[name]] if name in self._attributes else attribute
        code = -1 if attribute is None else int(attribute.codes[at])
        side = self.contents(row, -1)
        is_used = code >= 0 and (side[_WEIGHT] > 0 or not self.is_whole)
        cell: dict[int, Any] = {
            Role.DisplayRole: shortened(text, 200),
            Role.EditRole: text,
            Role.ToolTipRole: tip(tr("Missing") if attribute and code == -1 else text if len(text) > 12 else ""),
            Role.ForegroundRole: QColor(palette.ink if is_used else palette.faint),
            Role.TextAlignmentRole: RIGHT if attribute and attribute.is_number else LEFT,
        }
        if attribute is data.target and code >= 0:
            cell[CLASS] = class_order(data).index(code)
        if name == self._grouped_by:
            cell[Role.BackgroundRole] = QColor(palette.tint(palette.accent, 0.08))
        if side[_HELD_OUT]:
            cell[Role.FontRole] = font = QFont()
            font.setItalic(True)
            cell[Role.BackgroundRole] = QColor(palette.tint(palette.edge, 0.2))
        return cell

    def heading(self, column: int) -> dict[int, Any]:
        name = self._state.study.table.columns[column].name
        use = self._state.work.prepared.uses.get(name)
        short = shortened(name, 60)
        title = {None: tr("{name} (class)", name=short), Use.LEFT_OUT: tr("{name} (left out)", name=short)}.get(
            use, short
        )
        title = short if use is None and name.casefold() in ("class", tr("Class")) else title
        hint = f"{name}\n{tr('Click to change how this column is used. Double-click to rename it.')}"
        return {
            Role.DisplayRole: title,
            Role.ToolTipRole: tip(hint),
            Role.TextAlignmentRole: RIGHT if use is Use.NUMBERS else LEFT,
        }

    def widest_side_heading(self) -> str:
        notes = [f"{len(self._state.stage.data.target.codes):,}"]
        if (self._weights < 1).any():
            notes.append("× " + self._state.notation.number(0))
        return "  ".join(notes + [tr("held out")] * bool(len(self._state.stage.data.validation)))

    def side_heading(self, row: int) -> dict[int, Any]:
        if row >= len(self.rows):
            return {Role.DisplayRole: "+", Role.ToolTipRole: tip(tr("Type here to add a row."))}
        at = int(self.rows[row])
        weight, notes = self._weight(at), [f"{at + 1:,}"]
        if 0 < weight < 1:
            notes.append("× " + self._state.notation.short(weight))
        if is_held_out := _place(self._state.stage.data.validation, at) is not None:
            notes.append(tr("held out"))
        return {Role.DisplayRole: "  ".join(notes), _WEIGHT: weight, _HELD_OUT: is_held_out}

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags, study = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable, self._state.study
        is_second = (
            study.validation.table is not None
            and index.isValid()
            and self.table_row(index.row()) >= study.table.row_count
        )
        return flags if is_second else flags | Qt.ItemFlag.ItemIsEditable

    def edit(self, row: int, column: int, text: str) -> Callable[[], None]:
        """The edit of a cell, ready to be made once its editor has closed."""
        at, text = self.table_row(row), tidy(text)
        if text == self.text(row, column):
            return lambda: None
        return partial(self._state.edit, revisions.edit(lambda table: editing.set_cells(table, at, column, [[text]])))
