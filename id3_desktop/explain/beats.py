"""What Present shows between one step and the next. Before the step is taken, nothing tells how it will go."""

from dataclasses import replace
from enum import Enum, auto

from id3_desktop.explain.document import Grid
from id3_desktop.explain.givens import Givens
from id3_desktop.explain.labels import place_name, split_name
from id3_desktop.explain.sentences import rows_here
from id3_desktop.explain.snapshots import Snapshot
from id3_desktop.explain.solution import last_step
from id3_desktop.explain.storyboard import Slide, closing_slide, opening_slide, step_slide
from id3_desktop.explain.text import shortened
from id3_desktop.learn import growing
from id3_desktop.learn.stage import Node
from id3_desktop.learn.tree import Action
from id3_desktop.progress import Progress
from id3_desktop.words import tr


class Beat(Enum):
    TAKEN = auto()  # the last step, or the task before the first
    ROWS = auto()  # the next step's node and its rows
    SCORES = auto()  # its gains, or for pruning the validation rows that come out right
    FINISHED = auto()


def slide_at(givens: Givens, selected: Node, beat: Beat, progress: Progress) -> tuple[Slide, Grid | None]:
    """The slide, and the rows if they take the place of its scores. No slide tells how many steps are to come."""
    stage, notation = selected.stage, givens.notation
    if beat is Beat.FINISHED:
        return closing_slide(stage, notation, progress), None
    if beat is Beat.TAKEN and not stage.step:
        return opening_slide(stage, tr("The start"), notation), None
    after = stage if beat is Beat.TAKEN else growing.step(stage, selected, progress)
    lead = tr("Step {n}", n=f"{after.step:,}")
    slide = step_slide(after, lead, notation, progress, undecided=beat is not Beat.TAKEN)
    if beat is Beat.TAKEN:
        return slide, None
    step, node = last_step(after)
    slide = slide._replace(snapshot=Snapshot(node.stage, node.id, is_question=True), reason="")
    if step.action in (Action.PRUNE, Action.KEEP) and node.split:
        question = tr(
            "Would more validation rows be right without the split on {split} at {place}?",
            split=shortened(split_name(stage.data, node.split, notation), 60),
            place=place_name(node, notation, 1),
        )
        if beat is Beat.SCORES:
            return slide._replace(sentence=tr("Prune it, or keep it?"), reason=question), None
        rows = givens.node_table(node, held_out=True)
        note = rows.note or (
            tr("The validation rows that reach it.") if rows.rows else tr("No validation row reaches it.")
        )
        return slide._replace(sentence=question), replace(rows, note=note)
    slide = slide._replace(reason=rows_here(node, notation))
    if beat is Beat.SCORES:
        return slide._replace(sentence=tr("Here are the scores. What should happen at this node?")), None
    return slide._replace(sentence=tr("Which column sorts these rows best?")), givens.node_table(node)
