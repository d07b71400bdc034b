"""Reading and judging answers."""

import io
import json
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import mlr_helpers as mlr
from mlr_helpers.exercises import Key
from mlr_helpers.exercises.stored import ANSWERS, Hints
from mlr_helpers.homework import record
from mlr_teach import AnswerKey

PAIR = {"(Intercept)": 1.2345, "x": -0.5}
MATRIX = pd.DataFrame([[1, 2], [3, 4]], ["a", "b"], ["a", "b"])


def key(answer, **options):
    return AnswerKey(answer=lambda: answer, **options).book


@pytest.mark.parametrize(
    ("right", "given"),
    [
        *((-1 / 3, v) for v in (-0.33, -0.333, "−0.33", "-1/3", Fraction(-1, 3), [-0.33])),
        *((2, v) for v in (np.int8(2), np.array([[2.0]]), pd.Series({"x": 2}), {"b": 2})),
        (0.125, 0.12),
        (0.125, 0.13),
        (PAIR, (1.23, -0.5)),
        (PAIR, "1.23, -0.5"),
        (PAIR, np.array([[1.23], [-0.5]])),
        (PAIR, [pd.Series([1.23]), -0.5]),
        (PAIR, pd.Series({"x": -0.5, "intercept": 1.23})),
        (PAIR, pd.Series({"x": -0.5, "const": 1.23}).to_frame()),
        (PAIR, {"b0": 1.23, "b1": -0.5}),
        (MATRIX, [[1, 2], [3, 4]]),
        (MATRIX, MATRIX.iloc[::-1, ::-1]),
        ("V. De Geneve", [" v. de  geneve"]),
    ],
)
def test_a_right_answer_passes_in_any_form(right, given):
    assert key(right, decimals=2).judge(given)


@pytest.mark.parametrize("given", ["AC", "c, a", "(a) and (c)", ["C", "a"], {"a", "c"}])
def test_letters_pass_in_any_case_and_order(given):
    assert key("ac", choices="abcd").judge(given)


@pytest.mark.parametrize(
    ("given", "status"),
    [
        *((v, "blank") for v in (None, ..., "", [], [..., ...], {"x": ...}, [1.23, ...])),
        *((v, "unreadable") for v in (1.23, [1, 2, 3], [1.23, np.nan], "1/0", len)),
        ([[1], [2, 3]], "unreadable"),
        ([1.2, -0.5], "rounded"),
        ([1, -0.5], "rounded"),
        ([1.3, -0.5], "wrong"),
        ([0, 0], "wrong"),
        ([1.24, -0.5], "wrong"),
        ([-0.5, 1.23], "wrong"),
        ({"x": 1.23, "(Intercept)": -0.5}, "wrong"),
        (0.7, "mistake"),
    ],
)
def test_anything_else_fails_without_showing_the_answer(given, status):
    verdict = key(PAIR, decimals=2, mistakes={"No intercept.": lambda: 0.7}).judge(given)
    assert (bool(verdict), verdict.status) == (False, status)
    assert not any(digits in repr(verdict) for digits in ("1.2", "0.5"))


@pytest.mark.parametrize(
    ("typed", "decimals", "number"),
    [
        *((text, 2, -0.5) for text in ("−0.5", "-0,5", "- .5", "–1/2", "-5E-1", " 1 / -2 ")),
        *((text, 1, 1250.5) for text in ("1,250.5", "1.250,5", "1 250,5", "1\u202f250.5")),
        *((text, 2, -1.5) for text in ("-1 1/2", "−1½", "-1.5.", "b1 = -3/2 = -1.5", "≈ -1.5")),
        *(
            (text, 2, -1.5)
            for text in ("np.float64(-1.5)", "\u202d-1.5\u202c", "－１．５", "-1.5,")
        ),
        ("1 250/4", 2, 312.5),
        ("0,125", 2, 0.125),
        ("05", 2, 5),
        ("1.250", 0, 1.25),
        ("1.250.000", 0, 1_250_000),
        ("1,250", 3, 1.25),
        ("1,250", 0, 1250),
        ("1,250,000", 2, 1_250_000),
    ],
)
def test_a_number_is_read_as_people_type_it(typed, decimals, number):
    assert key(0, decimals=decimals).form.read(typed) == number


