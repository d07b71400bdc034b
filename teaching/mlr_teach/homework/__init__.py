"""Homework: from exercises to one notebook for the class, and from submissions to the uploads.

`assigning` writes the notebooks. `grading` runs the rest in turn: `people`, `collecting`,
`marking`, `page` and `upload`. Each folder's ``__init__.py`` is the place to start reading it.
"""

from mlr_teach.homework.assigning import assign
from mlr_teach.homework.grading import grade

__all__ = ["assign", "grade"]
