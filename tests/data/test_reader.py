import io
import json
import re
from datetime import datetime
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from mlr_helpers.data import read_data
from mlr_helpers.data.grid import read_grid
from mlr_helpers.errors import InputError, RegressionWarning

CLEAN = "town,y,x\nZürich,1.5,1200\nLa Côte,-2.25,30\n"
TABLE = {"town": ["Zürich", "La Côte"], "y": [1.5, -2.25], "x": [1200, 30]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(save, encoding, newline):
    assert read_data(save(CLEAN.replace("\n", newline), encoding)).to_dict("list") == TABLE


def test_a_named_encoding(save):
    data = read_data(save("miasto,y\nŁódź,1\n", "cp1250"), encoding="cp1250")
    assert data.miasto.tolist() == ["Łódź"]


@pytest.mark.parametrize(
    "text",
    [
        "town;y;x\nZürich;1,5;1.200,0\nLa Côte;-2,25;30\n",
        "town\ty\tx\nZürich\t1,5\t1 200\nLa Côte\t−2,25\t30",
        'town,y,x\nZürich,1.5,"1,200.0"\nLa Côte,(2.25),30\n',
        "town,y,x\nZürich,１．５,$1200\nLa Côte,-2.25,$30\n",
        '  town   y    x\nZürich   1.5  1200\n"La Côte" -2.25  30 \n',
        'town y x\nZürich 1,5 1200\n"La Côte" -2,25 30\n',
        ' town , y ,x\n "Zürich" , 1.5\xa0,1200\nLa Côte ,-2.25, 30\n',
        "Survey,,,,\n,,,,\n,town,y,,x\n,Zürich,1.5,,1200\n,,,,\n,La Côte,-2.25,,30\n",
        "Survey of towns\nYear,2024\n\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("0\n", "0,\n"),
        CLEAN.replace("\n", "\t\n"),
    ],
)
def test_ways_to_save_one_table(save, text):
    assert read_data(save(text)).to_dict("list") == TABLE


@pytest.mark.parametrize(
    "text",
    [
        CLEAN + "Total,-0.75,1230\n",
        CLEAN + "Mean,-0.375,615\n",
        CLEAN + "AVERAGE,-0.375,615\nStd. dev.,2.65,827\nMax,1.5,1200\n",
        CLEAN + "\nSource: us\n",
        CLEAN + "Source: us,,\n",
        CLEAN.replace("x\n", "x\n,kg,m\n"),
        CLEAN.replace("x\n", "x\n,-,-\n"),
        CLEAN.replace("x\n", "x\n,(mol/l),[furlongs]\n"),
    ],
)
def test_totals_notes_and_units_are_left_out_aloud(save, text):
    with pytest.warns(RegressionWarning, match="left out"):
        assert read_data(save(text)).to_dict("list") == TABLE


@pytest.mark.parametrize("last", ["Cy Young,,", "Max,3,4", "SD,3,4"])
def test_a_last_record_that_resembles_a_footer_is_kept(save, last):
    towns = read_data(save(f"{CLEAN}{last}\n"))["town"]
    assert list(towns) == [*TABLE["town"], last.split(",")[0]]


@pytest.mark.parametrize(
    "text",
    [
        '"","y","x"\n"a b",1.5,NA\n"c",2,3\n',
        '"";"y";"x"\n"a b";1,5;NA\n"c";2;3\n',
        '"y" "x"\n"a b" 1.5 NA\n"c" 2 3\n',
        '"y" "x"\n"a b" 1,5 NA\n"c" 2 3\n',
        "y\tx\na b\t1.5\tNA\nc\t2\t3\n",
        '"y" "x"\n"a b" "1.5" "NA"\n"c" "2" "3"\n',
        'y x\n"a b" 1,5e+00 NA\nc +2,0e+00 3,0e+00\n',
    ],
)
def test_row_names_from_r(save, text):
    expected = pd.DataFrame({"y": [1.5, 2], "x": [None, 3]}, index=["a b", "c"])
    pd.testing.assert_frame_equal(read_data(save(text)), expected)


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("Survey, 2024\n\ntown,y,x\na,1,2\nb,3,5\n", ["town", "y", "x"], 2),
        ("Survey, 2024\ntown,y,x,z\na,1,2,3\nb,3,5,4\n", ["town", "y", "x", "z"], 2),
        ("A\nB\nC\nD\nE\n2024\n\ny;x\n1;2\n3;5\n", ["y", "x"], 2),
        ("town,2021,2020,2019\na,1900,2000,40\nb,3,4,5\n", ["town", "2021", "2020", "2019"], 2),
        ("Prices\n\n2019,2020\n1,2\n3,5.5\n", ["2019", "2020"], 2),
        (",y\na,1\nb,2\n", ["y"], 2),
        ("y,x\n1,2\ny,x\n3,5\n", ["y", "x"], 2),
        ("name,group\nAnn,\nBob,trt\nCy,\n", ["name", "group"], 3),
        ("name,y,x\nAnn,,\nBob,1,2\nCy,4,3\n", ["name", "y", "x"], 3),
        ("#,name\nx,Ann\ny,Bob\n", ["#", "name"], 2),
        ("g,y,x\na,2000,1950\nb,1850,1200\n", ["g", "y", "x"], 2),
        ("#,name\n1,Ann\n2,Bob\n", ["#", "name"], 2),
        ('# By us, "the lab" of\n# a;b;c;d\n\n# y, x\ny,x\n1,2\n3,5\n', ["y", "x"], 2),
        ("# Monthly means, in ppm\n#\ny x\n1,5 2\n3 5\n", ["y", "x"], 2),
        ("y\n1\nNA\n\n3\n", ["y"], 3),
        ("# Mauna Loa\n# year ppm\n 1958 315.7\n 1959 317.4\n", ["year", "ppm"], 2),
        (
            "Source,Bank,\n\nUpdated,2024-06-28,\n\nName,Code,1960,1961,\nA,a,54,55,\nB,b,,87,\n",
            ["Name", "Code", "1960", "1961"],
            2,
        ),
    ],
)
@pytest.mark.filterwarnings("ignore:Line")
def test_the_header_is_found_and_no_record_is_lost(save, text, names, rows):
    data = read_data(save(text))
    assert (list(data), len(data)) == (names, rows)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("g,y,x\n,2019,2019\na,1,2\nb,3,5\n", 2),
        ("g,y,x\n,10,20\na,1,2\nb,3,5\n", 2),
        ("g,y,x\nYear,2019,2020\na,1,2\nb,3,5\n", 2),
        ("g,y\na,1\n\nWomen,\nb,3\n", 4),
        (CLEAN + "Democratic Republic of the Congo,,\n", 4),
        (CLEAN + "Star Wars: A New Hope,,\n", 4),
        (CLEAN + "\nBern,,\n", 5),
    ],
)
def test_a_line_that_may_be_a_record_is_left_to_the_reader(save, both_ways, text, line):
    kept, skipped = both_ways(save(text), [line])
    assert len(kept) == len(text.replace("\n\n", "\n").splitlines()) - 1 == len(skipped) + 1