@pytest.mark.parametrize(
    ("id", "right", "wrong_scale"),
    [
        ("sampling-on-the-outcome", [4.8, "4.58%"], [4.8, 0.0458]),
        ("sampling-on-the-outcome", {"per cent": "4,58 %", "odds ratio": 4.8}, ["4.8%", 4.58]),
        ("sampling-on-the-outcome", "4.80 and 4.58 per cent", [4.8, "0.0458%"]),
        ("only-those-in-work", "$1,794, $1,341", "$1.794, $1.341"),
        ("only-those-in-work", ["1 794 dollars", "$1.341k"], ["$1,794k", "$1,341k"]),
        ("only-those-in-work", ["US$ 1'794", "1341 USD"], ["€1,794", "€1,341"]),
        ("gains-or-controls", ["$3,621", "−$78"], ["$3,621", "$78"]),
        ("gains-or-controls", ["3621$", "$-78"], ["$3,621", "-$-78"]),
        ("five-miles-an-hour-faster", ["17.06 ft", "27.06 Feet"], ["17.06 m", "27.06 m"]),
        ("five-miles-an-hour-faster", ["17.06ft.", "27.06'"], ["1706%", "2706%"]),
        ("chance-of-a-slender-bill", "84.2%", "0.842%"),
        ("chance-of-a-slender-bill", "0.842", "84.2"),
        ("all-six-lotteries", ["$3,000", 6], ["$3", 6]),
        ("all-six-lotteries", ["3 thousand dollars", 6], [3000, 6]),
        ("surveyors-triangle", ["50°", "2.83 degrees"], ["50 rad", 2.83]),
        ("two-percentages", ["+65.73%", "−40.59 %", "‐1.54%"], [0.6573, -0.4059, -0.0154]),
        ("two-fields-by-hand", "3/2", "1.5%"),
        ("two-fields-by-hand", "slope = 1.5", "slope <= 1.5"),
        ("two-fields-by-hand", "1½", "1.50²"),
        ("two-fields-by-hand", "+1.5", "±1.5"),
        ("a-line-with-a-corner", ["4.70 per $1000", 1.13], ["4.70 per $1", 1.13]),
        ("the-average-mouse", ["3.26 percentage points per gram", "4.02 pp/g"], ["3.26 g", 4.02]),
        ("one-interval-from-another", ["±10", "± 7.21"], ["-10", 7.21]),
        ("the-price-of-a-guest", ["€15.754 per guest", "96.1%"], ["$15.754", 0.961]),
        ("assuming-nothing", ["4 pp", "30 p.p."], [0.04, 0.3]),
    ],
)
def test_a_number_may_be_typed_as_the_question_words_it(id, right, wrong_scale):
    assert mlr.check(id, right)
    assert not mlr.check(id, wrong_scale)


def test_homework_records_the_number_in_the_unit_asked_for():
    form = key([0.25, 1794], decimals=2, units=["proportion", "dollars"]).to_dict()["form"]
    assert "[0.25, 1794.0]" in record("x", ["25%", "$1,794.00"], **form).text


def test_a_key_stored_without_units_guesses_no_scale():
    form = {"shape": [], "labels": [], "decimals": 2, "choices": ""}
    stored = Key.from_dict({"form": form, "answer": 4.58, "mistakes": {}})
    assert stored.judge("4.58")
    assert "Type the number alone" in stored.judge("4.58%").message


@pytest.mark.parametrize(("encoding", "right"), [("cp1252", "[ok]"), ("utf-8", "✓")])
def test_every_verdict_and_hint_prints_on_any_console(monkeypatch, encoding, right):
    keys = [Key.from_dict(each) for each in json.loads(ANSWERS.read_bytes()).values()]
    keys.append(key(1, mistakes={"Use σ₁.": lambda: 2}))
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), encoding))
    for each in keys:
        print([each.judge(value) for value in (each.answer, None, *each.mistakes.values())])
    print(Hints("β̂ − 1"), mlr.check("two-fields-by-hand", 1.5))
    console.seek(0)
    assert console.read().endswith(f"{right} Correct.\n")


def test_a_comma_that_could_be_either_is_queried():
    assert "Write 1,250 as 1250 or as 1.250" in key(1.25, decimals=2).judge("1,250").message


@pytest.mark.parametrize(("right", "typed"), [(1794.3, "1.794"), (689.858, "689,858")])
def test_a_mark_that_was_read_the_other_way_is_named(right, typed):
    assert "no mark between thousands" in key(right, decimals=0).judge(typed).message
    assert "thousands" not in key(right + 1, decimals=0).judge(typed).message


def test_a_count_must_be_exact():
    assert key(41).judge(41.0)
    assert not key(41).judge(41.2)


@pytest.mark.parametrize(
    ("id", "message"),
    [("two-fields", "Did you mean 'two-fields-by-hand'"), ("a-column-for-one-row", "rubric")],
)
def test_an_id_that_cannot_be_checked_is_explained(id, message):
    with pytest.raises(mlr.InputError, match=message):
        mlr.check(id, 1)


def test_checking_needs_neither_matplotlib_nor_the_book(tmp_path):
    script = """
import sys, mlr_helpers as mlr
for id in mlr.list_exercises().query("checked").index:
    assert not mlr.check(id, None)
assert not {"matplotlib", "nbformat", "mlr_teach"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
