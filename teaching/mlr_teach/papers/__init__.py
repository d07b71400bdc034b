"""Exercises as a platform's quiz, or as an exam on paper."""

from mlr_teach.papers.exam import PART_MARKS, write_exam
from mlr_teach.papers.quiz import PLATFORMS, write_quiz

__all__ = ["PART_MARKS", "PLATFORMS", "write_exam", "write_quiz"]
