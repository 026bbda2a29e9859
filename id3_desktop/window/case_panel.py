"""Try a case: a form whose answer lights its path through the tree."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QSizePolicy

from id3_desktop.explain.cases import trace
from id3_desktop.explain.text import shortened
from id3_desktop.files.cases import match_cases
from id3_desktop.files.roles import can_be_numbers
from id3_desktop.files.table import Use, make_table, tidy
from id3_desktop.learn.dataset import Attribute
from id3_desktop.window import revisions
from id3_desktop.window.panel import Panel
from id3_desktop.window.state import State
from id3_desktop.window.widgets import ShortLabel, button, chooser, clear, column, frame, label, row, scrolling
from id3_desktop.words import tr

_MOST_FIELDS = 60  # a wider table gets fields for the columns that its tree asks about first
_MOST_CHOICES = 200
_ACROSS = 4


class CasePanel(Panel):
    def __init__(self, state: State, classify_file: Callable[[], object]) -> None:
        super().__init__(state)
        self.fields: dict[str, QComboBox] = {}
        self._typed: dict[str, str] = {}
        self._built_for: object = None
        self._form = QGridLayout()
        self._form.setContentsMargins(0, 0, 8, 0)
        self._form.setVerticalSpacing(2)
        self.answer, self.reasons = label(role="title", wrap=True), label(wrap=True)
        self.reasons.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.thresholds = button(tr("Use thresholds for numbers"), self._use_thresholds, "primary")
        buttons = row(
            self.thresholds, None, button(tr("Clear"), self._clear), button(tr("Classify a file…"), classify_file)
        )
        result = column(scrolling(frame(column(self.answer, self.reasons, None, spacing=2))), buttons)
        layout = row(scrolling(frame(column(self._form, None))), result, margins=(2, 4, 0, 2), spacing=14)
        layout.setStretch(0, 6)
        layout.setStretch(1, 5)
        self.setLayout(layout)
        state.opened.connect(self._forget)

    def _forget(self) -> None:
        self._typed, self._built_for = {}, None

    def _clear(self) -> None:
        self._forget()
        self.refresh()

    def refresh(self) -> None:
        stage = self.state.stage
        attributes = list(stage.data.attributes)
        if len(attributes) > _MOST_FIELDS:
            attributes = [
                attributes[i] for i in list(dict.fromkeys([*stage.asked_columns, *range(_MOST_FIELDS)]))[:_MOST_FIELDS]
            ]
        if attributes != self._built_for:
            self._built_for = attributes
            self._build(attributes)
        self._follow()

    def _build(self, attributes: list[Attribute]) -> None:
        clear(self._form)
        self.fields = {}
        for i, attribute in enumerate(attributes):
            name = ShortLabel("muted")
            name.setText(attribute.name)
            field = chooser(attribute.name, ((value, None) for value in attribute.values[:_MOST_CHOICES]))
            field.setEditable(True)
            field.setCompleter(None)  # type: ignore[arg-type]  # it would turn a new value into a known one
            field.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            for widget in name, field:
                widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            if editor := field.lineEdit():
                editor.setPlaceholderText(tr("number") if attribute.is_number else "")
            with QSignalBlocker(field):
                field.setCurrentIndex(-1)
                field.setEditText(self._typed.get(attribute.name, ""))
            field.editTextChanged.connect(self._edited)
            self._form.addWidget(name, i // _ACROSS * 2, i % _ACROSS)
            self._form.addWidget(field, i // _ACROSS * 2 + 1, i % _ACROSS)
            self.fields[attribute.name] = field

    def _edited(self) -> None:
        self._typed |= {name: field.currentText() for name, field in self.fields.items()}
        self._follow()

    def _follow(self) -> None:
        state, data = self.state, self.state.stage.data
        self.thresholds.hide()
        if not len(data.training) or not self.fields:
            self.answer.setText("")
            self.reasons.setText(tr("There is nothing to ask about yet."))
            return
        cells = {name: tidy(field.currentText()) for name, field in self.fields.items()}
        cases = match_cases(make_table(list(cells), [list(cells.values())]), data, state.study.roles)
        found = trace(state.stage, cases, 0, lambda i: cells.get(data.attributes[i].name, ""), state.notation, True)
        self.answer.setText(shortened(found.answer, 120))
        self.reasons.setText(found.reasons)
        if found.no_branch is not None:
            self.thresholds.setVisible(data.attributes[found.no_branch].name in self._numbers_as_categories())
        state.light(found)

    def _numbers_as_categories(self) -> list[str]:
        study, uses = self.state.study, self.state.work.prepared.uses
        return [
            name
            for name in self.fields
            if uses[name] is Use.CATEGORIES and can_be_numbers(study.table, study.roles, name)
        ]

    def _use_thresholds(self) -> None:
        self.setFocus()  # the button is about to go
        self.state.revise(revisions.use(self._numbers_as_categories(), Use.NUMBERS))

    def hideEvent(self, event: QHideEvent) -> None:
        self.mark_stale()
        if self.state.case and self.state.case_row is None and not event.spontaneous():
            self.state.light(None)
