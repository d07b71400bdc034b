"""read_data beside pandas' own readers. Run it alone with `python -m benchmarks.reading`."""

import multiprocessing
import tempfile
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measure import Table, Task, interleaved, timed
from mlr_helpers import read_data

ROWS, SHEET_ROWS = 1_000_000, 50_000


def files(folder: Path) -> Iterator[tuple[str, Path, Task]]:
    """Each kind of file, and the call that reads it when pandas is told its layout."""
    rng, file = np.random.default_rng(0), folder / "data.csv"
    numbers = pd.DataFrame(rng.normal(50, 10, (ROWS, 5)).round(3)).add_prefix("x")
    numbers.insert(0, "id", range(1, ROWS + 1))
    towns = rng.choice(["Oslo", "Zürich", "La Paz", "Lee, MA"], ROWS)
    survey = numbers.assign(town=towns, x5=numbers["x4"].mask(rng.random(ROWS) < 0.1))
    people = "person " + numbers["id"].astype(str)
    words = numbers[["x0"]].assign(name=people, town=towns, home=towns[::-1], g=np.sort(towns))
    times = pd.Timestamp("2020") + pd.to_timedelta(rng.integers(10**8, size=ROWS), unit="s")
    dates = numbers[["x0", "x1"]].assign(time=times, day=times.strftime("%d/%m/%Y"))
    read = partial(pd.read_csv, file)

    numbers.to_csv(file, index=False)
    yield "Numbers", file, read
    words.to_csv(file, index=False)
    yield "Mostly text", file, read
    dates.to_csv(file, index=False)
    formats = {"time": "ISO8601", "day": "%d/%m/%Y"}
    yield "Dates", file, partial(read, parse_dates=list(formats), date_format=formats)
    survey.to_csv(file, index=False, sep=";", decimal=",")
    yield "Semicolons, decimal commas", file, partial(read, sep=";", decimal=",")
    survey.to_csv(file, index=False, quoting=1)
    yield "Every cell quoted", file, read
    pay = (1000 * numbers["x0"]).map("{:,.2f}".format)
    numbers.assign(pay=pay).to_csv(file, index=False)
    yield "Commas between thousands", file, partial(read, thousands=",")
    total = ",".join(f"{each:.3f}" for each in numbers.sum()[1:])
    file.write_text(f"Survey\n\n{numbers.to_csv(index=False)}Total,{total}\n", encoding="utf-8")
    yield "A title and a total", file, partial(read, skiprows=2)
    survey.to_csv(file, index=False, encoding="cp1252", lineterminator="\r\n")
    yield "Windows-1252, CRLF", file, partial(read, encoding="cp1252")
    wide = pd.DataFrame(rng.normal(size=(ROWS // 50, 300)).round(4)).add_prefix("x")
    wide.to_csv(file, index=False)
    yield "300 columns", file, read
    remarks = people.head(ROWS // 10) + " wrote at the café" * 20
    remarks.to_frame("remark").assign(x=numbers["x0"]).to_csv(file, index=False)
    yield "Long, accented text", file, read
    survey.head(SHEET_ROWS).to_excel(book := folder / "data.xlsx", index=False)
    yield "A workbook", book, partial(pd.read_excel, book, engine="calamine")


def memory(task: Task) -> int:
    """How far a new process grows. Tracing would miss what pandas' parser and Arrow allocate."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(_growth, [task])


def _growth(task: Task) -> int:
    def peak() -> int:  # Linux only
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])

    before = peak()
    with warnings.catch_warnings(action="ignore"):
        task()
    return peak() - before


def large_files() -> Table:
    """Reading a large file: read_data as a multiple of pandas"""
    yield ["File", "MB", "Time", "Memory"]
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        for kind, file, peer in files(Path(folder)):
            ours = partial(read_data, file)
            seconds = interleaved({"ours": timed(ours), "pandas": timed(peer)}, rounds=3)
            ratios = seconds["ours"] / seconds["pandas"], memory(ours) / memory(peer)
            yield [kind, f"{file.stat().st_size / 1e6:.0f}", *(f"{each:.2f}" for each in ratios)]


if __name__ == "__main__":
    for row in large_files():
        print(*row, sep="\t", flush=True)
