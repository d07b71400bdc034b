"""An instructor with a folder of private exercises, and students who fill in their notebooks."""

import csv
import io
import json
import re
import zipfile
from functools import cache

import pytest

from mlr_helpers.homework import pick, record, stamp
from mlr_teach.cli import main
from mlr_teach.homework import page
from mlr_teach.homework.assigning import variants
from mlr_teach.homework.assignment import Assignment
from mlr_teach.homework.page import report
from mlr_teach.homework.wording import PLACEHOLDER
from tests.teaching.homework.desk import WORKING, Desk, displayed

FILES = {
    "slope.md": """---
title: Stopping distance
kind: code
difficulty: easy
---
In `cars`, find the slope of `dist` on `speed`.

## Solution

```python
record = mlr.lm("dist ~ speed", cars)
answer = record.coef["speed"]
```
""",
    "slope.py": """
from mlr_teach import AnswerKey, ols, sample

KEY = AnswerKey(
    data={"cars": sample("cars")},
    answer=lambda d: ols(d.dist, d.speed).coef[1],
    decimals=2,
    mistakes={"Your line has no intercept.": lambda d: ols(d.dist, d.speed, intercept=False).coef},
)
""",
    "why.md": """---
title: Residuals
kind: proof
difficulty: easy
---
Prove that $X'e = 0$.

## Solution

Expand the product.

## Rubric

- **2 points.** Uses the normal equations.
- **1 point.** Expands the product.
""",
    "pair.md": "---\ntitle: Two means\nkind: code\ndifficulty: hard\n---\nAverage `cars`.\n",
    "pair.py": """
from mlr_teach import AnswerKey, sample

KEY = AnswerKey(data={"cars": sample("cars")}, answer=lambda d: d.mean(), decimals=2)
""",
    "few.md": "---\ntitle: Five answers\nkind: hand\ndifficulty: easy\n---\nAdd up `rows`.\n",
    "few.py": """
from mlr_teach import AnswerKey, by_hand

KEY = AnswerKey(data={"rows": by_hand({"x": [10]}, vary={"x": 2})}, answer=lambda d: d.x.sum())
""",
}

ASSIGNED = {}


@cache
def without_the_package(notebook):
    """It is most of the file, and only test_kernel.py unpacks it."""
    return re.sub(r'(?<=_unpack\(\\")[^\\]+', "", notebook)


class Notebook(dict):
    def cell(self, role, exercise=None):
        wanted = (
            cell for cell in self["cells"] if cell["metadata"].get("mlr", {}).get("role") == role
        )
        return next(c for c in wanted if exercise in (None, c["metadata"]["mlr"]["exercise"]))

    def add(self, cell, *, after):
        self["cells"].insert(self["cells"].index(after) + 1, cell)
        return self


