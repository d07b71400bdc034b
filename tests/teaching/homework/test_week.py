"""A class of 120 and its slips, from one posted file, by way of two markers, to the uploads."""

import json
import re

import pytest

from tests.teaching.homework.desk import WRONG_WORKING, Desk
from tests.teaching.homework.slips import SLIPS

pytestmark = pytest.mark.slow

CLASS = range(120)
ABSENT, MISTYPED, UNRUN, COPIER, EXCUSED, ON_PAPER = 7, 11, 13, 17, 21, 22
EMAILED, MENDED_ID, RESUBMITTED, EXTENDED = 23, 24, 26, 19
SLIPPED = dict(zip(range(28, 120, 4), SLIPS, strict=False))
NO_FILE = (ABSENT, EXCUSED, ON_PAPER, EMAILED)
# What each kind of proof says, the keys that a marker presses for it, and the points that follow.
PROOFS = [("Complete", "12", 3), ("Unexpanded", "1", 2), ("Wrong", "0", 0)]
NOTEBOOKS = {}


def days_late(n):
    return 1 + n % 3 if n % 10 == 9 or n == EMAILED else 0


def expected(n):
    if n == ABSENT:
        return 0
    earned = (0 if n % 4 == 1 else 2) + (2 if n % 8 == 2 else 4) + 2 + PROOFS[n % 3][2]
    return round(earned - 1.1 * days_late(n) * (n != EXTENDED), 2)


def notebook(course, sit, n):
    """Run once, for both sites."""
    if (known := (course.assignment.code, n)) not in NOTEBOOKS:
        NOTEBOOKS[known] = json.dumps(worked(course, sit, n))
    return NOTEBOOKS[known]


def worked(course, sit, n):
    id = {MISTYPED: "oops", COPIER: "s0"}.get(n, f"s{n}")
    if n == MENDED_ID:
        typos = (f"{id}x{k}" for k in range(99))
        id = next(each for each in typos if course.key(each, "few") != course.key(id, "few"))
    desk = sit(id, f"{PROOFS[n % 3][0]}: $X'e = 0$.")
    if n % 4 == 1:
        desk.type("work", "slope", WRONG_WORKING)
    if n % 8 == 2:
        desk.type("answer", "pair", "answer = cars.mean() * [1, -1]")
    if n == MENDED_ID:
        desk.sign(f"s{n}")
    SLIPPED.get(n, Desk.run_all)(desk)
    return desk.notebook


class Canvas:
    roster = "\n".join(
        [
            "Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (70011),Quiz (70012)",
            "    Points Possible,,,,,11.00,4.00",
            *(
                f'"Lee, Kim",{4000 + n},00{n + 900},s{n},A,{grade},3'
                for n in CLASS
                for grade in [{EXCUSED: "EX", ON_PAPER: "8.00"}.get(n, "")]
            ),
            f'"Student, Test",4999,,{"a1" * 20},A,,',
        ]
    )
    undated = [n for n in CLASS if days_late(n)]  # noqa: RUF012

    def name(self, n, again=False):
        return (
            f"leekim_{'LATE_' * bool(days_late(n))}{4000 + n}_{80000 + n + 500 * again}_hw1.ipynb"
        )

    def grades(self, rows):
        assert rows[0][5:] == ["Homework 1 (70011)"]
        return {int(row[1]) - 4000: float(row[5]) for row in rows[1:]}

    def letters(self, files):
        assert f"leekim_{4000 + UNRUN}_{80500 + UNRUN}_feedback.ipynb" in files
        return {EMAILED: files.pop(f"send-yourself/00{900 + EMAILED}.txt")} | {
            int(re.search(r"\d+", name)[0]) - 4000: json.loads(text)["cells"][0]["source"]
            for name, text in files.items()
        }


