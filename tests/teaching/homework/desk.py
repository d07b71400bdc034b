"""A student at a notebook, whose cells IPython really runs, in any order."""

import json
from contextlib import chdir
from tempfile import TemporaryDirectory

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from nbformat import v4
from traitlets.config import Config

from mlr_helpers import homework
from mlr_teach.exercises import PREAMBLE

WORKING = 'fit = mlr.lm("dist ~ speed", cars)'
WRONG_WORKING = 'fit = mlr.lm("dist ~ 0 + speed", cars)'


def displayed(data):
    """As nbformat would make it, without the time that it takes to validate."""
    return {"output_type": "display_data", "data": data, "metadata": {}}


class Desk:
    def __init__(self, notebook, id=""):
        self.notebook, self.folder = notebook, TemporaryDirectory()
        if id:
            self.sign(id)
        self.restart()

    def sign(self, id):
        self.notebook.cell("id")["source"] = f'student_id = "{id}"\nmlr.homework.start(student_id)'

    def restart(self):
        self.shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
        self.shell.display_formatter.active_types = ["text/plain"]  # nothing reads a table's HTML
        self.shell.showtraceback = lambda *arguments, **options: None
        self.shell.user_ns.clear()
        self.shell.init_user_ns()
        self.shell.history_manager.reset()
        homework._session = homework._Session()
        return self

    def type(self, role, exercise, code):
        cell = self.notebook.cell(role, exercise)
        cell["source"] = f"%%answer {exercise}\n{code}" if role == "answer" else code
        return cell

    def run(self, *cells):
        """Returns what the cells said."""
        for cell in cells:
            source = cell["source"]
            if cell["metadata"].get("mlr", {}).get("role") == "setup" and "homework.load" in source:
                # The package is here already.
                source = f"import mlr_helpers.homework\n{PREAMBLE}\n{source.splitlines()[-1]}"
            cell["execution_count"] = self.shell.execution_count
            with capture_output() as captured, chdir(self.folder.name):
                error = self.shell.run_cell(source, store_history=True).error_in_exec
            cell["outputs"] = [displayed(each.data) for each in captured.outputs]
            if captured.stdout:
                cell["outputs"].append(
                    {"output_type": "stream", "name": "stdout", "text": captured.stdout}
                )
            if error:
                cell["outputs"].append(v4.new_output("error", ename=type(error).__name__))
        return json.dumps([cell["outputs"] for cell in cells], ensure_ascii=False)

    def run_all(self):
        return self.run(*(cell for cell in self.notebook["cells"] if cell["cell_type"] == "code"))

    def cells(self, exercise, *roles):
        return [self.notebook.cell(role, exercise) for role in roles]
