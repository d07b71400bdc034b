"""Every notebook and every worked solution, in the browser's Python.

`make test` takes one notebook and one chapter's exercises, which the commit's hash chooses.
`make test-running` sets RUN_WHOLE_BOOK, and takes them all.

Tolerance: the words are the same, and a number is within one unit of its last printed place.
"""

import json
import os
import re
import subprocess
from decimal import Decimal

import nbformat
import pytest
from bs4 import BeautifulSoup
from exercises.boxes import has_editor

from mlr_helpers.exercises.stored import ANSWERS
from mlr_teach.exercises import by_chapter
from tests.book.browsing import SITE
from tests.running.cells import cell_of, opened, run
from tools.notebooks import ROOT, book_notebooks

EXERCISE = "detrend-or-add-a-trend"
NUMBER = re.compile(r"(-?\d+(?:\.\d*)?(?:e[-+]?\d+)?)")
# What pandas 2 and a 32-bit platform call by other names.
RENAMED = {"int32": "int64", "dtype: object": "dtype: str", "dtype='object'": "dtype='str'"}
ASK = """async (request) => {
    const { ask } = await import(new URL("_static/running/python.js", Book.root));
    const messages = [];
    const ending = await ask(() => request, (message) => messages.push(message));
    return [...messages.filter((each) => each.kind !== "progress"), { kind: ending }];
}"""
# One Python serves every notebook here, where a reader has one for each page.
AFRESH = """import numpy, pandas, matplotlib
numpy.set_printoptions(precision=8, suppress=False, linewidth=75)
pandas.reset_option("^display")
matplotlib.rcdefaults()"""


def sample(everything):
    if os.environ.get("RUN_WHOLE_BOOK"):
        return everything
    head = subprocess.run(["git", "rev-parse", "HEAD"], cwd=ROOT, capture_output=True, text=True)
    return [everything[int(head.stdout.strip() or "0", 16) % len(everything)]]


@pytest.fixture(scope="module")
def page(new_reader):
    page = opened(new_reader(), "chapters/06-frisch-waugh")
    yield page
    page.close()


@pytest.fixture
def ask(page):
    return lambda **request: page.evaluate(ASK, request)


def test_an_exercise_is_checked_in_its_box(page):
    box = cell_of(page, EXERCISE)
    right = json.loads(ANSWERS.read_bytes())[EXERCISE]
    assert run(box, "answer = len(longley)", "Run and check").startswith("✗")
    assert run(box, f"answer = {right['answer']}", "Run and check").startswith("✓ Correct.")
    assert page.evaluate("id => Book.work.load(id).right", EXERCISE)


def agree(found, stored):
    for old, new in RENAMED.items():
        found, stored = found.replace(old, new), stored.replace(old, new)
    ours, theirs = NUMBER.split(found), NUMBER.split(stored)
    words = [["".join(word.split()) for word in each[::2]] for each in (ours, theirs)]
    return words[0] == words[1] and all(
        abs(a - b) <= (10 * Decimal("0.1") ** (1 - b.as_tuple().exponent) if "." in text else 0)
        for a, b, text in zip(
            map(Decimal, ours[1::2]), map(Decimal, theirs[1::2]), theirs[1::2], strict=True
        )
    )


def words_of(html):
    soup = BeautifulSoup(html, "html.parser")
    return soup.get_text(" ")


def stored_text(cell):
    parts = []
    for output in cell.outputs:
        data = output.get("data", {"text/plain": output.get("text")})
        if "image/png" in data:
            parts.append("[live]" if "text/html" in data else "[picture]")
        else:
            parts.append(words_of(data["text/html"]) if "text/html" in data else data["text/plain"])
    return " ".join(parts)


def shown_text(messages):
    parts = []
    for message in messages:
        if message["kind"] in ("live", "picture"):
            parts.append(f" [{message['kind']}] ")
        elif message["kind"] == "html":
            parts.append(f" {words_of(message['content'])} ")
        elif message["kind"] in ("stream", "result", "warning"):
            parts.append(message["text"])
    return "".join(parts)


def test_the_tolerance_is_one_unit_in_the_last_place():
    assert agree("slope  0.173, -0.0", "slope 0.172, 0.0")
    assert not agree("slope 0.174", "slope 0.172")
    assert not agree("rows 48", "rows 47")
    assert not agree("se 0.172", "slope 0.172")


NOTEBOOKS = [path for path in book_notebooks() if path.parent.name != "solutions"]


@pytest.mark.parametrize("path", sample(NOTEBOOKS), ids=lambda path: path.stem)
def test_a_notebook_gives_its_stored_outputs(ask, path):
    cells = [
        cell
        for cell in nbformat.read(path, as_version=4).cells
        if cell.cell_type == "code" and not cell.id.startswith("starter-")
    ]
    ask(notebook="afresh", cells=[{"id": "afresh", "source": AFRESH}])
    messages = ask(notebook=path.stem, cells=[{"id": c.id, "source": c.source} for c in cells])
    assert messages[-1] == {"kind": "finished"}
    faults = []
    for cell in cells:
        own = [message for message in messages if message.get("cell") == cell.id]
        assert not own[-1].get("error"), "\n".join([*faults, cell.id, own[-1]["error"]])
        # The mirror of the runtime has no statsmodels.
        if own[-1]["missing"] in ("statsmodels", "patsy"):
            continue
        found, stored = shown_text(own), stored_text(cell)
        if own[-1]["missing"] or not agree(found, stored):
            faults.append(
                f"Cell {cell.id} {own[-1]['missing']} shows\n{found}\nand stores\n{stored}"
            )
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("chapter", sample(sorted(by_chapter())))
def test_each_worked_solution_is_right_in_its_box(ask, chapter):
    (path,) = SITE.glob(f"book/chapters/{chapter:02}-*.code.json")
    boxes = json.loads(path.read_bytes())["exercises"]
    exercises = [each for each in by_chapter()[chapter] if has_editor(each)]
    assert list(boxes) == [each.id for each in exercises]
    for exercise in exercises:
        box = boxes[exercise.id]
        code = "\n".join(cell.source for cell in exercise.solution if cell.type == "code")
        for version in box["versions"][:2]:  # the book's numbers, and new ones
            data = {"id": "data", "source": f"{box['preamble']}\n{version['loading']}"}
            cells = [data, {"id": "solution", "source": code, "shown": False}]
            messages = ask(notebook=exercise.id, cells=cells, key=version["key"], check=True)
            assert messages[-2].get("status") == "right", (exercise.id, messages[-3:])
