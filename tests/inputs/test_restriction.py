import re

import pytest

from mlr_helpers._formula.coefficients import read_equation
from mlr_helpers.errors import InputError

NAMES = [
    *["(Intercept)", "x", "x1", "x.2", "log(Girth)", "I(x - 1)", "poly(x, 2)1", "`a b`"],
    *["woolB", "woolB:tensionM", "factor(k)-1", "age18", "age18-25", "gNew York", "I(x == 3)TRUE"],
]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_typed_as_it_prints(name):
    for text in (name, f"{name}=0", f" ({name}) == 0 "):
        row, value = read_equation(text, NAMES, {})
        assert (row.tolist(), value) == ([each == name for each in NAMES], 0)


@pytest.mark.parametrize(
    ("text", "multipliers", "value"),
    [
        ("x = x1", {"x": 1, "x1": -1}, 0),
        ("2*x1 - x.2 = 1", {"x1": 2, "x.2": -1}, 1),
        ("-x*3+1e-1=woolB/4-2", {"x": -3, "woolB": -0.25}, -2.1),
        ("(x + x1)/2 - (x - 1) = .5", {"x": -0.5, "x1": 0.5}, -0.5),
        ("3 = woolB + woolB:tensionM", {"woolB": -1, "woolB:tensionM": -1}, -3),
        ("age18-25 = age18 - 25", {"age18-25": 1, "age18": -1}, -25),
    ],
)
def test_equations(text, multipliers, value):
    row, right_side = read_equation(text, NAMES, {})
    assert (row.tolist(), right_side) == ([multipliers.get(name, 0) for name in NAMES], value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("log(Girt) = 2", "No coefficient 'log(Girt)'. Did you mean 'log(Girth)'?"),
        ("x = woolB:tensionH", "Did you mean 'woolB:tensionM'?"),
        ("Intercept", "Did you mean '(Intercept)'?"),
        ("x12", "No coefficient 'x12'"),
        ("x * x1 = 1", "not a linear"),
        ("1/x", "not a linear"),
        ("x^2 = 1", "not a linear"),
        ("x > 0", "not a linear"),
        ("x/0", "divides by zero"),
        ("x = x", "restricts no coefficient"),
        ("x = x1 = 0", "one equation"),
        ("x = 0, x1 = 0", "one equation"),
        ("x =", "found the end"),
        ("", "found the end"),
    ],
)
def test_errors(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_equation(text, NAMES, {})


def test_a_name_that_two_coefficients_share_is_refused():
    with pytest.raises(InputError, match="Two coefficients"):
        read_equation("x1", ["x1", "x1"], {})
