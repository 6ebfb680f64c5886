"""Which of a learner's functions to check or use, from this notebook or from a saved one.

`workbench.py` decides. `history.py` notices a cell that failed to run. To find earlier work,
`saved.py` reads notebooks, `cells.py` finds the lines that a function needs, and `versions.py`
runs them.
"""
