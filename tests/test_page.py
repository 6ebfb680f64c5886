"""The saved report: its pictures' labels, and the page on paper and on a phone."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

import gnb_core as gnb
from gnb_core.plots.own_data import fitted_curves
from gnb_core.plots.style import shortened
from tools.browser import offline_page

ALIKE = "In the whole of the last year, {} did you go there with some of your friends or family?"
NAMES = {
    "no letter in the font": ["身長", "胸囲", "血圧 (mmHg)", "脈拍 (mmHg)"],
    "right to left": ["גובה", "משקל", "طول", "وزن"],
    "unlike only in the middle": [
        ALIKE.replace(",", "," + " and so on" * 6).format(n) for n in "1234"
    ],
    "unlike only in spaces": ["a b", "a  b", "a_b", "a\nb"],
}


def table_of(columns, classes):
    codes = np.arange(20 * len(classes)) % len(classes)
    values = np.random.RandomState(0).randn(len(codes), len(columns)) + codes[:, None]
    return pd.DataFrame(values, columns=columns).assign(label=np.array(classes)[codes])


# Matplotlib warns when it draws a box for a letter.
@pytest.mark.filterwarnings("error", "ignore::DeprecationWarning")
@pytest.mark.parametrize("names", NAMES.values(), ids=NAMES)
def test_every_name_in_a_picture_is_whole_or_in_its_key(names):
    table = table_of(names, names)
    curves, grid = fitted_curves(table, "label", names), gnb.plots.correlation(table, "label")
    for picture, texts in [
        (curves, curves.figure.texts),
        (curves, [axes.title for axes in curves.figure.axes[:4]]),
        (grid, grid.figure.axes[0].get_yticklabels()),
    ]:
        picture.png()
        labels = [text.get_text().replace("\n", " ") for text in texts]
        assert len(set(labels)) == 4
        keyed = {name for tag, name in picture.key.items() if any(tag in x for x in labels)}
        assert all(
            any(name.replace("_", " ") in x.replace("_", " ") for x in labels)
            for name in set(names) - keyed
        )
        assert all(picture.figure.bbox.contains(*text.get_window_extent().max) for text in texts)


@given(st.text("iW \n", max_size=60), st.floats(0.5, 3), st.integers(1, 4))
def test_a_shortened_label_fits_and_says_if_it_lost_anything(text, inches, lines):
    label, font = (
        shortened(text, inches, lines=lines),
        FontProperties(family="DejaVu Sans", size=12),
    )
    assert len(label.splitlines()) <= lines
    assert "…" in label or label.split() == text.split()
    for line in label.splitlines():
        assert text_to_path.get_text_width_height_descent(line, font, False)[0] <= 72 * inches


@pytest.mark.usefixtures("chromium")
def test_paper_loses_nothing_and_a_phone_can_read_the_labels():
    columns = [ALIKE.format(n) for n in range(3)]
    classes = [f"A_class_with_a_long_name_and_no_space_in_it_{n}" for n in range(12)]
    html = gnb.report(table_of(columns, classes)).html()
    assert f") <bdi>{ALIKE[:30]}" in html and f"(L) <bdi>{classes[9]}" in html
    with offline_page(width=360) as page:
        page.set_content(html)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        scales = page.evaluate("[...document.images].map(i => 2 * i.width / i.naturalWidth)")
        assert len(scales) == 3 and min(scales) * 11 / 72 * 100 >= 11  # pixels, for 11 points

        page.set_viewport_size({"width": 718, "height": 1000})  # A4, less margins of 1 cm
        page.emulate_media(media="print")
        lost = """elements => elements.filter(e => !e.checkVisibility()
            || e.getBoundingClientRect().right > innerWidth
            || getComputedStyle(e).overflowY != "visible").map(e => e.outerHTML)"""
        assert page.locator("td, th, .bar, .scroll, .long").evaluate_all(lost) == []
        ink = page.locator(".bar i").first.evaluate("e => getComputedStyle(e).printColorAdjust")
        assert ink == "exact"
