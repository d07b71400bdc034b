"""A homework that was part marked in format 2 or 3 carries on where it stood."""

import json
import zipfile
from pathlib import Path

import pytest

ALDER, BIRCH = "qalder@example.org", "rbirch@example.org"


@pytest.fixture(params=[2, 3])
def stored(course, request):
    """Marks typed for Alder, and Ann's for Birch, which are not yet merged.

    Format 2 was made at 700024b, and format 3 by grading that folder again at 09dc6eb.
    """
    with zipfile.ZipFile(Path(__file__).parents[1] / f"format-{request.param}.zip") as archive:
        archive.extractall(course.root)
    return course


def test_every_cell_is_as_it_was_with_or_without_the_files(stored):
    before = stored.grades()
    for sources in ([], [stored.inbox]):
        stored.run("grade", stored.hw, *sources)
        for id, row in stored.grades().items():
            assert list(row.values())[:-1] == list(before[id].values())[:-1]
    assert (before[ALDER]["total"], before[ALDER]["status"]) == ("4.1", "late")


def test_a_markers_file_and_an_edit_from_before_the_upgrade_count(stored):
    stored.type(ALDER, why="3")
    stored.grade(stored.root / "marks")
    assert [stored.column("why")[id] for id in (ALDER, BIRCH)] == ["3", "2"]
    assert "Comment: Expand it." in stored.read(f"feedback/{BIRCH}.txt")


def test_an_old_mark_is_reopened_by_new_work(stored):
    path = next(stored.inbox.glob("Quill*/hw1.ipynb"))
    stored.edit(path, "Alder's proof.", "A better proof.")
    stored.grade()
    assert [stored.grades()[ALDER][column] for column in ("pair", "why")] == ["1", "pending"]


@pytest.mark.slow
def test_marks_left_in_a_browser_are_on_the_new_page(stored, marker):
    stored.grade()
    ann = marker("Ann")
    kept = json.loads((stored.root / "browser.json").read_bytes())
    ann.page.evaluate("kept => Object.assign(localStorage, kept)", kept)
    ann.page.reload()
    ann.press("[", "g", *"rbirch", "Enter")
    ann.page.locator("#answer .prose", has_text="Birch's proof.").wait_for()
    assert ann.page.input_value("#points") == "2" and ann.text("#source") == "Ann"
    assert ann.page.input_value("#comment") == "Expand it."
