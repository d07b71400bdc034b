"""A choice question in Markdown alone: the manual's own example, and slips in it."""

import re
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from mlr_helpers import InputError
from mlr_teach import AnswerKey
from mlr_teach.cli import main
from mlr_teach.exercises import read_private, version

PAGE = Path(__file__).parents[2] / "book/manual/own-exercises.md"
MANUAL = PAGE.read_text(encoding="utf-8")
TEXT = re.search(r"(?s)\n```markdown\n(.*?)```", MANUAL)[1]


def read(folder, old="", new=""):
    (folder / "sum.md").write_text(TEXT.replace(old, new, 1), encoding="utf-8")
    return read_private(folder)["sum"]


def run(folder, command, *options):
    read(folder)
    selection = ["--private", str(folder), "--exercises", "sum"]
    assert main([command, str(folder / "q"), *options, *selection]) == 0
    return folder / "q"


def letter(html, words):
    options = BeautifulSoup(html, "html.parser").select("li")
    return next(each.text[0] for each in options if words in each.text)


def test_reasons_follow_their_options(tmp_path):
    exercise = read(tmp_path)
    for seed in range(6):
        moved = version(exercise, seed)
        assert f"**{moved.key.answer}.** An intercept" in moved.statement
        assert f"**{moved.key.answer}.** The normal equation" in moved.solution[0].source
        assert moved.solution[1].source == f'answer = "{moved.key.answer}"'
        assert "small samples" in moved.key.judge(moved.letters["c"]).message


@pytest.mark.parametrize("typed", ["ab", "B, A", "[a, b]", "a and b", '"a b"'])
def test_several_letters_may_be_typed_in_any_way(tmp_path, typed):
    key = read(tmp_path, "answer: b", f"Answer: {typed}").key
    assert (key.answer, list(key.mistakes.values())) == ("ab", ["abc"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("answer: b", "answer: d", "letters a, b, c"),
        ("answer: b", "answer:", "letters a, b, c"),
        ("answer: b", "answer: {b: c}", "letters a, b, c"),
        ("answer: b\n", "", "needs a line 'answer"),
        ("**c.** A", "**b.** A", "needs options a, b"),
        ("**a.** E", "a) E", "needs options a, b"),
        ("**c.** A", "c) A", "one too many"),
        ("**c.** The", "The", "reasons must be"),
        ("**c.** The", "**a.** The", "one too many"),
    ],
)
def test_a_slip_is_named(tmp_path, old, new, message):
    with pytest.raises(InputError, match=rf"sum\.md: .*{message}"):
        read(tmp_path, old, new)


def test_two_keys_are_refused(tmp_path):
    (tmp_path / "sum.py").touch()
    with pytest.raises(InputError, match="Keep one"):
        read(tmp_path)


def test_a_key_takes_letters_without_a_function():
    key = AnswerKey(answer="a", choices="ab", mistakes={"No.": "b"}).book
    assert (key.answer, key.mistakes) == ("a", {"No.": "b"})
    for fields in ({"answer": "a"}, {"answer": 3}, {"answer": len, "mistakes": {"No.": 3}}):
        with pytest.raises(InputError, match="must be a function"):
            AnswerKey(**fields)


def test_moodle_gets_a_single_choice_with_its_reasons(tmp_path):
    quiz = ElementTree.parse(run(tmp_path, "quiz", "--to", "moodle") / "q-moodle.xml")
    questions = quiz.findall("question[@type='multichoice']")
    assert len(questions) > 1
    for question in questions:
        html = question.findtext("questiontext/text")
        answers = {each.findtext("text"): each for each in question.findall("answer")}
        assert question.findtext("single") == "true"
        assert sorted(each.get("fraction") for each in answers.values()) == ["0", "0", "100"]
        assert answers[letter(html, "intercept")].get("fraction") == "100"
        assert "small samples" in answers[letter(html, "large")].findtext("feedback/text")


def test_canvas_gets_a_single_choice(tmp_path):
    with ZipFile(run(tmp_path, "quiz", "--to", "canvas") / "q-canvas.zip") as archive:
        items = ElementTree.fromstring(archive.read("quiz.xml")).findall(".//{*}item")
    assert len(items) > 1
    for item in items:
        assert item.findtext(".//{*}fieldentry") == "multiple_choice_question"
        assert item.find(".//{*}response_lid").get("rcardinality") == "Single"
        [right] = item.findall(".//{*}respcondition[{*}setvar]/{*}conditionvar/*")
        assert right.text == letter(item.findtext(".//{*}mattext"), "intercept")
