"""Tree files: one JSON document with the table, the settings and the steps. docs/tree-files.md has the format."""

import json
import math
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from id3_desktop.files import limits
from id3_desktop.files.roles import Prepared, Roles
from id3_desktop.files.study import Study, Validation
from id3_desktop.files.table import TEXT, Column, Table, Use, narrow, slices
from id3_desktop.learn.choosing import Reason
from id3_desktop.learn.dataset import Dataset
from id3_desktop.learn.draft import plant
from id3_desktop.learn.replay import addresses, replay
from id3_desktop.learn.settings import Criterion, Pruning, Settings
from id3_desktop.learn.splits import Split
from id3_desktop.learn.stage import Stage
from id3_desktop.learn.tree import Action, Steps
from id3_desktop.progress import Progress, part, unwatched
from id3_desktop.words import Refusal

ENDING = ".id3tree"
FORMAT = "id3-desktop tree"
VERSION = 1

T = TypeVar("T")
Json = dict[str, Any]


def is_tree_file(path: Path) -> bool:
    """By its ending, or by how it starts."""
    if path.suffix.lower() == ENDING:
        return True
    try:
        if not path.is_file():  # peeking into a pipe would eat its first bytes
            return False
        with path.open("rb") as file:
            return f'"format": "{FORMAT}"'.encode() in file.read(64)
    except OSError:
        return False


def saved_name(path: Path) -> str:
    """The name in a file that `tree_text` wrote, without reading its table."""
    try:
        with path.open("rb") as file:
            return str(json.loads(b"{" + file.read(4096).splitlines()[2].rstrip(b",") + b"}")["name"])
    except (OSError, ValueError, LookupError):
        return path.name


def tree_text(study: Study, stage: Stage, progress: Progress = unwatched) -> Iterator[str]:
    """The file in pieces, so that saving a large table can be cancelled and does not stall the window."""
    roles, validation = study.roles, study.validation
    head = {
        "format": FORMAT,
        "version": VERSION,
        "name": study.name,
        "roles": {**vars(roles), "brought_back": sorted(roles.brought_back)},
        "settings": asdict(study.settings),
        "validation": {"rows": validation.rows, "share": validation.share, "seed": validation.seed},
        "step": stage.step,
    }
    yield "{" + "".join(f'"{key}": {_dumps(value)},\n' for key, value in head.items())
    for key, table in ("table", study.table), ("validation_table", validation.table):
        if table is not None:
            facts = _dumps({"class": table.declared_target, "decimal_comma": table.decimal_comma})[:-1]
            yield f'"{key}": {facts}, "columns": '
            yield from _list(map(_column_text, table.columns), len(table.columns), part(progress, 0, 0.6))
            yield "},\n"
    yield '"steps": '
    yield from _list(map(_dumps, _steps_json(stage)), len(stage.tree.steps), part(progress, 0.6, 1))
    yield "}\n"


def _list(items: Iterator[str], count: int, progress: Progress) -> Iterator[str]:
    yield "["
    for i, item in enumerate(items):
        progress(i / count)
        yield f"{',' if i else ''}\n  {item}"
    yield "]"


