"""The five reading questions of each chapter, and the quiz that they make."""

import re
from xml.etree import ElementTree

import pytest

from mlr_teach.cli import main
from mlr_teach.exercises import plain, read_book, read_questions, reading_questions, version
from tools.labels import read_labels


@pytest.fixture(scope="module")
def labels():
    return read_labels()


@pytest.mark.parametrize("chapter", reading_questions(), ids="{:02}".format)
def test_a_chapter_has_five_questions_with_a_reason_for_every_option(chapter, labels):
    questions = reading_questions()[chapter]
    assert [each.number for each in questions] == [1, 2, 3, 4, 5]
    assert len({each.key.answer for each in questions}) >= 3
    for question in questions:
        assert question.key.answer in question.reasons, question.id
        assert "".join(question.reasons) == question.key.form.choices == "abcd", question.id
        assert len({version(question, seed).statement for seed in range(5)}) > 1, question.id
        cited = re.findall(r"<([\w-]+)>`", question.path.read_text(encoding="utf-8"))
        assert set(cited) <= labels.keys(), question.id


def test_no_id_is_used_twice():
    count = sum(map(len, reading_questions().values()))
    assert len(read_questions().keys() - read_book().keys()) == count


def test_the_longest_option_is_not_the_way_to_pass():
    def longest(question):
        options = dict(re.findall(r"(?m)^- \*\*(\w)\.\*\* (.+)", question.statement))
        return max(options, key=lambda letter: len(options[letter]))

    guesses = [longest(each) == each.key.answer for each in read_questions().values()]
    assert sum(guesses) / len(guesses) <= 0.4


def test_a_moodle_quiz_gives_each_shuffled_option_its_own_reason(tmp_path):
    assert main(["quiz", str(tmp_path / "week6"), "--to", "moodle", "--reading", "6"]) == 0
    asked = ElementTree.parse(tmp_path / "week6/week6-moodle.xml").findall("*[@type='multichoice']")
    assert len({each.findtext("name/text").partition(",")[0] for each in asked}) == 5
    source = read_questions()["what-frisch-waugh-assumes"]
    pool = [each for each in asked if each.findtext("name/text").startswith(source.id)]
    assert len(pool) > 5
    for question in pool:
        assert question.findtext("single") == "true"
        assert all(answer.findtext("feedback/text") for answer in question.findall("answer"))
        right = question.find("answer[@fraction='100']")
        assert plain(source.reasons["a"]) in right.findtext("feedback/text")
        text = re.sub("<.*?>", "", question.findtext("questiontext/text"))
        assert re.search(rf"{right.findtext('text')}\.\s*Nothing more", text)


@pytest.mark.parametrize("chapter", ["0", "99", "six"])
def test_a_chapter_that_does_not_exist_is_named(tmp_path, capsys, chapter):
    assert main(["quiz", str(tmp_path / "quiz"), "--to", "canvas", "--reading", chapter]) == 1
    assert f"There is no chapter {chapter}" in capsys.readouterr().err
