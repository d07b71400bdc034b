"""The time and memory of a homework."""

import base64
import json
import random
import subprocess
import sys
import tempfile
import zipfile
from functools import partial
from pathlib import Path

from benchmarks.measure import Table, peak_bytes, timed
from mlr_helpers.homework import pick, record, stamp
from mlr_teach.homework import assign, grade
from mlr_teach.homework.assignment import Assignment

PROOF = "Since $X'e = 0$, the *residuals* of student {} are orthogonal to each column. " * 12


def picture(size: int, seed: int) -> str:
    return base64.b64encode(b"\x89PNG" + random.Random(seed).randbytes(size)).decode()


def hand_in(folder: Path, students: int, picture_bytes: int) -> tuple[Path, Path]:
    """Canvas's download and export, for right answers, long proofs and a picture each."""
    assignment = Assignment.load(folder)
    tasks = {task.id: task for task in assignment.tasks}
    archive, roster = folder.with_suffix(".zip"), folder.with_suffix(".csv")
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as submissions:
        for n in range(students):
            notebook = json.loads((folder / "hw.ipynb").read_bytes())
            for cell in notebook["cells"]:
                id, role = cell["metadata"]["mlr"].values()
                if role == "answer":
                    number = pick(assignment.code, f"s{n}", id, tasks[id].pool)
                    key = tasks[id].variants[number].key or {}
                    cell["source"] = f"%%answer {id}\nanswer = {key['answer']}"
                    text = record(id, key["answer"], **key["form"]).text
                    text += stamp(number, cell["source"], f"s{n}")
                    cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": text}]
                elif role == "written":
                    cell["source"] += PROOF.replace("{}", str(n))
                    last = cell
            last["attachments"] = {"photo.png": {"image/png": picture(picture_bytes, n)}}
            submissions.writestr(f"student_{n}_{9000 + n}_hw.ipynb", json.dumps(notebook))
    rows = (f"Student,{n},s{n},A" for n in range(students))
    roster.write_text("\n".join(["Student,ID,SIS Login ID,Section", *rows]), encoding="utf-8")
    return archive, roster


def large_class() -> Table:
    """Homework: the set of Chapter 6, in seconds."""
    yield ["Students", "Picture (kB)", "Assign", "Grade", "Peak memory (MB)", "Page (MB)"]
    with tempfile.TemporaryDirectory() as scratch:  # so that no row pays for the imports
        assign(Path(scratch, "hw"), None, ["6"])
    for students, size in ((100, 30_000), (1000, 30_000), (100, 3_000_000)):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "hw")
            assigning = timed(partial(assign, folder, None, ["6"]))()
            archive, roster = hand_in(folder, students, size)
            run = partial(grade, folder, [archive], roster=roster)
            grading = timed(run)()
            (folder / "private/handed-in.json").unlink()  # so that every file is read again
            megabytes = peak_bytes(run) / 1e6, (folder / "written.html").stat().st_size / 1e6
        numbers = (f"{number:.1f}" for number in (assigning, grading, *megabytes))
        yield [f"{students:,}", f"{size // 1000:,}", *numbers]


def commands() -> Table:
    """Each other `mlr` command, in seconds from a new process, for few and for many"""
    yield ["Command", "Few", "Many"]
    chapter, by_hand = ["--chapter", "6"], ["--exercises", "two-fields-by-hand", "four-means"]
    with tempfile.TemporaryDirectory() as scratch:
        for students in (10, 300):
            Path(scratch, f"{students}.txt").write_text("\n".join(f"s{n}" for n in range(students)))
        jobs: dict[str, list[list[str]]] = {
            "exercises": [chapter, []],
            "assign": [[f"hw{n}", *chapter, "--roster", f"{n}.txt"] for n in (10, 300)],
            "quiz": [[f"q{n}", *chapter, "--to", "moodle", "--variants", n] for n in ("5", "100")],
            "exam": [[f"e{n}", *by_hand, "--versions", n] for n in ("1", "20")],
        }
        for name, sizes in jobs.items():
            command = [sys.executable, "-m", "mlr_teach.cli", name]
            run = partial(subprocess.run, cwd=scratch, check=True, capture_output=True)
            seconds = (timed(partial(run, command + words))() for words in sizes)
            yield [f"`mlr {name}`", *(f"{each:.1f}" for each in seconds)]
