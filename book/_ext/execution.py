"""Fill MyST-NB's cache before it reads the notebooks, which it would run one by one."""

import gc
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError
from sphinx.util.display import progress_message

from tools.notebook_cache import current_folder, execute_missing


def choose_cache(app: Sphinx, config: Config) -> None:
    # Sphinx reads every page again when this setting changes.
    config.nb_execution_cache_path = str(current_folder(Path(app.srcdir)))


def execute(app: Sphinx, environment: BuildEnvironment, pages: list[str]) -> None:
    if app.config.nb_execution_mode != "cache":
        return
    paths = (Path(environment.doc2path(page)) for page in pages)
    notebooks = [path for path in paths if path.suffix == ".ipynb"]
    with progress_message("executing the notebooks that have changed"):
        failures = execute_missing(notebooks, Path(app.config.nb_execution_cache_path))
    if failures:
        raise SphinxError(
            "\n".join(f"{path} failed.\n{error}" for path, error in failures.items())
        )


def setup(app: Sphinx) -> dict[str, bool]:
    gc.set_threshold(500_000)  # or a quarter of the build goes on looking for garbage
    app.connect("config-inited", choose_cache)
    app.connect("env-before-read-docs", execute)
    return {"parallel_read_safe": True}
