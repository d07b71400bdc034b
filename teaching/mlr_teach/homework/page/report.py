"""The class report: what to go over. It holds counts, and nothing that a student typed."""

from collections import Counter
from dataclasses import dataclass
from math import inf
from pathlib import Path
from statistics import fmean, median

from mlr_teach.exercises import treated_in
from mlr_teach.exercises.shuffling import LETTER
from mlr_teach.homework.assignment import Assignment, Part
from mlr_teach.homework.marking import Result
from mlr_teach.homework.marking.answers import Mark
from mlr_teach.homework.page import TEMPLATES, scripts
from mlr_teach.output import as_bytes, write

REPORT = "report.html"


@dataclass
class Tally:
    """How the class did on one part. A pending mark is counted as that, and nowhere else."""

    part: Part
    marked: list[Mark]
    pending: int

    @property
    def scores(self) -> list[tuple[str, int]]:
        """Each score that was given and how often, the highest first."""
        counts = sorted(Counter(mark.points or 0 for mark in self.marked).items(), reverse=True)
        return [(f"{points:g} of {self.part.points:g}", count) for points, count in counts]

    @property
    def mean(self) -> float:
        return fmean(mark.points or 0 for mark in self.marked)

    @property
    def mistakes(self) -> list[tuple[str, int]]:
        """Why the answers that lost points did so, the commonest reason first."""
        lost = (mark for mark in self.marked if mark.points != self.part.points)
        return Counter(map(_mistake, lost)).most_common()

    @property
    def ticked(self) -> list[list[int]]:
        """The rubric lines that each answer earned. Part marks typed as a number do not say."""
        every = list(range(len(self.part.task.rubric)))
        return [
            mark.lines or (every if mark.points else [])
            for mark in self.marked
            if mark.lines or mark.points in (0, self.part.points)
        ]

    @property
    def missed(self) -> list[tuple[str, int]]:
        """Each rubric line, and how many answers did not earn it, the most missed first."""
        ticked, rubric = self.ticked, enumerate(self.part.task.rubric)
        counts = [(text, sum(n not in lines for lines in ticked)) for n, (_, text) in rubric]
        return sorted(counts, key=lambda line: -line[1])


def write_report(folder: Path, assignment: Assignment, results: list[Result]) -> None:
    # Work on paper has a marker's marks and no file. An absent student's zeros teach nothing.
    present = [r for r in results if r.outcome.latest or any(mark.by for mark in r.marks)]
    tallies = []
    for place, part in enumerate(results[0].settings.parts):
        marks = [r.marks[place] for r in present if r.outcome.latest or r.marks[place].by]
        marked = [mark for mark in marks if mark.points is not None]
        tallies += [Tally(part, marked, len(marks) - len(marked))] if part.points else []
    tallies.sort(key=lambda each: each.mean / each.part.points if each.marked else inf)
    totals = [r.earned for r in present if all(mark.points is not None for mark in r.marks)]
    page = TEMPLATES.get_template("report.html").render(
        assignment=assignment,
        students=len(results),
        present=len(present),
        totals=totals,
        median=median(totals or [0]),
        tallies=tallies,
        treated_in=treated_in,
    )
    write(folder / REPORT, as_bytes(page) + scripts()[0])


def _mistake(mark: Mark) -> str:
    """A known mistake has the letters of the exercise as written, whatever the student's order."""
    if not mark.mistake or mark.variant is None:
        return "*Not a known mistake.*" if mark.recorded else "*No answer recorded.*"
    letters = {new: old for old, new in mark.part.task.variants[mark.variant].letters.items()}
    return LETTER.sub(lambda new: letters.get(new[0], new[0]), mark.mistake)
