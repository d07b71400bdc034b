"""The built decks in Chromium, on a projector of 1024 by 768."""

import subprocess

import pytest
from playwright.sync_api import expect
from slides.rendering import Renderer
from slides.source import DeckError, deck_files, read_deck

from mlr_teach.exercises import read_questions
from tests.book.accessibility import serious_findings
from tests.book.browsing import SITE
from tests.book.slide_checks import faults, open_deck
from tests.skipping import give_up
from tools.notebooks import ROOT

DECK = "slides/06-frisch-waugh.html"
QUESTION = "what-frisch-waugh-assumes"


@pytest.mark.parametrize("path", deck_files(ROOT), ids=lambda path: path.stem)
def test_every_slide_fits(used_tab, path):
    open_deck(used_tab, f"/slides/{path.stem}.html")
    assert faults(used_tab) == []


def test_a_slide_that_is_too_full_is_noticed(tab):
    open_deck(tab, f"/{DECK}")
    tab.locator(".sheet").nth(1).evaluate("sheet => sheet.append('Words. '.repeat(200))")
    assert [fault[:7] + fault[-12:] for fault in faults(tab)] == ["Slide 2 is too full"]


def go_to(tab, selector):
    """The first slide that has this, before any of its steps."""
    slide = tab.locator(f".slides > section:has({selector})").first
    slide.evaluate("slide => Reveal.slide(Reveal.getIndices(slide).h, 0, -1)")
    return slide


def test_a_lecture_is_given_from_a_folder_by_the_keyboard(tab):
    open_deck(tab, (SITE / DECK).as_uri())
    steps = go_to(tab, ".proof-body").locator(".fragment")
    expect(steps.first).to_be_hidden()
    tab.keyboard.press("Space")
    expect(steps.first).to_be_visible()
    expect(steps.nth(1)).to_be_hidden()
    numbers = tab.locator(".proof-body li").evaluate_all("all => all.map(each => each.value)")
    assert numbers == list(range(1, 11))  # carried over two slides, with none lost or repeated

    figure = go_to(tab, ".mlr-live")
    expect(figure.locator(".stage > svg")).to_be_visible()
    figure.locator("input[type=range]").first.press("ArrowRight")
    expect(figure.locator(".slider b").first).to_have_text("2%")
    expect(figure.locator(".readout")).to_be_hidden()
    tab.keyboard.press("Space")
    expect(figure.locator(".readout")).to_be_visible()

    reason = go_to(tab, ".question").locator(".reason")
    expect(reason).to_be_hidden()
    tab.keyboard.press("Space")
    expect(reason).to_be_visible()
    assert serious_findings(tab, {"exclude": ".slides > section:not(.present)"}) == []

    with tab.expect_popup() as opened:
        tab.keyboard.press("s")
    notes = opened.value.locator(".speaker-controls-notes")
    expect(notes).to_contain_text("Take a vote", timeout=120_000)  # it loads the deck twice


def test_the_handout_has_every_step_and_no_notes_or_answers(tab, tmp_path):
    open_deck(tab, f"/{DECK}")
    tab.pdf(path=tmp_path / "handout.pdf", format="A4")
    try:
        command = ["pdftotext", tmp_path / "handout.pdf", "-"]
        text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    except FileNotFoundError:
        give_up("pdftotext is not installed")
    assert text.count("\f") == (tab.locator(".sheet").count() + 1) // 2
    words = " ".join(text.split())
    assert "those equations have only one solution" in words and "Nothing more" in words
    assert "Take a vote" not in words and "uses only the normal equations" not in words


@pytest.fixture(scope="module")
def renderer(site):
    return Renderer(SITE, released={6})


def drawn(renderer, tmp_path, text, name="06-mine.md"):
    (tmp_path / name).write_bytes(text.encode())
    return renderer.page(read_deck(tmp_path / name))


def test_an_answer_that_is_not_out_is_in_neither_the_slide_nor_its_notes(renderer, tmp_path):
    text = f"# Mine\n\n## Vote\n\n{{{{ {QUESTION} }}}}\n"
    out, withheld = (drawn(each, tmp_path, text) for each in (renderer, Renderer(SITE, set())))
    assert "Nothing more" in withheld
    for reason in read_questions()[QUESTION].reasons.values():
        assert reason in out and reason not in withheld


def test_a_deck_as_it_may_really_be_typed(renderer, tmp_path):
    text = "\ufeff# A <b> title\r\n## One\r\n{{thm-frisch-waugh  Step 5}}\r\n...\r\nNote: 2 min\r\n"
    page = drawn(renderer, tmp_path, text)
    assert "<h1>A &lt;b&gt; title</h1>" in page and 'data-timing="120"' in page
    assert page.count("<li") - page.count("<link") == 1 and 'value="5"' in page


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{{ thm-frisch-wagh }}", "thm-frisch-waugh"),
        ("See {eq}`eq-nothing`.", "eq-nothing"),
        ("{{ thm-frisch-waugh steps 9-11 }}", "no such step. The number there is 10"),
        ("{{ fig-two-slopes proof }}", "cannot be shown as proof"),
        ("{{ summary }}", "table, list or equation"),
        ("{{ summary table }}", "no such table"),
        ("{{ eq-one-coefficient }} and more", "a line of its own"),
    ],
)
def test_a_mistake_is_named_with_its_line(renderer, tmp_path, line, message):
    with pytest.raises(DeckError, match=message) as caught:
        drawn(renderer, tmp_path, f"# Mine\n\n## One\n\nWords.\n{line}\n")
    assert caught.value.line == 6