class Moodle:
    roster = "\n".join(
        [
            "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Marking workflow state,"
            "Grade can be changed,Last modified (submission),Online text,Last modified (grade)",
            *(
                f"Participant {4000 + n},Kim Lee,s{n}@example.org,Submitted,"
                f"{'8.00' * (n in (EXCUSED, ON_PAPER))},11.00,Not marked,Yes,"
                + ("-" if n in NO_FILE else f'"Monday, {5 + days_late(n)} October 2026, 9:15 AM"')
                + ",,-"
                for n in CLASS
            ),
        ]
    )
    undated = (EMAILED,)

    def name(self, n, again=False):
        return f"Kim Lee_{4000 + n}_assignsubmission_file/hw1.ipynb"

    def grades(self, rows):
        return {int(row[0].split()[1]) - 4000: float(row[4]) for row in rows[1:]}

    def letters(self, files):
        return {
            int(name.split("_")[1]) - 4000: text
            for name, text in files.items()
            if f"_{4000 + ABSENT}_" not in name
        }


def mark_a_share(marker, share):
    marker.page.get_by_label("Share").select_option(label=share)
    while marker.text("#source") == "unmarked":
        proof = marker.text("#answer .written")
        # A checked answer comes here only with a reason, and in this class its working is right.
        assert proof or marker.text("#query")
        keys = next((keys for word, keys, _ in PROOFS if proof.startswith(word)), "a")
        marker.press(*keys, "n")
    assert "Nothing is left" in marker.text("#refusal")
    return marker.export()


@pytest.mark.parametrize("site", [Canvas(), Moodle()], ids=["Canvas", "Moodle"])
def test_every_uploaded_number(course, sit, marker, site):
    course.assign(exercises="slope pair few why")
    course.set("# due = 2030-10-07", "due = 2026-10-05")
    course.set("late_percent_a_day = 0", "late_percent_a_day = 10")
    course.set("[extensions]", f"[extensions]\ns{EXTENDED} = 2026-10-09")
    files = {site.name(n): notebook(course, sit, n) for n in CLASS if n not in NO_FILE}
    files[site.name(UNRUN)] = course.work(f"s{UNRUN}", "", run=False)
    files[site.name(RESUBMITTED)] = course.work(f"s{RESUBMITTED}", "A long draft.", slope=99)
    download = course.hand_in("submissions.zip", course.zipped(files), "downloads")
    printed = course.grade(download, roster=site.roster)
    assert "never run" in printed and "classmate's id" in printed
    assert site.grades(course.uploaded()) == {ABSENT: 0, EMAILED: 0}

    for n in (UNRUN, RESUBMITTED):
        course.hand_in(site.name(n, again=True), notebook(course, sit, n), "late")
    course.hand_in("hw1_2026_10_08.ipynb", notebook(course, sit, EMAILED), "late")
    # Moodle's worksheet, downloaded again, has the times of the resubmissions.
    roster = re.sub(rf"(s({UNRUN}|{RESUBMITTED})@.*)9:15 AM", r"\g<1>4:30 PM", site.roster)
    course.grade(download, course.root / "late", roster=roster)
    checked = (course.column(name) for name in ("slope", "pair", "few"))
    assert sum(list(each.values()).count("pending") for each in checked) == len(SLIPS) + 1
    ann, ben = marker("Ann"), marker("Ben")
    course.grade(mark_a_share(ann, "1 of 2"))
    assert 45 < len(site.grades(course.uploaded())) < 61
    course.grade(download, mark_a_share(ben, "2 of 2").parent)
    final = {n: expected(n) for n in CLASS if n not in (EXCUSED, ON_PAPER)}
    assert site.grades(course.uploaded()) == {n: final[n] for n in final if n not in site.undated}

    times = "".join(f"\ns{n} = 2026-10-0{5 + days_late(n)}" for n in site.undated)
    course.set("[handed_in]", f"[handed_in]{times}")
    assert "grades of 118 of 120 students" in course.grade()
    assert site.grades(course.uploaded()) == final
    letters = site.letters(course.returned())
    assert set(letters) == set(final) - {ABSENT}
    for n, letter in letters.items():
        assert f"Total: {expected(n):g} of 11" in letter
        assert ("Late by" in letter) == (days_late(n) > 0 and n != EXTENDED)
        assert ("no intercept" in letter) == (n % 4 == 1)
        assert ("Uses the normal equations" in letter) == (n % 3 != 2)
