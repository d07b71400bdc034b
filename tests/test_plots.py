"""Each plot draws the numbers that it says it does."""

import matplotlib.pyplot as plt
import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import mlr_helpers as mlr
from mlr_helpers import plots
from mlr_helpers.regression.effects import local_linear

SWISS = mlr.load_data("swiss")
FIT = mlr.lm("Fertility ~ Agriculture + Education", SWISS)
ROWS = mlr.influence(FIT)


def points(ax):
    return np.asarray(ax.collections[0].get_offsets()).T


def test_scatter_draws_the_complete_rows_and_their_line():
    data = SWISS.assign(Education=SWISS.Education.mask(SWISS.Education > 30))
    given = plt.subplots()[1]
    assert plots.scatter(data, "Education", "Fertility", ax=given) is given
    assert_allclose(points(given), data[["Education", "Fertility"]].dropna().T)
    assert_allclose(
        np.polyfit(*given.lines[0].get_data(), 1)[::-1], mlr.lm("Fertility ~ Education", data).coef
    )


def test_grids_put_each_column_on_its_own_axis():
    data = SWISS[["Fertility", "Agriculture", "Education"]]
    grid = plots.scatter_grid(data, "Fertility").axes
    corner = [ax for ax in plots.pairs(data).axes if ax.get_ylabel() == "Education"]
    assert_allclose(points(grid[1]), data[[grid[1].get_xlabel(), "Fertility"]].T)
    assert_allclose(points(corner[0]), data[[corner[0].get_xlabel(), "Education"]].T)


def test_the_ellipse_is_at_its_radius():
    moments = mlr.Moments([1, -2], [[4, 3], [3, 9]])
    z = plots.ellipse(moments, radius=3).lines[0].get_xydata() - moments.mean
    assert_allclose(np.sum(z @ np.linalg.inv(moments.cov) * z, axis=1), 9)


def test_added_variable():
    ax = plots.added_variable(FIT, "Agriculture")
    want = [mlr.lm(f"{name} ~ Education", SWISS).resid for name in ("Agriculture", "Fertility")]
    assert_allclose(points(ax), want)
    x, y = ax.lines[0].get_data()
    assert_allclose(y / x, FIT.coef["Agriculture"])


def test_coefficients():
    bars, dots = plots.coefficients(FIT, level=0.8).collections
    assert_allclose(np.array(bars.get_segments())[:, :, 0], FIT.confint(level=0.8)[1:])
    assert_allclose(dots.get_offsets()[:, 0], FIT.coef[1:])


def test_the_four_residual_plots():
    resid, qq, scale, leverage = plots.diagnostics(FIT, label=1).axes
    assert_allclose(points(resid), [FIT.fitted, FIT.resid])
    assert_allclose(stats.norm.cdf(points(qq)[0]), np.arange(0.5, 47) / 47)
    assert_allclose(points(qq)[1], sorted(ROWS.rstandard))
    assert_allclose(points(scale), [FIT.fitted, ROWS.rstandard.abs() ** 0.5])
    assert_allclose(points(leverage), [ROWS.hat, ROWS.rstandard])
    assert [text.get_text() for text in resid.texts] == [FIT.resid.abs().idxmax()]
    assert [text.get_text() for text in leverage.texts] == [ROWS.cooks.idxmax()]
    hat, r = leverage.lines[-1].get_data()
    assert_allclose(r**2 * hat / (FIT.rank * (1 - hat)), 0.5)


def test_labels_of_neighbouring_points_do_not_overprint():
    first, second = plots.diagnostics(mlr.lm("Fertility ~ .", SWISS)).axes[2].texts
    assert first.xyann[1] != second.xyann[1]


def test_a_title_clears_the_multiplier_of_large_residuals():
    with plt.rc_context({"axes.titlelocation": "left"}):
        ax = plots.residuals_vs_fitted(mlr.update(FIT, "I(1e6 * .) ~ ."))
    ax.figure.canvas.draw()
    title, multiplier = ax._left_title, ax.yaxis.get_offset_text()
    assert multiplier.get_text() == "1e7"
    assert not title.get_window_extent().overlaps(multiplier.get_window_extent())


def test_dollar_signs_in_a_name_are_not_mathematics():
    ax = plots.scatter(SWISS.rename(columns={"Education": "$ per ^$"}), "$ per ^$", "Fertility")
    ax.figure.canvas.draw()
    assert ax.get_xlabel() == r"\$ per ^\$"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plots.scatter(SWISS, "education", "Fertility"), "mean 'Education'"),
        (lambda: plots.scatter(SWISS.assign(g="a"), "g", "Fertility"), "only numbers"),
        (lambda: plots.scatter_grid(SWISS, "fertility"), "mean 'Fertility'"),
        (lambda: plots.scatter_grid(SWISS[["Fertility"]], "Fertility"), "no numeric column"),
        (lambda: plots.pairs(SWISS, hue="canton"), "No column 'canton'"),
        (lambda: plots.pairs(SWISS.assign(id=SWISS.index), hue="id"), "47 distinct values"),
        (lambda: plots.pairs(SWISS[["Fertility"]]), "at least two"),
        (lambda: plots.ellipse(mlr.sample_moments(SWISS)), "6 entries"),
        (lambda: plots.label_points(FIT.y, FIT.y, ["Lausane"], ax=plt.gca()), "mean 'Lausanne'"),
        (lambda: plots.coefficients(FIT, "Catholic"), "No term 'Catholic'"),
        (lambda: plots.diagnostics(SWISS), "Expected a fit"),
        (
            lambda: plots.added_variable(
                mlr.lm("Fertility ~ poly(Education, 2)", SWISS), "poly(Education, 2)"
            ),
            "several columns",
        ),
    ],
)
def test_refusals(call, message):
    with pytest.raises(mlr.InputError, match=message):
        call()


