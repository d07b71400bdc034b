"""The words in a homework notebook that are ours, so that the rest is known to be the student's."""

import re

WRITTEN_HEADING = "**Your written answer** (`{}`)"
PLACEHOLDER = "*Double-click here and replace this line with your answer.*"
DATA_COMMENT = "# Run this cell for your {}"
WORKING = "# Your working"
LAST_HEADING = """\
## Before you hand in

Restart and run all the cells. The last one lists what is recorded, and what is not."""
INSTRUCTIONS = """\
Open this file in [Colab](https://colab.research.google.com) (*File → Upload notebook*), \
JupyterLab or VS Code.

1. Run the first two cells, with your student id in the second. The id chooses your data, so \
keep it the same throughout.
2. Work down the page, adding cells wherever you like. When you go back to an exercise, run its \
data cell again, since another may use the same name for other data.
3. In a cell that starts with `%%answer`, fill in `answer` and run it. That records your answer \
and says whether it has the right shape, but not whether it is right.
4. Where it says **Your written answer**, type in that cell. Put maths between dollar signs, \
or paste in a photograph of your working.
5. Last, restart and run all the cells, read the list at the end, **save**, and hand in the \
`.ipynb` file (in Colab, *File → Download*). The saved output is what is marked."""


def split_starter(starter: str) -> tuple[str, str]:
    """The code to work from, and the code that sets `answer`.

    >>> split_starter("x = [1, 2]\\n\\nanswer = [..., ...]")
    ('x = [1, 2]', 'answer = [..., ...]')
    """
    working, *answer = re.split(r"(?m)^(?=answer\b)", starter, maxsplit=1)
    return working.strip(), answer[0] if answer else "answer = ..."
