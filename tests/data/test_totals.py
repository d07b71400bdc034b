import warnings

import numpy as np
import pandas as pd
import pytest

from mlr_helpers.data import read_data
from mlr_helpers.errors import InputError, RegressionWarning

TOWNS = "town,x,y\nOslo,12,9.5\nBern,30,6.1\nRiga,45,5.2\nGraz,18,7.7\n"


@pytest.mark.parametrize(
    "footer",
    [
        *(f"{label},105,28.5" for label in ["Total", "Yhteensä", "Összesen", "合計", "All"]),
        "Average,26.3,7.1",
        "Mean,26,7",
        "Yhteensä,105,28.6",
        "Yhteensä,105,7.125",
        "Total,,28.5",
        "Summe,105,28.5\nMittelwert,26.25,7.13\nMedian,24,6.9\nSD,14.6,1.89\nMin,12,5.2\nN,4,4",
        "\nTotal,105,28.5\n\nSource: the towns",
    ],
)
def test_a_certain_summary_is_left_out_aloud(save, footer):
    with pytest.warns(RegressionWarning, match="left out"):
        assert read_data(save(f"{TOWNS}{footer}\n")).x.tolist() == [12, 30, 45, 18]


@pytest.mark.parametrize(
    "text",
    [
        "g,x,y\nAll,105,28.5\n" + TOWNS.partition("\n")[2],
        "year,x,y\n2001,12,9.5\n2002,30,6.1\n2003,45,5.2\n2004,18,7.7\nRazem,105,28.5\n",
        "g;x;y\na;12;950,5\nb;30;1.200,1\nc;45;700\nd;18;80\nSumme;105;2.930,6\n",
        "g,s,x,y\nN,a,12,9.5\nN,b,30,6.1\nN Total,,42,15.6\nS,a,45,5.2\nS,b,18,7.7\n"
        "S Total,,63,12.9\nGrand Total,,105,28.5\n",
    ],
)
def test_totals_above_among_and_below_the_records(save, text):
    with pytest.warns(RegressionWarning, match="left out"):
        assert read_data(save(text)).x.tolist() == [12, 30, 45, 18]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (TOWNS + "Total,99,20\n", [6]),
        ("g,y\nTotal,1\nShell,5\nBP,7\n", [2]),
        ("g,y\nShell,5\nBP,7\nTotal,6\n", [4]),
        (TOWNS + "Lyon,105,28.5\n", [6]),
        (TOWNS + ",105,28.5\n", [6]),
        (TOWNS + "Keskiarvo,26.25,7.125\n", [6]),
        (TOWNS + "Yhteensä,105,0.27\n", [6]),
        (TOWNS + "Min,12,5.2\nMax,45,9.5\n", [6, 7]),
        ("g,y\nPoor,1\nGood,3\nAverage,2\n", [4]),
        ("g,y\nAnn,10\nBob,20\nCy,30\nDee,60\n", [5]),
        ("g,x,y\nA,1,9\nB,2,6\nC,4,5\nD,7,20\n", [5]),
        ("x,y\n12,9.5\n30,6.1\n45,5.2\n87,20.8\n", [5]),
        (
            "g,s,x,y\nN,a,12,9.5\nN,b,30,6.1\nVälisumma,,42,15.6\nS,a,45,5.2\nS,b,18,7.7\n"
            "S,c,1,2\n",
            [4],
        ),
    ],
)
def test_a_doubtful_summary_is_left_to_the_reader(save, both_ways, text, lines):
    kept, skipped = both_ways(save(text), lines)
    assert len(kept) == text.count("\n") - 1 == len(skipped) + len(lines)


@pytest.mark.parametrize(
    "text",
    [
        TOWNS + "Average,20,8\n",
        TOWNS + "Lyon,26,3\n",
        TOWNS + "Max,45,3\n",
        "x,y\n1,2\n2,4\n3,6\n",
        "dose\n1\n2\n4\n8\n16\n32\n64\n128\n256\n",
        "y\n1\n1\n2\n4\n8\n",
        "g,x,y\nAnn,1,10\nBob,3,30\nCy,2,20\n",
        "g,x,y\nAnn,0,5\nBob,0,5\nCy,0,5\nDee,0,5\n",
        "knee,age\ntotal,61\npartial,55\ntotal,70\npartial,66\ntotal,58\n",
        "name,a,b,y\nFlux,0,7,3\nHeat,0,7,9\nTotal heat flux,0,7,4\nWind,0,7,5\n",
        "firm,x,y\nShell,3,9\nTotal Energies,5,2\nEni,4,7\n",
    ],
)
def test_a_record_that_resembles_a_summary_is_kept(save, text):
    assert len(read_data(save(text))) == text.count("\n") - 1


def test_random_records_are_never_dropped_and_seldom_doubted(save):
    rng, doubted = np.random.default_rng(0), 0
    for _ in range(100):
        shape = rng.integers(3, 25), rng.integers(1, 5)
        values = rng.gamma(rng.choice([1, 20]), rng.choice([0.2, 3, 50]), shape)
        data = pd.DataFrame(values.round(rng.integers(3))).add_prefix("x")
        data.insert(0, "name", ["".join(rng.choice(list("bcdfghjk"), 5)) for _ in values])
        try:
            with warnings.catch_warnings(action="error"):
                pd.testing.assert_frame_equal(read_data(save(data.to_csv(index=False))), data)
        except InputError:
            doubted += 1
    assert doubted <= 1


@pytest.mark.parametrize("label", ["Average", "total", "mean", "N", "SD"])
def test_a_level_named_like_a_summary_is_kept(save, label):
    rng = np.random.default_rng(1)
    data = pd.DataFrame({"g": rng.choice([label, "other"], 300), "y": rng.integers(0, 30, 300)})
    assert read_data(save(data.to_csv(index=False))).to_dict("list") == data.to_dict("list")


@pytest.mark.parametrize("line", [2, 3002])
@pytest.mark.parametrize("summary", [np.sum, np.mean])
def test_an_unlabelled_summary_at_either_end_of_a_long_table(save, both_ways, summary, line):
    values = np.random.default_rng(2).normal(50, 10, (3000, 2)).round(1)
    rows = np.insert(values, line - 2, summary(values, axis=0).round(4), axis=0)
    _, skipped = both_ways(save(pd.DataFrame(rows, columns=["x", "y"]).to_csv(index=False)), [line])
    np.testing.assert_array_equal(skipped, values)