def _dumps(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def _column_text(column: Column) -> str:
    head = _dumps({"name": column.name, "declared": column.declared, "declared_values": column.declared_values})
    spellings, cells = (
        ", ".join(_dumps(array[some].tolist())[1:-1] for some in slices(len(array)))
        for array in (column.spellings, column.codes)
    )
    return f'{head[:-1]}, "spellings": [{spellings}], "cells": [{cells}]}}'


def _steps_json(stage: Stage) -> Iterator[Json]:
    data = stage.data
    for i, (made_by, branch) in enumerate(zip(*(array.tolist() for array in addresses(stage.tree)), strict=True)):
        step, above = stage.recorded(i + 1), stage.tree.steps.split(made_by - 1) if made_by else None
        assert step is not None
        item: Json = {"after": made_by, "branch": above and above.branch_names(data.attributes)[branch]}
        item |= {"action": step.action.name.lower(), "reason": step.reason.code if step.reason else None}
        if step.split:
            attribute = data.attributes[step.split.column]
            value = None if step.split.value is None else attribute.values[step.split.value]
            item |= {"column": attribute.name, "threshold": step.split.threshold, "value": value, "score": step.score}
        if step.by_hand:
            item |= {"by_hand": True, "given_up": step.given_up}
        if step.right_as_leaf >= 0:
            item |= {"right_as_leaf": step.right_as_leaf, "right_as_split": step.right_as_split}
        yield {key: value for key, value in item.items() if value is not None}


def open_tree(path: Path, progress: Progress = unwatched) -> tuple[Study, Prepared, Stage]:
    """The file is only ever read as JSON data, and each field is checked for its type."""
    try:
        if path.stat().st_size > 2 * limits.MAX_FILE_BYTES:
            raise Refusal("{name} is too large to be a tree file.", name=path.name)

        def heartbeat(item: Json) -> Json:
            progress(0.1)
            return item

        document = json.loads(path.read_bytes(), object_hook=heartbeat)
        if document["format"] != FORMAT or _typed(document["version"], int) < 1:
            raise ValueError
        if document["version"] > VERSION:
            raise Refusal("{name} was saved by a newer version of ID3 Desktop. Update to open it.", name=path.name)
        study = _study(document)
        prepared = study.prepare(part(progress, 0.3, 0.5))
        stage = _stage(document, study, prepared.dataset, part(progress, 0.5, 1))
    except OSError as error:
        raise Refusal("{name} cannot be opened: {cause}.", name=path.name, cause=error.strerror) from error
    except Refusal:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise Refusal("{name} is damaged, or is not a tree file. Ask for a fresh copy.", name=path.name) from error
    return study, prepared, stage


def _typed(value: object, kind: type[T]) -> T:
    if type(value) is not kind:
        raise TypeError
    if isinstance(value, str):
        value.encode()  # JSON can spell half of a surrogate pair, which is not text
    return value


def _number(value: object, least: float = -math.inf) -> float:
    number = float(value) if type(value) is int else _typed(value, float)
    if not math.isfinite(number) or number < least:
        raise ValueError
    return number


def _count(value: object, most: int = 2**32 - 1) -> int:
    if not 0 <= (count := _typed(value, int)) <= most:
        raise ValueError
    return count


def _texts(values: object) -> tuple[str, ...]:
    return tuple(_typed(value, str) for value in _typed(values, list))


def _study(document: Json) -> Study:
    roles, settings, held = document["roles"], document["settings"], document["validation"]
    if roles["numbers"] not in ("auto", "thresholds", "categories") or _number(held["share"], 0) >= 1:
        raise ValueError
    return Study(
        _typed(document["name"], str),
        _table(document["table"]),
        Roles(
            target=_typed(roles["target"], str),
            uses={name: Use(use) for name, use in roles["uses"].items()},
            brought_back=frozenset(_texts(roles["brought_back"])),
            numbers=roles["numbers"],
            missing=None if roles["missing"] is None else _texts(roles["missing"]),
            also_missing=_texts(roles["also_missing"]),
            kept={name: Use(use) for name, use in roles["kept"].items()},
            keep_case=_typed(roles["keep_case"], bool),
        ),
        Settings(
            criterion=Criterion(settings["criterion"]),
            binary=_typed(settings["binary"], bool),
            prefer=_texts(settings["prefer"]),
            min_gain=_number(settings["min_gain"], 0),
            max_depth=None if settings["max_depth"] is None else _count(settings["max_depth"], 2**31 - 1),
            min_rows=_number(settings["min_rows"], 0),
            split_at_zero_gain=_typed(settings["split_at_zero_gain"], bool),
            pruning=None if settings["pruning"] is None else Pruning(settings["pruning"]),
        ),
        Validation(
            rows=tuple(map(_count, _typed(held["rows"], list))),
            share=float(held["share"]),
            seed=_count(held["seed"]),
            table=_table(document["validation_table"]) if "validation_table" in document else None,
        ),
    )


def _table(item: Json) -> Table:
    columns = tuple(map(_column, _typed(item["columns"], list)))
    names = {column.name for column in columns} - {""}
    if len(names) != len(columns) or len({len(column.codes) for column in columns}) != 1:
        raise ValueError
    target = None if item["class"] is None else _typed(item["class"], str)
    return Table(columns, target, _typed(item["decimal_comma"], bool))


def _column(item: Json) -> Column:
    spellings, codes = np.array(_texts(item["spellings"]), TEXT), np.array(_typed(item["cells"], list))
    if codes.ndim != 1 or (
        len(codes) and (codes.dtype.kind != "i" or not 0 <= codes.min() <= codes.max() < len(spellings))
    ):
        raise ValueError
    declared = None if item["declared"] is None else Use(item["declared"])
    name, values = _typed(item["name"], str), _texts(item["declared_values"])
    return Column(name, narrow(codes, len(spellings)), spellings, declared, values)


def _stage(document: Json, study: Study, data: Dataset, progress: Progress) -> Stage:
    items: list[Json] = _typed(document["steps"], list)
    columns = {attribute.name: i for i, attribute in enumerate(data.attributes)}
    values = [{value: code for code, value in enumerate(attribute.values)} for attribute in data.attributes]
    reasons = {reason.code: reason for reason in Reason}
    splits: list[Split | None] = []
    made_by, branches = [], []
    for item in items:
        made_by.append(_count(item["after"], len(splits)))
        above = splits[made_by[-1] - 1] if made_by[-1] else None
        if above is None:
            branches.append(0)
        elif above.is_multiway:
            branches.append(values[above.column][item["branch"]])
        else:
            branches.append(above.branch_names(data.attributes).index(item["branch"]))
        if (item["action"] in ("leaf", "prune")) != (item.get("reason") in ("no-gain", "pruned", "by-hand")):
            raise ValueError
        column = columns[item["column"]] if "column" in item else None
        threshold = _number(item["threshold"]) if "threshold" in item else None
        splits.append(
            None
            if column is None
            else Split(column, threshold, values[column][item["value"]] if "value" in item else None)
        )
    steps = Steps.make(
        np.zeros(len(items), np.int64),
        column=[split.column if split else -1 for split in splits],
        threshold=np.array([split and split.threshold for split in splits], np.float64),
        value=[-1 if split is None or split.value is None else split.value for split in splits],
        action=[Action[item["action"].upper()] for item in items],
        reason=[reasons[item.get("reason", "none")] for item in items],
        by_hand=[_typed(item.get("by_hand", False), bool) for item in items],
        score=[_number(item["score"]) if "column" in item else np.nan for item in items],
        given_up=[_number(item.get("given_up", 0)) for item in items],
        right_as_leaf=[_typed(item.get("right_as_leaf", -1), int) for item in items],
        right_as_split=[_typed(item.get("right_as_split", -1), int) for item in items],
    )
    where = np.array(made_by, np.int64), np.array(branches, np.int64)
    return Stage(replay(plant(data, study.settings), steps, *where, progress), _count(document["step"], len(items)))
