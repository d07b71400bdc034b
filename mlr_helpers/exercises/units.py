"""The ways of typing a unit. The site's exercise-judge.js is given the same table."""

import re
from functools import cache
from itertools import product

PER_CENT = ("%", "per cent", "pct", "pc")
DOLLARS = ("$", "us$", "usd", "dollar", "us dollar", "dollar $", "dollars $", "usd $")
SYNONYMS = {
    "%": PER_CENT,
    "dollars": DOLLARS,
    "euros": ("€", "eur"),
    "gbp": ("£", "pounds"),
    "pounds": ("lb",),
    "francs": ("fr", "f"),
    "feet": ("foot", "ft", "'", "′"),
    "inches": ("inch", "in"),
    "times": ("×", "x"),
    "degrees": ("deg", "°", "º"),
    "mpg": ("miles per gallon", "miles a gallon", "miles/gallon", "mi/gal"),
    "hours": ("h", "hr"),
    "minutes": ("min",),
    "grams": ("g",),
    "centimetres": ("centimeter", "cm"),
    "millimetres": ("millimeter", "mm"),
    "mph": ("miles per hour", "mile per hour", "miles an hour", "mile an hour"),
    "°f": ("degree f", "deg f", "degree fahrenheit", "f"),
    "$1,000": ("$1k", "1,000 dollars", "thousand"),
    "percentage": ("%", "p"),
    "points": ("pt", "p"),
    "per": ("/", "a", "an"),
}
MULTIPLES = {"hundred": 1e2, "thousand": 1e3, "k": 1e3, "million": 1e6}


def squeezed(unit: str) -> str:
    """Without spaces and punctuation, such as the full stop or bracket that ends an answer."""
    return re.sub(r"[\s.,;)\]]", "", unit.lower())


@cache
def spellings(unit: str) -> dict[str, float]:
    """Each way to follow a number that is wanted in this unit, and the factor that converts it.

    A bar parts alternatives, and the unit ``proportion`` takes a number typed in per cent.

    >>> [spellings("thousand dollars")[typed] for typed in ("", "$", "k$", "thousanddollars")]
    [1.0, 0.001, 1.0, 1.0]
    """
    found = {"": 1.0}
    for words in filter(None, map(str.split, unit.lower().split("|"))):
        if words == ["proportion"]:
            found |= dict.fromkeys(map(squeezed, PER_CENT), 0.01)
            continue
        size = MULTIPLES[words.pop(0)] if words[0] in MULTIPLES else 1.0
        names = ["".join(map(squeezed, each)) for each in product(*map(_forms, words))]
        found |= dict.fromkeys(filter(None, names), 1 / size)
        if size > 1 or "$" in names:
            for (multiple, times), name in product(MULTIPLES.items(), ["", *names]):
                found[multiple + name] = times / size
    return found


def _forms(word: str) -> list[str]:
    """The word and its synonyms, in the singular and the plural."""
    forms = [word, word.removesuffix("s") or word, *SYNONYMS.get(word, ())]
    # One letter and an s would be another unit: m and ms.
    return list(
        dict.fromkeys(forms + [f"{each}s" for each in forms if each[1:] and each[-1] != "s"])
    )
