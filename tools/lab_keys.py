"""What `mlr.Lab` knows: a digest of each step's answer, and of each known mistake."""

import io
import json
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any
from unittest.mock import patch

import matplotlib.pyplot as plt
import nbformat
import numpy as np

from mlr_helpers import Fit
from mlr_helpers.exercises.lab import KEYS, checksum, digest, read
from tools.labs import is_step

FIGURES = 5
# An entry under this share of the largest is taken for a zero with rounding error in it.
NEGLIGIBLE = 1e-9
# No entry is held to more figures than one of this share, since two right methods differ there.
SMALLEST = 1e-3
ROUNDED = "It is close, but it has been rounded. Give the code that computes it, with no rounding."


class Recorder:
    """Stands in for `mlr.Lab` while the worked code runs."""

    def __init__(self, chapter: int) -> None:
        self.answers: dict[int, Any] = {}

    def check(self, step: int, answer: object) -> None:
        self.answers[step] = answer

    def solved(self, *steps: int) -> bool:
        return True


def unit_of(answer: object) -> float:
    """One in the fifth figure of the answer's smaller entries, those at the lower quartile."""
    sizes = np.abs(read(answer)[1])
    if sizes.max() < 1e-6:
        raise ValueError("An answer of zero is all rounding error, and cannot be checked.")
    small = np.quantile(sizes[sizes > NEGLIGIBLE * sizes.max()], 0.25, method="lower")
    # A little over, so that 1 and 0.9999999 get the same unit.
    place = np.floor(np.log10(1.001 * max(small, SMALLEST * sizes.max())))
    return float(f"1e{place + 1 - FIGURES:.0f}")


def stored_digest(value: object, unit: float, offset: int = 0) -> str:
    shape, entries = read(value)
    # Rounded twice, so that an exact half goes the same way on every machine.
    return digest(shape, round(round(checksum(entries, unit), 2)) + offset)


def roundings(answer: Any) -> Iterator[Any]:
    for decimals in () if isinstance(answer, Fit) else range(7):
        rounded = np.round(answer, decimals)
        if np.linalg.norm(rounded - answer) < 0.05 * np.linalg.norm(answer):
            yield rounded


def key(answer: object, mistakes: dict[str, object]) -> dict[str, Any]:
    unit = unit_of(answer)
    right = stored_digest(answer, unit)
    messages: dict[str, str] = {}
    for message, value in mistakes.items():
        if {stored_digest(value, unit, offset) for offset in (-1, 0, 1)} & {right, *messages}:
            raise ValueError(f"This mistake gives the answer, or another mistake's: {message}")
        messages[stored_digest(value, unit)] = message
    rounded = {stored_digest(value, unit): ROUNDED for value in roundings(answer)}
    rounded.pop(right, None)
    shape = list(read(answer)[0])
    return {"shape": shape, "unit": unit, "right": right, "mistakes": rounded | messages}


def lab_keys(path: Path) -> list[dict[str, Any]]:
    """Run the worked code, and just after each step the code of its mistakes."""
    names: dict[str, Any] = {}
    keys: list[dict[str, Any]] = []
    quiet = redirect_stdout(io.StringIO())
    with patch("mlr_helpers.Lab", Recorder), patch.object(plt, "show"), plt.rc_context(), quiet:
        for cell in nbformat.read(path, as_version=4).cells:
            if cell.cell_type == "code":
                exec(compile(cell.source, f"{path}, cell {cell.id}", "exec"), names)
            if is_step(cell):
                listed = cell.metadata.get("mistakes", {})
                mistakes = {message: eval(code, names) for message, code in listed.items()}
                keys.append(key(names["lab"].answers[len(keys) + 1], mistakes))
    plt.close("all")
    return keys


def store_keys(path: Path) -> None:
    labs = json.loads(KEYS.read_bytes()) | {str(int(path.name[:2])): lab_keys(path)}
    text = json.dumps({name: labs[name] for name in sorted(labs, key=int)}, indent=0)
    KEYS.write_text(f"{text}\n", encoding="utf-8", newline="\n")
