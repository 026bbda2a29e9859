"""What the tests of the worked solution and of the slides share."""

from contextlib import contextmanager
from dataclasses import replace

import pytest
from pypdf import PdfReader

from id3_desktop.files.samples import SAMPLES
from id3_desktop.files.work import Work
from id3_desktop.learn.growing import grow
from id3_desktop.learn.stage import Stage
from id3_desktop.progress import Cancelled


def finished(study):
    work = Work.start(study)
    return replace(work, stage=Stage.last(grow(work.stage.tree)))


def sample(key, **settings):
    study = SAMPLES[key].study()
    return finished(replace(study, settings=replace(study.settings, **settings)))


def page_texts(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@contextmanager
def cancel_at(share):
    def progress(done):
        if done >= share - 1e-9:
            raise Cancelled

    with pytest.raises(Cancelled):
        yield progress
