"""The class's notebook, a student's own, and its solution, in Markdown that any editor shows."""

import base64
import bz2
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any

from jinja2 import Template

import mlr_helpers
from mlr_teach.exercises import PREAMBLE, Exercise, Version, plain
from mlr_teach.exercises.source import points, rubric_markdown
from mlr_teach.homework import wording
from mlr_teach.homework.assignment import Assignment, Part, Student, Task

# The hidden first cell, which carries all that a notebook needs and Colab lacks.
SETUP = Template(Path(__file__).with_name("setup.py.jinja").read_text(encoding="utf-8"))
PACKAGE = Path(mlr_helpers.__file__).parent
NEVER_CARRIED = {"answers.json", "labs.json", "__pycache__"}
NON_COMMERCIAL = ("lalonde_cps", "lalonde_nsw")  # carried only if an exercise names them
# What the package imports, and the name that pip knows it by.
LIBRARIES = {name: name for name in ("chardet", "matplotlib", "numpy", "openpyxl", "pandas")}
LIBRARIES |= {"PIL": "pillow", "scipy": "scipy"}

Cell = dict[str, Any]


def notebook(
    assignment: Assignment,
    parts: list[Part],
    student: Student | None = None,
    solutions: Mapping[str, Exercise] | None = None,
) -> str:
    """The notebook as JSON. A student's own has pools of one variant, and their id filled in."""
    title = f"# {_literal(assignment.name)}{': solutions' if solutions else ''}\n\n"
    title += f"For **{_literal(student.id)}** · `{student.copy}`\n\n" if student else ""
    pools, body = {}, []
    for number, task in enumerate(assignment.tasks, start=1):
        numbers = [student.variants[task.id]] if student else range(task.pool)
        shared, pools[task.id] = _pool(task, numbers)
        statement = _statement(number, task, shared, parts)
        body.append(_cell("markdown", statement, task.id, "statement"))
        body += _data(task, options=len({task.text(n).statement for n in numbers}) > 1)
        body += _solved(task, solutions[task.id], numbers[0]) if solutions else _unsolved(task)
    words = " ".join(task.statement + task.starter for task in assignment.tasks)
    unused = tuple(name for name in NON_COMMERCIAL if name not in words)
    copy, id = (student.copy, student.id) if student else ("", "")
    setup = SETUP.render(
        homework=assignment.code,
        copy=copy,
        libraries=LIBRARIES,
        package="" if solutions else _package_without(unused),
        pools=_packed(pools),
        preamble=PREAMBLE,
    )
    start = f"student_id = {json.dumps(id, ensure_ascii=False)}\nmlr.homework.start(student_id)"
    cells = [
        _cell("markdown", title + ("" if solutions else wording.INSTRUCTIONS), "", "title"),
        _cell("code", setup, "", "setup"),
        _cell("code", start, "", "id"),
        *body,
        _cell("markdown", wording.LAST_HEADING, "", "end"),
        _cell("code", "mlr.homework.summary()", "", "summary"),
    ]
    return document(cells, mlr={"homework": assignment.code, "copy": copy})


def document(cells: list[Cell], **metadata: object) -> str:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    contents = {
        "metadata": {"kernelspec": kernel, **metadata},
        "nbformat": 4,
        "nbformat_minor": 5,
        "cells": [{"id": f"cell-{n}", **cell} for n, cell in enumerate(cells)],
    }
    return json.dumps(contents, indent=1, ensure_ascii=False) + "\n"


def _pool(task: Task, numbers: Sequence[int]) -> tuple[str, dict[str, Any]]:
    """The paragraphs that every variant starts with, and what the notebook is told of each."""
    statements = {n: task.text(n).statement for n in numbers}
    paragraphs = zip(*(text.split("\n\n") for text in statements.values()), strict=False)
    shared = "\n\n".join(same[0] for same in takewhile(lambda p: len(set(p)) == 1, paragraphs))
    return shared, {
        "title": task.title,
        "form": asdict(form) if (form := task.form) else None,
        "written": bool(task.rubric),
        "frames": task.frames,
        "variants": {
            n: {"data": task.variants[n].data, "options": text.removeprefix(shared).strip()}
            for n, text in statements.items()
        },
    }


