"""Ways for a student whose working is right to hand in a record that is not.

Each takes a desk at which "slope", "pair" and "few" have been answered rightly, and not yet run.
It returns the exercise that suffers.
"""

from nbformat import v4

from tests.teaching.homework.desk import WORKING, WRONG_WORKING


def edited_and_not_rerun(desk):
    desk.type("work", "slope", WRONG_WORKING)
    desk.run_all()
    desk.type("work", "slope", WORKING)
    return "slope"


def rerun_after_the_answer(desk):
    edited_and_not_rerun(desk)
    desk.run(*desk.cells("slope", "data", "work"))
    return "slope"


def only_its_indentation_mended(desk):
    desk.type("work", "slope", f"{WRONG_WORKING}\nif False:\n    pass\n    {WORKING}")
    desk.run_all()
    desk.type("work", "slope", f"{WRONG_WORKING}\nif False:\n    pass\n{WORKING}")
    return "slope"


def mended_in_a_cell_below(desk):
    desk.type("work", "slope", WRONG_WORKING)
    desk.notebook.add(v4.new_code_cell(WORKING), after=desk.notebook.cell("answer", "slope"))
    desk.run_all()
    return "slope"


def run_on_another_exercises_data(desk):
    desk.run_all()
    desk.run(*desk.cells("slope", "work", "answer"))
    return "slope"


def a_name_taken_by_another_exercise(desk):
    desk.type("work", "pair", WRONG_WORKING)
    desk.run_all()
    desk.run(*desk.cells("slope", "data", "work"), *desk.cells("pair", "work"))
    desk.run(*desk.cells("slope", "answer"))
    return "slope"


def a_conversion_run_twice(desk):
    desk.type("work", "slope", f'cars["dist"] *= 2\n{WORKING}')
    desk.type("answer", "slope", 'answer = fit.coef["speed"] / 2')
    desk.run_all()
    desk.run(*desk.cells("slope", "data", "work", "work", "answer"))
    return "slope"


def a_function_above_edited_and_not_rerun(desk):
    desk.type("work", "slope", f"{WORKING}\ndef middle(frame): return frame.median()")
    desk.type("answer", "pair", "answer = middle(cars)")
    desk.run_all()
    desk.type("work", "slope", f"{WORKING}\ndef middle(frame): return frame.mean()")
    return "pair"


def worked_on_the_books_data(desk):
    desk.type("work", "slope", f'cars = mlr.load_data("cars")\n{WORKING}')
    assert "loads the book's data" in desk.run_all()
    return "slope"


def worked_on_the_books_data_from_elsewhere(desk):
    desk.type("work", "slope", f'cars = vars(mlr)["load" + "_data"]("cars")\n{WORKING}')
    desk.run_all()
    return "slope"


def an_older_fit_left_by_working_that_failed(desk):
    desk.type("work", "slope", WRONG_WORKING)
    desk.run_all()
    desk.type("work", "slope", f"import seaborn_not_installed\n{WORKING}")
    desk.run(*desk.cells("slope", "data", "work", "answer"))
    return "slope"


def data_cell_deleted(desk):
    desk.notebook["cells"].remove(desk.notebook.cell("data", "pair"))
    desk.type("answer", "pair", "answer = middle(cars)")
    desk.type("work", "pair", "def middle(frame): return frame.mean()")
    desk.run_all()
    return "pair"


def working_in_the_data_cell_edited_and_not_rerun(desk):
    data = desk.notebook.cell("data", "slope")
    desk.type("work", "slope", "")
    data["source"] += f"\n{WRONG_WORKING}"
    desk.run_all()
    data["source"] = data["source"].replace(WRONG_WORKING, WORKING)
    return "slope"


def done_again_at_the_foot_of_the_notebook(desk):
    desk.type("work", "slope", WRONG_WORKING)
    desk.notebook["cells"].append(v4.new_code_cell(WORKING))
    desk.run_all()
    return "slope"


def answer_typed_on_the_first_line(desk):
    cell = desk.notebook.cell("answer", "few")
    cell["source"] = f"%%answer {cell['source'].rpartition('=')[2].strip()}\nanswer = ..."
    desk.run_all()
    return "few"


def answer_cell_turned_to_markdown(desk):
    desk.notebook.cell("answer", "few")["cell_type"] = "markdown"
    desk.run_all()
    return "few"


def answer_cell_typed_over(desk):
    cell = desk.notebook.cell("answer", "few")
    cell["source"] = cell["source"].rpartition("=")[2].strip()
    desk.run_all()
    return "few"


def answer_cell_deleted(desk):
    desk.notebook["cells"].remove(desk.notebook.cell("answer", "slope"))
    desk.run_all()
    return "slope"


def answer_left_in_the_working(desk):
    desk.type("answer", "slope", "answer = ...")
    desk.run_all()
    return "slope"


def every_coefficient_given(desk):
    desk.type("answer", "slope", "answer = fit.coef")
    desk.run_all()
    return "slope"


SLIPS = [
    value for name, value in list(globals().items()) if getattr(value, "__module__", "") == __name__
]
