import os
import subprocess
import sys

from mlr_teach.cli import main


def test_the_command_lists_a_chapter(capsys):
    assert main(["exercises", "--chapter", "6"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == 11
    assert lines[2].split() == ["6.2", "two-fields-by-hand", "hand", "easy", "yes", "Two", "fields"]
    assert main(["exercises", "--chapter", "99"]) == 1
    assert "no chapter 99" in capsys.readouterr().err


def test_a_closed_pipe_ends_the_listing_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "mlr_teach.cli", "exercises"]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, b"")


def test_private_exercises_are_listed_in_place_of_the_books_with_their_ids(tmp_path, capsys):
    text = "---\ntitle: Mine\nkind: proof\ndifficulty: hard\n---\nWhy?\n## Rubric\n- **1 point.** A"
    (tmp_path / "two-fields-by-hand.md").write_text(text)
    assert main(["exercises", "--chapter", "6", "--private", str(tmp_path)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == 11
    assert lines[-1].split() == ["own", "two-fields-by-hand", "proof", "hard", "no", "Mine"]