CASES = [
    case
    for name in ("misread.json", "ordinary.json")
    for case in json.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))
    if case["values"]
]
SETTLED_BY = {
    "month-settles-the-mark": {"decimal": ","},
    "choices-settle-the-mark": {"decimal": "."},
    "totals-with-no-label": {"skip_lines": [5]},
    "survey-with-three-headings": {"skip_lines": [2, 3]},
    "record-equal-to-the-sums": {"keep_lines": [4]},
    "years-as-a-second-row-of-headings": {"skip_lines": [2]},
    "two-dots-for-missing": {"na": [".."]},
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
@pytest.mark.filterwarnings("ignore:Line", "ignore:The file was read as")
def test_files_that_invite_a_guess(save, case):
    file, options = save(case["text"], case["encoding"]), SETTLED_BY.get(case["id"], {})
    for name, value in options.items():
        assert case["may_refuse"]
        with pytest.raises(InputError, match=re.escape(f"{name}={value!r}")):
            read_data(file)
    column = read_data(file, **options, **case.get("options", {}))[case["column"]]
    if column.dtype.kind == "M":
        column = column.astype(str)
    assert [None if pd.isna(value) else value for value in column] == case["values"]


@pytest.mark.parametrize(
    ("between", "header_line"),
    [
        (",,\nLater,,\ng,y,x\n", 6),
        ("Later,,\ng,y,x\n", 5),
        ("\ng,y,x\n", 5),
        ("\nh,u,v\n", 5),
        ("g,u,v\n", 4),
        ("\ng,2019,2020\n", 5),
    ],
)
def test_a_second_table_is_refused_and_either_can_be_read(save, between, header_line):
    file = save(f"g,y,x\na,1,2\nb,5,3\n{between}c,7,8\nd,9,4\n")
    with pytest.raises(InputError, match=f"second table.*header_line={header_line} ") as error:
        read_data(file)
    first = range(
        *map(int, re.search(r"skip_lines=range\((\d+), (\d+)", str(error.value)).groups())
    )
    assert read_data(file, skip_lines=first).to_numpy().tolist() == [["a", 1, 2], ["b", 5, 3]]
    second = read_data(file, header_line=header_line)
    assert second.to_numpy().tolist() == [["c", 7, 8], ["d", 9, 4]]


@pytest.mark.parametrize("mark", ["..", ":", "***", "?", "-", "n.a.", "#DIV/0!", "absent"])
def test_a_mark_among_numbers_must_be_named(column, mark):
    with pytest.raises(InputError, match=re.escape(f"line 3 has {mark!r}. Pass na={[mark]}")):
        column("1.5", mark, "4")
    assert column("1.5", mark, "4", na=[mark]).fillna(0).tolist() == [1.5, 0, 4]
    assert column("1.5", mark, "4", text=["v"]).tolist() == ["1.5", mark, "4"]


@pytest.mark.parametrize("code", ["-99", -99, -99.0])
def test_a_code_for_missing_matches_however_it_is_written(column, code):
    for cells in [("-99", "2"), ("-99.0", "2.5"), ("-99,0", "2,5"), ("-99", "a"), ("-99.00", "$2")]:
        assert column(*cells, na=[code]).isna().tolist() == [True, False]


def long_file(save, odd_line, sep=","):
    """Line 1502 is out of sight of both the top and the foot."""
    rows = [f"n{n}{sep}{100 + n % 900}{sep}{n % 7}\n" for n in range(3000)]
    rows[1500] = odd_line + "\n"
    return save(f"g{sep}code{sep}y\n" + "".join(rows))


def test_the_middle_of_a_long_file_counts_too(save):
    assert read_data(long_file(save, "a,007,1")).code[1500] == "007"
    assert read_data(long_file(save, "a;120;1,5", ";")).y[1500] == 1.5
    assert read_data(long_file(save, 'a,"1,200.5",1')).code[1500] == 1200.5
    assert read_data(long_file(save, "Zu\u0308rich ,120,1")).g[1500] == "Z\xfcrich"
    assert read_data(long_file(save, ",,")).y.dtype == int


@pytest.mark.parametrize(
    ("odd_line", "message"),
    [
        ("a;120;1,500", "decimal="),
        ("a;120", "Line 1502 .* does not fit"),
        ("a;120;1;2", "Line 1502 .* does not fit"),
        ("a;..;1", "line 1502 has '..'"),
        ('"a\nb";120;1\na;..;1', "line 1504 has '..'"),
        ("\ng;code;y", "second table starts on line 1503"),
    ],
)
def test_a_fault_in_the_middle_of_a_long_file_is_found(save, odd_line, message):
    with pytest.raises(InputError, match=message):
        read_data(long_file(save, odd_line, ";"))


def test_a_long_file_with_words_in_its_foot(save):
    rows = "".join(f"{n},{n % 7}.5,n{n}\n" for n in range(3000))
    with pytest.warns(RegressionWarning, match="left out"):
        data = read_data(save(f"id,y,g\n{rows}Total,10494,\n\nSource: a, b, c, d\n"))
    assert (data.id.dtype, data.y.dtype, len(data), data.g[2999]) == (int, float, 3000, "n2999")


def test_a_line_that_is_left_out_has_no_say_in_the_types(save):
    text = "day,ok,n\n2024-02-01,TRUE,1\nday,ok,n\n2024-02-02,FALSE,4\nMean,,2.5\n"
    with pytest.warns(RegressionWarning, match="left out"):
        assert [each.kind for each in read_data(save(text)).dtypes] == ["M", "b", "i"]


def test_quotes_and_line_breaks_within_cells(save):
    data = read_data(save('a,b,y\r\n5" pipe,6" nail,\r\n"two\r\nlines",c,2\r\nd,e,3\r\n'))
    assert data.a.tolist() == ['5" pipe', "two\nlines", "d"]


def test_a_backslash_between_spaces_escapes_only_a_quote(save):
    assert read_data(save("y g\n1 C:\\a\n3 b\n")).g[0] == "C:\\a"
    assert read_data(save('y g\n1 "5\\" pipe"\n3 b\n')).g[0] == '5" pipe'


@pytest.mark.parametrize("sep", [",", ";", "\t", " "])
def test_quotes_as_r_escapes_them(save, sep):
    cells = ['"C:\\a"'] * 1100 + [r'"5\" pipe"', r'"say \"hi\""']
    data = read_data(save(f"y{sep}g\n" + "".join(f"1{sep}{cell}\n" for cell in cells)))
    assert data.g.tolist()[-3:] == ["C:\\a", '5" pipe', 'say "hi"']


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ('"g" "h"\n"a" "b c"\n', {"g": ["a"], "h": ["b c"]}),
        ("y x\nTrue False\n", {"y": [True], "x": [False]}),
        ("y x\n1.5e+00 2.0e-01\n", {"y": [1.5], "x": [0.2]}),
        ("y g\n1 a|b\n2 c\n5 d|e\n", {"y": [1, 2, 5], "g": ["a|b", "c", "d|e"]}),
        ('"y"\n"1" 5\n"2" 4\n"3" 7\n', {"y": [5, 4, 7]}),
        ("   y\n0  5\n1  4\n2  7\n", {"y": [5, 4, 7]}),
        ("# y\n5\n4\n7\n", {"# y": [5, 4, 7]}),
        ("#id,g\na,b\nc,d\n", {"#id": ["a", "c"], "g": ["b", "d"]}),
        ('g,h\n"C:\\a\\"," b"\n', {"g": ["C:\\a\\"], "h": ["b"]}),
        ('g,h\n"a\\""",b\n"c\\"" d",e\n', {"g": ['a\\"', 'c\\" d'], "h": ["b", "e"]}),
        ("y\n11237871103793828\n1e+15\n", {"y": [11237871103793828, 1e15]}),
        ("y\n4.1.0\n1.2.3\n", {"y": ["4.1.0", "1.2.3"]}),
        ("n,y\n1,5e-14\n2,6e-13\n3,7e-12\n", {"n": [1, 2, 3], "y": [5e-14, 6e-13, 7e-12]}),
    ],
)
def test_plain_files_need_no_option(save, text, table):
    assert read_data(save(text)).to_dict("list") == table


