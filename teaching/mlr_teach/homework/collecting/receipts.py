"""What a notebook's code cells recorded, and whether the code shown is the code that gave it."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from mlr_helpers.homework import LONGEST_ANSWER, fingerprint, indented_fingerprint, names_in
from mlr_teach.homework.collecting.submission import ELSEWHERE, Attempt

ASSIGNED = re.compile(r"^\s*(?:def (\w+)|([\w, ]+)(?:[\[.][^=(\n]*)?[-+*/]?=(?!=))", re.MULTILINE)
ANSWER_CELL = re.compile(r"^[ \t]*%%answer +([a-z0-9-]+)", re.MULTILINE)
SETS_ANSWER = re.compile(r"^answer *=", re.MULTILINE)
RECEIPT = re.compile(
    rf"^Recorded for ([a-z0-9-]+): (.{{1,{LONGEST_ANSWER}}})$"
    r'(?:\n.*\nReceipt: variant (\d{1,6}), cell (\w+), id (".{0,200}")$'
    r"(?:\nHistory: (\{.*\})$)?)?",
    re.MULTILINE,
)
ID_CHANGED = "The id was changed, so the answer may have been worked out for other data."


class CodeCell(NamedTuple):
    """`execution_count` is Jupyter's number for the last time that the cell was run, or 0."""

    exercise: str
    role: str
    source: str
    execution_count: int
    outputs: list[Any]

    @property
    def fingerprint(self) -> str:
        return indented_fingerprint(self.source)

    @property
    def error(self) -> str:
        names = (output.get("ename") for output in self.outputs)
        return next((str(name)[:60] for name in names if name), "")

    @property
    def assigned(self) -> set[str]:
        targets = " ".join(map(" ".join, ASSIGNED.findall(self.source)))
        return set(re.findall(r"\w+", targets))


def joined(text: str | list[str]) -> str:
    """A notebook holds text whole, or as a list of lines."""
    return text if isinstance(text, str) else "".join(text)


def output_text(output: Any) -> str:
    if output.get("output_type") == "error":
        return f"{output.get('ename')}: {output.get('evalue')}"
    return joined(output.get("text") or output.get("data", {}).get("text/plain", ""))


def attempts(cells: list[CodeCell]) -> Iterator[tuple[str, Attempt]]:
    """Each attempt in a notebook's code cells, with its exercise."""
    error = ""
    for place, cell in enumerate(cells):
        said = "\n".join(output_text(output).rstrip("\n") for output in cell.outputs)
        named, recorded = ANSWER_CELL.search(cell.source), list(_recorded(cells, place, said))
        yield from recorded
        if cell.role == "record" and not cell.outputs and error:  # as in format 1
            yield cell.exercise, Attempt("", True, _why_not("", error))
        elif named and not recorded:
            yield named[1], Attempt(fingerprint(cell.source), True, _why_not(said, error))
        elif SETS_ANSWER.search(cell.source) and not recorded:
            why = "`answer` was set outside the answer cell."
            yield cell.exercise, Attempt(fingerprint(cell.source), False, why)
        error = cell.error or error


def _recorded(cells: list[CodeCell], place: int, said: str) -> Iterator[tuple[str, Attempt]]:
    for id, stored, variant, ran, typed_id, stamped in RECEIPT.findall(said):
        try:
            value, typed_id = _plain(json.loads(stored)), json.loads(typed_id or '""')
            history = json.loads(stamped or "{}")
            stale = _staleness(cells, place, history) if ran else ""
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            continue
        why = ID_CHANGED if history.get("id_changed") else stale
        number = int(variant) if variant else None
        yield id, Attempt(fingerprint(cells[place].source), True, why, value, ran, number, typed_id)


def _staleness(cells: list[CodeCell], place: int, history: dict[str, Any] | None) -> str:
    """Why running the notebook as it stands might give another answer than cell `place` shows."""
    answer = cells[place]
    history = history or _from_counts(cells, answer)
    if history is None:
        return ""
    if history.get("other_data"):
        return "A frame held the data of another exercise when the answer was recorded."
    ran = history["cells"].split()
    own = [cell for cell in cells[:place] if cell.exercise == answer.exercise]
    working, data = list(filter(_is_working, own)), [cell for cell in own if cell.role == "data"]
    borrowed = _borrowed(cells[:place], [*own, answer])
    if any(cell.fingerprint not in ran for cell in [*data, *working, *borrowed]):
        return "The working was changed, or had not been run, when the answer was recorded."
    if any(cell.error for cell in working):
        return "The working stopped at an error, so the answer may come from an earlier run."
    later = [c for c in cells[place + 1 :] if c.exercise in (answer.exercise, ELSEWHERE)]
    was_rerun = any(cell.execution_count > answer.execution_count > 0 for cell in working)
    if was_rerun or any(c.assigned & names_in(answer.source) for c in later if _is_working(c)):
        return "The working was run after the answer was recorded."
    in_order = [c.fingerprint for c in (working if history["data_intact"] else data + working)]
    if in_order and ran[-len(in_order) :] != in_order:
        return "The cells of this exercise were not run in order, from its data to its answer."
    return ""


def _is_working(cell: CodeCell) -> bool:
    return cell.role in ("work", "added") and bool(cell.fingerprint)


def _borrowed(above: list[CodeCell], own: list[CodeCell]) -> list[CodeCell]:
    """The cells outside an exercise that define something which its own cells use."""
    used = {name for cell in own for name in names_in(cell.source)}
    wanted = used.difference(*(cell.assigned for cell in own))
    return [cell for cell in above if cell.assigned & wanted]


def _from_counts(cells: list[CodeCell], answer: CodeCell) -> dict[str, Any] | None:
    """What Jupyter's numbers tell, for a notebook of format 2. An edit alone does not show."""
    if not answer.execution_count:
        return None
    before = [cell for cell in cells if 0 < cell.execution_count < answer.execution_count]
    before.sort(key=lambda cell: cell.execution_count)
    loaded = [cell.exercise for cell in before if cell.role == "data"]
    return {
        "cells": " ".join(cell.fingerprint for cell in before),
        "data_intact": loaded[-1:] == [answer.exercise],
    }


def _why_not(said: str, earlier_error: str) -> str:
    if said.strip():
        return f"The answer cell said: {said.strip().splitlines()[-1][:200]}"
    if earlier_error:
        return f"An error higher up ({earlier_error}) stopped the notebook before this answer."
    return "The answer cell was not run."


def _plain(value: object) -> Any:
    """Text, or numbers with None for a blank."""
    if isinstance(value, str):
        return value
    numbers: Any = np.array(value, dtype=float)
    return np.where(np.isfinite(numbers), numbers, np.array(None)).tolist()
