"""The lines of a text file, in UTF-8, with one spelling for each accented letter."""

import re
import shutil
import tempfile
import unicodedata
import weakref
from bisect import bisect
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import chardet
import numpy as np

from mlr_helpers.data.cells import TOP, normalise
from mlr_helpers.errors import OptionNeeded, warn

_BLOCK = 2**18  # bytes: few enough to stay in the processor's cache
_CODE_PAGES = [f"cp{page}" for page in (*range(1250, 1258), 874, 932, 949, 950)]
_CODE_PAGES += ["gb18030", "mac_roman"]
_NO_EVIDENCE = {*range(128), *"°µ²³±½¼¾‰·£€".encode("cp1252")}
# A whole cell such as "5\" pipe", from R's write.table. Other programs double the quote.
_ESCAPED = re.compile(r'"(?<![^\s,;|]")(?<![:,] ")(?:[^"]*\\")+[^"]*(?<![,;|\t\n])"(?![^\s,;|])')


class Lines:
    """Any other file is converted to a temporary one, since pandas is fastest with a path."""

    def __init__(self, file: Path, encoding: str | None) -> None:
        self.file = file
        try:
            if encoding or not self._index():
                self._convert(encoding or _encoding(file))
                if not self._index():
                    raise UnicodeError
        except (UnicodeError, LookupError):
            raise OptionNeeded(
                f"The encoding of {file.name!r} is in doubt, or it is not text.",
                "Save it as CSV UTF-8, or pass encoding='cp1252' (Western), 'cp1250' (Polish) or "
                "the like.",
            ) from None

    def since(self, line: int) -> Iterator[str]:
        """The lines from this one on, counting from 1."""
        with self.file.open(encoding="utf-8") as stream:
            stream.seek(self._offset(line))
            yield from stream

    def between(self, first: int, stop: int) -> np.ndarray:
        """The bytes from line `first` up to line `stop`."""
        start = self._offset(first)
        return np.fromfile(self.file, np.uint8, self._offset(stop) - start, offset=start)

    def _offset(self, line: int) -> int:
        block = bisect(self.first_lines, line) - 1
        with self.file.open("rb") as stream:
            start = stream.seek(self.offsets[block])
            return start + sum(map(len, islice(stream, line - self.first_lines[block])))

    def _index(self) -> bool:
        """Note where each block starts and the last one ends, unless one must be converted."""
        self.first_lines, self.offsets = [1], [0]
        with self.file.open("rb") as stream:
            while block := stream.read(_BLOCK) + stream.readline():
                if not _is_normal(block):
                    return False
                breaks = np.count_nonzero(np.frombuffer(block, np.uint8)[:-1] == ord("\n"))
                self.first_lines.append(self.first_lines[-1] + int(breaks) + 1)
                self.offsets.append(stream.tell())
        return True

    def _convert(self, encoding: str) -> None:
        folder = tempfile.mkdtemp()
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        original, self.file = self.file, Path(folder, "converted.csv")
        with original.open(encoding=encoding) as text, self.file.open("wb") as converted:
            while block := text.read(_BLOCK) + text.readline():
                if _has_escapes(block):
                    block = _ESCAPED.sub(lambda cell: cell[0].replace('\\"', '""'), block)
                utf_8 = block.encode()
                converted.write(utf_8 if _is_normal(utf_8) else normalise(block).encode())


def _has_escapes(text: str) -> bool:
    """Whether some quote after a backslash is neither doubled nor the end of its cell."""
    return "\\" in text and bool(re.search(r'\\" ?[^\s",;|]', text) and _ESCAPED.search(text))


def _is_normal(block: bytes) -> bool:
    try:
        text, codes = block.decode(), np.frombuffer(block, np.uint8)
    except UnicodeError:
        return False
    if "\r" in text and ((codes[:-1] == ord("\r")) & (codes[1:] != ord("\n"))).any():
        return False  # the line ends of an old Mac
    if _has_escapes(text):
        return False
    # In UTF-8, all that NFC changes starts with the byte CC or above.
    is_nfc = codes.max() < 0xCC or unicodedata.is_normalized("NFC", text)
    return is_nfc and not any(odd in text for odd in "\0\x1a\xa0\u200b")


def _encoding(file: Path) -> str:
    """What chardet makes of a file, from its accented words."""
    with file.open("rb") as raw:
        if 0 in (start := raw.peek()):
            return chardet.detect(start)["encoding"] or "utf-8"  # some form of UTF-16
        lines = b"".join(islice((line for line in raw if not line.isascii()), TOP))
    words = b" ".join(word for word in re.split(rb"[\r\n\t,;\d]+", lines) if not word.isascii())
    if words.decode(errors="ignore").encode() == words:
        return "utf-8"
    if re.search(rb"\xc3[\xa0-\xbf][a-z]|^\xef\xbb\xbf", words):
        raise UnicodeError  # UTF-8 with a stray byte
    if len(set(words) - _NO_EVIDENCE) < 2:
        return "cp1252"
    western, name = words.decode("cp1252", "replace"), "cp1252"
    if tuple(map(int, chardet.__version__.split(".")[:2])) >= (7, 8):  # Colab's misreads tables
        guesses = chardet.detect_all(words, ignore_threshold=True, include_encodings=_CODE_PAGES)
        name = guesses[0]["encoding"] or name
        # A few words say little, so the commonest code page has a head start.
        close = (each for each in guesses if 2 * each["confidence"] >= guesses[0]["confidence"])
        if any(words.decode(each["encoding"] or name, "replace") == western for each in close):
            return "cp1252"
    example = words.decode(name, "replace")[:40]
    warn(f"The file was read as {name}, which gives {example!r}. If that is wrong, set encoding=.")
    return name
