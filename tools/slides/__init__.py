"""Build reveal.js decks from the lessons: `python3 start.py slides`.

blocks.py reads a lesson, layout.py deals blocks onto slides, and decks.py chooses the blocks for
each lesson and each teaching plan, and writes the pages.
"""
