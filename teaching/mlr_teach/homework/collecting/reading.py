"""From an uploaded file to a `Submission`. It is read as data, and none of its code is run."""

import base64
import binascii
import hashlib
import html
import json
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from mlr_helpers.errors import InputError
from mlr_teach.homework import wording
from mlr_teach.homework.assignment import Assignment
from mlr_teach.homework.collecting.receipts import CodeCell, attempts, joined, output_text
from mlr_teach.homework.collecting.submission import ELSEWHERE, Piece, Submission
from mlr_teach.homework.collecting.uploads import MOST_MEGABYTES, Upload
from mlr_teach.output import write

MEDIA = "written"  # the folder beside the marking page, in which each attachment is kept once
# A file is known by its first bytes, so that no page or script can pass for a picture.
PICTURES = {
    "png": rb"\x89PNG",
    "jpg": rb"\xff\xd8\xff",
    "gif": rb"GIF8",
    "webp": rb"RIFF....WEBP",
    "bmp": rb"BM....\0\0\0\0",
}
DOCUMENTS = {"pdf": rb"%PDF", "heic": rb"....ftyp(hei|mif)", "docx": rb"PK\x03\x04.*word/"}
LONGEST_PIECE, LONGEST_OUTPUT = 50_000, 3_000
CODES = [re.compile(rb"homework-[0-9a-f]{16}"), re.compile(rb"copy-[0-9a-f]{16}")]
TYPED_ID = re.compile(r"""^student_id *= *["']?([^"'\n#]{0,200})""", re.MULTILINE)
# These find our cells by their text, for editors that drop a cell's metadata.
STATEMENT = re.compile(r"## \d+\. .*\n\n`([a-z0-9-]+)` · ")
WRITTEN = re.compile(r"\*\*Your written answer\*\* \(`([a-z0-9-]+)`\)")
OPENING = re.compile(
    r"# @title Run this cell first|# copy-\w{16}\n"
    r"|# .*\n\n(For \*\*.*\*\* · `copy-|Open this file in \[Colab)"
)
OUR_CODE = re.compile(
    r"# Run this cell (for|to load) your .*|(\w+ = )?mlr\.homework\.\w+\(.*|student_id *=.*"
)
OUR_STATEMENT_LINE = re.compile(r"## \d+\. .*|`[a-z0-9-]+` · .*|Set `answer` to .*")
OUR_DATA_LINE = re.compile(r"display\(.*|\w+ = pd\.DataFrame\(\{|    .*: \[.*\],|\}.*\)")
OUR_PROMPTS = {wording.WORKING, *filter(None, wording.LAST_HEADING.split("\n"))}
PASTED = re.compile(r"data:image/[\w.+-]+;base64,([A-Za-z0-9+/=]+)")
PICTURE_LINK = re.compile(
    r"!\[[^\[\]]*\](\((attachment:|pasted:)[^()]*\)|\[[^\[\]]*\])|<img [^<>]*pasted:[^<>]*>"
    r"|^\[[^\[\]]*\]: *<?pasted:>?",
    re.MULTILINE,
)


