import sys
import zipfile
from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell


@pytest.fixture
def shell(monkeypatch):
    """Clear up after a test that runs notebooks in this process."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it
    yield
    InteractiveShell.clear_instance()


@pytest.fixture
def format_1(tmp_path):
    """What an instructor had at 938cae5: `mine/`, a part-marked `hw1/`, `inbox/` and a roster."""
    with zipfile.ZipFile(Path(__file__).with_name("format-1.zip")) as archive:
        archive.extractall(tmp_path / "course")
    return tmp_path / "course"
