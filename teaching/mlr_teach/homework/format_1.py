"""Reading the key and the gradebook of a folder that version 0.1 wrote."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from mlr_teach.homework.assignment import Assignment, Student, Task, Variant
from mlr_teach.homework.people import describe
from mlr_teach.homework.people.sites import layout_of
from mlr_teach.output import write


def assignment(stored: Any, folder: Path) -> Assignment:
    """Each student's key becomes a variant. The old files are copied to ``private/format-1``."""
    fields = ("id", "title", "statement", "points", "rubric")
    tasks = [Task(*(task[name] for name in fields)) for task in stored["tasks"]]
    new = Assignment(stored["name"], stored["seed"], tasks)
    rows = [old["roster"] for old in stored["students"]]
    new.layout = layout_of(list(rows[-1]), [row for row in rows if row.keys() == rows[-1].keys()])
    new.layout.id_column = stored["id_column"]
    for old in stored["students"]:
        student = Student(old["id"], old["file"], old["copy"])
        describe(student, old["roster"], new.layout)
        data = _data_cells(folder, student)
        for task in tasks:
            seed = new.secret(student.id, task.id, old["draws"].get(task.id))
            student.variants[task.id] = len(task.variants)
            task.variants.append(Variant(seed, data.get(task.id, ""), old["keys"].get(task.id)))
        new.students.append(student)
    for path in (folder / "private/key.json", folder / "grades.csv"):
        if path.exists():
            write(folder / "private/format-1" / path.name, path.read_bytes())
    return new


def last_total(folder: Path, student: Student) -> str:
    """The total that version 0.1 last wrote, which only its feedback records."""
    with suppress(OSError):
        text = (folder / "feedback" / f"{student.file}.txt").read_text(encoding="utf-8")
        if found := re.search(r"^Total(?: so far)?: (\S+) of", text, re.MULTILINE):
            return found[1]
    return ""


def _data_cells(folder: Path, student: Student) -> dict[str, str]:
    for place in ("private/solutions", "students"):
        with suppress(OSError, ValueError, LookupError):
            cells = json.loads((folder / place / f"{student.file}.ipynb").read_bytes())["cells"]
            return {
                cell["metadata"]["mlr"]["exercise"]: "".join(cell["source"]).partition("\n")[2]
                for cell in cells
                if cell["metadata"].get("mlr", {}).get("role") == "data"
            }
    return {}
