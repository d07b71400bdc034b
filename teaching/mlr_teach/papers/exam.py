"""`mlr exam`: a printable paper for each version, and its key."""

import re
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from string import ascii_uppercase

from mlr_helpers.errors import InputError
from mlr_teach.exercises import Cell, Exercise, Version, plain, run_solution, shadow_notices
from mlr_teach.output import mathjax
from mlr_teach.papers.preparing import refuse_misfits, versions_of, write_new
from mlr_teach.papers.rendering import TEMPLATES
from mlr_teach.selection import select

MOST_ROWS, MOST_NUMBERS = 12, 48
PART_MARKS = (
    "An answer of several numbers earns an equal share for each that is right. A choice of "
    "letters must be exactly right. A proof or an explanation earns points for each step shown."
)
NUMBERED = (
    r"(?i:(chapter|section|theorem|lemma|corollary|proposition|definition))s?\s+\d+(?:\.\d+)*"
)
NUMBERED_REFERENCE = re.compile(rf"\{{(?:ref|prf:ref|doc)\}}`{NUMBERED}\s*<[^`<>]+>`")


def write_exam(
    folder: Path, exercises: Sequence[str], private: Path | None, versions: int, **heading: str
) -> list[str]:
    """Write the papers and their keys, and return a report. `heading` is printed on each."""
    chosen = select(exercises, private)
    if not 1 <= versions <= len(ascii_uppercase):
        raise InputError(f"--versions is {versions}. Choose from 1 to {len(ascii_uppercase)}.")
    refuse_misfits(((each.id, _misfit(each)) for each in chosen), "on paper")
    pools = [versions_of(each, versions) for each in chosen]
    points = sum(each.points + sum(line.points for line in each.rubric) for each in chosen)
    shared = {"name": folder.resolve().name, "heading": heading, "points": points}
    shared |= {"mathjax": mathjax(), "worked": _worked, "without_numbers": _without_numbers}
    files = {}
    for version, *questions in zip(ascii_uppercase[:versions], *map(cycle, pools), strict=False):
        for name, template in (("version", "paper.html"), ("private/key", "key.html")):
            page = TEMPLATES.get_template(template)
            files[f"{name}-{version}.html"] = page.render(
                shared, version=version, questions=questions
            )
    write_new(folder, files)
    repeated = [pool[0].exercise.id for pool in pools if len(pool) < versions]
    lacking = [f"--{name}" for name in ("course", "date", "time") if not heading[name]]
    return [
        f"Versions: {versions}. Questions: {len(chosen)}. Points: {points}.",
        *(f"{id}: the same question in two or more versions" for id in repeated),
        *(
            f"{each.id} cites {found[0]}. Check that a candidate can tell what that is."
            for each in chosen
            if (found := re.search(NUMBERED, plain(_without_numbers(each.statement))))
        ),
        *([f"The heading has no {', '.join(lacking)}."] if lacking else []),
        *shadow_notices(chosen),
        f"Open each paper in {folder} in a browser, and print it.",
        f"Keep {folder / 'private'} to yourself: it has the answers and the rubrics.",
    ]


def _without_numbers(statement: str) -> str:
    """A candidate has no book in which to look up a number.

    >>> _without_numbers("{ref}`Chapter 8 <ch-x>` names it. Use {prf:ref}`Theorem 6.1 <thm-y>`.")
    'The book names it. Use a theorem of the book.'
    """

    def reword(found: re.Match[str]) -> str:
        kind = found[1].lower()
        words = "the book" if kind in ("chapter", "section") else f"a {kind} of the book"
        opens_sentence = re.search(r"(\A|[.?!]\s|\n\n)\s*\Z", statement[: found.start()])
        return words.capitalize() if opens_sentence else words

    return NUMBERED_REFERENCE.sub(reword, statement)


def _misfit(exercise: Exercise) -> str:
    for name, frame in exercise.frames().items():
        if len(frame) > MOST_ROWS or frame.size > MOST_NUMBERS:
            return f"its frame {name} has {len(frame)} rows and {frame.shape[1]} columns."
    return "it needs a computer." if exercise.kind == "code" else ""


def _worked(question: Version) -> list[Cell]:
    """The solution's prose, and what its code prints for this version."""
    if question.frames:
        return run_solution(question)[0]
    # Without data of its own, the code only illustrates the prose.
    return [cell for cell in question.solution if cell.type == "markdown"]
