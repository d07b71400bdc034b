import sys
from decimal import Decimal

import pandas as pd
import pyreadstat
import pytest

from mlr_helpers.data import read_data
from mlr_helpers.errors import InputError, RegressionWarning

SURVEY = pd.DataFrame({"age": [30, 89, 99], "health": [2, 1, 3], "town": ["Zu\u0308rich", "", "b"]})
LABELS = {"age": {89: "89 or older", 99: "Refused"}, "health": {1: "poor", 2: "fair", 3: "good"}}


@pytest.fixture(params=["dta", "sav"])
def survey(request, tmp_path):
    file = tmp_path / f"survey.{request.param}"
    if request.param == "dta":
        SURVEY.astype({"age": "int8"}).to_stata(
            file, value_labels=LABELS, write_index=False, version=118
        )
    else:
        pyreadstat.write_sav(SURVEY, file, variable_value_labels=LABELS)
    return file


def test_only_a_fully_labelled_column_becomes_categories(survey):
    with pytest.warns(RegressionWarning, match="'age' stays numeric.*89 or older"):
        data = read_data(survey, na=["Refused"])
    assert (data.age**2).fillna(0).tolist() == [900, 7921, 0]
    assert data.health.tolist() == ["fair", "poor", "good"]
    assert data.health.cat.categories.tolist() == ["poor", "fair", "good"]
    assert data.town.fillna("none").tolist() == ["Z\xfcrich", "none", "b"]


def test_parquet_keeps_its_types(tmp_path):
    data = pd.DataFrame(
        {"id": ["007", "1"], "y": [1.5, 2], "g": pd.Categorical(["a", "b"], ["b", "a"])}
    )
    data.to_parquet(tmp_path / "data.parquet")
    pd.testing.assert_frame_equal(read_data(tmp_path / "data.parquet"), data)


def test_two_codes_may_share_a_label(tmp_path):
    labels = {"health": {1: "poor", 2: "poor", 3: "good"}}
    SURVEY.to_stata(tmp_path / "a.dta", value_labels=labels, write_index=False, version=118)
    assert read_data(tmp_path / "a.dta").health.tolist() == ["poor", "poor", "good"]


def test_parquet_gives_plain_numbers_and_one_spelling_of_a_level(tmp_path):
    towns = pd.Categorical(["Zu\u0308rich", "Z\xfcrich"])
    data = pd.DataFrame({"n": [1, 250], "y": [Decimal("1.5"), None], "town": towns})
    data.astype({"n": "uint8"}).to_parquet(file := tmp_path / "data.parquet")
    data = read_data(file)
    assert (data.n**2).tolist() == [1, 62500]
    assert (data.y.dtype, data.town.cat.categories.tolist()) == (float, ["Z\xfcrich"])
    with pytest.raises(InputError, match="no option but na="):
        read_data(file, skip_lines=[2])


def test_a_missing_library_and_a_broken_file_are_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyreadstat", None)
    for name, message in [("a.sav", "pip install pyreadstat"), ("a.dta", "cannot be read")]:
        (tmp_path / name).write_text("y,x", encoding="utf-8")
        with pytest.raises(InputError, match=message):
            read_data(tmp_path / name)
