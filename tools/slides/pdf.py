"""Print decks with the computer's own Chrome or Chromium."""

from collections.abc import Iterable
from pathlib import Path

from tools.browser import offline_page


def write(decks: Iterable[Path]) -> None:
    """Write a PDF beside each deck. It has a page for each step, as the room would see it."""
    with offline_page() as page:
        for deck in decks:
            page.goto(f"{deck.as_uri()}?print-pdf")
            page.wait_for_selector("html.laid-out", state="attached")
            page.evaluate("Promise.all(Array.from(document.images, image => image.decode()))")
            page.pdf(
                path=deck.with_suffix(".pdf"), prefer_css_page_size=True, print_background=True
            )
