"""The package's own source, beside the learner's: the end of lesson 05."""

import inspect
import re
import sys
import textwrap
from typing import Any

from IPython.display import display

from gnb_core.exercises.lessons import TASKS
from gnb_core.likelihoods import Likelihood
from gnb_core.likelihoods.gaussian import log_normal_density
from gnb_core.model import NaiveBayes

COUNTERPARTS: dict[str, Any] = {
    "normal_density": log_normal_density,
    "likelihood": Likelihood.log_likelihood,
    "joint": NaiveBayes._log_joint,
    "posterior": NaiveBayes.predict_proba,
}
DOCSTRING = re.compile(r'(?<=:)\n +""".*?"""', re.DOTALL)  # too long for half a page
# Two columns where there is room, and one above the other where there is not.
COLUMN = '<div style="flex: 1 1 30em; min-width: 0">\n\n**{}**\n\n````python\n{}\n````\n\n</div>'


def side_by_side(name: str) -> None:
    """Show your function of this name beside the code that does the same job in the package."""
    if name not in COUNTERPARTS:
        raise ValueError(f"Give one of these names, in quotes: {list(COUNTERPARTS)}.")
    task, ours = TASKS[name], COUNTERPARTS[name]
    own: Any = inspect.unwrap(sys._getframe(1).f_globals.get(name, task.solution))
    left = "Yours", _source(own)
    if not left[1] or own.__code__ is task.solution.__code__:
        left = "The lesson's solution", task.source
    right = f"The package, in {ours.__module__.replace('.', '/')}.py", _source(ours)
    sides = [(title, DOCSTRING.sub("", code, count=1)) for title, code in (left, right)]
    columns = "".join(COLUMN.format(*side) for side in sides)
    markdown = f'<div style="display: flex; flex-wrap: wrap; gap: 0 1em">{columns}</div>'
    plain = "\n\n".join(f"{title}:\n{code}" for title, code in sides)
    display({"text/markdown": markdown, "text/plain": plain}, raw=True)


def _source(function: Any) -> str:
    try:
        return textwrap.dedent(inspect.getsource(function)).rstrip()
    except (OSError, TypeError):  # it was not typed in a cell
        return ""
