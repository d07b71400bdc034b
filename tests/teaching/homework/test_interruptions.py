"""A run that fails at any write loses nothing, and leaves no trace in the next."""

import errno
import os
from pathlib import Path

import pytest

from mlr_teach.homework import grading

WRITES = 12  # in a run of the `graded` class


def fail_at(patch, number, error):
    """Break off that write half way."""
    real, writes = Path.write_bytes, []

    def write_bytes(path, raw):
        writes.append(path)
        if len(writes) == number:
            real(path, raw[: len(raw) // 2])
            raise error
        return real(path, raw)

    patch.setattr(Path, "write_bytes", write_bytes)


@pytest.mark.parametrize("number", range(1, WRITES + 1))
def test_a_full_disk_is_named_and_later_edits_are_taken_as_they_stand(graded, monkeypatch, number):
    graded.type("bob", why="1", comment="Kept.")
    graded.grade()
    graded.type("ada", why="3", comment="Hasty.")
    graded.type("bob", why="2", comment="Regretted.")
    typed = graded.read("grades.csv")
    with monkeypatch.context() as patch:
        fail_at(patch, number, OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)))
        said = graded.grade(status=1)
    assert "Free some space" in said and "has it open" not in said
    assert graded.read("grades.csv") == typed and not list(graded.hw.rglob("*.part"))

    graded.type("ada", why="2", comment="Considered.")
    graded.type("bob", why="1", comment="Kept.")
    graded.grade()
    assert graded.column("why") == {"ada": "2", "bob": "1", "eve": "0"}
    assert graded.column("comment") == {"ada": "Considered.", "bob": "Kept.", "eve": ""}


def test_a_full_disk_does_not_make_a_notebook_with_a_picture_corrupt(course, monkeypatch):
    course.assign()
    course.hand_in("ada.ipynb", course.work("ada", "![](data:image/png;base64,iVBORw0KGgo=)"))
    with monkeypatch.context() as patch:
        fail_at(patch, 1, OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)))
        assert "Free some space" in course.grade(status=1)
    course.grade()
    assert course.column("slope") == {"ada": "2"}


def test_the_draft_of_a_killed_run_is_cleared_away(graded):
    (graded.hw / "feedback/.123.part").write_text("half")
    graded.grade()
    assert not list(graded.hw.rglob("*.part"))


def test_a_mark_changed_again_during_a_run_is_no_disagreement(graded, monkeypatch):
    def save_first(*arguments):
        graded.type("ada", why="1")
        graded.type("bob", why="2")
        return real(*arguments)

    real = grading.gradebook
    graded.type("ada", why="3")
    with monkeypatch.context() as patch:
        patch.setattr(grading, "gradebook", save_first)
        assert "was saved during this run" in graded.grade(status=1)
    graded.grade()
    assert graded.column("why") == {"ada": "1", "bob": "2", "eve": "0"}


def test_edits_survive_a_kill_just_after_the_gradebook_is_replaced(graded, monkeypatch):
    def then_die(*arguments):
        real(*arguments)
        raise KeyboardInterrupt

    real = grading.replace_gradebook
    graded.type("ada", why="3")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(grading, "replace_gradebook", then_die)
        graded.grade()
    graded.grade()
    assert graded.column("why")["ada"] == "3"