def _statement(number: int, task: Task, text: str, parts: list[Part]) -> str:
    worth = [
        f"{points(part.points)} for the {'written' if part.written else 'recorded'} answer"
        for part in parts
        if part.task is task
    ]
    wanted = f"\n\nSet `answer` to {_literal(str(task.form))}." if task.form else ""
    return f"## {number}. {task.title}\n\n`{task.id}` · *{', '.join(worth)}*\n\n{text}{wanted}"


def _data(task: Task, *, options: bool) -> Iterator[Cell]:
    lines = [f'{name} = mlr.homework.data("{task.id}", "{name}")' for name in task.frames]
    if lines:
        lines.append(f"display({', '.join(task.frames)})")
    if options:
        lines.append(f'mlr.homework.options("{task.id}")')
    if lines:
        comment = wording.DATA_COMMENT.format("options" if options else "data")
        yield _cell("code", "\n".join([comment, *lines]), task.id, "data")


def _unsolved(task: Task) -> Iterator[Cell]:
    working, answer = wording.split_starter(task.starter)
    if working or task.frames:
        yield _cell("code", working or wording.WORKING, task.id, "work")
    if task.form:
        yield _cell("code", f"%%answer {task.id}\n{answer}", task.id, "answer")
    if task.rubric:
        prompt = f"{wording.WRITTEN_HEADING.format(task.id)}\n\n{wording.PLACEHOLDER}"
        yield _cell("markdown", prompt, task.id, "written")


def _solved(task: Task, exercise: Exercise, variant: int) -> Iterator[Cell]:
    cells = Version(exercise, "", {}, None, task.variants[variant].letters).solution
    for cell in cells:
        source = plain(cell.source) if cell.type == "markdown" else cell.source
        yield _cell(cell.type, re.sub(r"(?m)^#\|.*\n", "", source), task.id, "work")
    if task.form and any(cell.type == "code" for cell in cells):
        yield _cell("code", "worked = answer", task.id, "work")
        yield _cell("code", f"%%answer {task.id}\nanswer = worked", task.id, "answer")
    if task.rubric:
        rubric = rubric_markdown(task.text(variant).rubric)
        yield _cell("markdown", f"**Rubric**\n\n{rubric}", task.id, "rubric")


def _cell(type: str, source: str, exercise: str, role: str) -> Cell:
    metadata: dict[str, Any] = {"mlr": {"exercise": exercise, "role": role}}
    if role != "work":
        metadata |= {"deletable": False, "editable": role in ("id", "answer", "written")}
    if role == "setup":  # Colab's word for a hidden cell, and Jupyter's
        metadata |= {"cellView": "form", "jupyter": {"source_hidden": True}}
    unrun: Cell = {"execution_count": None, "outputs": []} if type == "code" else {}
    return {"cell_type": type, "metadata": metadata, "source": source, **unrun}


@cache
def _package_without(datasets: tuple[str, ...]) -> str:
    """The student's package, as it is installed."""
    files = {}
    for path in sorted(PACKAGE.rglob("*")):
        name = path.relative_to(PACKAGE.parent)
        is_left_out = NEVER_CARRIED & set(name.parts) or path.stem in datasets
        if path.is_file() and not is_left_out and not path.name.startswith("."):
            files[name.as_posix()] = path.read_bytes().decode("latin-1")
    catalogue = "mlr_helpers/data/csv/catalogue.tsv"
    for dataset in datasets:
        files[catalogue] = re.sub(rf"(?m)^{dataset}\t.*\n", "", files[catalogue])
    return _packed(files)


def _packed(contents: object) -> str:
    """With bz2, which Python has even in a browser."""
    return base64.b64encode(bz2.compress(json.dumps(contents).encode())).decode()


def _literal(text: str) -> str:
    """Markdown that shows the text as it is. Jupyter finds maths before it reads entities."""
    return re.sub(r"[\\`*_\[\]<>&$~#|{}]", lambda mark: f"&#{ord(mark[0])};", text)
