"""Each quiz is read back, and its answers are worked out again from the data that it shows."""

import io
import re
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from moodle_xml_parser.parser import parse_file

import mlr_helpers as mlr
from mlr_teach.exercises import plain, read_book, read_questions

CHOICE, ONE, TWO = "which-regressions-agree", "two-fields-by-hand", "standard-error-from-three-sums"


def shown_frame(html):
    soup = BeautifulSoup(html, "html.parser")
    if soup.pre:
        return pd.read_csv(io.StringIO(soup.pre.text))
    head, *rows = ([cell.text for cell in row.select("th, td")] for row in soup.select("tr"))
    return pd.DataFrame(rows, columns=head).astype(float)


def slope(html):
    return mlr.lm("y ~ x + z", shown_frame(html)).coef["x"]


def standard_error(html):
    n, xx, xy, yy = shown_frame(html).iloc[0]
    return np.sqrt((yy - xy**2 / xx) / (n - 5) / xx)


def right_letters(html):
    """Every option is right but the regression of e_y on x alone."""
    options = BeautifulSoup(html, "html.parser").select("li")
    return {each.text[0] for each in options if not each.text.endswith(r"on \(x\)")}


def canvas_items(name):
    with zipfile.ZipFile(f"{name}/{name}-canvas.zip") as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        root = ElementTree.fromstring(archive.read(manifest.find(".//{*}file").get("href")))
    groups = root.findall(".//{*}section/{*}section")
    assert {group.findtext(".//{*}selection_number") for group in groups} == {"1"}
    return {group.get("title"): group.findall("{*}item") for group in groups}


def gaps(question):
    """The reader takes every pair of braces for a gap, even those of TeX."""
    return [gap for gap in question.gaps if gap.sub_type == "NUMERICAL"]


def test_moodle_accepts_each_variants_own_answer(mlr_command):
    mlr_command(f"quiz q --to moodle --variants 5 --exercises {CHOICE} {ONE} {TWO} pasted-twice")

    numerical = ElementTree.parse("q/q-moodle.xml").findall("question[@type='numerical']")
    assert len({each.findtext("answer/text") for each in numerical}) == 5
    for question in numerical:
        right, *slips = question.findall("answer")
        expected = slope(question.findtext("questiontext/text"))
        assert float(right.findtext("text")) == pytest.approx(expected, abs=1e-7)
        assert float(right.findtext("tolerance")) == pytest.approx(0.005, rel=1e-4)
        assert {each.get("fraction") for each in slips} == {"0"}
        assert "ignores the fields" in slips[0].findtext("feedback/text")

    read = parse_file("q/q-moodle.xml")
    assert (len(read["multichoice"]), len(read["cloze"])) == (5, 10)
    for question in read["multichoice"]:
        earning = {each.answer for each in question.options if each.score_fraction > 0}
        assert earning == right_letters(question.text_pre_parse)
    for question in read["cloze"][:5]:
        right, *slips = gaps(question)[1].options
        value, tolerance = map(float, right.answer.split(":"))
        assert value == pytest.approx(standard_error(question.text_pre_parse), abs=1e-8)
        assert (right.score, tolerance) == (100, pytest.approx(0.0005, rel=1e-4))
        assert [slip.score for slip in slips] == [0] * 5
    for question in read["cloze"][5:]:
        cars = shown_frame(question.text_pre_parse)
        se = mlr.lm("dist ~ speed", pd.concat([cars, cars])).se["speed"]
        assert float(gaps(question)[0].options[0].answer.split(":")[0]) == pytest.approx(se)


def test_canvas_accepts_each_variants_own_answer_and_no_mistake(mlr_command):
    mlr_command(f"quiz q --to canvas --variants 5 --exercises {CHOICE} {ONE} {TWO}:se")

    groups = canvas_items("q")
    for id, solve, tolerance in ((ONE, slope, 0.005), (TWO, standard_error, 0.0005)):
        assert len(groups[id]) == 5
        for item in groups[id]:
            [condition] = item.findall(".//{*}respcondition")
            value = solve(item.findtext(".//{*}mattext"))
            found = [
                float(condition.findtext(f".//{{*}}var{op}")) for op in ("gte", "equal", "lte")
            ]
            assert found == pytest.approx([value - tolerance, value, value + tolerance], abs=1e-7)
    assert "Enter only this: se" in groups[TWO][0].findtext(".//{*}mattext")
    for item in groups[CHOICE]:
        ticked = {each.text for each in item.findall(".//{*}and/{*}varequal")}
        assert ticked == right_letters(item.findtext(".//{*}mattext"))


