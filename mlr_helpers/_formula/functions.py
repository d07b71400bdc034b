"""Every function that a formula may call, and those of them that give plain numbers."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from mlr_helpers._arrays import Array, quantiles
from mlr_helpers._formula import bases, factors
from mlr_helpers._formula.calls import Arguments, Function
from mlr_helpers._formula.columns import Factor, Value, is_missing, is_text, logical, numbers
from mlr_helpers._formula.limits import MAX_LEVELS
from mlr_helpers.errors import InputError

_ELEMENTWISE = {
    name: getattr(np, "ceil" if name == "ceiling" else name)
    for name in ("log2", "log10", "log1p", "exp", "sqrt", "abs", "sin", "cos", "floor", "ceiling")
}
_SUMMARIES: dict[str, Callable[[Array], Any]] = {
    "mean": lambda x: _mean(x),
    "sd": lambda x: np.sqrt(np.sum((x - _mean(x)) ** 2) / (x.size - 1)),
    "median": np.median,
    "min": np.min,
    "max": np.max,
}


def _elementwise(call: Arguments) -> Array:
    x = call.numbers()
    return call.finite(_ELEMENTWISE[call.function](x), x)


def _log(call: Arguments) -> Array:
    x, base = call.numbers(), call.option("base", np.e)
    exact = {np.e: np.log, 2.0: np.log2, 10.0: np.log10}.get(base)
    return call.finite(exact(x) if exact else np.log(x) / np.log(base), x)


def _round(call: Arguments) -> Array:
    """The nearer of the two candidates as they are stored, and the even one in a tie."""
    x, digits = call.numbers(), call.option("digits", 0)
    if digits not in range(-15, 16):
        raise call.error("digits must be a whole number from -15 to 15.")
    scale = 10.0**digits
    steps = np.floor(x * scale)
    down, up = steps / scale, np.ceil(x * scale) / scale
    goes_down = (x - down < up - x) | ((x - down == up - x) & (steps % 2 == 0))
    return call.finite(np.where(goes_down, down, up), x)


def _summary(call: Arguments) -> Array:
    return call.learn(lambda: call.finite(_SUMMARIES[call.function](call.known())))


def _quantiles(call: Arguments) -> Array:
    shares = call.vector("probs") if "probs" in call.given else np.linspace(0, 1, 5)
    if shares.min() < 0 or shares.max() > 1:
        raise call.error("probs must lie between 0 and 1.")
    return call.learn(lambda: quantiles(call.known(), shares))


def _sequence(call: Arguments) -> Array:
    start, end = call.option("from", 0), call.option("to", 0)
    step = call.option("by", 1 if end >= start else -1)
    if step == 0 or not 0 <= (end - start) / step < MAX_LEVELS:
        raise InputError(f"{call.text} must reach its end in at most {MAX_LEVELS:,} steps.")
    entries = start + step * np.arange(int((end - start) / step + 1e-10) + 1)
    return np.asarray(entries.clip(min(start, end), max(start, end)))  # despite any rounding


def _mean(x: Array) -> float:
    """The mean of equal numbers can miss them by a rounding error, so it is corrected once."""
    return float(x.mean() + (x - x.mean()).mean())


def _parallel(call: Arguments) -> Array:
    columns = [call.numbers(name) for name in call.given if name != "na.rm"]
    keeping, skipping = (np.minimum, np.fmin) if call.function == "pmin" else (np.maximum, np.fmax)
    return np.asarray(reduce(skipping if call.option("na.rm", False) else keeping, columns))


def _scale(call: Arguments) -> Array:
    x = call.numbers()

    def find() -> tuple[float, float]:
        known = call.known(x)
        centre, spread = call.option("center", True), call.option("scale", True)
        if centre is True:
            centre = _mean(known)
        if spread is True:
            spread = np.sqrt(np.sum((known - centre) ** 2) / max(known.size - 1, 1))
        if spread is not False and not 0 < abs(spread) < np.inf:
            raise call.error(f"the divisor would be {spread}. Does the column vary?")
        return float(centre), float(spread) or 1.0

    centre, spread = call.learn(find)
    return call.finite((x - centre) / spread, x)


def _ifelse(call: Arguments) -> Value:
    test = call.numbers("test")
    # A branch may be undefined where it is not taken, as in ifelse(x > 0, log(x), 0).
    yes = call.value("yes", unneeded=~(np.abs(test) > 0))
    no = call.value("no", unneeded=test != 0)
    if is_text(yes) or is_text(no):
        return factors.choose(call, test, yes, no)
    chosen = np.where(test != 0, numbers(yes, call.text), numbers(no, call.text))
    chosen = np.where(np.isnan(test), np.nan, chosen)
    if isinstance(yes, Factor) and isinstance(no, Factor):
        return logical(chosen == 1, np.isnan(chosen))
    return chosen


FUNCTIONS = {
    "I": Function(Arguments.value),
    "offset": Function(Arguments.numbers),
    "log": Function(_log, ("x", "base")),
    **dict.fromkeys(_ELEMENTWISE, Function(_elementwise)),
    "round": Function(_round, ("x", "digits")),
    **dict.fromkeys(_SUMMARIES, Function(_summary, ("x", "*", "na.rm"))),
    **dict.fromkeys(["pmin", "pmax"], Function(_parallel, ("x", "y", "z", "w", "*", "na.rm"), 2)),
    "quantile": Function(_quantiles, ("x", "probs", "na.rm")),
    "seq": Function(_sequence, ("from", "to", "by"), 2),
    "scale": Function(_scale, ("x", "center", "scale")),
    "ifelse": Function(_ifelse, ("test", "yes", "no"), 3),
    "is.na": Function(lambda call: logical(is_missing(call.value()))),
    "as.numeric": Function(factors.as_numeric),
    "factor": Function(factors.factor, ("x", "levels", "labels")),
    "as.factor": Function(factors.to_factor),
    "relevel": Function(factors.relevel, ("x", "ref")),
    "C": Function(factors.with_contrasts, ("x", "contr"), 2),
    "cut": Function(factors.cut, ("x", "breaks", "labels", "include.lowest", "right"), 2),
    # R reads a third unnamed argument of poly() as another variable.
    "poly": Function(bases.poly, ("x", "degree", "*", "raw")),
    "ns": Function(bases.ns, ("x", "df", "knots", "intercept", "Boundary.knots")),
    "bs": Function(bases.bs, ("x", "df", "knots", "degree", "intercept", "Boundary.knots")),
}