class Course:
    def __init__(self, root, capsys):
        self.root, self.capsys = root, capsys
        self.hw, self.inbox, self.private = root / "hw1", root / "inbox", root / "mine"
        self.inbox.mkdir()
        self.private.mkdir()
        for name, text in FILES.items():
            (self.private / name).write_text(text, encoding="utf-8")

    def run(self, *arguments, status=0):
        code = main([str(each) for each in arguments])
        printed = "".join(self.capsys.readouterr())
        assert code == status, printed
        return printed

    def roster(self, text):
        (self.root / "roster.csv").write_text(text, encoding="utf-8")
        return ["--roster", self.root / "roster.csv"] if text else []

    def assign(self, roster="", exercises="slope why", *more, status=0):
        """A homework that an earlier test set from the same files is copied, and not drawn."""
        options = [*self.roster(roster), "--private", self.private, *more]
        options += ["--exercises", *exercises.split()] if exercises else []
        texts = sorted(path.read_bytes() for path in self.private.glob("*.*"))
        recipe = None if self.hw.exists() or status else (roster, exercises, more, *texts)
        if recipe in ASSIGNED:
            printed, files = ASSIGNED[recipe]
            for name, contents in files.items():
                self.hand_in(name, contents, "hw1")
        else:
            printed = self.run("assign", self.hw, *options, status=status)
            if recipe:
                files = {path.relative_to(self.hw): raw for path, raw in self.snapshot().items()}
                ASSIGNED[recipe] = printed, files
        self.assignment = None if status else Assignment.load(self.hw)
        return printed

    def grade(self, *sources, roster="", status=0):
        sources = sources or [self.inbox]
        return self.run("grade", self.hw, *self.roster(roster), *sources, status=status)

    def variant(self, id, exercise, personal=False):
        task = next(task for task in self.assignment.tasks if task.id == exercise)
        number = pick(self.assignment.code, id, exercise, task.pool or 1)
        if personal:
            number = self.student(id).variants[exercise]
        return number, task.variants[number]

    def key(self, id, exercise="slope"):
        return self.variant(id, exercise)[1].key

    def student(self, id):
        return next(each for each in self.assignment.students if each.id == id)

    def work(self, id, written="Because.", *, personal=False, run=True, **answers):
        """A student's notebook, as if run; by default with the right answers."""
        name = f"students/{self.student(id).file}.ipynb" if personal else "hw1.ipynb"
        notebook = Notebook(json.loads(without_the_package(self.read(name))))
        for cell in notebook["cells"]:
            exercise, role = cell["metadata"]["mlr"].values()
            if role == "answer":
                number, variant = self.variant(id, exercise, personal)
                answer = answers.get(exercise, variant.key["answer"])
                typed = repr(answer).replace("Ellipsis", "...")
                cell["source"] = f"%%answer {exercise}\nanswer = {typed}"
                text = record(exercise, answer, **variant.key["form"]).text
                text += stamp(number, cell["source"], id) if "Recorded" in text else ""
                cell["outputs"] = [displayed({"text/plain": text})] * run
            source = cell["source"].replace('student_id = ""', f'student_id = "{id}"')
            cell["source"] = source.replace(PLACEHOLDER, written or PLACEHOLDER)
        return notebook

    def hand_in(self, name, contents, folder="inbox"):
        (path := self.root / folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.as_bytes(contents))
        return path

    def as_bytes(self, contents):
        text = json.dumps(contents) if isinstance(contents, dict) else contents
        return text.encode() if isinstance(text, str) else text

    def zipped(self, files, day=1):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, contents in files.items():
                member = zipfile.ZipInfo(name, (2026, 10, day, 12, 0, 0))
                archive.writestr(member, self.as_bytes(contents), archive.compression, 0)
        return buffer.getvalue()

    def grades(self, sep=","):
        with (self.hw / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file, delimiter=sep)}

    def column(self, name, sep=","):
        return {id: row[name] for id, row in self.grades(sep).items()}

    def save_grades(self, rows, sep=",", encoding="utf-8", path=None):
        path = path or self.hw / "grades.csv"
        with path.open("w", encoding=encoding, errors="replace", newline="") as file:
            writer = csv.DictWriter(
                file, list({name: 0 for row in rows for name in row}), delimiter=sep
            )
            writer.writeheader()
            writer.writerows(rows)

    def type(self, id, rows=None, **cells):
        """Type in one student's row of the gradebook, or of an older copy of it, and save."""
        rows = rows or self.grades()
        self.save_grades((rows | {id: rows[id] | cells}).values())

    def set(self, old, new):
        self.edit(self.hw / "settings.toml", old, new)

    def edit(self, path, old, new):
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")

    def uploaded(self):
        return list(csv.reader(io.StringIO(self.read("upload/grades.csv"))))

    def returned(self):
        with zipfile.ZipFile(self.hw / "upload/feedback.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}

    def page_data(self):
        text = self.read("written.html").partition('id="data">')[2]
        return json.loads(text.partition("</script>")[0])

    def shown(self):
        """What the page has of the first student's work, by exercise."""
        text = self.read("written.html").partition('<template id="copy-')[2]
        sections = re.findall(r'(?s)<section data-exercise="(.*?)"(.*?)</section>', text)
        return {id: html for id, html in reversed(sections)}

    def read(self, name):
        return (self.hw / name).read_text(encoding="utf-8")

    def snapshot(self):
        files = (path for path in self.hw.rglob("*") if path.is_file() and path.name != ".lock")
        return {path: path.read_bytes() for path in files}


@pytest.fixture
def course(tmp_path, capsys, monkeypatch, request):
    if "browser" not in request.fixturenames:  # which alone needs each run's 4 MB of MathJax
        for module in (page, report):
            monkeypatch.setattr(module, "scripts", lambda *modules: (b"", ""))
    monkeypatch.setattr(variants, "POOL", 8)
    return Course(tmp_path, capsys)


@pytest.fixture
def graded(course):
    """Ada and Bob have handed in, with the right slope and a proof to mark. Eve has not."""
    course.assign()
    for id in ("ada", "bob"):
        course.hand_in(f"{id}.ipynb", course.work(id))
    course.grade(roster="ada\nbob\neve")
    return course


@pytest.fixture
def sit(course, shell):
    """Seat a student, who has typed the right working and answers and has run nothing."""

    def sit_down(id, written="Because."):
        desk = Desk(course.work(id, written, run=False), id)
        desk.type("work", "slope", WORKING)
        desk.type("answer", "slope", 'answer = fit.coef["speed"]')
        desk.type("answer", "pair", "answer = cars.mean()")
        return desk

    return sit_down


class Marker:
    """A person at the marking page, in a browser of their own."""

    def __init__(self, browser, course, name):
        self.course, self.requests, self.errors = course, [], []
        self.page = browser.new_context(viewport={"width": 1280, "height": 760}).new_page()
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto((course.hw / "written.html").as_uri())
        self.page.get_by_label("Your name").fill(name)
        self.page.keyboard.press("Enter")
        self.page.wait_for_function("() => document.querySelector('#marker').value")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def text(self, selector):
        return self.page.locator(selector).inner_text()

    def export(self):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name="Export marks").click()
        download.value.save_as(
            path := self.course.root / "marks" / download.value.suggested_filename
        )
        return path


@pytest.fixture
def marker(browser, course):
    markers = []

    def sit_down(name):
        markers.append(Marker(browser, course, name))
        return markers[-1]

    yield sit_down
    for each in markers:
        each.page.context.close()
        assert each.errors == []
