"""A book of a page or two, built with the real one's settings and extensions."""

import logging
import os
import shutil
import sys
import sysconfig
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

import yaml
from click.testing import CliRunner
from jupyter_book.cli.main import build

from tools.notebooks import ROOT

JUPYTER_BOOK = Path(sysconfig.get_path("scripts"), "jupyter-book")


def start_book(folder, *extensions, execute=True):
    """With the extensions whose names begin so, or all but the fonts and Run, which are slow."""
    for name in ("book/_ext", "book/_static"):
        shutil.copytree(ROOT / name, folder / name)
    config = yaml.safe_load((ROOT / "_config.yml").read_bytes())
    local = config["sphinx"]["local_extensions"]
    for name in list(local):
        is_slow = name in ("pages.fonts", "running.extension")
        if not name.startswith(extensions) if extensions else is_slow:
            del local[name]
    if extensions:
        config["sphinx"]["extra_extensions"].remove("sphinx-mathjax-offline")
    if not execute:
        config["execute"]["execute_notebooks"] = "off"
    (folder / "_config.yml").write_text(yaml.dump(config, sort_keys=False))


def build_book(folder, *options, **variables):
    """`jupyter-book build -W -q`, in this process, which has the libraries and the bank loaded.

    The book's own variables are these alone.
    """
    unset = dict.fromkeys(name for name in os.environ if name.startswith(("BOOK_", "GITHUB_")))
    with (
        chdir(folder),
        patch.object(sys, "path", sys.path.copy()),
        patch.object(logging.getLogger("sphinx"), "handlers", []),
    ):
        return CliRunner().invoke(build, [".", "-W", "-q", *options], env=unset | variables)


def built(folder, *options, **variables):
    """The folder of the site, once the build has succeeded."""
    result = build_book(folder, *options, **variables)
    assert result.exit_code == 0, (result.output, result.exception)
    return folder / "_build/html"