def test_the_separator_of_very_long_lines(save):
    names = " ".join(letter * 60_000 for letter in "yx")
    assert read_data(save(f"{names}\n1 2\n")).to_numpy().tolist() == [[1, 2]]


def test_one_column_and_headers_that_are_years(save):
    assert read_data(save("y\n1,5\n2,5\n")).to_dict("list") == {"y": [1.5, 2.5]}
    assert read_data(save("name\nAda L\nBo K\n")).to_dict("list") == {"name": ["Ada L", "Bo K"]}
    assert list(read_data(save("town,1990,2000\na,1,2\nb,3,4\n"))) == ["town", "1990", "2000"]
    assert list(read_data(save("dose,10,20\na,1,2\n"), header_line=1)) == ["dose", "10", "20"]


@pytest.mark.parametrize(
    "values",
    [
        ("None", "low"),
        ("007", "12"),
        ("1", "2", "136A"),
        ("1.5", "2,5"),
        ("$1", "€2"),
        ("9" * 20, "1"),
        ("1\n2", "3"),
        ("1-", "2+", "3"),
        ("(1)", "(2)"),
        ("01.2024", "02.2024"),
        ("12€50", "3€20"),
        ("EU", "NA"),
        ("2024-03-05 09:00-10:00", "2024-03-05 10:00-11:00"),
        ("2024-03-05 09:00 EST", "2024-03-05 10:00 CET"),
        ("2024-03-05", "2024-03-06", "soon"),
    ],
)
def test_text_stays_as_typed(column, values):
    assert tuple(column(*values)) == values


