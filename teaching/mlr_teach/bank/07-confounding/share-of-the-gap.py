from typing import Any

from pandas import DataFrame

from mlr_teach import AnswerKey, ols, sample


def gearbox(mtcars: DataFrame, *controls: str) -> Any:
    return ols(mtcars.mpg, mtcars.am, *(mtcars[name] for name in controls)).coef[1]


def shares_of_power(mtcars: DataFrame, *, product: float | None = None) -> dict[str, Any]:
    if product is None:
        manual = mtcars.am == 1
        product = (mtcars.hp[manual].mean() - mtcars.hp[~manual].mean()) * power_slope(mtcars)
    return {
        "first": gearbox(mtcars) - gearbox(mtcars, "hp"),
        "last": gearbox(mtcars, "wt") - gearbox(mtcars, "wt", "hp"),
        "identity": product,
    }


def power_slope(mtcars: DataFrame) -> Any:
    return ols(mtcars.mpg, mtcars.hp, mtcars.am, mtcars.wt).coef[1]


KEY = AnswerKey(
    data={"mtcars": sample("mtcars")},
    answer=shares_of_power,
    decimals=2,
    units="mpg",
    mistakes={
        "Your auxiliary regression is the wrong way round. Regress hp on am.": lambda d: (
            shares_of_power(d, product=ols(d.am, d.hp).coef[1] * power_slope(d))
        ),
        "The product needs the coefficient of hp in the long regression.": lambda d: (
            shares_of_power(d, product=ols(d.hp, d.am).coef[1] * ols(d.mpg, d.hp).coef[1])
        ),
        "The short regression omits wt too, so the auxiliary one must not hold it.": (
            lambda d: shares_of_power(d, product=shares_of_power(d)["last"])
        ),
    },
    sound=lambda d: gearbox(d) > gearbox(d, "hp") and gearbox(d, "wt") < gearbox(d, "wt", "hp"),
)
