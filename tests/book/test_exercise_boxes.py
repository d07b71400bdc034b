"""The exercises in the built site, opened from disk at a phone's width. Run `make book` first."""

import json
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import mlr_helpers as mlr
from mlr_helpers.exercises.units import spellings
from mlr_teach.exercises import by_chapter, read_book
from tests.book.browsing import SITE, SMALL_PHONE, without_maths
from tests.skipping import give_up

SPELLINGS = ["−0.5", "0,5", "3/8", "1e-3", "1,250", "1.250,5", "1 250", "1/0", "1e999", "x", "1 2"]
SPELLINGS += [
    "$",
    "1'250",
    "-$-1",
    "2e",
    "1 constructor",
    "1 e5",
    "5%",
    "$1,250k",
    "‐3 ft.",
    "1//2",
]
SPELLINGS += ["−1½", "2 1/0", "(1.5)", "1.5;", "F = 5.", "\u202d１．５", "np.float64(2.0)", "± 2²"]
# Nothing is drawn, since each verdict would lay out the chapter and count its progress again.
UNSEEN = """const sheet = new CSSStyleSheet();
sheet.replaceSync("body { display: none !important }");
document.adoptedStyleSheets = [sheet];
addEventListener("worksaved", event => event.stopImmediatePropagation());"""
# Lists travel as JSON, which is much quicker than Playwright's own form.
SUBMIT = """([id, attempts]) => {
    const box = document.querySelector(`#ex-${id}`), form = box.querySelector("form");
    const verdicts = JSON.parse(attempts).map(typed => {
        form.querySelectorAll("input").forEach((input, i) => {
            if (input.type === "text") input.value = typed[i];
            else input.checked = typed.includes(input.value);
        });
        form.requestSubmit();
        return form.querySelector("[role=status]").textContent;
    });
    const hints = box.querySelectorAll("template").length;
    return JSON.stringify([verdicts, hints, box.querySelector("script")?.textContent]);
}"""


@pytest.fixture
def open_chapter(tab):
    def open_chapter(number, *, maths=False):
        tab.set_viewport_size(SMALL_PHONE)
        if not maths:
            without_maths(tab)
        name = f"{by_chapter()[number][0].path.parent.name}.html"
        if not (SITE / "book/solutions" / name).exists():
            give_up("The site has no solutions; run make book")
        tab.goto((SITE / "book/chapters" / name).as_uri())
        return tab

    return open_chapter


def attempts(key):
    """Answers as the fields hold them: right, wrong, mistaken, and at the tolerance's edges."""
    if letters := key.form.choices:
        return [list(some) for n in range(len(letters) + 1) for some in combinations(letters, n)]
    known = [value for value in key.mistakes.values() if np.shape(value) == np.shape(key.answer)]
    right = np.ravel(key.answer)
    numbers = [right + 1, 0 * right, 1000 * right, *(right.round(places) for places in range(5))]
    for value in map(np.ravel, [key.answer, *known]):
        last = np.eye(len(right))[-1]
        numbers += [value + step * key.tolerance * last for step in (0, 0.8, 0.999, -0.999, 1.001)]
        numbers.append(value - 1.001 * key.tolerance)
    typed = [[repr(number) for number in each.tolist()] for each in numbers]
    *first, _ = typed[-1]
    typed += [[""] * len(right), *([*first, last] for last in ["", *SPELLINGS])]
    *first, _ = typed[8]
    for unit, factor in spellings(key.form.units[-1] if key.form.units else "").items():
        typed += [[*first, f"{number:,.6f} {unit}"] for number in (right[-1], right[-1] / factor)]
    return [*typed, [text.replace(".", ",").replace("-", "−") for text in typed[5]]]


def verdict(key, typed):
    answer = typed if key.form.choices else np.reshape(typed, key.form.shape).tolist()
    return " ".join(repr(key.judge(answer)).split()).replace(", in quotes", "")


@pytest.mark.parametrize("chapter", by_chapter())
def test_the_page_judges_as_the_package_does(tab, open_chapter, chapter):
    tab.add_init_script(UNSEEN)
    open_chapter(chapter)
    for exercise in by_chapter()[chapter]:
        tried = attempts(exercise.key) if exercise.checked else []
        shown, hints, stored = json.loads(tab.evaluate(SUBMIT, [exercise.id, json.dumps(tried)]))
        assert hints == len(exercise.hints), exercise.id
        assert shown == [verdict(exercise.key, typed) for typed in tried], exercise.id
        assert "✓ Correct." in shown or not exercise.checked
        if exercise.kind == "hand":
            assert len(json.loads(stored)["versions"]) > 3, exercise.id