class Reader:
    def __init__(self, assignment: Assignment, folder: Path) -> None:
        self.folder, self.started = folder, time.time()
        self.exercises = {task.id for task in assignment.tasks}
        self.prompts = OUR_PROMPTS | {f"%%answer {id}" for id in self.exercises}
        texts = [task.statement for task in assignment.tasks]
        texts += [variant.statement for task in assignment.tasks for variant in task.variants]
        self.statement_lines = {line.strip() for text in texts for line in text.split("\n")} - {""}

    def read(self, upload: Upload, raw: bytes) -> Submission:
        if upload.is_link:
            return Submission(upload.name, upload.modified, is_notebook=True, fault="symbolic link")
        is_notebook = upload.name.lower().endswith(".ipynb") or b'"cells"' in raw[:2000]
        work = Submission(upload.name, upload.modified, is_notebook, first_read=self.started)
        if is_notebook:
            # The raw text is searched, so that even half a file is traced to its owner.
            codes = (code.decode() for pattern in CODES for code in pattern.findall(raw))
            work.codes = list(dict.fromkeys(codes))
        work.fault = "oversized" if upload.oversized else ""
        if not is_notebook:
            work.pieces[ELSEWHERE] = [self._attachment(upload, raw)]
        elif not work.fault:
            try:
                self._cells(work, json.loads(raw)["cells"])
            except InputError:  # a picture could not be written, which is no fault of the notebook
                raise
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                work.fault, work.attempts, work.pieces = "corrupt", {}, {}
        return work

    def _attachment(self, upload: Upload, raw: bytes) -> Piece:
        name = PurePosixPath(upload.name)
        # By this a marker can tell the file, and a mark is reopened if it changes.
        where = f"It is in the download, with checksum {hashlib.sha256(raw).hexdigest()[:8]}."
        if upload.oversized:
            return Piece("note", f"A file over {MOST_MEGABYTES} MB. {where}")
        if kept := self._keep(raw):
            return Piece("file", kept)
        suffix, text = name.suffix.lower(), raw[:200_000].decode(errors="replace")
        if name.name.endswith(("_text.html", "onlinetext.html")):  # typed into the site's own box
            text = re.sub(r"</?(p|br|div|li)\b[^<>]*>", "\n", text)
            text = html.unescape(re.sub(r"<[^<>]*>", "", text))
        elif suffix not in (".txt", ".md", ".tex"):
            return Piece("note", f"A {suffix[:9]} file that cannot be shown. {where}")
        return Piece("text", _cut(text.strip(), LONGEST_PIECE))

    def _cells(self, work: Submission, cells: list[Any]) -> None:
        exercise, code = ELSEWHERE, []
        for cell in cells:
            source, count = joined(cell["source"]), int(cell.get("execution_count") or 0)
            exercise, role = self._place(cell, source, exercise)
            work.was_run |= bool(cell.get("outputs") or count)
            if role == "setup":  # all ours, but for what was typed below the instructions
                source = source.partition(wording.INSTRUCTIONS[-30:])[2]
            work.pieces.setdefault(exercise, []).extend(self._pieces(cell, source, role))
            if cell["cell_type"] == "code" and role != "setup":
                code.append(CodeCell(exercise, role, source, count, cell.get("outputs", [])))
                if typed := TYPED_ID.search(source):
                    work.typed_id = work.typed_id or typed[1].strip()
        for id, attempt in attempts(code):
            work.attempts.setdefault(id, []).append(attempt)

    def _place(self, cell: Any, source: str, exercise: str) -> tuple[str, str]:
        """The cell's exercise and role. A cell that was added belongs with the one above it."""
        ours = cell.get("metadata", {}).get("mlr") or {}
        if found := WRITTEN.search(source):
            ours = {"exercise": found[1], "role": "written"}
        elif found := STATEMENT.match(source):
            ours = {"exercise": found[1], "role": "statement"}
        elif OPENING.match(source):
            return ELSEWHERE, "setup"
        elif source.startswith("# Run this cell "):
            ours = {"exercise": ours.get("exercise", exercise), "role": "data"}
        elif source.startswith(wording.LAST_HEADING[:20]):
            return ELSEWHERE, "end"
        exercise = ours.get("exercise", exercise)
        role = str(ours.get("role", "added"))
        if role == "title":
            role = "added"  # our words were typed over
        return (exercise if exercise in self.exercises else ELSEWHERE), role

    def _pieces(self, cell: Any, source: str, role: str) -> Iterator[Piece]:
        """All that is in the cell but our own words and their output."""
        is_code = cell["cell_type"] == "code"
        written = role == "written" or (role == "added" and not is_code)
        encoded = PASTED.findall(source)
        text = PICTURE_LINK.sub("", PASTED.sub("pasted:", source)).replace(wording.PLACEHOLDER, "")
        lines = WRITTEN.sub("", text).split("\n")
        if role != "written":
            lines = [line for line in lines if not self._is_ours(line, role)]
        if (text := "\n".join(lines).strip()) and role != "record":
            yield Piece("code" if is_code else "text", _cut(text, LONGEST_PIECE), written)
        bundles = list((cell.get("attachments") or {}).values())
        for output in cell.get("outputs", []) if text else []:
            data, said = output.get("data", {}), output_text(output).strip("\n")
            if any(kind.startswith("image/") for kind in data):
                bundles.append(data)
            elif typeset := data.get("text/markdown") or data.get("text/latex"):
                yield Piece("text", _cut(joined(typeset), LONGEST_PIECE), written)
            elif said and not said.startswith(("Recorded for", "Your data are")):
                yield Piece("output", _cut(said, LONGEST_OUTPUT), written)
        for bundle in bundles:
            kinds = (kind for kind in bundle if kind.startswith(("image/", "application/pdf")))
            encoded += [joined(bundle[kind]) for kind in sorted(kinds)[:1]]
        for picture in encoded:
            piece = Piece("note", "A picture that cannot be shown. Open the notebook.", written)
            with suppress(binascii.Error):
                if kept := self._keep(base64.b64decode(f"{picture}==".encode(errors="ignore"))):
                    piece = Piece("file", kept, written)
            yield piece

    def _keep(self, raw: bytes) -> str:
        """The name under which these bytes are kept, or nothing if they are of no known kind."""
        for suffix, start in (PICTURES | DOCUMENTS).items():
            if re.match(start, raw[:4000], re.DOTALL):
                path = self.folder / MEDIA / f"{hashlib.sha256(raw).hexdigest()[:20]}.{suffix}"
                if not path.exists():
                    write(path, raw)
                return path.name
        return ""

    def _is_ours(self, line: str, role: str) -> bool:
        if role == "statement":
            return bool(OUR_STATEMENT_LINE.fullmatch(line)) or line.strip() in self.statement_lines
        if role == "data" and OUR_DATA_LINE.fullmatch(line):
            return True
        return bool(OUR_CODE.fullmatch(line)) or line.strip() in self.prompts


def _cut(text: str, longest: int) -> str:
    more = f"\n… and {len(text) - longest:,} more characters, which are in the notebook."
    return text if len(text) <= longest else text[:longest] + more
