"""Formulas that are mistyped, misleading or not formulas at all."""

import re

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from mlr_helpers._formula import Design
from mlr_helpers.errors import InputError, RegressionWarning


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("", "needs a response"),
        ("~ x", "needs a response"),
        ("y = x", "needs a response"),
        (None, "must be text"),
        ("y ~", "found the end"),
        ("y ~ x ~ z", "found '~'"),
        ("y ~ (x + z", "expected ')'"),
        ("y ~ hours slept", "backticks"),
        ("y ~ x − z", "found '−'"),
        ("y ~ 1990", "`1990`"),
        ("y ~ 2 * x", "I(2 * x)"),
        ("y ~ 1/x", "I(1/x)"),
        ("y ~ x > 3", "inside I()"),
        ("y ~ x + (1 | g)", "'|' cannot join terms"),
        ("y ~ x^0.5", "I(x^0.5)"),
        ("y ~ x - offset(z)", "cannot be subtracted"),
        ("y ~ x * offset(z)", "cannot interact"),
        ("y ~ I(2)", "constant"),
        ("y ~ I(x:z)", "joins terms"),
        ("y ~ np.log(x)", "Did you mean 'log'?"),
        ("y ~ Factor(x)", "Did you mean 'factor'?"),
        ("d$y ~ d$x", "write x for d$x"),
        ("y ~ d['x']", "choose rows with subset"),
        ("y ~ I(x > 1 && z > 1)", "one &"),
        ("y ~ I(x > 1 and z > 1)", "one &"),
        ("y ~ C(g)", "relevel(g, ref"),
        ("y ~ C(g, Treatment('b'))", "relevel(g, ref"),
        ("y ~ C(g, contr.treatment(3, base = 2))", "relevel(g, ref"),
        ("y ~ factor(g, ref = 'b')", "relevel(g, ref"),
        ("y ~ C(x, contr.sum)", "inside factor()"),
        ("y ~ factor(g, levels = c('a', 'B', 'c'))", "Did you mean 'b'?"),
        ("y ~ factor(g, labels = c('p', 'q'))", "2 entries for 3 levels"),
        ("y ~ as.numeric(g)", "as.numeric(factor(g))"),
        ("y ~ ifelse(x > 2, 'a', 1)", "both in quotes"),
        ("y ~ ifelse(x > 1, log(x - 3), 0)", "undefined in row 'B'"),
        ("y ~ I(x == c(1, 2))", "x %in% c(1, 2)"),
        ("y ~ I(x %in% z)", "z is a column"),
        ("y ~ cut(x, 1)", "number of intervals"),
        ("y ~ cut(x, c(1, 1, 9))", "breaks are equal"),
        ("y ~ cut(x, seq(0, 1e9))", "200,000 steps"),
        ("y ~ ns(x, knots = 9)", "knot 9 is not strictly between 1 and 7"),
        ("y ~ bs(x, df = 2)", "df must be a whole number from 3"),
        ("y ~ mean(x)", "constant"),
        ("y ~ I(x - max(x, z))", "wrong arguments"),
        ("y ~ sqrt(x, 2)", "Write sqrt(x)"),
        ("y ~ log(x, bass = 2)", "base = ..."),
        ("y ~ log(x, base = 2, base = 3)", "wrong arguments"),
        ("y ~ log(g)", "needs numbers"),
        ("y ~ I(x == '3')", "compares numbers or dates with text"),
        ("y ~ poly(x, z)", "degree must be one value"),
        ("y ~ poly(x, 2, TRUE)", "raw = ..."),
        ("y ~ poly(x, 2.5)", "degree"),
        ("y ~ poly(x, 6)", "more than 6 distinct values"),
        ("y ~ scale(0 * x + 0.1)", "Does the column vary?"),
        ("y ~ relevel(g, 'bb')", "Did you mean 'b'?"),
        ("y ~ relevel(x, '2')", "needs a factor"),
        ("y ~ relevel(factor(x), 7)", 'ref = "7"'),
        ("g ~ x", "The response g needs numbers"),
        ("poly(y, 2) ~ x", "needs one column"),
    ],
)
def test_error_names_the_cause(data, formula, message):
    with pytest.raises(InputError, match=re.escape(message)):
        Design(formula, data)


@pytest.mark.parametrize("formula", ["y ~ xx", "xx ~ z", "y ~ z - xx", "y ~ . - log(xx)"])
def test_a_name_must_be_a_column(data, formula):
    xx = data["x"]  # noqa: F841 (a caller's variable is not consulted)
    with pytest.raises(InputError, match=r"No column 'xx'\. Did you mean 'x'\?"):
        Design(formula, data)


