"""The marker sees all that a student put in, and none of it can act."""

import base64
import io
import tracemalloc

import pytest
from nbformat import v4
from PIL import Image
from playwright.sync_api import expect

from mlr_teach.homework.page.prose import render

Image.new("RGB", (3, 2)).save(buffer := io.BytesIO(), "png")
PNG = buffer.getvalue()
ENCODED = base64.b64encode(PNG).decode()
MONEY = "rose $500, or 5% of the mean, which is not significant; the mean is $10,000"


def shown(course, notebook):
    course.hand_in("ada/hw1.ipynb", notebook)
    course.grade(roster="ada")
    return course.shown()


@pytest.mark.parametrize("metadata", [True, False])
@pytest.mark.parametrize("place", ["written", "work", "data", "statement", "added", "output"])
def test_an_answer_is_found_in_any_cell(course, place, metadata):
    course.edit(
        course.private / "slope.md",
        "## Solution",
        "## Rubric\n\n- **1 point.** Why.\n\n## Solution",
    )
    course.assign(exercises="slope")
    notebook = course.work("ada", written="")
    if place in ("added", "output"):
        cell = v4.new_code_cell("# Since it rises" if place == "added" else "print(why)")
        cell["outputs"] = [v4.new_output("stream", text="Since it rises")] * (place == "output")
        notebook.add(cell, after=notebook.cell("answer"))
    else:
        notebook.cell(place)["source"] += "\n\n# Since it rises"
    for cell in notebook["cells"]:
        cell["metadata"] = cell["metadata"] if metadata else {}
    work = shown(course, notebook)
    assert "Since it rises" in work["slope"] and "<" not in work[""]
    assert not any(ours in work["slope"] for ours in ("find the slope", "Double-click", "ada"))


@pytest.mark.parametrize("way", ["attachment", "data", "reference", "tag", "output", "beside"])
def test_a_picture_is_shown_however_it_came(course, way):
    course.assign()
    address = f"data:image/png;base64,{ENCODED}"
    text = {
        "data": f"![a]({address})",
        "reference": f"![a][b]\n\n[b]: <{address}>",
        "tag": f'<img src="{address}">',
    }
    notebook = course.work("ada", written=text.get(way, "![a](attachment:a.png)"))
    if way == "attachment":
        notebook.cell("written")["attachments"] = {"a.png": {"image/png": ENCODED}}
    elif way == "output":
        cell = v4.new_code_cell(
            "Image(p)", outputs=[v4.new_output("display_data", {"image/png": ENCODED})]
        )
        notebook.add(cell, after=notebook.cell("written"))
    elif way == "beside":
        course.hand_in("ada/IMG_1.JPG", PNG)
    html = shown(course, notebook)["" if way == "beside" else "why"]
    [picture] = course.hw.glob("written/*")
    assert picture.read_bytes() == PNG and "prose" not in html
    assert f'<img src="written/{picture.name}" loading="lazy"' in html


def test_photographs_fill_neither_memory_nor_the_page(course):
    course.assign()
    for n in range(20):
        photo = base64.b64encode(PNG + bytes([n]) * 1_000_000).decode()
        course.hand_in(f"{n}.ipynb", course.work(f"s{n}", f"![](data:image/png;base64,{photo})"))
    tracemalloc.start()
    course.grade()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(list(course.hw.glob("written/*"))) == 20
    assert peak < 20 * 1_000_000 and len(course.read("written.html")) < 200_000


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (MONEY, MONEY),
        ("from $5 to $6, or 7$ and some more 8$", "from $5 to $6, or 7$ and some more 8$"),
        ("costs $5, and $x$ is", 'costs $5, and <span class="maths">x</span> is'),
        (
            "$ a*b*c $ at $5% = a$",
            '<span class="maths"> a*b*c </span> at <span class="maths">5\\% = a</span>',
        ),
        ("$$\na\n- b\n$$", '<span class="maths display">\na\n- b\n</span>'),
        ("**so** `$x$` [1](u)", "<strong>so</strong> <code>$x$</code> [1](u)"),
        ("[note]: kept <!-- too -->", "[note]: kept &lt;!-- too --&gt;"),
    ],
)
def test_every_word_is_kept(text, expected):
    assert render(text) == f"<p>{expected}</p>"


@pytest.mark.slow
def test_the_page_typesets_maths_and_keeps_text_as_text(course, marker):
    course.assign()
    markup = "</script><script>document.title = 'ran'</script> <img src=x.png> ![a](x.png)"
    maths = (
        r"$\bm{\hat\beta}$ $\color{blue}{x}$ $\href{x.html}{a}$ $\mmlToken{mi}[href='x.html']{a}$"
    )
    notebook = course.work("lovelace", written=f"{markup}\n\n{MONEY}\n\n**So** {maths}")
    notebook.cell("written")["attachments"] = {"photo.png": {"image/png": ENCODED}}
    course.hand_in("lovelace.ipynb", notebook)
    course.grade()

    ann = marker("Ann")
    formulas = ann.page.locator("article mjx-container")
    formulas.first.wait_for()

    assert markup in ann.text("article") and MONEY in ann.text("article")
    assert ann.text("article strong") == "So"
    assert "red" not in formulas.nth(0).inner_html() + formulas.nth(1).inner_html()
    assert 'fill="blue"' in formulas.nth(1).inner_html()
    assert ann.page.locator("article a, article script").count() == 0
    ann.page.wait_for_function("() => document.querySelector('article img').naturalWidth === 3")
    assert ann.page.title() == "hw1: marking" and "lovelace" not in course.read("written.html")
    assert [url.rpartition(".")[2] for url in ann.requests] == ["html", "png"]