def test_types_and_missing_values(column):
    assert column("1", "", "NA", "n/a", "#N/A").isna().tolist() == [False] + [True] * 4
    assert column("TRUE", "false").dtype == bool
    assert column("TRUE", "NA").tolist() == [True, pd.NA]
    assert column("12%", "0.7%").tolist() == [0.12, 0.007]
    assert column("999999999999998592", "3.5").tolist() == [999999999999998592.0, 3.5]
    assert column("1e-3", "-Inf").tolist() == [0.001, float("-inf")]
    assert column("1.2.10", "1.3.11", text=["v"]).tolist() == ["1.2.10", "1.3.11"]


def test_an_ambiguous_number_needs_its_decimal_mark(column, save):
    with pytest.raises(InputError, match=r"'v'.*'1,234'.*decimal="):
        column("1,234", "12")
    with pytest.raises(InputError, match=r"'x'.*'1\.234'.*decimal="):
        read_data(save("time;x\n0.30;1.234\n"))
    with pytest.raises(InputError, match=r"'x'.*decimal="):
        read_data(save('y,x\n"1,5",1.200\n'))
    assert column("1,234", "12", decimal=".").tolist() == [1234, 12]
    assert column("1,234", "12", decimal=",").tolist() == [1.234, 12]
    assert column("1.234", "12").tolist() == [1.234, 12]


