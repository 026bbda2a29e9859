"""A sitting of Practice: one question for each open node, on a tree of its own, and a summary at the end."""

from collections import Counter
from typing import NamedTuple

from id3_desktop.explain.blocks import Block, Heading, Paragraph
from id3_desktop.explain.question import Question, Standing
from id3_desktop.learn import growing
from id3_desktop.learn.by_hand import split_by_hand
from id3_desktop.learn.gains import gain_table
from id3_desktop.learn.stage import Node, Stage
from id3_desktop.progress import Progress
from id3_desktop.words import plural, prose, tr


class Turn(NamedTuple):
    stage: Stage
    question: Question | None  # None once it is over


class Practice:
    def __init__(self, selected: Node, from_root: bool = False) -> None:
        """It starts at the selected node if that is open, else at the next open one, else at the root."""
        stage, self._origin = selected.stage, selected
        step = stage.step if stage.is_open.any() and not from_root else 0
        stage = Stage.last(stage.tree.until(step))  # later steps made by hand are not what the method would answer
        node = stage.find(selected.path)
        self.turn = Turn(stage, Question(node)) if node.is_open else _turn(stage, lambda _: None)
        self._done: list[Question] = []

    def belongs_to(self, stage: Stage) -> bool:
        mine = self._origin.stage
        return mine.data is stage.data and mine.settings == stage.settings

    def resumes_at(self, selected: Node) -> bool:
        same_place = (selected.stage.step, selected.path) == (self._origin.stage.step, self._origin.path)
        return self.belongs_to(selected.stage) and same_place and self.turn.question is not None

    def following(self, progress: Progress) -> Turn:
        """The turn after the step that was chosen. Of tied columns, the student's is taken."""
        stage, question = self.turn
        assert question is not None
        table, column = gain_table(question.node), question.choice.column
        if column is not None and column in table.tied[1:]:
            return _turn(split_by_hand(question.node, table.candidates[column].split), progress)
        return _turn(growing.step(stage, question.node, progress), progress)

    def go_on(self, turn: Turn) -> None:
        if self.turn.question:
            self._done.append(self.turn.question)
        self.turn = turn

    def finish(self) -> None:
        self.go_on(Turn(self.turn.stage, None))

    def summary(self) -> list[Block]:
        answers = [answer for question in self._done for answer in question.answers]
        tried = [answer for answer in answers if answer.slips or answer.standing is Standing.RIGHT]
        if not tried:
            return [Paragraph(tr("No answer was checked."))]
        right = [answer for answer in tried if answer.standing is Standing.RIGHT]
        at_once, nodes = sum(not answer.slips for answer in right), sum(q.choice.is_settled for q in self._done)
        score = prose(
            plural("You decided {n} node.", "You decided {n} nodes.", nodes) if nodes else "",
            tr("Right at the first try: {right} of {total}.", right=at_once, total=len(tried)),
            tr("Put right afterwards: {n}.", n=len(right) - at_once) if len(right) > at_once else "",
        )
        slips = Counter(slip for answer in tried for slip in answer.slips)
        unnamed = slips.pop(None, 0)
        other = plural("{n} wrong try matched no usual slip.", "{n} wrong tries matched no usual slip.", unnamed)
        blocks: list[Block] = [Paragraph(prose(score, other if unnamed else ""))]
        for slip, n in slips.most_common():
            assert slip is not None
            blocks += [Heading(tr("{slip} (× {n})", slip=slip.name, n=n)), Paragraph(str(slip.advice))]
        return blocks


def _turn(stage: Stage, progress: Progress) -> Turn:
    """Pruning is not asked for, so it is over when no node is open."""
    node = growing.next_node(stage)
    return Turn(stage, Question(node, progress) if node and node.is_open else None)
