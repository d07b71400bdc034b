"""`mlr quiz`: a pool of versions for each exercise, as Moodle XML or Canvas QTI."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import chain
from pathlib import Path

import numpy as np

from mlr_helpers.errors import InputError, unknown_name
from mlr_helpers.exercises import Key
from mlr_teach.exercises import Exercise, Version, plain, shadow_notices
from mlr_teach.exercises.shuffling import reworded
from mlr_teach.output import zipped
from mlr_teach.papers.preparing import refuse_misfits, versions_of, write_new
from mlr_teach.papers.rendering import TEMPLATES, field_names
from mlr_teach.selection import id_of, reading_ids, select

PLATFORMS = ("moodle", "canvas")
MOST_VARIANTS = 200
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
NEXT_STEP = {
    "moodle": "Import it into the question bank as Moodle XML. Then add to the quiz one random "
    "question from each of its categories.",
    "canvas": "Import it under Settings > Import Course Content, as a QTI .zip file.",
}


def write_quiz(
    folder: Path,
    exercises: Sequence[str],
    reading: Sequence[str],
    private: Path | None,
    to: str,
    variants: int,
) -> list[str]:
    """Write the quiz and return a report. ``ID:name`` asks for one of an exercise's numbers."""
    if not 1 <= variants <= MOST_VARIANTS:
        raise InputError(f"--variants is {variants}. Choose from 1 to {MOST_VARIANTS}.")
    typed = [each.partition(":") for each in chain(*map(reading_ids, reading), exercises)]
    parts = {id_of(name): part if colon else None for name, colon, part in typed}
    chosen = select([name for name, _, _ in typed], private)
    # Every chapter's set has a written exercise. Only one that was asked for by name is refused.
    left_out = [each.id for each in chosen if not (each.checked or each.id in parts)]
    chosen = [each for each in chosen if each.id not in left_out]
    reasons = ((each.id, _misfit(each, to, parts.get(each.id))) for each in chosen)
    refuse_misfits(reasons, f"a {to.capitalize()} quiz")
    pools = [
        [_only(question, parts.get(each.id)) for question in versions_of(each, variants)]
        for each in chosen
    ]
    file, contents = _exported(folder.resolve().name, pools, to)
    write_new(folder, {file: contents})
    lines = [f"{id}: left out, since its answer is written" for id in left_out]
    lines += [f"{pool[0].exercise.id}: {len(pool)} in the pool" for pool in pools]
    lines += shadow_notices(chosen)
    if written := " ".join(each.id for each in chosen if each.rubric):
        lines.append(f"The written part is not marked, and students are told so: {written}")
    return [*lines, f"The quiz is {folder / file}. It holds the answers.", NEXT_STEP[to]]


def _exported(name: str, pools: list[list[Version]], to: str) -> tuple[str, str | bytes]:
    """The file's name and contents."""
    ident = f"mlr{secrets.token_hex(8)}"  # Canvas replaces an earlier import that has the same

    def render(file: str) -> str:
        template = TEMPLATES.get_template(file)
        xml = template.render(name=name, ident=ident, pools=pools, blanks=blanks, feedback=feedback)
        return NOT_IN_XML.sub("", xml)

    if to == "moodle":
        return f"{name}-moodle.xml", render("moodle.xml")
    files = {"imsmanifest.xml": render("imsmanifest.xml"), "quiz.xml": render("canvas.xml")}
    return f"{name}-canvas.zip", zipped(files)


def _misfit(exercise: Exercise, to: str, part: str | None) -> str:
    if not exercise.checked:
        return "its answer is written, and a quiz marks itself. Set it in homework or an exam."
    form = exercise.key.form
    if form.shape is None and not form.choices:
        return "its answer is a name, which can be spelt in too many ways."
    if part is not None and not form.shape:
        return f"its answer has only one part. Leave out ':{part}'."
    if to == "canvas" and form.shape and part is None:
        names = field_names(form)
        return (
            f"it has {len(names)} numbers ({', '.join(names)}), and a Canvas question takes one. "
            f'To ask for one of them, write "{exercise.id}:{names[-1]}".'
        )
    return ""


def _only(question: Version, part: str | None) -> Version:
    """The question with a key for one of its numbers, whose name is kept as the form's label."""
    if part is None or (key := question.key) is None:
        return question
    names = field_names(key.form)
    if part not in names:
        raise unknown_name(f"number of {question.exercise.id} called", part, names)
    place = names.index(part)
    mistakes = {message: value[place] for message, value in _comparable(key).items()}
    form = replace(key.form, shape=[1], labels=[[part]], units=[])
    only = Key(form, [np.ravel(key.answer)[place]], {m: [v] for m, v in mistakes.items()})
    return question._replace(key=only)


def _comparable(key: Key) -> dict[str, list[float]]:
    """The mistakes that can be typed into the answer's own fields."""
    return {
        message: np.ravel(value).tolist()
        for message, value in key.mistakes.items()
        if np.shape(value) == np.shape(key.answer)
    }


def feedback(question: Version) -> dict[str, str]:
    """What choosing each letter brings: its reason, or else the first mistake that it shows."""
    mistakes = reversed(question.key.mistakes.items()) if question.key else []
    reasons = question.exercise.reasons.items()
    right = {question.letters[old]: reworded(plain(why), question.letters) for old, why in reasons}
    return right | {str(letters): message for message, letters in mistakes}


def blanks(key: Key) -> list[dict[str, object]]:
    """For each number: its name, value and bounds, and the mistakes that change it."""
    places = max(key.form.decimals or 0, 0) + 6
    # A little over, so that rounding the stored value cannot shut out an answer on the edge.
    margin = Decimal(f"{key.tolerance + 10.0**-places:.{places}f}")

    def decimal(value: float) -> Decimal:
        return Decimal(f"{value:.{places}f}") + 0

    found: list[dict[str, object]] = []
    for place, name in enumerate(field_names(key.form)):
        right = decimal(np.ravel(key.answer)[place])
        slips: dict[str, Decimal] = {}
        for message, values in _comparable(key).items():
            slip = decimal(values[place])
            if all(abs(slip - other) > 2 * margin for other in (right, *slips.values())):
                slips[message] = slip
        found.append({"name": name, "value": right, "margin": margin, "slips": slips})
    return found
