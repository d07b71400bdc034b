"""What the live figures ask of a fit."""

from mlr_helpers._arrays import Array
from mlr_helpers._inputs import checks
from mlr_helpers.errors import InputError
from mlr_helpers.regression.model import Fit

MOST_ROWS = 500


def refuse(fit: Fit, faults: dict[str, bool]) -> None:
    """Name the first fault that the fit has, of these and of those that no figure can show."""
    design = fit._design
    for_all = {
        "has weights. Fit it without them": design.weights is not None,
        "has an offset. Subtract it from the response": design.offset is not None,
        "absorbs a factor. Put that in the formula": bool(design.absorbed),
    }
    for fault, found in (for_all | faults).items():
        if found:
            raise InputError(f"This figure cannot show {design.formula!r}, which {fault}.")


def too_many_rows(fit: Fit) -> dict[str, bool]:
    return {f"has {fit.nobs:,} rows. Fit a sample of at most {MOST_ROWS}": fit.nobs > MOST_ROWS}


def check_ordinary(fit: Fit) -> None:
    """The scripts refit by ordinary least squares, so they must be given such a fit."""
    checks.is_fit(fit)
    qr = fit._solution.qr
    faults = {
        "has no intercept. Put it back": not fit._design.has_intercept,
        "has a redundant column. Drop it": bool(qr.aliased or qr.nearly_aliased),
    }
    refuse(fit, faults)


def check_plain(fit: Fit, like: str = "") -> None:
    """An ordinary fit with few enough rows to draw, and as many columns as ``like`` has."""
    check_ordinary(fit)
    refuse(fit, too_many_rows(fit))
    design, count = fit._design, 1 + like.count("+")
    is_perfect = design.y.min() == design.y.max() or fit.r_squared > 1 - 1e-12
    refuse(fit, {"fits perfectly. Use data that leave some residuals": is_perfect})
    if like and (found := len(design.columns) - 1) != count:
        raise InputError(
            f"This figure needs {count} column{'s' * (count > 1)} beside the intercept, and "
            f"{design.formula!r} has {found}. Fit a model such as {like!r}."
        )


def simple_regression(fit: Fit, like: str = "y ~ x") -> tuple[Array, Array, str, str]:
    """The regressor, the response and their names."""
    check_plain(fit, like)
    design = fit._design
    return design.X[:, 1], design.y, design.columns[1], design.response


def one_regressor(fit: Fit, term: str) -> int:
    """The position in X of a term that has one column and is not the intercept."""
    if not isinstance(term, str):
        raise InputError(f"term is {term!r}. Give the name of one regressor, as text.")
    chosen = fit._design.positions(term)
    if len(chosen) > 1 or chosen == [0]:
        choices = ", ".join(map(repr, fit._design.columns[1:])) or "a model that has some"
        raise InputError(f"{term!r} is not a single regressor. Choose from {choices}.")
    return chosen[0]
