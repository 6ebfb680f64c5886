"""Exercises that name the learner's mistake. `lessons/` holds the tasks and the quiz questions.

Only `feedback.py`, which shows a verdict in a notebook, imports more than the standard library.
The web edition runs the rest in the browser.
"""