@pytest.mark.parametrize(
    "values",
    [
        ("2024-02-01", "2024-03-28"),
        ("01/02/2024", "28/03/2024"),
        ("2/1/2024", "3/28/2024"),
        ("2024-02-01", "28.03.2024"),
        ("1 Feb 2024", "March 28, 2024"),
        ("2024-02-01T01:00+01:00", "3/28/2024 12:00 AM UTC"),
        ("2024/02/01 5:30:00 AM GMT+5:30", "2024/03/27 7:00:00 PM GMT-5"),
        ("2024-01-31 19:00:00-05:00", "2024-03-28T00:00:00.000Z"),
        ("01-Feb-2024", "28. 3. 2024"),
    ],
)
def test_dates(column, values):
    assert column(*values).tolist() == [datetime(2024, 2, 1), datetime(2024, 3, 28)]


def test_a_doubtful_date_is_named(column):
    for value in ["01/02/2024", "28/03/65"]:
        with pytest.raises(InputError, match=f"'v'.*'{value}'.*date_format="):
            column(value)
    with pytest.raises(InputError, match=r"'v'.*'31/02/2024' is not a date"):
        column("28/02/2024", "31/02/2024")
    assert column("01/02/2024", date_format="%d/%m/%Y")[0] == datetime(2024, 2, 1)
    assert column("01.02.2024 10:30", date_format="%d/%m/%Y")[0] == datetime(2024, 2, 1, 10, 30)
    assert column("24/02/01", date_format="%y/%m/%d")[0] == datetime(2024, 2, 1)
    with pytest.raises(InputError, match="with and without a zone"):
        column("2024-02-01 10:00Z", "2024-02-01 11:00")
    assert column("01/02/24", date_format="%m/%d/%y")[0] == datetime(2024, 1, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no table"),
        ("y,x\n", "no table"),
        ("a,1.5\nb,2\n", "Line 1 looks like data"),
        ("Ann,1990,2000\nBob,1985,2003\n", "Line 1 looks like data"),
        ("Ann,2000\nBob,3500\n", "Line 1 looks like data"),
        ("y,x\n1,2\n3,4,5\n6,7\n", "Line 3 .* does not fit"),
        ("y,x,z\n1,2,3\n3,4\n6,7,8\n", r"Line 3 .* does not fit.*skip_lines=\[3]"),
        ("y,x,z\n1,2,3\n" + "3,4\n" * 200, "Line 3 .* does not fit.*In all, 200 lines"),
        ('g,y,x\n"a\nb",1\nc,6,7\nd,2,3\n', "Line 2 .* does not fit"),
        ('g,y,x\nc,6,7\n"a, b",1\nd,2,3\n', "Line 3 .* does not fit"),
        ("y,x\n1,2\n4,3\n\na,b,c\n1,2,3\n", "second table starts on line 5"),
        ("y,x,,u,v\n1,2,,3,4\n5,7,,,\n", "two tables"),
        ("name\nAnn\nLee, Bo\nKim, Cy\n", "Line 3 .* does not fit"),
        ("g,y,\na,1,2\nb,3,5\n", "Column 3 has no name"),
        ("y,y\n1,2\n", "Column 2 repeats the name 'y'"),
        ("y,,x\n1,2,3\n", "Column 2 has no name"),
        ('y,g\n1,"a\n2,b\n3,c\n', "Line 2.*unmatched quote"),
    ],
)
def test_a_broken_table_is_refused(save, text, message):
    with pytest.raises(InputError, match=message):
        read_data(save(text))