def test_canvas_gives_the_reason_for_each_option_and_scores_only_the_right_one(mlr_command):
    exercise = read_questions()["what-frisch-waugh-assumes"]
    mlr_command(f"quiz q --to canvas --variants 3 --exercises {exercise.id}")

    def words(text):
        return re.findall(
            "[A-Za-z]{7,}", re.sub(r"\$.*?\$|\\\(.*?\\\)|<.*?>", "", text, flags=re.S)
        )

    options = re.split(r"- \*\*[a-z]\.\*\*", plain(exercise.statement))[1:]
    pairs = zip(options, map(plain, exercise.reasons.values()), strict=True)
    expected = sorted((words(option), words(reason)) for option, reason in pairs)
    for item in canvas_items("q")[exercise.id]:
        *shown, scoring = item.findall(".//{*}respcondition")
        assert item.findall(".//{*}setvar") == scoring.findall("{*}setvar") != []
        listed = BeautifulSoup(item.findtext(".//{*}mattext"), "html.parser").select("li")
        found = []
        for option, condition in zip(listed, shown, strict=True):
            assert condition.findtext(".//{*}varequal") == option.text[0]
            link = condition.find("{*}displayfeedback").get("linkrefid")
            reason = item.findtext(f"{{*}}itemfeedback[@ident='{link}']//{{*}}mattext")
            found.append((words(option.text), words(reason)))
        assert sorted(found) == expected


def test_every_checked_exercise_fits_moodle(mlr_command):
    ids = [id for id, exercise in read_book().items() if exercise.checked]
    mlr_command(f"quiz q --to moodle --variants 1 --exercises {' '.join(ids)}")
    assert len(ElementTree.parse("q/q-moodle.xml").findall("question/name")) == len(ids)


def test_an_authors_text_stays_text(mlr_command):
    mlr_command("quiz a&b --to moodle --variants 1 --exercises awkward")
    [question] = parse_file("a&b/a&b-moodle.xml")["cloze"]
    # That reader undoes HTML's escapes as well as XML's, so the text is taken from the XML.
    html = ElementTree.parse("a&b/a&b-moodle.xml").findtext(".//questiontext/text")
    soup = BeautifulSoup(html, "html.parser")
    assert soup.select("script, b, sum") == []
    assert "It rose $500, or 5%; the mean is $10,000." in soup.text and r"\(a < b\)" in soup.text
    assert [len(gap.options) for gap in gaps(question)] == [1, 2]


def test_misfits_are_all_named_and_nothing_is_written_or_replaced(mlr_command):
    printed = mlr_command(f"quiz q --to canvas --exercises centring-is-residualising {TWO}", 1)
    assert "centring-is-residualising: its answer is written" in printed
    assert f'write "{TWO}:se"' in printed
    assert "Did you mean 'se'" in mlr_command(f"quiz q --to canvas --exercises {TWO}:sse", 1)
    assert "from 1 to 200" in mlr_command(f"quiz q --to canvas --variants 0 --exercises {ONE}", 1)
    assert not Path("q").exists()
    mlr_command(f"quiz q --to canvas --exercises {ONE}")
    assert "exists already" in mlr_command(f"quiz q --to canvas --exercises {ONE}", status=1)


def test_a_chapter_gives_the_checked_exercises_of_its_set(mlr_command):
    printed = mlr_command("quiz week6 --to moodle --variants 2 --chapter 6")
    assert "centring-is-residualising: left out" in printed
    questions = ElementTree.parse("week6/week6-moodle.xml").findall("question/name/text")
    ids = {each.text.partition(",")[0] for each in questions}
    assert ids == {ONE, TWO, "one-misprint-from-zero"}


def test_moodle_draws_no_emoticon_in_any_text(mlr_command):
    Path("awkward.md").write_text(Path("awkward.md").read_text() + "\nIs $f(n)$ odd? :-)")
    key = Path("awkward.py").read_text().replace("twice", "log(y)").replace("Not y", "Not (h)")
    Path("awkward.py").write_text(key)
    mlr_command(f"quiz q --to moodle --variants 1 --exercises awkward what-aic-can-compare {ONE}")

    texts = ElementTree.parse("q/q-moodle.xml").findall(".//*[@format='html']/text")
    soup = BeautifulSoup(" ".join(each.text for each in texts), "html.parser")
    hidden = " ".join(span.extract().text for span in soup.select("span.nolink"))
    for text in ("log(y) ~ u", "log(y) ", "Not (h)", r"\(f(n)\)", ":-)", "ignores the fields"):
        assert text in hidden
    assert not {"(", ")"} & set(soup.text)


@pytest.mark.parametrize("command", ["quiz q --to moodle --variants 1", "exam e", "assign hw"])
def test_a_private_exercise_does_not_silently_replace_the_books(mlr_command, command):
    for suffix in (".md", ".py"):
        Path(f"awkward{suffix}").rename(ONE + suffix)
    printed = " ".join(mlr_command(f"{command} --exercises {ONE} {CHOICE}").split())
    assert f"{ONE} is your own" in printed
    assert f"{CHOICE} is your own" not in printed