def test_new_numbers_are_judged_as_shown_and_kept(open_chapter):
    page = open_chapter(6)
    box = page.locator("#ex-two-fields-by-hand")
    box.get_by_label("Your answer").fill("3/2")
    box.get_by_role("button", name="New numbers").click()
    box.get_by_label("Your answer").fill("1,5")
    box.get_by_role("button", name="Check").click()
    expect(box.get_by_role("status")).to_contain_text("✗")

    page.reload()
    cells = np.array(box.locator(".exercise-data td").all_text_contents(), float)
    crop = pd.DataFrame(cells.reshape(-1, 3), columns=list("zxy"))
    box.get_by_label("Your answer").fill(f"{mlr.lm('y ~ x + z', crop).coef['x']:.2f}")
    box.get_by_label("Your answer").press("Enter")
    expect(box.get_by_role("status")).to_have_text("✓ Correct.")
    box.get_by_role("button", name="The book’s numbers").click()
    expect(box.get_by_label("Your answer")).to_have_value("3/2")


def test_hints_come_one_at_a_time(open_chapter):
    exercise = read_book()["standard-error-from-three-sums"]
    box = open_chapter(6, maths=True).locator(f"#ex-{exercise.id}")
    for shown in range(len(exercise.hints)):
        expect(box.locator(".exercise-hints p")).to_have_count(shown)
        box.get_by_role("button", name="Hint").click()
    expect(box.get_by_role("button", name="Hint")).to_be_disabled()
    expect(box.locator(".exercise-hints mjx-container").first).to_be_visible()


def test_a_written_answer_is_marked_kept_counted_and_cleared(open_chapter):
    page = open_chapter(6, maths=True)
    box = page.locator("#ex-centring-is-residualising")
    box.get_by_label("Your written answer").fill(written := "<b>M</b> centres $Y$.")
    box.get_by_role("button", name="Solution").click()
    expect(box).to_contain_text("The fitted plane passes through the point of means")
    expect(box.locator(".exercise-solution .math:not(:has(mjx-container))")).to_have_count(0)
    first, *others = box.get_by_role("checkbox").all()
    first.check()
    expect(box).to_contain_text("Rubric: 1 of 3 points. To finish, earn every line")
    expect(page.locator(".progress-count")).to_have_count(0)
    for line in others:
        line.check()
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    without_maths(page)
    page.reload()
    page.set_viewport_size({"width": 1280, "height": 800})
    expect(box.get_by_label("Your written answer")).to_have_value(written)
    expect(page.locator(".bd-docs-nav .progress-count")).to_have_text("✓ 1/10")
    expect(box.locator(".exercise-marks")).to_have_text("Rubric: 3 of 3 points. ✓ Done.")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Your work").first.click()
    page.get_by_role("button", name="Clear my answers").click()
    expect(box.get_by_label("Your written answer")).to_have_value("")
    expect(page.locator(".progress-count")).to_have_count(0)


def test_an_answer_with_an_explanation_is_done_only_with_both(open_chapter):
    exercise = read_book()["which-means-are-linear"]
    box = open_chapter(1).locator(f"#ex-{exercise.id}")
    for letter in exercise.key.answer:
        box.get_by_label(letter, exact=True).check()
    box.get_by_role("button", name="Check").click()
    expect(box.locator(".exercise-marks")).to_contain_text("To finish, earn every line")
    box.get_by_role("button", name="Solution").click()
    box.locator(".exercise-rubric input").check()
    expect(box.locator(".exercise-marks")).to_have_text("Rubric: 1 of 1 point. ✓ Done.")

    writing = box.get_by_label("Your written answer")
    writing.fill("A line.\n" * 30)
    assert writing.evaluate("box => box.scrollHeight <= box.clientHeight")


def test_a_figure_in_a_solution_is_numbered_and_links_nowhere_else(open_chapter):
    scripts = sorted(SITE.glob("book/solutions/*.js"))
    assert not [path for path in scripts if 'href=\\"#' in path.read_text(encoding="utf-8")]
    exercise = next(each for each in by_chapter()[9] if "#| caption" in str(each.solution))
    box = open_chapter(9).locator(f"#ex-{exercise.id}")
    box.get_by_role("button", name="Solution").click()
    expect(box.locator("figcaption .caption-number")).to_have_text("Figure S9.1")
    box.get_by_role("button", name="Enlarge").click()
    expect(box.page.locator("dialog.enlarged img")).to_be_visible()


def test_each_download_is_the_exercises_own_data(site):
    sources = {data.bundled for each in read_book().values() for data in each.data.values()}
    for name in filter(None, sources):
        frame = mlr.load_data(name)
        read = pd.read_csv(SITE / f"_data/{name}.csv", index_col=frame.index.name)
        pd.testing.assert_frame_equal(read, frame, check_dtype=False)
