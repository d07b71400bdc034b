"""The student's side of a homework notebook: their own data, and answers kept as saved output."""

import base64
import bz2
import hashlib
import html
import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from mlr_helpers.console import printable
from mlr_helpers.errors import InputError
from mlr_helpers.exercises import Form, Verdict
from mlr_helpers.exercises.form import is_blank

LONGEST_ANSWER = 20_000
LONGEST_HISTORY = 300  # cells
BOOK_DATA = "load_data"  # as the chapters begin
ID_CHANGED = "Answers worked out under your earlier id were for other data and options. Check each."
_GAP = 1e308  # holds the place of a blank while an answer's numbers are put in order


@dataclass(frozen=True, repr=False)
class Receipt:
    """Plain text, since every notebook editor saves that unchanged."""

    text: str
    has_value: bool = False
    is_complete: bool = False

    def __repr__(self) -> str:
        return printable(self.text)


@dataclass
class _Session:
    """What has happened since the kernel started."""

    homework: str = ""
    exercises: dict[str, Any] = field(default_factory=dict)
    student_id: str = ""
    loaded_as: dict[str, str] = field(default_factory=dict)  # exercise: the id that chose its data
    frame_of: dict[str, str] = field(default_factory=dict)  # a frame's name: its exercise
    receipts: dict[str, Receipt] = field(default_factory=dict)
    ids_used: set[str] = field(default_factory=set)  # as codes, even before a restart
    visited: list[str] = field(default_factory=list)  # whose cells ran since the first cell did
    inputs: dict[str, object] = field(default_factory=dict)  # what the last answer was made from
    is_stale: bool = False  # whether any of those has changed


_session = _Session()


def load(homework: str, packed: str) -> None:
    """Take in the notebook's pools of variants, and define ``%%answer``."""
    global _session
    if homework != _session.homework:
        _session = _Session(homework, json.loads(_decompressed(base64.b64decode(packed))))
        with suppress(OSError):
            _session.ids_used = set(Path(f".{homework}").read_text().split())
    _session.visited, _session.inputs = [], {}
    shell = _shell()
    shell.register_magic_function(_answer_cell, "cell", "answer")
    if _after_cell not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _after_cell)
        shell.input_transformers_cleanup.append(_magic_first)


def start(student_id: object) -> Receipt:
    """Say whose data to use."""
    typed = str(student_id).strip()
    if not plain_id(typed):
        raise InputError('Type your id between the quotes of student_id = "", and run this again.')
    _session.student_id = typed
    if _session.ids_used - {_id_code(typed)}:
        return Receipt(f"Your data are now those of {typed}.\n{ID_CHANGED}")
    return Receipt(
        f"Your data are those of {typed}. If that is mistyped, mend it before you start:\n"
        "another id gives other data and options, so answers that you have typed become wrong."
    )


def data(exercise: str, name: str) -> pd.DataFrame:
    """A fresh copy of one of your frames."""
    _session.frame_of[name] = exercise
    return frames(_variant(exercise)["data"])[name]


def options(exercise: str) -> None:
    """Show an exercise's options, in your own order."""
    text = _variant(exercise)["options"]
    _shell().display_pub.publish({"text/markdown": text, "text/plain": text}, {})


def summary() -> Receipt:
    """What has been recorded since the kernel started, and what has not."""
    lines = []
    for number, (id, exercise) in enumerate(_session.exercises.items(), start=1):
        lines.append(f"{number}. {exercise['title']}")
        if exercise["form"]:
            receipt = _receipt(id)
            first, *rest = receipt.text.split("\n")
            lines.append(f"   {'✓' if receipt.is_complete else '✗'} {first}")
            lines += [f"     {line}" for line in rest if not receipt.is_complete]
        if exercise["written"]:
            lines.append("   · Look over the written answer, which this cell cannot see.")
    lines += ["", ID_CHANGED] if len(_session.ids_used) > 1 else []
    order, visited = [*_session.exercises, ""], _session.visited
    is_one_pass = "" not in visited and visited == sorted(visited, key=order.index)
    advice = "Save the notebook, then hand in the .ipynb file."
    if any(line.startswith("   ✗") for line in lines):
        advice = f"Not every answer is recorded. Finish those that you can.\n{advice}"
    if _session.is_stale or not is_one_pass:
        advice = "Cells have run out of order. Restart and run all before you save and hand in."
    _visit("")
    return Receipt("\n".join([*lines, "", advice]))