@pytest.mark.slow
def test_marks_are_saved_queried_and_merged_in_any_order(graded, marker):
    ann, ben = marker("Ann"), marker("Ben")
    ann.press("p", "3", "0", "Enter")
    assert ann.text("#refusal") == "30 is not a mark from 0 to 3."
    ann.press("1", "2", "2", "c", *"Why?", "Escape", "n", "a", "q")
    ann.page.reload()
    assert ann.text("#saved") == "Saved here, 4 not yet exported"
    early = ann.export().rename(graded.root / "early.json")
    ben.press("0")
    graded.grade(early, ben.export())
    assert sorted(graded.column("why").values()) == ["0", "3", "pending"]
    [disputed] = [id for id, mark in graded.column("why").items() if mark == "pending"]

    ann.page.reload()
    assert ann.text("#query") == "Markers disagree: Ann gave 2 and Ben gave 0."
    ann.press("2")
    graded.grade(ann.export().parent, early)

    assert graded.column("why")[disputed] == "1"
    letter = graded.read(f"feedback/{disputed}.txt")
    assert "| Because.\n   Earned 1: Expands the product.\n   Comment: Why?" in letter
    assert "normal equations" not in letter
    assert all("Why?" in graded.read(f"feedback/{id}.txt") for id in ("ada", "bob"))


@pytest.mark.slow
def test_a_marker_has_half_the_class_finds_a_student_and_sees_a_mismatch(course, marker):
    course.assign()
    for n in range(12):
        course.hand_in(f"s{n}.ipynb", course.work(f"s{n}", f"Proof {n}."))
    course.grade(roster="\n".join(f"s{n}" for n in range(13)))
    ann = marker("Ann")
    ann.page.get_by_label("Share").focus()
    ann.page.get_by_label("Share").select_option(label="2 of 2")
    ann.page.get_by_label("Share").focus()
    ann.press("1")
    first = ann.text("#answer .written")
    assert "1 of 6" in ann.text("#position") and ann.text("#source") == "Ann"
    ann.press("p", "1", "Enter")
    assert ann.text("#mismatch") == "The ticked lines come to 2. The mark that counts is 1."

    course.hand_in("s12.ipynb", course.work("s12"))
    course.grade(ann.export(), course.inbox)
    assert "Your marker took off 1." in course.read(f"feedback/s{first.split()[1][:-1]}.txt")
    ann.page.reload()
    for n in range(7):  # more than her share
        ann.press("g", *f"S{n}", "Enter")
        ann.page.locator("#answer .prose", has_text=f"Proof {n}.").wait_for()
    expect(ann.page.get_by_label("Share")).to_have_value("1/2")
    ann.press("g", *"002", "Enter")
    ann.page.locator("#refusal", has_text="No work here is under 002").wait_for()


@pytest.mark.slow
def test_a_mark_in_the_browser_is_shown_as_given_and_scaled_by_the_command(graded, marker):
    ann = marker("Ann")
    ann.press("p", *"1,5", "Enter")
    graded.set('"why" = 3', '"why" = 6')
    graded.grade()
    ann.page.reload()
    ann.press("ArrowLeft")
    expect(ann.page.locator("#mismatch")).to_contain_text("You gave 1.5 of 3")
    graded.grade(ann.export())
    assert sorted(graded.column("why").values()) == ["0", "3", "pending"]
    ann.page.reload()
    ann.press("ArrowLeft")
    expect(ann.page.locator("#points")).to_have_value("3")


def test_a_students_words_that_look_like_ours_are_shown(course):
    course.assign()
    notebook = course.work("ada", written="")
    text = "# Proof\n\nFor **any** fit\n\n## 1. First step\n\nProve that $X'e = 0$."
    notebook.add(v4.new_markdown_cell(text), after=notebook.cell("written"))
    html = shown(course, notebook)["why"]
    assert all(words in html for words in ("any</strong> fit", "First step", "Prove that"))


@pytest.mark.slow
def test_points_taken_off_count_only_from_a_page_with_the_corrected_key(course, marker):
    course.edit(course.private / "few.py", "d.x.sum()", "d.x.sum() + 100")
    course.assign(exercises="few")
    course.hand_in("ada.ipynb", course.work("ada", run=False))
    course.grade()
    ann = marker("Ann")
    course.edit(course.private / "few.py", " + 100", "")
    course.assign("", "", "--correct-key")
    for expected in ("pending", "0"):
        ann.press("0")
        course.grade(ann.export())
        assert course.column("few") == {"ada": expected}
        ann.page.reload()
