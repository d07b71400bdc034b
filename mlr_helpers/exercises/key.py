"""A key judges an answer without the data from which it was computed."""

import textwrap
from dataclasses import asdict, dataclass
from typing import Any, Literal

import numpy as np

from mlr_helpers.console import printable
from mlr_helpers.errors import InputError
from mlr_helpers.exercises.form import Form, Value, is_blank

ROUNDING_ERROR = 1e-9
THOUSANDS = "It is out by a factor of 1000. Check the units, and put no mark between thousands."


@dataclass(frozen=True, repr=False)
class Verdict:
    """What a key makes of an answer. It is true only if the answer is right."""

    status: Literal["right", "mistake", "rounded", "wrong", "unreadable", "blank", "withheld"]
    message: str
    reason: str = ""  # what the message of a wrong answer says after its opening

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        mark = {"right": "✓ ", "blank": "", "withheld": ""}.get(self.status, "✗ ")
        indent = " " * len(printable(mark))
        text = printable(mark + self.message)
        return textwrap.fill(text, 60, subsequent_indent=indent, break_on_hyphens=False)


@dataclass(frozen=True)
class Key:
    """The right answer, and the value that each known mistake gives, by its message."""

    form: Form
    answer: Value
    mistakes: dict[str, Value]

    @property
    def tolerance(self) -> float:
        """The furthest that rounding as the exercise says can move a number."""
        decimals = self.form.decimals
        return ROUNDING_ERROR + (0 if decimals is None else 0.5 * 10.0**-decimals)

    def judge(self, answer: object) -> Verdict:
        """The verdict on an answer in any form. No message shows the right value."""
        if is_blank(answer):
            return Verdict("blank", f"No answer yet. Give {self.form}.")
        if is_blank(answer, in_part=True):
            return Verdict("blank", f"Part of your answer is still blank. Give {self.form}.")
        try:
            value = self.form.arrange(answer)
            if self.agree(value, self.answer):
                return Verdict("right", "Correct.")
            for message, mistaken in self.mistakes.items():
                if self.agree(value, mistaken):
                    return Verdict("mistake", f"Not yet. {message}", message)
            self.form.read(answer)
        except InputError as error:
            return Verdict("unreadable", f"{error} Give {self.form}.")
        if self._is_rounded_too_far(value):
            return Verdict("rounded", f"Nearly, but it is rounded too far. Give {self.form}.")
        if self._is_out_by_a_thousand(value):
            return Verdict("wrong", f"Not yet. {THOUSANDS}", THOUSANDS)
        advice = (
            "" if self.form.decimals is None else " Check each step, and round only at the end."
        )
        return Verdict("wrong", f"Not yet.{advice}", advice.strip())

    def agree(self, first: Value, second: Value, *, tolerances: int = 1) -> bool:
        """Whether two values have one shape and differ nowhere by more than the tolerance."""
        if isinstance(first, str) or isinstance(second, str):
            return first == second
        one, other = np.asarray(first), np.asarray(second)
        limit = tolerances * self.tolerance
        return one.shape == other.shape and bool((abs(one - other) <= limit).all())

    def _is_rounded_too_far(self, value: Value) -> bool:
        """Whether each number is the right one to as many decimal places as it has."""
        if isinstance(value, str) or self.form.decimals is None or not np.any(value):
            return False
        gap = np.abs(np.subtract(value, self.answer))
        close = gap <= self.tolerance
        for places in range(self.form.decimals):
            scaled = np.multiply(value, 10**places)
            has_no_more = np.abs(scaled - np.round(scaled)) <= ROUNDING_ERROR
            close |= has_no_more & (gap <= ROUNDING_ERROR + 0.5 * 10.0**-places)
        return bool(np.all(close))

    def _is_out_by_a_thousand(self, value: Value) -> bool:
        """As a whole number is when 1.794 means 1794, or 689,858 means 689.858."""
        if isinstance(value, str) or (self.form.decimals or 0) > 0:
            return False
        gaps = np.abs(np.multiply.outer([1, 1e3, 1e-3], value) - self.answer)
        return bool(np.all(gaps.min(axis=0) <= self.tolerance))

    def to_dict(self) -> dict[str, Any]:
        """The key as JSON can hold it. The tolerance follows from the form's decimals."""
        return asdict(self)

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Key":
        """The reverse of `to_dict`."""
        return cls(Form(**stored["form"]), stored["answer"], stored["mistakes"])
