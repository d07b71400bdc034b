"""One number, as people type it. The site's exercise-judge.js is given the same patterns."""

import math
import re
import unicodedata

from mlr_helpers.data.cells import number
from mlr_helpers.errors import InputError
from mlr_helpers.exercises.units import spellings, squeezed

UNREADABLE = "Your answer cannot be read as numbers."
PARTS = re.compile(
    r"(?:[^<>!]*[=≈]|~|about|np\.[a-z0-9]+|array)?[ (\[]*"  # such as "F =", which is passed over
    r"([+-]?) ?(us ?\$|usd|[$€£%±]|)"  # a sign and a currency
    r"((?:(?:[0-9 .,+-]|[e/'](?=[ .,+-]*[0-9]))*[0-9])?)"  # the figures
    r"(.*)"  # a unit
)
MIXED = re.compile(r"([+-]?) *([0-9]+) +([0-9]{1,2}) ?/ ?([0-9]+)")  # as in 1 1/2
FIGURES = re.compile(r"[0-9 .,'eE+−-]+")  # a cell of data may also have a currency or a per cent


def read_number(text: str, decimals: int | None, unit: str = "") -> float:
    """A decimal or a fraction, in the `unit` asked for, which may be typed or left out.

    The `decimals` asked for settle what 1,250 means, if they can.

    >>> [read_number(text, 2) for text in ("−0.5", "0,5", "3/8", "F = 1½", "1e-3", "1,250.5")]
    [-0.5, 0.5, 0.375, 1.5, 0.001, 1250.5]
    >>> read_number("$1,794", 0, "dollars"), read_number("50%", 2, "proportion")
    (1794.0, 0.5)
    """
    sign, currency, figures, after = PARTS.findall(_plain(text))[0]
    if not figures:
        raise InputError(UNREADABLE)
    factor = spellings(unit).get(squeezed(after + currency))
    if factor is None:
        raise InputError("Type the number alone, in the units that the question uses.")
    if factor != 1:
        # Two at most, so that 1,794k is queried and not taken for 1.794k.
        decimals = min((decimals or 0) + round(math.log10(factor)), 2)
    if mixed := MIXED.fullmatch(sign + figures):
        sign, whole, top, bottom = mixed.groups()
        figures = f"{int(whole) * int(bottom) + int(top)}/{bottom}"
    top, slash, bottom = (sign + figures).partition("/")
    return factor * read_decimal(top, decimals) / (read_decimal(bottom, decimals) if slash else 1)


def _plain(text: str) -> str:
    """In a keyboard's own characters, and without the invisible ones that come with a paste."""
    text = re.sub("(?=[¼-¾⅐-⅞])", " ", text)
    # Not the whole text, which would turn 10² into 102.
    text = re.sub("[¼-¾⅐-⅞！-～]", lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = "".join(each for each in text if unicodedata.category(each) != "Cf")
    text = re.sub("[−‐‑‒–—﹣]", "-", text).replace("’", "'").replace("⁄", "/")
    return " ".join(text.lower().split())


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
