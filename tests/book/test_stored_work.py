"""A reader's work outlives a second tab, a reload, every button and a new edition."""

import hashlib
import json
import re

import pytest
from playwright.sync_api import expect

from tests.book.browsing import DESKTOP, SITE, without_maths
from tests.skipping import give_up

CHAPTER = "06-frisch-waugh"
SUMS, PROOF = "standard-error-from-three-sums", "centring-is-residualising"
# As the first edition stored them.
FIRST_EDITION = {
    SUMS: {"version": 2, "books": ["1.5", "0.632"], "typed": ["7", "8"], "checked": True},
    PROOF: {"written": "M centres Y.", "ticked": [False, True], "hints": 1, "done": True},
    "two-fields-by-hand": {"typed": ["3/2"], "checked": True, "done": True},
}
ASLEEP = """for (const type of ["storage", "focus"])
    addEventListener(type, event => event.stopImmediatePropagation(), true)"""
FULL = "Storage.prototype.setItem = key => { if (key.startsWith('mlr')) throw Error('full') }"
FORBIDDEN = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, {configurable: true, get() { throw Error("forbidden") }})"""


@pytest.fixture
def open_tab(tab):
    if not (SITE / f"book/solutions/{CHAPTER}.html").exists():
        give_up("The site was built without solutions")
    errors = []

    def open_tab(script=""):
        page = tab if tab.url == "about:blank" else tab.context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        without_maths(page)
        page.set_viewport_size(DESKTOP)
        page.add_init_script(script)
        page.goto(f"/book/chapters/{CHAPTER}.html")
        return page

    yield open_tab
    assert errors == []


def boxes(page):
    return page.locator(f"#ex-{SUMS}"), page.locator(f"#ex-{PROOF}")


def press(box, name):
    box.get_by_role("button", name=name).click()


def typed(box):
    return box.locator("form input").evaluate_all("all => all.map(input => input.value)")


@pytest.mark.parametrize("script", ["", ASLEEP], ids=["awake", "asleep"])
def test_two_tabs_keep_each_others_work(open_tab, script):
    tabs = [open_tab(), open_tab(script)]
    for tab in tabs:
        press(boxes(tab)[1], "Solution")
        expect(boxes(tab)[1].get_by_role("checkbox").first).to_be_visible()
    for place, tab in enumerate(tabs):
        sums, proof = boxes(tab)
        sums.locator("form input").nth(place).fill(str(place + 1))
        proof.get_by_role("checkbox").nth(place).check()
        proof.locator("textarea").press_sequentially(f"From tab {place}.")

    expect(boxes(tabs[0])[1].locator("textarea")).to_have_value(re.compile("From tab 1"))
    tabs[0].reload()
    sums, proof = boxes(tabs[0])
    assert typed(sums) == ["1", "2"]
    assert proof.locator("textarea").input_value().count("From tab") == 2
    press(proof, "Solution")
    expect(proof.locator(".exercise-rubric :checked")).to_have_count(2)


def test_each_set_of_numbers_keeps_its_work(open_tab):
    page = open_tab()
    sums, _ = boxes(page)
    for version in range(3):
        sums.locator("form input").first.fill(str(version))
        press(sums, "New numbers" if version < 2 else "The book’s numbers")
    page.reload()
    assert typed(sums) == ["0", ""]
    press(sums, "New numbers")
    assert typed(sums) == ["2", ""]
    press(sums, "Previous numbers")
    assert typed(sums) == ["1", ""]


@pytest.mark.parametrize("script", [FULL, FORBIDDEN], ids=["full", "forbidden"])
def test_work_that_is_not_kept_is_not_left_unawares(tab, script):
    page = tab.context.new_page()  # the theme's first lines throw, which `tab` would report
    without_maths(page)
    page.add_init_script(script)
    page.goto(f"/book/chapters/{CHAPTER}.html")
    boxes(page)[1].locator("textarea").press_sequentially("\n" * 40 + "Unkept")
    warning = page.locator(".work-warning")
    expect(warning).to_be_in_viewport()

    with page.expect_event("dialog") as leaving:
        page.evaluate("setTimeout(() => location.reload())")
    leaving.value.dismiss()
    with page.expect_download() as download:
        press(warning, "Export")
    assert b"Unkept" in download.value.path().read_bytes()
    expect(warning).to_be_hidden()
    page.locator(".primary-toggle:visible").click()
    expect(page.locator(".bd-docs-nav")).to_be_in_viewport()


def test_what_was_written_before_a_chapter_was_released_stays_in_view(open_tab):
    page = open_tab()
    writing = page.locator("#ex-two-fields-by-hand textarea")
    expect(writing).to_be_hidden()
    stored = json.dumps({"written": "3/2", "chapter": CHAPTER, "among": 10})
    page.evaluate("text => localStorage.setItem('mlr / two-fields-by-hand', text)", stored)
    page.reload()
    expect(writing).to_be_visible()
    expect(writing).to_have_value("3/2")


def test_work_from_the_first_edition_opens(open_tab):
    page = open_tab()
    for id, record in FIRST_EDITION.items():
        stored = json.dumps(record | {"chapter": CHAPTER, "among": 10})
        page.evaluate("pair => localStorage.setItem(...pair)", [f"mlr / {id}", stored])
    page.reload()

    sums, proof = boxes(page)
    assert typed(sums) == ["7", "8"]
    expect(page.locator("#ex-two-fields-by-hand [role=status]")).to_have_text("✓ Correct.")
    expect(page.locator(".bd-docs-nav .progress-count")).to_have_text("✓ 2/10")
    expect(proof.locator("textarea")).to_have_value("M centres Y.")
    expect(proof.locator(".exercise-hints p")).to_have_count(1)
    press(proof, "Solution")
    expect(proof.get_by_role("checkbox").nth(1)).to_be_checked()
    press(sums, "The book’s numbers")
    assert typed(sums) == ["1.5", "0.632"]
    press(sums, "New numbers")
    assert typed(sums) == ["7", "8"]


def test_new_numbers_are_those_of_the_first_edition(open_tab):
    """Work is stored under its set's place in the list, so the sets may not change."""
    tables = {}
    for path in sorted(SITE.glob("book/chapters/*.html"))[:20]:  # the first edition's chapters
        pattern = r'(?s)data-exercise="([\w-]+)"(?:(?!data-exercise).)*?/json">(.*?)</script>'
        for id, key in re.findall(pattern, path.read_text(encoding="utf-8")):
            tables[id] = [version["tables"] for version in json.loads(key)["versions"]]
    listed = json.dumps([tables[id] for id in sorted(tables) if len(tables[id]) > 1])
    assert hashlib.sha256(listed.encode()).hexdigest()[:16] == "da9cb4e3cd2d803d"
