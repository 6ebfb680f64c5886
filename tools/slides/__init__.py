"""Build reveal.js decks from the lessons: `python3 start.py slides`.

blocks.py reads a lesson, plans.py reads the plans in docs/teaching.md, layout.py deals blocks onto
slides, and decks.py writes the pages.
"""
