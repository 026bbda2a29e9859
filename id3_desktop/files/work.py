"""A study with its tree so far: what the window shows, the commands print, and a tree file holds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from id3_desktop.files.notices import Notice, Topic
from id3_desktop.files.reading import Reading, ReadOptions, read_table, read_text
from id3_desktop.files.roles import Prepared, TooManyClasses
from id3_desktop.files.study import Study
from id3_desktop.files.system_text import readable
from id3_desktop.files.table import Table
from id3_desktop.files.tree_opening import open_tree
from id3_desktop.files.tree_saving import tree_text
from id3_desktop.files.treefile import is_tree_file
from id3_desktop.files.writing import replacing
from id3_desktop.learn.carrying import carry_over
from id3_desktop.learn.draft import plant
from id3_desktop.learn.stage import Stage
from id3_desktop.progress import Progress, part, unwatched
from id3_desktop.words import Message


@dataclass(frozen=True)
class Source:
    """Where a table came from, and how to read it again."""

    path: Path | None = None
    text: str | None = None  # pasted
    options: ReadOptions = field(default_factory=ReadOptions)  # as the user asked; the rest is guessed anew
    is_tree_file: bool = False
    is_sample: bool = False
    is_typed_in: bool = False

    @property
    def can_be_read(self) -> bool:
        return self.text is not None or (self.path is not None and not self.is_tree_file)

    def read(self, progress: Progress = unwatched, max_rows: int | None = None) -> Reading:
        if self.path is None:
            return read_text(self.text or "", self.options, progress, max_rows)
        return read_table(self.path, self.options, progress, max_rows)


@dataclass(frozen=True)
class Work:
    study: Study
    prepared: Prepared
    stage: Stage
    source: Source = field(default_factory=Source)
    notices: tuple[Notice, ...] = ()  # from reading the table, and from the last change
    as_opened: Table | None = None  # the table before any edits; None if that is nowhere else to be had

    @classmethod
    def start(cls, study: Study, progress: Progress = unwatched) -> "Work":
        prepared = study.prepare(progress)
        return cls(study, prepared, Stage.last(plant(prepared.dataset, study.settings)), as_opened=study.table)

    @property
    def all_notices(self) -> tuple[Notice, ...]:
        return (*self.notices, *self.prepared.notices)

    def at(self, stage: Stage) -> "Work":
        """A notice of lost steps offers Undo, which is true only until the next change."""
        notices = tuple(notice for notice in self.notices if notice.topic is not Topic.LOST_STEPS)
        return replace(self, stage=stage, notices=notices)

    def changed(self, study: Study, renamed: dict[str, str] | None = None, progress: Progress = unwatched) -> "Work":
        """The same steps, as far as they still apply, on a changed table or with other settings."""
        fresh = Work.start(study, part(progress, 0, 0.2))
        stage, lost = carry_over(self.stage, fresh.stage.tree, renamed or {}, part(progress, 0.2, 1))
        notices = tuple(notice for notice in self.notices if notice.topic not in (Topic.LOST_STEPS, Topic.CLASS))
        if lost:
            message = Message("Hand-made steps that no longer apply were dropped: {n}.", n=lost)
            notices = (Notice(Topic.LOST_STEPS, message), *notices)
        return replace(fresh, stage=stage, source=self.source, notices=notices, as_opened=self.as_opened)

    def save(self, path: Path, progress: Progress = unwatched) -> None:
        with replacing(path) as file:
            file.writelines(self.file_contents(progress))

    def file_contents(self, progress: Progress = unwatched) -> Iterator[bytes]:
        return map(str.encode, tree_text(self.study.settled(self.prepared), self.stage, progress))


def name_of(path: Path) -> str:
    return readable(path.stem)


def open_work(
    path: Path,
    options: ReadOptions | None = None,
    adjust: Callable[[Study], Study] = lambda study: study,
    progress: Progress = unwatched,
    lenient: bool = True,
) -> Work:
    """Open a table or a tree file."""
    if is_tree_file(path):
        study, prepared, stage = open_tree(path, progress)
        work = Work(study, prepared, stage, Source(path, is_tree_file=True), as_opened=study.table)
        study = adjust(work.study)
        return work if study == work.study else work.changed(study, progress=progress)
    source = Source(path, options=options or ReadOptions())
    reading = source.read(part(progress, 0, 0.8))
    return start_read(
        adjust(Study(name_of(path), reading.table)), source, reading.notices, part(progress, 0.8, 1), lenient
    )


def start_read(
    study: Study, source: Source, notices: tuple[Notice, ...], progress: Progress, lenient: bool = True
) -> Work:
    """If `lenient`, a class column with too many values gives way to another, so that the user can be asked."""
    try:
        work = Work.start(study, progress)
    except TooManyClasses as refusal:
        if not lenient:
            raise
        # The last of the columns that have few values, since a class tends to come last.
        fewest = min(reversed(study.table.columns), key=lambda column: max(len(column.spellings), 20))
        work = Work.start(replace(study, roles=replace(study.roles, target=fewest.name)), progress)
        notices = (Notice(Topic.CLASS, refusal.args[0]), *notices)
    return replace(work, source=source, notices=notices)
