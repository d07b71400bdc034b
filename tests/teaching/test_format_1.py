"""What was stored with version 0.1 still opens whole."""

import csv
import json

import nbformat
import pytest

from mlr_helpers import InputError
from mlr_teach.cli import main
from mlr_teach.exercises import read_private
from mlr_teach.homework.assignment import Assignment
from mlr_teach.upgrade import upgrade
from tests.teaching.homework.desk import Desk


def gradebook(course):
    with (course / "hw1/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        kept = ("total", "my-proof", "two-fields-by-hand", "comment", "section")
        return {row["student"]: [row[name] for name in kept] for row in csv.DictReader(file)}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_part_marked_folder_grades_to_the_same_totals(format_1):
    before = gradebook(format_1)
    old = {
        name: (format_1 / "hw1" / name).read_bytes() for name in ("grades.csv", "private/key.json")
    }
    for _ in range(2):
        assert main(["grade", str(format_1 / "hw1"), str(format_1 / "inbox")]) == 0
        assert gradebook(format_1) == before
    assert [row[0] for row in before.values()] == ["15.5", "9", "6", "0", "0"]
    assert set(contents(format_1 / "hw1/private/format-1").values()) == set(old.values())


def test_marks_typed_since_the_last_run_of_version_0_1_are_kept(format_1):
    path = format_1 / "hw1/grades.csv"
    path.write_text(path.read_text().replace("bob,1,2,3,pending,2,1,", "bob,1,2,3,4,2,3,"))
    assert main(["grade", str(format_1 / "hw1"), str(format_1 / "inbox")]) == 0
    assert gradebook(format_1)["bob"][:2] == ["15", "3"]


def test_a_stale_copy_of_a_record_cell_is_shown_as_a_conflict(format_1):
    notebook = json.loads((path := format_1 / "inbox/ada.ipynb").read_bytes())
    stale = {"output_type": "stream", "text": "Recorded for two-fields-by-hand: 99"}
    notebook["cells"].append({"cell_type": "code", "source": "", "outputs": [stale]})
    path.write_text(json.dumps(notebook))
    assert main(["grade", str(format_1 / "hw1"), str(format_1 / "inbox")]) == 0
    assert gradebook(format_1)["ada"][2] == "pending"


def test_the_first_run_must_have_all_the_work_that_was_graded(format_1, capsys):
    before = gradebook(format_1)
    assert main(["grade", str(format_1 / "hw1"), str(format_1 / "inbox/ada.ipynb")]) == 1
    assert "'bob' was graded before" in capsys.readouterr().err
    assert gradebook(format_1) == before


def test_a_stored_notebook_still_runs_and_earns_its_marks(format_1, shell):
    notebook = nbformat.read(path := format_1 / "inbox/dee.ipynb", as_version=4)
    Desk(notebook).run_all()
    path.write_text(json.dumps(notebook))
    assert main(["grade", str(format_1 / "hw1"), str(format_1 / "inbox")]) == 0
    assert gradebook(format_1)["dee"][0] == "9"


def test_upgraded_exercises_keep_their_text_and_the_originals_stay(format_1):
    mine = format_1 / "mine"
    before = contents(mine)
    with pytest.raises(InputError, match="mlr upgrade"):
        read_private(mine)

    upgrade(mine)

    assert before.items() <= contents(mine).items()
    toll, proof = (read_private(mine)[id] for id in ("my-toll", "my-proof"))
    assert (toll.title, toll.starter) == ("Tolls: the slope", "answer = ...")
    assert [(cell.source, cell.book_data) for cell in toll.solution] == [
        ("Fit the line.", False),
        ('answer = mlr.lm("toll ~ km", tolls).coef["km"]', False),
        ("It is about 0.31.", True),
    ]
    [prose] = proof.solution
    assert all(words in prose.source for words in ("A check", "X.T @ e", "Be generous."))
    assert proof.rubric == [(2, "Uses the normal\n  equations."), (1, "Concludes.")]
    assert [read_private(mine)[id].key.answer for id in ("my-sum", "my-max")] == [30, 20]
    with pytest.raises(InputError, match="exists already"):
        upgrade(mine)


def test_a_failed_upgrade_writes_nothing(format_1):
    (format_1 / "mine/solutions/mine.ipynb").unlink()
    before = set((format_1 / "mine").rglob("*"))
    with pytest.raises(InputError, match="has a cell for 'my-toll'"):
        upgrade(format_1 / "mine")
    assert set((format_1 / "mine").rglob("*")) == before


def test_a_late_student_joins_and_a_lost_notebook_gets_its_data_again(format_1):
    cells = json.loads((format_1 / "hw1/students/bob.ipynb").read_bytes())["cells"]
    data = [cell["source"] for cell in cells if cell["metadata"]["mlr"]["role"] == "data"]
    for place in ("students", "private/solutions"):
        (format_1 / "hw1" / place / "bob.ipynb").unlink()
    (roster := format_1 / "roster.csv").write_text(roster.read_text() + "fay\n")
    upgrade(format_1 / "mine")
    # The exercises have since gained a rubric line, and ask for more decimals.
    with (format_1 / "mine/exercises/my-toll.md").open("a") as file:
        file.write("\n## Rubric\n\n- **1 point.** Gives the units.\n")
    key = format_1 / "mine/exercises/my-toll.py"
    assert "slope, 3," in key.read_text()
    key.write_text(key.read_text().replace("slope, 3,", "slope, 5,"))

    options = ["--roster", str(roster), "--private", str(format_1 / "mine")]
    assert main(["assign", str(format_1 / "hw1"), *options]) == 0

    assignment = Assignment.load(format_1 / "hw1")
    bob = next(student for student in assignment.students if student.id == "bob")
    again = [task.variants[bob.variants[task.id]].data for task in assignment.tasks]
    assert list(filter(None, again)) == [code.partition("\n")[2] for code in data]
    late = (format_1 / "hw1/students/fay.ipynb").read_text(encoding="utf-8")
    assert "to 3 or more decimal" in late and "**Your written answer** (`my-toll`)" not in late
    assert main(["grade", str(format_1 / "hw1"), str(format_1 / "inbox")]) == 0
    assert [row[0] for row in gradebook(format_1).values()] == ["15.5", "9", "6", "0", "0", "0"]


def test_a_late_students_worked_notebook_earns_every_automatic_point(format_1, shell):
    (roster := format_1 / "roster.csv").write_text(roster.read_text() + "fay\n")
    upgrade(format_1 / "mine")
    options = ["--roster", str(roster), "--private", str(format_1 / "mine")]
    assert main(["assign", str(format_1 / "hw1"), *options]) == 0
    notebook = nbformat.read(format_1 / "hw1/private/solutions/fay.ipynb", as_version=4)
    Desk(notebook).run_all()
    (format_1 / "inbox/fay.ipynb").write_text(json.dumps(notebook))
    assert main(["grade", str(format_1 / "hw1"), str(format_1 / "inbox")]) == 0
    assert gradebook(format_1)["fay"][0] == "9"