def test_rows_that_stop_at_their_last_value_can_be_kept(save, both_ways):
    kept, skipped = both_ways(save("g,y,x\na,1,2\nb,3\nc,6,7\n"), [3])
    assert (kept.x.fillna(0).tolist(), skipped.x.tolist()) == ([2, 0, 7], [2, 7])
    with pytest.raises(InputError, match=re.escape("keep_lines=range(2, 203)")):
        read_data(file := save("g,y,x\na,1,2\n" + "b,3\n" * 200))
    assert read_data(file, keep_lines=range(2, 203)).count().tolist() == [201, 201, 1]


def test_files_that_cannot_be_read(tmp_path):
    with pytest.raises(InputError, match="No file"):
        read_data(tmp_path / "absent.csv")
    for not_a_name in [None, io.StringIO(CLEAN), "https://localhost/data.csv"]:
        with pytest.raises(InputError, match="not the name of a file"):
            read_data(not_a_name)
    (tmp_path / "text.xlsx").write_text(CLEAN, encoding="utf-8")
    with pytest.raises(InputError, match="cannot be read as a workbook"):
        read_data(tmp_path / "text.xlsx")
    (tmp_path / "old.xls").write_bytes(bytes.fromhex("d0cf11e0a1b11ae1") + bytes(range(256)))
    with pytest.raises(InputError, match="Save it as CSV"):
        read_data(tmp_path / "old.xls")


def test_the_grid_keeps_every_cell_as_text(save):
    grid = read_grid(save('Student,ID\n\n"Lovelace, Ada",007\nNA,1.50\n'))
    assert grid.rows == {1: ["Student", "ID"], 3: ["Lovelace, Ada", "007"], 4: ["NA", "1.50"]}
    assert read_grid(save("Ada L\nBo K\n")).rows == {1: ["Ada L"], 2: ["Bo K"]}
    assert read_grid(save("L, Ada\n"), sep="\t").rows == {1: ["L, Ada"]}


def test_levels_spelt_nearly_alike_are_kept_and_pointed_out(column):
    with pytest.warns(RegressionWarning, match=r"'v' has both 'low' and 'Low\.'"):
        assert column("low", "Low.").tolist() == ["low", "Low."]


@pytest.mark.parametrize("sep", [",", " "])
def test_a_short_row_is_found_wherever_the_blocks_of_a_file_end(save, monkeypatch, sep):
    monkeypatch.setattr("mlr_helpers.data.lines._BLOCK", 40)
    rows = [f'{n}{sep}"a{sep}b\nc"{sep}{n % 5 or "NA"}\n' for n in range(12)]
    assert read_data(save(f"x{sep}g{sep}y\n" + "".join(rows))).y.count() == 9
    for at in range(12):
        short = [*rows[:at], f'7{sep}"a{sep}b"\n', *rows[at:]]
        with pytest.raises(InputError, match=f"Line {2 + 2 * at} .* does not fit"):
            read_data(save(f"x{sep}g{sep}y\n" + "".join(short)))


def test_a_word_of_the_foot_is_not_taken_for_missing_among_the_records(save):
    rows = [f"{n % 7}.5,n{n}\n" for n in range(3000)]
    for at in (1500, 2990):
        file = save("y,g\n" + "".join([*rows[:at], "absent,m\n", *rows[at:], "\nabsent: ill,\n"]))
        with pytest.warns(RegressionWarning), pytest.raises(InputError, match=f"line {at + 2} has"):
            read_data(file)


def test_no_converted_copy_is_left_behind(save, tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    assert read_data(save(CLEAN, "utf-16")).to_dict("list") == TABLE
    assert not list(temporary.iterdir())


@pytest.mark.parametrize("style", ["{!r}", "{:.6f}", "{:.3e}"])
def test_every_number_is_the_nearest_float(save, style):
    values = np.random.default_rng(0).lognormal(0, 4, 2000) * (1e-30 if "e" in style else 1)
    cells = list(map(style.format, values.tolist()))
    assert read_data(save("\n".join(["y", *cells]))).y.tolist() == list(map(float, cells))
