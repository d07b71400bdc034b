"""One number, as people type it. The site's exercise-judge.js is given the same patterns."""

import math
import re

from mlr_helpers.data.cells import number
from mlr_helpers.errors import InputError
from mlr_helpers.exercises.units import spellings, squeezed

UNREADABLE = "Your answer cannot be read as numbers."
# A sign, a currency, the figures, and a unit.
PARTS = re.compile(
    r"([+-]?) ?(us ?\$|usd|[$€£%]|)((?:[0-9 .,+-]|[e/'](?=[ .,+-]*[0-9]))*)(.*)",
)
FIGURES = re.compile(r"[0-9 .,'eE+−-]+")  # a cell of data may also have a currency or a per cent


def read_number(text: str, decimals: int | None, unit: str = "") -> float:
    """A decimal or a fraction, in the `unit` asked for, which may be typed or left out.

    The `decimals` asked for settle what 1,250 means, if they can.

    >>> [read_number(text, 2) for text in ("−0.5", "0,5", "3/8", "1e-3", "1,250.5")]
    [-0.5, 0.5, 0.375, 0.001, 1250.5]
    >>> read_number("$1,794", 0, "dollars"), read_number("50%", 2, "proportion")
    (1794.0, 0.5)
    """
    text = " ".join(re.sub("[−‐‑‒–—﹣－]", "-", text).replace("’", "'").lower().split())
    sign, currency, figures, after = PARTS.findall(text)[0]
    if not re.search("[0-9]", figures):
        raise InputError(UNREADABLE)
    factor = spellings(unit).get(squeezed(after + currency))
    if factor is None:
        raise InputError("Type the number alone, in the units that the question uses.")
    if factor != 1:
        # Two at most, so that 1,794k is queried and not taken for 1.794k.
        decimals = min((decimals or 0) + round(math.log10(factor)), 2)
    top, slash, bottom = (sign + figures).partition("/")
    return factor * read_decimal(top, decimals) / (read_decimal(bottom, decimals) if slash else 1)


def read_decimal(typed: str, decimals: int | None) -> float:
    """A number alone, with either decimal mark. It is read as a spreadsheet's cell is."""
    text = re.sub(r"^([+−-]?) *(?:0(?=[0-9]))*", r"\1", typed.strip())
    point, comma = number(text, "."), number(text, ",")
    if not FIGURES.fullmatch(text) or (math.isnan(point) and math.isnan(comma)):
        raise InputError(UNREADABLE)
    if math.isnan(point) or math.isnan(comma) or "," not in text:
        return comma if math.isnan(point) else point
    if decimals in (1, 2):
        raise InputError(f"Write {text} as {text.replace(',', '')} or as {text.replace(',', '.')}.")
    return comma if (decimals or 0) > 0 else point
