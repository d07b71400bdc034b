import base64
import bz2
import json
import re
import threading
import tomllib
from itertools import pairwise

import nbformat
import pytest

from mlr_helpers import InputError
from mlr_helpers.homework import record
from mlr_teach.homework import assign
from mlr_teach.homework.assigning.notebooks import LIBRARIES
from mlr_teach.homework.folder import locked
from tools.notebooks import ROOT


def carried(text):
    """The package's files and the pools, from a notebook's first cell."""
    blobs = re.findall(r'"(Qlpo[\w+/=]+)"', json.loads(text)["cells"][1]["source"])
    return [json.loads(bz2.decompress(base64.b64decode(blob))) for blob in blobs]


def test_the_class_notebook_holds_no_answer_and_no_name(course):
    course.assign("lovelace\ngauss", "slope why which-regressions-agree")
    nbformat.validate(nbformat.reads(text := course.read("hw1.ipynb"), as_version=4))
    package, pools = carried(text)
    everything = text + json.dumps(pools)
    for secret in ("lovelace", course.assignment.seed, "no intercept", "Expands the product"):
        assert secret not in everything
    for variant in course.assignment.tasks[0].variants:
        assert str(variant.key["answer"])[:8] not in everything
    assert all(set(each) == {"data", "options"} for each in pools["slope"]["variants"].values())
    assert (
        len({each["options"] for each in pools["which-regressions-agree"]["variants"].values()}) > 1
    )
    assert "mlr_helpers/homework.py" in package
    assert not [name for name in package if re.search(r"answers\.json|lalonde_|\.pyc", name)]


def test_the_lalonde_data_come_when_a_statement_needs_them(course):
    course.edit(course.private / "why.md", "Prove", 'Load "lalonde_nsw" and prove')
    course.assign()
    names = [name for name in carried(course.read("hw1.ipynb"))[0] if "lalonde_" in name]
    assert names == ["mlr_helpers/data/csv/lalonde_nsw.csv"]


def test_the_first_cell_knows_every_library_that_the_package_needs():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    needed = [each for each in needed if ";" not in each]  # it runs without one that has a marker
    assert {re.match(r"[\w-]+", each)[0] for each in needed} == set(LIBRARIES.values())


def test_a_roster_gives_each_student_an_answer_of_their_own_while_they_last(course):
    printed = course.assign("\n".join(f"s{n}" for n in range(12)), "slope few")
    answers = sorted(course.variant(f"s{n}", "slope", True)[1].key["answer"] for n in range(12))
    assert min(b - a for a, b in pairwise(answers)) > 0.01
    assert "few has few answers: 12 students" in printed and "slope has few" not in printed
    assert "few: no solution sets `answer`" in printed
    assert len(list(course.hw.glob("private/solutions/*.ipynb"))) == 12


def test_a_second_run_adds_students_and_replaces_nothing(course):
    course.assign("ada\nbob\n007")
    (course.hw / "students/ada.ipynb").write_text("edited")
    before = course.snapshot()
    (course.hw / "students/bob.ipynb").unlink()
    printed = course.assign("abe\nada\nbob", "")
    changed = {path.name for path, old in before.items() if path.read_bytes() != old}
    assert changed == {"key.json"}
    assert "New: 'abe'" in printed and "kept: '007'" in printed
    assert "New: none" in course.assign("abe\nADA\nbob\n7", "")


def test_a_rerun_that_would_be_unfair_is_refused(course):
    course.assign("ada\nbob\n007")
    before = course.snapshot()
    assert "with the exercises slope why" in course.assign(exercises="slope", status=1)
    assert "none of the students" in course.assign("carl\nemmy", status=1)
    course.edit(course.private / "slope.py", ".coef[1]", ".coef[0]")
    assert "add --correct-key" in course.assign("ada\nbob\n007\neve", status=1)
    assert course.snapshot() == before
    (course.hw / "private/key.json").unlink()
    assert "Restore it" in course.assign(status=1)


def test_a_late_student_gets_the_exercise_as_it_was_set(course):
    course.assign("\n".join(f"s{n}" for n in range(8)))
    course.edit(course.private / "why.md", "Prove", "Show")
    course.edit(course.private / "why.md", "**2 points", "**5 points")
    course.edit(course.private / "slope.py", "decimals=2", "decimals=4")
    assert "why has been reworded" in course.assign("s0\neve")
    text = course.read("students/eve.ipynb")
    assert all(
        words in text for words in ("Prove that", "3 points for the written", "to 2 or more")
    )
    assert course.variant("eve", "slope", True)[1].key["form"]["decimals"] == 2


def test_a_wrong_key_is_refused(course):
    course.edit(course.private / "slope.py", ".coef[1]", ".coef[0]")
    assert "where its worked solution gives" in course.assign(status=1)
    assert course.snapshot() == {}


