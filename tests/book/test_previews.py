"""A reference shows what it points to, by mouse, finger and keyboard."""

import re

from playwright.sync_api import expect

from tests.book.accessibility import serious_findings
from tests.book.browsing import DESKTOP, SITE, visit, wait_for_maths, without_maths

CHAPTER = "book/chapters/06-frisch-waugh"


def reference(tab, anchor):
    return tab.locator(f"article a.reference[href$='#{anchor}']").first


def test_hovering_shows_a_theorem_of_another_chapter_from_a_folder(tab):
    tab.set_viewport_size(DESKTOP)
    tab.goto((SITE / f"{CHAPTER}.html").as_uri())
    wait_for_maths(tab)
    card = tab.locator(".preview")

    reference(tab, "thm-hat-matrix").hover()

    expect(card).to_contain_text("symmetric and idempotent")
    expect(card.locator("mjx-container").first).to_be_visible()
    expect(card).to_be_in_viewport(ratio=1)
    tab.mouse.move(0, 0)
    expect(card).to_have_count(0)


def test_the_keyboard_shows_a_term_and_one_tap_an_equation_which_a_second_goes_to(tab):
    visit(tab, CHAPTER)
    link, card = reference(tab, "equation-eq-frisch-waugh"), tab.locator(".preview")

    tab.locator(".proof-body a.term-link", has_text="normal equations").focus()
    expect(card.locator("strong", has_text="normal equations")).to_be_visible()
    tab.keyboard.press("Escape")
    expect(card).to_have_count(0)

    link.tap()
    expect(card.get_by_text("(6.2)")).to_be_visible()
    expect(card).to_be_in_viewport(ratio=1)
    assert "#" not in tab.url

    link.tap()
    expect(tab.locator("#equation-eq-frisch-waugh")).to_be_in_viewport()
    expect(card).to_have_count(0)


def test_a_tap_follows_a_link_that_has_no_preview(tab):
    without_maths(tab)
    tab.goto(f"/{CHAPTER}.html")
    reference(tab, "ch-confounding").tap()
    expect(tab).to_have_url(re.compile("07-confounding"))


def test_a_page_without_maths_sets_that_of_a_preview(tab):
    visit(tab, "book/index-of-terms")
    reference(tab, "thm-gauss-markov").tap()
    expect(tab.locator(".preview mjx-container").first).to_be_visible(timeout=60_000)
    assert serious_findings(tab, ".preview") == []
