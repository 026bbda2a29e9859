"""Saving the worked solution, or its blank worksheet, as a PDF or as Markdown with pictures."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from id3_desktop.drawing.folders import painted, picture_name, save_folder, stamped_png
from id3_desktop.drawing.pages import A4, LETTER, Paper, extent
from id3_desktop.drawing.palette import GREY, LIGHT
from id3_desktop.explain.document import Part
from id3_desktop.explain.givens import Givens
from id3_desktop.explain.markdown import as_markdown
from id3_desktop.explain.notation import Notation
from id3_desktop.explain.scope import chosen_steps
from id3_desktop.explain.snapshots import Snapshot
from id3_desktop.explain.solution import solution
from id3_desktop.explain.worksheet import worksheet
from id3_desktop.files.work import Work
from id3_desktop.files.writing import write_bytes
from id3_desktop.learn.stage import Stage
from id3_desktop.progress import Progress, part, unwatched
from id3_desktop.words import Refusal

ENDINGS = (".pdf", ".md")

_BORDER = 8  # around a picture


@dataclass(frozen=True)
class SolutionOptions:
    steps: range | None = None  # numbered from 1; None for all
    blank: bool = False
    letter: bool = False  # in place of A4
    notation: Notation = field(default_factory=Notation)
    grey: bool = False


def save_solution(work: Work, path: Path, options: SolutionOptions, progress: Progress = unwatched) -> None:
    if path.suffix.lower() not in ENDINGS:
        raise Refusal("The ending of {name} names no format. Use {endings}.", name=path.name, endings=" ".join(ENDINGS))
    progress(0)
    givens = Givens(work.study.name, Stage.last(work.stage.tree), options.notation, work.study.typed)
    steps = chosen_steps(givens.stage, options.steps)
    paper = Paper(LETTER if options.letter else A4, GREY if options.grey else LIGHT, options.notation)
    parts = worksheet(givens, steps) if options.blank else solution(givens, steps, part(progress, 0, 0.7))
    if path.suffix.lower() == ".md":
        _save_markdown(parts, path, paper, progress)
    else:
        write_bytes(path, paper.pdf(paper.pages(parts), work.study.name, part(progress, 0.7, 1)))


def _save_markdown(parts: Iterable[Part], path: Path, paper: Paper, progress: Progress) -> None:
    folder, pictures = path.with_name(f"{path.stem}-pictures"), list[bytes]()

    def picture(snapshot: Snapshot) -> str:
        strips = paper.strips(snapshot)
        size = paper.width + 2 * _BORDER, extent(strips) + _BORDER
        pictures.append(stamped_png(painted(*size, 2, lambda painter: paper.paint(painter, strips, _BORDER, 0))))
        return f"{folder.name}/{picture_name('tree', len(pictures))}"

    text = as_markdown(parts, picture).encode()
    progress(1)
    if pictures or folder.is_dir():  # a worksheet has none, and must not keep those of a solution by the same name
        save_folder(folder, "tree", pictures, {path: text})
    else:
        write_bytes(path, text)
