"""Checking the steps of a lab against digests, so that no answer can be read from the package.

`make refresh` writes the JSON file from the labs' worked code.
"""

import hashlib
import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mlr_helpers.errors import InputError
from mlr_helpers.exercises.form import is_blank
from mlr_helpers.exercises.key import Verdict
from mlr_helpers.regression.model import Fit

KEYS = Path(__file__).with_name("labs.json")
# By the number of axes that the answer should have.
REMEDIES = {
    0: "To take the number out of x, use np.ravel(x)[0].",
    1: "To make a vector of x, use np.ravel(x).",
}


class Shape(NamedTuple):
    lengths: list[int]
    is_fit: bool

    def __str__(self) -> str:
        if self.is_fit:
            return f"a fit to {self.lengths[0]} rows"
        if len(self.lengths) > 1:
            return f"a matrix of shape {' × '.join(map(str, self.lengths))}"
        return f"a vector of length {self.lengths[0]}" if self.lengths else "one number"


class Lab:
    """The checks of the lab that goes with a chapter, and a record of the steps solved so far.

    >>> lab = Lab(1)
    >>> lab.check(1, [15, 638])
    ✗ This step needs a vector of length 365, and your answer is
      a vector of length 2.
    >>> lab.solved(1)
    Finish step 1, and then run this cell again.
    False
    """

    def __init__(self, chapter: int) -> None:
        labs = json.loads(KEYS.read_bytes())
        if str(chapter) not in labs:
            raise InputError(f"There is no lab {chapter!r}. The labs are {', '.join(labs)}.")
        self._keys = labs[str(chapter)]
        self._solved: set[int] = set()

    def check(self, step: int, answer: object) -> Verdict:
        """Judge a step's answer: an unrounded number, vector or matrix, or a fit."""
        if step not in range(1, len(self._keys) + 1):
            raise InputError(f"This lab has steps 1 to {len(self._keys)}, and no step {step!r}.")
        verdict = _judge(answer, self._keys[step - 1])
        self._solved = self._solved | {step} if verdict else self._solved - {step}
        return verdict

    def solved(self, *steps: int) -> bool:
        """Whether each of these steps was right when last checked. If not, print which to do."""
        waiting = [step for step in steps if step not in self._solved]
        if waiting:
            print(f"Finish step {waiting[0]}, and then run this cell again.")
        return not waiting


def _judge(answer: object, key: dict[str, Any]) -> Verdict:
    if is_blank(answer, in_part=True) or is_blank(answer):
        return Verdict("blank", "No answer yet. Replace the dots with your own code.")
    wanted = Shape(*key["shape"])
    try:
        shape, entries = read(answer)
    except InputError as error:
        return Verdict("unreadable", f"This step needs {wanted}. {error}")
    total = checksum(entries, key["unit"])
    # A stored checksum is a whole number, and may lie on either side of this one.
    nearest = np.floor(total), np.ceil(total)
    digests = [digest(shape, whole) for whole in nearest]
    if key["right"] in digests:
        return Verdict("right", "Correct.")
    for message in filter(None, map(key["mistakes"].get, digests)):
        return Verdict("mistake", f"Not yet. {message}", message)
    if shape == wanted:
        return Verdict("wrong", "Not yet. Your answer has the right form, but the wrong value.")
    needs = f"This step needs {wanted}, and your answer is {shape}."
    # A column in place of a vector would spoil the later steps' arithmetic, so it must wait.
    if key["right"] in (digest(wanted, whole) for whole in nearest):
        remedy = "" if wanted.is_fit else REMEDIES.get(len(wanted.lengths), "")
        needs = f"Your numbers are right, but not their form. {needs} {remedy}"
    return Verdict("unreadable", needs.strip())


def read(answer: object) -> tuple[Shape, NDArray[np.float64]]:
    """An answer's shape and its entries.

    A fit is known by its fitted values, so the order of its terms does not matter.
    """
    if callable(answer):
        raise InputError("Your answer is a function. Call it, with brackets after its name.")
    try:
        entries = np.asarray(answer.fitted if isinstance(answer, Fit) else answer)
    except ValueError:
        raise InputError("The parts of your answer have different lengths.") from None
    if entries.dtype.kind not in "biuf":
        raise InputError("Your answer has text in it, or something else that is not a number.")
    if not np.isfinite(entries).all():
        raise InputError("Your answer has a missing or infinite value.")
    return Shape(list(entries.shape), isinstance(answer, Fit)), entries.ravel().astype(float)


def checksum(entries: NDArray[np.float64], unit: float) -> float:
    """A weighted sum, in the `unit` to which each entry must be right.

    No weight is under 1 in size, so a slip in one entry shows however many others there are.
    """
    waves = np.sin(np.arange(entries.size, dtype=float) ** 2)
    return float((waves + np.copysign(1, waves)) @ entries) / unit


def digest(shape: Shape, whole: float) -> str:
    return hashlib.sha256(f"{tuple(shape)} {whole + 0.0:.0f}".encode()).hexdigest()[:8]
