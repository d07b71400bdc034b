"""Fitting again: with a change that you name, or with the one that the data favour."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import scipy

from mlr_helpers._formula import Design
from mlr_helpers._inputs import arguments, checks
from mlr_helpers._solver.submodels import extra_sum_of_squares
from mlr_helpers.errors import InputError
from mlr_helpers.regression.model import Fit, fit_design


def update(fit: Fit, formula: str | None = None, **changes: Any) -> Fit:
    """Fit again, with a new formula or any other argument of `lm` changed. In R: ``update``.

    In ``formula``, a dot stands for that side of the old one. The rest is kept, with the data as
    they were when ``fit`` was made. So are its rows, unless ``data`` or ``subset`` is given:
    dropping a variable does not bring back the rows in which it was missing.

    >>> import mlr_helpers as mlr
    >>> fit = mlr.lm("mpg ~ wt * hp", mlr.load_data("mtcars"))
    >>> mlr.update(fit, "log(.) ~ . - wt:hp", subset="cyl > 4").coef.round(3).to_dict()
    {'(Intercept)': 3.652, 'wt': -0.176, 'hp': -0.001}
    """
    checks.is_fit(fit)
    for name in changes:
        known = ("data", "subset", "weights", "cov_type", "cluster", "absorb")
        arguments.choice("argument", name, known)
    if "cluster" in changes and (changes["cluster"] is not None or fit.cov_type == "cluster"):
        changes.setdefault("cov_type", None)
    cov_type = changes.pop("cov_type", fit.cov_type)
    if formula is not None or changes.keys() - {"cluster"}:
        return fit_design(fit._design.updated(formula, **changes), cov_type)
    # Other standard errors need no new solution.
    design = fit._design.with_cluster(changes["cluster"]) if changes else fit._design
    return Fit(design, fit._solution, arguments.settled_cov_type(cov_type, design))


def step(fit: Fit, *, scope: str | None = None, direction: str | None = None, k: float = 2) -> Fit:
    """Drop or add one term at a time, while that lowers n·log(RSS) + k·rank. In R: ``step(fit)``.

    ``k=2`` compares by AIC, and ``k=log(n)`` by BIC. ``direction`` is "backward", "forward" or
    "both", the default with a ``scope`` such as "~ .^2" to add from. An interaction never stands
    without its parts. The chosen fit's tests and intervals take no account of the search.

    >>> import mlr_helpers as mlr
    >>> mlr.step(mlr.lm("mpg ~ .", mlr.load_data("mtcars"))).coef.round(2).to_dict()
    {'(Intercept)': 9.62, 'wt': -3.92, 'qsec': 1.23, 'am': 2.94}
    """
    checks.needs(fit, "step", "residuals")
    arguments.search(scope, direction, k)
    direction = direction or ("both" if scope else "backward")
    largest = fit._design if scope is None else fit._design.updated(scope)
    checks.same_rows(fit, largest)

    seen = set()  # without an intercept, dropping a factor recodes the next, and could go round
    while fit._design.formula not in seen:
        seen.add(fit._design.formula)
        moves: dict[str, float] = {}
        if direction != "forward":
            moves |= _after_dropping(fit, k)
        if direction != "backward":
            moves |= _after_adding(fit, largest, k)
        if not moves:
            break
        # A wholly aliased term goes first, and the last of several before the others.
        aliased = [move for move in moves if moves[move] == -np.inf]
        best = aliased[-1] if aliased else min(moves, key=lambda move: moves[move])
        if moves[best] >= _criterion(fit.nobs, fit.rss, fit.rank, k) - 1e-7:
            break
        fit = update(fit, f". ~ . {best}")
    return fit


def _criterion(n: int, rss: float, p: int, k: float) -> float:
    """Chapter 13: n·log(RSS) + k·p."""
    return n * math.log(rss) + k * p if rss else -np.inf


def _after_dropping(fit: Fit, k: float) -> dict[str, float]:
    """The criterion without each term that no other contains."""
    moves = {}
    for term, columns in fit._design.terms.items():
        if not fit._design.containing(term):
            df, rise_in_rss = extra_sum_of_squares(fit._solution, columns, [])
            criterion = _criterion(fit.nobs, fit.rss + rise_in_rss, fit.rank - df, k)
            moves[f"- {term}"] = criterion if df else -np.inf
    return moves


def _after_adding(fit: Fit, scope: Design, k: float) -> dict[str, float]:
    """The criterion with each term that may be added."""
    moves = {}
    for term in _addable(fit._design, scope):
        larger = update(fit, f". ~ . + {term}")
        moves[f"+ {term}"] = _criterion(fit.nobs, larger.rss, larger.rank, k)
    return moves


def _addable(design: Design, scope: Design) -> list[str]:
    """The terms of `scope` that are absent from `design`, and contain no other that is."""
    present = {frozenset(variables) for variables in design.variables.values()}
    offered = {term: frozenset(variables) for term, variables in scope.variables.items()}
    if not present <= set(offered.values()):
        raise InputError("The scope must hold all the fit's terms. Write it as '~ . + x + z'.")
    absent = {term: each for term, each in offered.items() if each not in present}
    return [term for term in absent if not any(each < absent[term] for each in absent.values())]


@dataclass(frozen=True, eq=False)
class BoxCox:
    """The best ``power``, its interval from ``lwr`` to ``upr``, and the ``profile`` by power."""

    power: float
    lwr: float
    upr: float
    profile: pd.Series = field(repr=False)


def box_cox(fit: Fit, *, level: float = 0.95) -> BoxCox:
    """Find the power λ for which (y^λ − 1) / λ best meets the model's assumptions; 0 means log y.

    With y divided by its geometric mean, the profile log-likelihood is −n·log(RSS) / 2. The
    interval holds the powers that a likelihood-ratio test would not reject.
    In R: ``MASS::boxcox(fit)``; ``car::powerTransform(fit)`` gives the same power.

    >>> import mlr_helpers as mlr
    >>> found = mlr.box_cox(mlr.lm("Volume ~ Girth + Height", mlr.load_data("trees")))
    >>> round(found.power, 2), round(found.lwr, 2), round(found.upr, 2)
    (0.31, 0.12, 0.49)
    """
    checks.transformable(fit)
    arguments.level(level)
    counted = fit._design.counted
    log_y = np.zeros(len(counted))
    log_y[counted] = np.log(fit._design.y[counted])
    log_y[counted] -= log_y[counted].mean()  # this divides y by its geometric mean
    M = fit._solution.residual_maker()

    def loglik(power: Any) -> Any:
        """At one power, or at each of several."""
        power = np.add(power, 1e-100)[..., None]  # so that 0 gives its limit, log y
        e = M(np.expm1(power * log_y) / power)
        return -fit.nobs / 2 * np.log(np.vecdot(e, e) + 1e-300)

    limit = 30 / np.abs(log_y).max()  # beyond this power, one row outweighs all the others
    search = {"bounds": (-limit, limit), "options": {"xatol": 1e-9}}
    best = scipy.optimize.minimize_scalar(lambda power: -loglik(power), **search)
    z = scipy.special.ndtri((1 + level) / 2)

    def beyond(power: float) -> float:
        """By how much the root of the likelihood-ratio statistic passes its critical value."""
        return float(math.sqrt(2 * max(-best.fun - loglik(power), 0)) - z)

    if min(beyond(-limit), beyond(limit)) <= 0:
        raise InputError(f"'{fit._design.formula}' has too few rows to set limits on a power.")
    lwr, upr = (scipy.optimize.brentq(beyond, best.x, end) for end in (-limit, limit))
    powers = np.arange(-20, 21) / 10
    batches = np.array_split(powers, min(len(powers), 1 + fit.nobs // 2000))
    profile = np.concatenate([loglik(batch) for batch in batches])
    index = pd.Index(powers, name="power")
    return BoxCox(float(best.x), lwr, upr, pd.Series(profile, index, name="loglik"))
