"""``written.html``, where marking is done: one file, which holds no student's name."""

import base64
import hashlib
import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader
from msgspec.structs import asdict

from mlr_teach.homework.assignment import Assignment
from mlr_teach.homework.collecting.reading import MEDIA, PICTURES
from mlr_teach.homework.collecting.submission import ELSEWHERE, Piece
from mlr_teach.homework.marking import Result
from mlr_teach.homework.marking.answers import Mark, as_text
from mlr_teach.homework.marking.record import MARK, REMARK, Record
from mlr_teach.homework.page.prose import render
from mlr_teach.output import as_bytes, mathjax, progress, write

PAGE = "written.html"
HERE = Path(__file__).parent

TEMPLATES = Environment(loader=FileSystemLoader(HERE), autoescape=True, trim_blocks=True)
TEMPLATES.globals |= {"prose": render, "as_text": as_text, "media": MEDIA, "pictures": PICTURES}


def write_page(folder: Path, assignment: Assignment, results: list[Result], record: Record) -> None:
    # The order of the codes is unrelated to the roster's.
    present = sorted((r for r in results if r.outcome.latest), key=lambda r: r.student.copy)
    parts, token = results[0].settings.parts, assignment.secret("marks")
    data = {
        "name": assignment.name,
        "token": token,
        "columns": [part.column for part in parts],
        "students": [_student(each, token) for each in present],
        "recorded": [entry.id for entry in record.entries],
    }
    tags, allowed = scripts("marks.js", "page.js")
    page = TEMPLATES.get_template("page.html").render(
        data=data, parts=parts, results=progress(present, "Writing"), shown=_shown, allowed=allowed
    )
    write(folder / PAGE, as_bytes(page) + tags)


@cache
def scripts(*modules: str) -> tuple[bytes, str]:
    """Tags for MathJax and these modules, and the security policy's words for only those."""
    settings, *own = ((HERE / name).read_text("utf-8") for name in ("maths.js", *modules))
    joined = re.sub(r"(?m)^(import .*\n|export )", "", "".join(own))
    sources = [each.encode() for each in (settings, mathjax(), f"{{{joined}}}")]
    digests = (base64.b64encode(hashlib.sha256(each).digest()).decode() for each in sources)
    tags = b"".join(b"<script>%b</script>\n" % each for each in sources)
    return tags, " ".join(f"'sha256-{each}'" for each in digests)


def _student(result: Result, token: str) -> dict[str, Any]:
    student = result.student
    known_as = (f"{token}{each.lstrip('0')}" for each in (*student.ids, *student.names))
    return {
        "code": student.copy,
        "hashes": [
            int.from_bytes(hashlib.sha256(as_bytes(each)).digest()[:4]) for each in known_as
        ],
        "arrival": student.arrival,
        "status": result.outcome.status,
        "answers": {mark.part.column: _answer(mark, result) for mark in result.marks},
    }


def _answer(mark: Mark, result: Result) -> dict[str, Any]:
    """The mark as it has been settled, and all that an entry in its place must say."""
    part, fields = mark.part, asdict(mark)
    del fields["part"]
    return fields | {
        "codes": [result.student.copy, *result.student.former],
        "column": part.column,
        "exercise": part.task.id,
        "out_of": part.points,
        "current": {kind: result.entry_ids(kind, part.column) for kind in (MARK, REMARK)},
    }


def _shown(result: Result) -> dict[str, list[Piece]]:
    """The marked notebook by exercise, with whatever differs in another that may hold the work."""
    outcome = result.outcome
    shown: dict[str, list[Piece]] = defaultdict(list)
    for id, pieces in outcome.work.pieces.items() if outcome.work else ():
        shown[id] += pieces
    shown[ELSEWHERE][:0] = outcome.attached
    in_doubt = {mark.part.task.id for mark in result.marks if mark.problem}
    for other in outcome.unmarked:
        is_candidate = other in outcome.maybe_newer or not outcome.work
        if other.fault and is_candidate:
            shown[ELSEWHERE].append(Piece("note", f"A file that was not read ({other.fault})."))
        for id, pieces in other.pieces.items():
            new = [each._replace(written=False) for each in pieces if each not in shown[id]]
            is_blank = id != ELSEWHERE and not any(each.kind != "code" for each in shown[id])
            if new and (is_candidate or id in in_doubt or is_blank):
                age = "another" if is_candidate else "an earlier"
                shown[id] += [Piece("note", f"From {age} notebook, which was not marked:"), *new]
    return shown