PRESTIGE = mlr.load_data("Prestige").dropna()


@pytest.mark.parametrize(
    ("term", "x"),
    [("log(income)", np.log(PRESTIGE.income)), ("poly(education, 2)", PRESTIGE.education)],
)
def test_component_residual_draws_the_partial_residuals(term, x):
    fit = mlr.lm("prestige ~ log(income) + poly(education, 2) + type", PRESTIGE)
    part = fit.X.iloc[:, fit._design.terms[term]].dot(fit.coef.iloc[fit._design.terms[term]])
    want = np.column_stack([x, part - part.mean() + fit.resid])
    got = points(plots.component_residual(fit, term)).T
    assert_allclose(got[np.lexsort(got.T)], want[np.lexsort(want.T)])


def test_effect_of_a_number_is_the_prediction_with_the_others_at_their_means():
    fit = mlr.lm("prestige ~ log(income) * education + offset(women / 9)", PRESTIGE, cov_type="HC3")
    ax = plots.effect(fit, "income", level=0.9)
    x, y = ax.lines[0].get_data()
    rows = PRESTIGE[["education", "women"]].mean().to_frame().T.loc[[0] * len(x)].assign(income=x)
    want = fit.predict(rows, interval="confidence", level=0.9)
    assert (x[0], x[-1]) == (PRESTIGE.income.min(), PRESTIGE.income.max())
    assert_allclose(y, want["fit"])
    band = ax.collections[0].get_paths()[0].vertices[:, 1]
    assert_allclose([band.min(), band.max()], [want["lwr"].min(), want["upr"].max()])


def test_effect_of_a_factor_averages_over_the_other_factors():
    cars = mlr.load_data("mtcars")
    fit = mlr.lm("mpg ~ factor(cyl) * wt + factor(am)", cars)
    ax = plots.effect(fit, "cyl")
    want = [fit.predict(cars.assign(cyl=cyl)).mean() for cyl in (4, 6, 8)]
    assert_allclose(ax.lines[0].get_ydata(), want)
    assert [label.get_text() for label in ax.get_xticklabels()] == ["4", "6", "8"]


@pytest.mark.parametrize(
    ("plot", "name", "message"),
    [
        (plots.component_residual, "income", "use plots.effect"),
        (plots.component_residual, "type", "use plots.effect"),
        (plots.component_residual, "women", "aliased"),
        (plots.effect, "Income", "Did you mean 'income'"),
    ],
)
def test_plots_of_one_regressor_refuse_what_they_cannot_show(plot, name, message):
    with pytest.raises(mlr.InputError, match=message):
        plot(mlr.lm("prestige ~ income * type + women + I(2 * women)", PRESTIGE), name)


PENGUINS = mlr.load_data("penguins")


def test_the_smooth_is_a_weighted_line_and_the_same_from_many_points():
    rng = np.random.default_rng(0)
    x, places = rng.exponential(size=30_000), np.array([0.0, 1.0, 4.0])
    y = np.sin(x) + rng.standard_normal(len(x))
    for rows, tolerance in ((50, 1e-10), (30_000, 0.01)):
        expected = []
        for place in places:
            distance = abs(x[:rows] - place)
            w = (1 - np.minimum(distance / (1.01 * np.quantile(distance, 2 / 3)), 1) ** 3) ** 3
            expected.append(np.polyfit(x[:rows] - place, y[:rows], 1, w=np.sqrt(w))[1])
        assert local_linear(x[:rows], y[:rows], places) == pytest.approx(expected, abs=tolerance)


def test_pairs_draws_a_category_at_its_levels():
    data = PENGUINS[["body_mass_g", "species"]].dropna()
    [ax] = [ax for ax in plots.pairs(data).axes if ax.get_ylabel() == "species"]
    names = [label.get_text() for label in ax.get_yticklabels()]
    assert [names[int(code)] for code in points(ax)[1]] == data["species"].tolist()


@pytest.mark.parametrize("hue", ["sex", "bill_depth_mm"])
def test_pairs_draws_the_rows_that_have_no_hue(hue):
    data = PENGUINS[["body_mass_g", "bill_length_mm", hue]].dropna(subset="body_mass_g")
    data.loc[data.index[:3], hue] = np.nan
    [ax] = [ax for ax in plots.pairs(data, hue=hue).axes if ax.get_ylabel() == "bill_length_mm"]
    assert sum(len(group.get_offsets()) for group in ax.collections) == len(data)


@pytest.mark.parametrize("plot", [plots.pairs, lambda data: plots.scatter_grid(data, "Fertility")])
def test_a_grid_says_which_column_it_leaves_out(plot):
    with pytest.warns(mlr.RegressionWarning, match="Province"):
        plot(SWISS[["Fertility", "Education"]].assign(Province=SWISS.index))


def test_an_arrow_dictionary_is_drawn_in_its_own_order():
    teeth = pl.from_pandas(mlr.load_data("ToothGrowth").astype({"supp": str}))
    data = teeth.cast({"supp": pl.Enum(["VC", "OJ"])}).to_pandas(use_pyarrow_extension_array=True)
    fit = mlr.lm("len ~ supp * dose", data)
    ticks = plots.effect(fit, "supp").get_xticklabels()
    legend = plots.effect(fit, "dose", by="supp").get_legend().texts
    assert [text.get_text() for text in (*ticks, *legend)] == ["VC", "OJ"] * 2


def test_the_points_of_polars_columns_are_labelled_by_number():
    data = pl.DataFrame({"x": [1, 2, 3], "y": [5, 7, 6]})
    assert plots.label_points(data["x"], data["y"], [1], ax=plt.gca()).texts[-1].xy == (2, 7)