@pytest.mark.parametrize("term", ["print('ran')", "I(print('ran'))", "{print('ran')}", "x.sum()"])
def test_a_formula_is_not_python(data, term, capsys):
    with pytest.raises(InputError):
        Design(f"y ~ {term}", data)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("power", ["x^2", "x**2", "x*x", "x:x"])
def test_a_bare_power_gives_rs_design_and_a_warning(data, power):
    with pytest.warns(RegressionWarning, match=re.escape("I(x^2)")):
        assert Design(f"y ~ x + {power}", data).columns == ("(Intercept)", "x")


def test_the_response_is_dropped_from_the_right_with_a_warning(data):
    with pytest.warns(RegressionWarning, match="response y"):
        design = Design("y ~ y + x", data)
    assert_array_equal(design.encode(data[["x"]])[0], design.X)


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        *[(name, name) for name in ["C", "I", "T", "pi", "log", "yield", "Acid.Conc.", "größe"]],
        *[(name, f"`{name}`") for name in ["1990", "in", "TRUE", "a b", "a~b", "log(x)", "_a"]],
    ],
)
def test_any_column_name_works(data, name, printed):
    renamed = data[["y", "x"]].rename(columns={"x": name})
    assert Design("y ~ .", renamed).columns == ("(Intercept)", printed)
    design = Design(f"y ~ 0 + {printed} + I({printed}^2)", renamed)
    assert design.columns == (printed, f"I({printed}^2)")
    assert_array_equal(design.X.T, [data["x"], data["x"] ** 2])


def test_white_space_is_ignored(data):
    design = Design("\n y ~\tx +\r\n\xa0z ", data)
    assert design.columns == ("(Intercept)", "x", "z")
    assert design.formula == "y ~\tx +\r\n\xa0z"


PIECES = st.recursive(
    st.sampled_from(["x", "z", "g", "y", ".", "0", "1", "2", "'a'", "TRUE", "1e999"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [f"{{}} {symbol} {{}}" for symbol in ["+", "-", "*", "/", ":", "^", "==", ">", "&"]]
            + [f"{name}({{}})" for name in ["", "-", "!", "I", "log", "scale", "factor", "offset"]]
            + [f"{name}({{}}, {{}})" for name in ["log", "scale", "poly", "relevel"]]
        ),
        inner,
        inner,
    ),
    max_leaves=8,
)


@pytest.mark.filterwarnings("ignore::mlr_helpers.errors.RegressionWarning")
def test_any_formula_is_refused_clearly_or_encodes_its_own_data(data):
    @settings(max_examples=300, derandomize=True, deadline=None, database=None)
    @given(PIECES)
    def check(right_side):
        try:
            design = Design(f"y ~ {right_side}", data)
        except InputError:
            return
        assert (abs(design.X) < float("inf")).all()
        assert_array_equal(design.encode(data)[0], design.X)

    check()


@pytest.mark.parametrize("name", ["Mass (g)", "dose-level", "hours slept", "km/h"])
def test_a_name_typed_without_its_backticks_is_offered_with_them(name):
    data = pd.DataFrame({"y": [1, 2, 4], name: [3, 1, 2]})
    with pytest.raises(InputError) as refusal:
        Design(f"y ~ {name}", data)
    assert str(refusal.value).endswith(f"write `{name}`.")


@pytest.mark.parametrize(
    "term",
    [
        "splines::ns(x, 2)",
        "splines::bs(x, knots = stats::quantile(x, 0.5), degree = 1)",
        "stats::poly(x, 2)",
        "base::log(x):z",
        "stats::C(base::factor(g), stats::contr.sum)",
    ],
)
def test_a_function_may_name_its_package(data, term):
    design = Design(f"y ~ {term}", data)
    plain = Design("y ~ " + re.sub(r"\w+::", "", term), data)
    assert list(design.terms) == [term]
    assert design.X.tolist() == plain.X.tolist()
    assert design.encode(data[:3])[0].tolist() == plain.X[:3].tolist()


@pytest.mark.parametrize(
    ("term", "message"),
    [("Hmisc::cut2(x)", "No function 'Hmisc::cut2'"), ("stats::offset(x)", "as a regressor")],
)
def test_what_a_package_would_change_is_refused(data, term, message):
    with pytest.raises(InputError, match=message):
        Design(f"y ~ {term}", data)
