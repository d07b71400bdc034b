"""Exercises, read from their two files: ``ID.md`` for the text and ``ID.py`` for the key."""

from mlr_teach.exercises.answer_key import Variant
from mlr_teach.exercises.catalogue import (
    by_chapter,
    read_book,
    read_private,
    read_questions,
    reading_questions,
    shadow_notices,
    treated_in,
)
from mlr_teach.exercises.exercise import PREAMBLE, Cell, Exercise, plain
from mlr_teach.exercises.frames import data_code
from mlr_teach.exercises.versions import Version, distinct, run_solution, version

__all__ = [
    "PREAMBLE",
    "Cell",
    "Exercise",
    "Variant",
    "Version",
    "by_chapter",
    "data_code",
    "distinct",
    "plain",
    "read_book",
    "read_private",
    "read_questions",
    "reading_questions",
    "run_solution",
    "shadow_notices",
    "treated_in",
    "version",
]
