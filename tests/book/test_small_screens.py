"""The site on a phone 360 pixels wide."""

import pytest
from playwright.sync_api import expect

from tests.book.accessibility import serious_findings
from tests.book.browsing import SMALL_PHONE, visit, without_maths

INDENT_OF_FIRST_LINE = """box => {
    const range = new Range();
    range.selectNodeContents(box);
    return range.getClientRects()[0].left - box.getBoundingClientRect().left;
}"""


@pytest.fixture
def phone(tab):
    tab.set_viewport_size(SMALL_PHONE)
    return tab


def test_on_this_page_closes_and_back_to_top_keeps_to_the_header(phone):
    without_maths(phone)
    phone.goto("/book/chapters/06-frisch-waugh.html")
    phone.locator("button.secondary-toggle").tap()
    phone.locator("dialog[open]").get_by_role("link", name="The standard error").tap()

    expect(phone.locator("dialog[open]")).to_have_count(0)
    expect(phone.locator("#the-standard-error h2")).to_be_in_viewport()

    phone.locator(".bd-header-article").get_by_role("button", name="Back to top").tap()
    expect(phone.locator("article h1")).to_be_in_viewport()


def test_a_table_shows_on_which_side_there_is_more(phone):
    visit(phone, "book/notation")
    box = phone.locator(".pst-scrollable-table-container").first
    box.locator("table").evaluate("table => table.style.minWidth = '600px'")
    expect(box).to_contain_class("scrolls more-right")
    assert "Scroll" in box.evaluate("box => getComputedStyle(box, '::before').content")

    box.evaluate("box => box.scrollLeft = 1000")
    expect(box).to_contain_class("more-left")
    expect(box).not_to_contain_class("more-right")


def test_a_still_figure_can_be_enlarged(phone):
    visit(phone, "book/appendices/your-own-data")
    figure = phone.locator("figure").last
    expect(figure.locator(".caption-number")).to_have_text("Figure C.2")
    figure.get_by_text("Enlarge").tap()

    large = phone.locator("dialog[open] img")
    assert large.bounding_box()["width"] > 2 * figure.locator("img").bounding_box()["width"]
    assert serious_findings(phone, "dialog[open]") == []
    phone.get_by_role("button", name="Close").tap()
    expect(large).to_have_count(0)


def test_text_and_code_are_set_in_the_sites_own_faces(phone):
    visit(phone, "book/getting-started")
    loaded = "[...document.fonts].filter(f => f.status === 'loaded').map(f => f.family)"
    assert {"Book Serif", "Book Code"} <= set(phone.evaluate(loaded))


def test_a_wide_output_and_a_long_preview_say_that_they_scroll(phone):
    visit(phone, "book/chapters/06-frisch-waugh")
    sign = "box => getComputedStyle(box, '::before').content"
    assert "Scroll sideways" in phone.locator("pre.scrolls").first.evaluate(sign)
    assert phone.locator("pre.scrolls").first.evaluate(INDENT_OF_FIRST_LINE) < 20

    phone.set_viewport_size({"width": 360, "height": 400})
    phone.locator("article a.reference[href$='#thm-frisch-waugh']").first.tap()
    expect(phone.locator(".preview")).to_contain_class("more-below")
    phone.locator(".preview-body").evaluate("body => body.scrollTop = 5000")
    expect(phone.locator(".preview")).not_to_contain_class("more-below")