def test_a_corrected_key_marks_the_class_again(course):
    mistakes = [("slope.py", ".coef[1]", ".coef[0]"), ("slope.md", '["speed"]', ".iloc[0]")]
    for name, right, wrong in mistakes:
        course.edit(course.private / name, right, wrong)
    course.assign()
    exec("import pandas as pd\n" + course.variant("ada", "slope")[1].data, names := {})
    slope = names["cars"].cov().loc["speed", "dist"] / names["cars"].speed.var()
    course.hand_in("ada.ipynb", course.work("ada", slope=float(slope)))
    course.grade()
    course.type("ada", why="3")
    assert course.column("slope") == {"ada": "0"}

    for name, right, wrong in mistakes:
        course.edit(course.private / name, wrong, right)
    assert "8 of 8 keys corrected" in course.assign("", "", "--correct-key")
    course.run("grade", course.hw)

    assert course.column("total") == {"ada": "5"}


def test_two_runs_that_start_together_leave_no_notebook_unknown_to_the_key(course):
    roster, refusals = course.roster("\n".join(f"s{n}" for n in range(6)))[1], []

    def run():
        try:
            assign(course.hw, roster, ["slope"], private=course.private)
        except InputError as error:
            refusals.append(str(error))

    threads = [threading.Thread(target=run) for _ in range(2)]
    [thread.start() for thread in threads]
    [thread.join() for thread in threads]
    assert len(refusals) < 2 and all("Another mlr" in each for each in refusals)
    key = course.read("private/key.json")
    copies = [
        json.loads(p.read_bytes())["metadata"]["mlr"]["copy"] for p in course.hw.glob("students/*")
    ]
    assert len(copies) == 6 and all(copy in key for copy in copies)
    with locked(course.hw):
        assert "Another mlr" in course.grade(status=1)


def test_a_misspelt_exercise_writes_nothing(course):
    assert "Did you mean 'slope'" in course.assign(exercises="slop", status=1)
    assert not course.hw.exists()


def test_a_chapter_is_assigned_by_its_number(course):
    assert "Exercises: 4." in course.run("assign", course.hw, "--chapter", "6")
    assert "two-fields-by-hand" in course.read("hw1.ipynb")


def test_awkward_ids_become_safe_distinct_files(course):
    course.assign("student\nAda\nada\n../../ada\nCON\n007\n<b>$x$</b>\n" + "é" * 300)
    stems = {path.stem for path in course.hw.glob("students/*")}
    assert stems == {"Ada", "ada-2", "ada-3", "_CON", "007", "b_x_b", "é" * 50}
    assert "<b>" not in json.loads(course.read("students/b_x_b.ipynb"))["cells"][0]["source"]


@pytest.mark.parametrize(("version", "message"), [(4, "has format 4"), (2, "is damaged")])
def test_an_unknown_key_is_refused(course, version, message):
    course.assign()
    (course.hw / "private/key.json").write_text(json.dumps({"format": version}))
    assert message in course.grade(status=1)


def test_record_judges_the_shape_alone():
    assert repr(record("x", ..., shape=[])) == "No answer yet. Give one number."
    assert "wrong. Your answer has 2 entries" in repr(record("x", [1, 2], shape=[]))
    assert repr(record("x", print, shape=[])).startswith("Nothing is recorded")
    partly = record("x", {"b": 1, "a": ...}, shape=[2], labels=[["a", "b"]])
    assert repr(partly).startswith("Recorded for x: [null, 1.0]\nPart of your answer")


def test_a_corrected_key_reopens_a_zero_that_a_marker_gave_by_the_old_one(course):
    course.edit(course.private / "few.py", "d.x.sum()", "d.x.sum() + 100")
    course.assign(exercises="few")
    for id in ("ada", "bob", "eve"):
        notebook = course.work(id, few=course.key(id, "few")["answer"] - 100)
        notebook.cell("answer")["source"] += " + 0"  # and not run again
        course.hand_in(f"{id}.ipynb", notebook)
    course.grade()
    from_before = course.grades()
    course.type("ada", few="0")
    course.type("bob", few="2")
    course.grade()
    course.edit(course.private / "few.py", " + 100", "")
    course.assign("", "", "--correct-key")
    assert "The key has been corrected since" in course.grade()
    assert course.column("few") == {"ada": "pending", "bob": "2", "eve": "pending"}
    course.type("ada", few="1")
    course.grade()
    assert course.column("few") == {"ada": "1", "bob": "2", "eve": "pending"}
    course.type("eve", from_before, few="0")  # by a marker who still has the old key
    course.grade()
    assert course.column("few")["eve"] == "pending"
