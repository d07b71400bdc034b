"""A reader's work goes by a file to another browser, and nothing there or in it is lost."""

import json

import pytest
from playwright.sync_api import expect

from tests.book.accessibility import serious_findings
from tests.book.browsing import without_maths

PAGE = "/book/chapters/06-frisch-waugh.html"
SUMS, PROOF = "standard-error-from-three-sums", "centring-is-residualising"
MARKUP = "<img src=x onerror=alert(1)>"
CONTENTS = "A reader's work on Multiple Linear Regression"


@pytest.fixture
def page(tab):
    without_maths(tab)
    tab.goto(PAGE)
    tab.locator("article .work-button").click()
    return tab


def store(page, records):
    texts = {
        id: each if isinstance(each, str) else json.dumps(each) for id, each in records.items()
    }
    page.evaluate("localStorage.clear()")
    for id, text in texts.items():
        page.evaluate("pair => localStorage.setItem(...pair)", [f"mlr / {id}", text])


def stored(page):
    return page.evaluate("({...localStorage})")


def button(page, name):
    return page.locator(".work-dialog").get_by_role("button", name=name, exact=True)


def export(page):
    with page.expect_download() as download:
        button(page, "Export").click()
    return download.value.path().read_bytes()


def bring_in(page, content):
    status = page.locator(".work-dialog [role=status]")
    status.evaluate("status => status.replaceChildren()")
    with page.expect_file_chooser() as chooser:
        button(page, "Import").click()
    chooser.value.set_files({"name": "work.json", "mimeType": "text/plain", "buffer": content})
    expect(status).not_to_be_empty()
    return status.inner_text()


def file_of(records, format=1):
    return json.dumps({"contents": CONTENTS, "format": format, "stored": records}).encode()


def test_everything_under_the_prefix_arrives_in_an_empty_browser(page):
    store(page, {PROOF: {"written": "ŷ = Xβ̂"}, "anything else": "print(1)", "list": [1, 2]})
    before = stored(page)
    page.evaluate("localStorage.setItem('another site', 'private')")
    file = export(page)
    store(page, {})

    assert bring_in(page, file) == "Imported 3 pieces of work."
    assert stored(page) == before
    expect(page.locator(f"#ex-{PROOF} textarea")).to_have_value("ŷ = Xβ̂")


def test_an_import_keeps_both_sides_and_shows_text_as_text(page):
    theirs = {
        # As the first edition stored it.
        SUMS: {"version": 2, "books": ["9", ""], "typed": ["7", "8"], "hints": 2},
        PROOF: {"written": MARKUP, "ticked": [True, True]},
        "code": {"cell": MARKUP, "other": "b = 2"},
    }
    store(page, theirs)
    file = export(page)
    mine = {
        SUMS: {"version": 0, "answers": {0: {"typed": ["1", "2"]}}, "hints": 1},
        PROOF: {"written": "Mine.", "ticked": [True, False]},
        "code": {"cell": "a = 1"},
    }
    store(page, mine)

    assert "differed in 2 places" in bring_in(page, file)
    once = stored(page)
    sums, proof, code = (json.loads(once[f"mlr / {id}"]) for id in mine)
    answers = {"0": {"typed": ["1", "2"]}, "2": {"typed": ["7", "8"]}}
    assert sums == {"version": 0, "answers": answers, "hints": 2}
    assert proof == {"written": f"Mine.\n\n{MARKUP}", "ticked": [True, True]}
    assert code == {"cell": "a = 1", "other": "b = 2"}
    assert sorted(page.locator(".work-dialog dd").all_text_contents()) == ["9; ", MARKUP]
    assert page.locator("img[src=x]").count() == 0
    assert serious_findings(page, ".work-dialog") == []

    bring_in(page, file)
    assert stored(page) == once
    file = export(page)
    store(page, {})
    bring_in(page, file)
    assert stored(page) == once


@pytest.mark.parametrize(("mine", "theirs"), [("a--", "a-c"), ("a-c", "a--")])
def test_an_import_does_not_take_more_ticks_for_a_fuller_answer(page, mine, theirs):
    def record(ticks):
        return {"answers": {"0": {"typed": [letter.strip("-") for letter in ticks]}}}

    store(page, {"choice": record(mine)})
    assert "differed in 1 place" in bring_in(page, file_of({"choice": json.dumps(record(theirs))}))
    assert json.loads(stored(page)["mlr / choice"]) == record(mine)


def test_a_wrong_file_is_refused_and_changes_nothing(page):
    store(page, {PROOF: {"written": "Mine."}})
    before = stored(page)
    refusals = [
        (b"", "not a file that"),
        (b"null", "not a file that"),
        (b'{"cells": []}', "not a file that"),
        (export(page)[:-5], "cut short"),
        (file_of({}, format=2), "later edition"),
        (file_of({"new": "text", PROOF: 3}), "damaged"),
        (file_of({"new": "text", PROOF: '{"written": "More."}', "big": "x" * 6_000_000}), "full"),
    ]
    for content, reason in refusals:
        message = bring_in(page, content)
        assert "was not imported" in message and reason in message
        assert stored(page) == before


def test_a_record_of_the_wrong_shape_breaks_no_box(page):
    odd = {"version": -1, "hints": "x", "written": {}, "ticked": 1, "answers": {0: {"typed": [1]}}}
    bring_in(page, file_of({SUMS: json.dumps(odd), PROOF: '{"answers": null}', "__proto__": "1"}))
    page.reload()
    box = page.locator(f"#ex-{SUMS}")
    box.get_by_role("button", name="Check").click()
    expect(box.get_by_role("status")).to_contain_text("No answer yet")