def check(id: str, answer: object = None) -> Verdict:
    """What ``mlr.check`` becomes in a homework, whose data are not the book's."""
    return Verdict("withheld", "Homework is marked after you hand it in.")


def record(id: str, answer: object, **wanted: Any) -> Receipt:
    """An answer as a line of output, and whether it has the shape that is `wanted`.

    >>> record("slopes", (0.5, 2), shape=[2], labels=[[]], decimals=1)
    Recorded for slopes: [0.5, 2.0]
    The shape is right. The value is marked after you hand in.
    """
    form = Form(**wanted)
    if is_blank(answer):
        return Receipt(f"No answer yet. Give {form}.")
    value, filled = "", _with_gaps(answer)
    try:
        # An answer of the wrong shape is kept too, since it may be a known mistake.
        if len(arranged := json.dumps(form.arrange(filled))) > LONGEST_ANSWER:
            raise InputError("Your answer is far too long.")
        value = arranged.replace(str(_GAP), "null")
        form.read(filled)
        fault = "Part of your answer is still blank." if is_blank(answer, in_part=True) else ""
    except InputError as error:
        fault = f"The shape is wrong. {error}"
    line = f"Recorded for {id}: {value}" if value else "Nothing is recorded."
    if fault:
        return Receipt(f"{line}\n{fault} Give {form}.", bool(value))
    return Receipt(
        f"{line}\nThe shape is right. The value is marked after you hand in.", True, True
    )


def plain_id(student_id: str) -> str:
    """An id without its capitals, punctuation and leading zeros, none of which change the data."""
    return re.sub(r"^0+(?=.)", "", re.sub(r"[\W_]", "", student_id.casefold()))


def pick(homework: str, student_id: str, exercise: str, variants: int) -> int:
    """Which of an exercise's variants an id gets."""
    digest = hashlib.sha256(f"{homework} {exercise} {plain_id(student_id)}".encode())
    return int(digest.hexdigest(), 16) % variants


def fingerprint(cell: str) -> str:
    """A code that changes when a cell is edited, other than in its comments and spaces."""
    code = re.sub(r"#.*|%%answer.*|\s", "", cell)
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()[:8]


def indented_fingerprint(cell: str) -> str:
    """As `fingerprint`, but indenting a line changes it. A cell with no code has none."""
    code = re.sub(r"(?m)^[ \t]+(?=[^\s#])", lambda indent: ">" * len(indent[0]), cell)
    return "" if fingerprint(code) == fingerprint("") else fingerprint(code)


def names_in(cell: str) -> set[str]:
    """Every word of a cell that is not in a comment."""
    return set(re.findall(r"\w+", re.sub("#.*", "", cell)))


def stamp(variant: int, cell: str, student_id: str, **history: object) -> str:
    """The lines that tie a recorded answer to the data and the code that gave it."""
    line = f"\nReceipt: variant {variant}, cell {fingerprint(cell)}, id {json.dumps(student_id)}"
    return f"{line}\nHistory: {json.dumps(history)}" if history else line


def frames(code: str) -> dict[str, pd.DataFrame]:
    """The frames that a variant's code defines."""
    found: dict[str, pd.DataFrame] = {}
    exec(code, {"pd": pd}, found)
    return found


def _decompressed(packed: bytes) -> bytes:
    if packed.startswith(b"BZh"):
        return bz2.decompress(packed)
    import lzma  # for a notebook assigned by version 0.2; a browser's Python may lack it

    return lzma.decompress(packed)


def _answer_cell(line: str, cell: str) -> None:
    """Run the cell, and record the `answer` that it sets."""
    id, shell = line.partition("#")[0].strip(), _shell()
    if id not in _session.exercises:
        raise InputError(f"After %%answer must come one of {', '.join(_session.exercises)}.")
    student_id = _session.loaded_as.get(id) or _started()
    variant, history = int(_number(id, student_id)), _history(id, student_id)
    _visit(id)
    shell.user_ns.pop("answer", None)  # it may be another exercise's
    try:
        shell.ex(shell.transform_cell(cell))
        receipt = record(id, shell.ev("answer"), **_session.exercises[id]["form"])
    except Exception as error:  # caught, so that Run All goes on to the other answers
        reason = f"{type(error).__name__}: {error}"
        if isinstance(error, NameError) and error.name == "answer":
            reason = "Set `answer` in this cell, from names of your own."
        receipt = Receipt(f"Nothing is recorded. {reason}")
    stamped = ""
    if receipt.has_value:
        stamped = stamp(variant, cell, student_id, **history)
        if warning := _warning(id):
            receipt = Receipt(f"{receipt.text} But {warning}", True)
    _session.receipts[id] = receipt
    names = sorted(names_in(cell) - {"answer"})
    _session.inputs = {name: shell.user_ns[name] for name in names if name in shell.user_ns}
    # An editor saves both forms, and shows the one without the stamp.
    shown = f"<pre style='white-space: pre-wrap'>{html.escape(receipt.text)}</pre>"
    shell.display_pub.publish({"text/plain": receipt.text + stamped, "text/html": shown}, {})


