"""Exercises that name the learner's mistake. `lessons/` holds the tasks and the quiz questions.

`feedback.py`, `saved.py` and `progress.py` are for notebooks alone. The rest needs only the
standard library, and the web edition runs it in the browser.
"""
