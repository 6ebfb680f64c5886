"""Questions to work by hand, with fresh numbers each time. Importing this fills `CALCULATIONS`."""

from gnb_core.exercises.calculations import bayes, counting, curves, posterior, rows, scores, spam
from gnb_core.exercises.calculations.problem import CALCULATIONS

__all__ = ["CALCULATIONS", "bayes", "counting", "curves", "posterior", "rows", "scores", "spam"]