def _history(exercise: str, student_id: str) -> dict[str, Any]:
    """The cells that have run, from which the grader tells whether the page shows what ran."""
    shell = _shell()
    loaded = frames(_session.exercises[exercise]["variants"][_number(exercise, student_id)]["data"])
    intact = all(frame.equals(shell.user_ns.get(name)) for name, frame in loaded.items())
    cells = shell.history_manager.input_hist_raw[-LONGEST_HISTORY:-1]
    while intact and cells and f"%%answer {exercise}" in cells[-1]:
        cells.pop()
    return {
        "cells": " ".join(filter(None, map(indented_fingerprint, cells))),
        "data_intact": intact,
        "other_data": bool(_warning(exercise)),
        "id_changed": len(_session.ids_used) > 1,
    }


def _warning(exercise: str) -> str:
    for name in _session.exercises[exercise]["frames"]:
        if _session.frame_of.get(name, exercise) != exercise:
            return f"`{name}` holds another exercise's data: rerun this one from its top."
    return ""


def _magic_first(lines: list[str]) -> list[str]:
    """IPython sees ``%%answer`` only on a cell's first line, and people type above it."""
    return sorted(lines, key=lambda line: not line.startswith("%%answer "))


def _after_cell(result: Any) -> None:
    """Warn at once, since an error stops Run All before the summary, and few run that twice."""
    names = _shell().user_ns
    if changed := [name for name, was in _session.inputs.items() if names.get(name) is not was]:
        id, _session.inputs, _session.is_stale = _session.visited[-1], {}, True
        print(
            f"`{changed[0]}` has changed since your answer to {id} was recorded. "
            "If that answer should change too, run its cell again."
        )
    if result and BOOK_DATA in names_in(result.info.raw_cell):
        print("That loads the book's data. Where an exercise has a data cell, use its frames.")
    checked = (id for id, exercise in _session.exercises.items() if exercise["form"])
    missing = [_session.exercises[id]["title"] for id in checked if not _receipt(id).is_complete]
    if result and not result.success and missing:
        print(f"Run All stops at an error like this. Not yet recorded: {'; '.join(missing)}.")


def _shell() -> Any:
    from IPython.core.getipython import get_ipython  # a notebook has it; the grader need not

    return get_ipython()


def _visit(exercise: str) -> None:
    _session.visited.append(exercise)
    _session.inputs, _session.is_stale = {}, False


def _receipt(exercise: str) -> Receipt:
    how = (
        f"If it is gone or shows as text, add a code cell with:\n%%answer {exercise}\nanswer = ..."
    )
    return _session.receipts.get(exercise, Receipt(f"Its answer cell has not been run.\n{how}"))


def _started() -> str:
    if not _session.student_id:
        raise InputError("Fill in student_id at the top of the notebook, and run that cell.")
    if (code := _id_code(_session.student_id)) not in _session.ids_used:
        _session.ids_used.add(code)
        # A restart forgets everything else, and Run All then overwrites every output.
        with suppress(OSError):
            Path(f".{_session.homework}").write_text(" ".join(_session.ids_used))
    return _session.student_id


def _id_code(student_id: str) -> str:
    return fingerprint(plain_id(student_id))


def _number(exercise: str, student_id: str) -> str:
    numbers: list[str] = list(_session.exercises[exercise]["variants"])
    return numbers[pick(_session.homework, student_id, exercise, len(numbers))]


def _variant(exercise: str) -> dict[str, str]:
    _session.loaded_as[exercise] = student_id = _started()
    _visit(exercise)
    variant: dict[str, str] = _session.exercises[exercise]["variants"][
        _number(exercise, student_id)
    ]
    return variant


def _with_gaps(answer: object) -> object:
    if isinstance(answer, dict):
        return {label: _with_gaps(part) for label, part in answer.items()}
    if isinstance(answer, list | tuple):
        return [_with_gaps(part) for part in answer]
    return _GAP if is_blank(answer) else answer
