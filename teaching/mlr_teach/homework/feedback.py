"""Each student's feedback. It reveals no answer, unearned line or classmate."""

import io
import re
import textwrap
import warnings

from mlr_teach.homework.assigning.notebooks import document
from mlr_teach.homework.assignment import Assignment
from mlr_teach.homework.collecting.uploads import MOST_MEGABYTES
from mlr_teach.homework.marking import COMMENT, Result
from mlr_teach.homework.marking.answers import Mark
from mlr_teach.output import zipped

EXPLANATIONS = {
    "missing": "No notebook of yours was found.",
    "no notebook": "None of your files is a notebook. Hand in the saved .ipynb file.",
    "corrupt": "Your file could not be read as a notebook. Hand in the saved .ipynb file.",
    "symbolic link": "Your file is only a link to another. Hand in the saved .ipynb file.",
    "oversized": f"Your file is over {MOST_MEGABYTES} MB. Remove large outputs or pictures.",
    "classmate's notebook": "The notebook handed in under your name was made for someone else.",
    "wrong notebook": "Your file is not the notebook that you were given for this homework.",
    "duplicate": "You handed in more than one notebook. The newest was marked.",
    "never run": "Your notebook has no saved output. Run all its cells, then save it.",
}


def feedback(assignment: Assignment, result: Result, site_maximum: float) -> str:
    possible = result.settings.possible
    total = [f"Total{'' if result.is_final else ' so far'}: {result.total:g} of {possible:g}"]
    if notice := result.lateness.notice:
        total.append(f"{notice} That costs {result.penalty:g}." if result.penalty else notice)
    if result.adjustment:
        total.append(f"This includes an adjustment of {result.adjustment:+g}.")
    if site_maximum != possible:
        total.append(f"The course site shows the total as a mark out of {site_maximum:g}.")
    blocks = [
        f"{assignment.name}: feedback for {result.student.id}",
        "\n".join(total),
        EXPLANATIONS.get(result.outcome.status, ""),
        result.cells.get(COMMENT, ""),
    ]
    numbers = {task.id: number for number, task in enumerate(assignment.tasks, start=1)}
    for mark in result.marks:
        part, score = mark.part, f"not marked yet (out of {mark.part.points:g})"
        if mark.points is not None:
            score = f"{mark.points:g} of {part.points:g}"
        kind = ", written answer" if part.written else ""
        lines = _written(mark, result) if part.written else _checked(mark)
        lines += [f"Comment: {mark.remark}"] if mark.remark else []
        details = (textwrap.indent(line, "   ") for line in lines if line)
        heading = f"{numbers[part.task.id]}. {part.task.title}{kind}: {score}"
        blocks.append("\n".join([heading, *details]))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _checked(mark: Mark) -> list[str]:
    lines = [f"You recorded {mark.recorded}." if mark.recorded else "No answer was recorded."]
    if mark.by and mark.points != mark.automatic:
        return [*lines, mark.problem, "Your marker set this mark."]
    return [*lines, mark.problem, mark.verdict if mark.points is not None else ""]


def _written(mark: Mark, result: Result) -> list[str]:
    task, work = mark.part.task, result.outcome.work
    own = [
        piece.content if piece.kind in ("text", "code", "output") else "(a picture)"
        for piece in (work.pieces.get(task.id, []) if work else [])
        if piece.written or piece.kind == "text"
    ]
    lines = ["You wrote:", textwrap.indent("\n".join(own), "| ", lambda line: True)] if own else []
    ticked = [line for n, line in enumerate(mark.part.rubric(mark.variant)) if n in mark.lines]
    lines += [f"Earned {round(points, 2):g}: {' '.join(text.split())}" for points, text in ticked]
    if ticked and (change := round((mark.points or 0) - sum(points for points, _ in ticked), 2)):
        lines.append(f"Your marker {'added' if change > 0 else 'took off'} {abs(change):g}.")
    return lines


def as_file(letter: str, kind: str) -> str | bytes:
    """The letter as a file with this extension."""
    if kind == ".zip":
        return zipped({"feedback.txt": letter})
    if kind in (".pdf", ".png", ".jpg", ".jpeg"):
        return _printed(letter, kind[1:])
    if kind == ".ipynb":  # in a fence longer than any in the letter, so that all of it stays text
        fence = "`" * (3 + max(map(len, re.findall("`+", letter)), default=0))
        source = f"{fence}text\n{letter}{fence}"
        return document([{"cell_type": "markdown", "metadata": {}, "source": source}])
    return letter


def _printed(letter: str, format: str) -> bytes:
    """One page, as long as the letter."""
    from matplotlib.figure import Figure  # slow to import, and seldom needed

    lines = (textwrap.fill(line, 90, subsequent_indent="   ") for line in letter.split("\n"))
    text = "\n".join(lines)
    figure = Figure(figsize=(8.5, 1 + 0.18 * text.count("\n")))
    figure.text(0.06, 0.5, text, family="monospace", size=9.5, va="center", parse_math=False)
    with warnings.catch_warnings(action="ignore"):  # of letters that the font lacks
        figure.savefig(buffer := io.BytesIO(), format=format)
    return buffer.getvalue()
