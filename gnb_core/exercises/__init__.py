"""Exercises that name the learner's mistake, and questions to answer by hand.

`lessons/` and `calculations/` hold the content. `feedback.py` has `gnb.check` and `gnb.use`, which
ask `work/` for the learner's function and `checker.py` for a verdict. `diagnosis/` explains it.

`feedback.py`, `progress.py` and `work/saved.py` are for notebooks alone. The rest needs only the
standard library, and the web edition runs it in the browser.
"""
