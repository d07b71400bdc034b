"""Where the book treats each exercise, which the class report of `mlr grade` points to."""

import json
import re

from mlr_teach.exercises import Exercise, by_chapter
from mlr_teach.exercises.catalogue import SECTIONS
from tools.labels import read_labels
from tools.notebooks import chapter_pages


def _cited(exercise: Exercise) -> list[str]:
    texts = [exercise.statement, *exercise.hints, *(cell.source for cell in exercise.solution)]
    return re.findall(r"<([\w-]+)>`", " ".join(texts))


def exercise_sections() -> dict[str, list[str]]:
    """By id: the exercise's chapter, then the sections whose results it cites."""
    labels, pages = read_labels(), chapter_pages()
    sections = {
        name: label.section
        for name, label in labels.items()
        if label.section and label.page in pages.values()
    }
    return {
        exercise.id: [
            f"Chapter {chapter}, {labels[pages[chapter]].name}",
            *dict.fromkeys(sections[label] for label in _cited(exercise) if label in sections),
        ]
        for chapter, exercises in by_chapter().items()
        for exercise in exercises
    }


def store_sections() -> None:
    text = json.dumps(exercise_sections(), ensure_ascii=False, indent=2)
    SECTIONS.write_text(f"{text}\n", encoding="utf-8", newline="\n")
