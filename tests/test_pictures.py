"""What the core pictures draw, and the piece that redraws them."""

import gc
import io
import re

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image
from pytest import approx
from scipy import stats

import gnb_core as gnb
from gnb_core.plots.quick_text import moving_text
from gnb_core.plots.style import new_figure

IRIS = gnb.load("iris")
MODEL = gnb.NaiveBayes().fit(IRIS, IRIS["species"])
FLOWER = IRIS.iloc[70, :4].to_dict()


def test_at_every_weight_each_curve_is_the_fitted_density_over_bars_of_area_one():
    picture = gnb.plots.curves_grid(IRIS, "species")
    for weight in np.arange(1, 100) / 100:
        train = gnb.split(IRIS, weight)[0]
        for place, axes in enumerate(picture.at(weight=weight).figure.axes):
            values = train[train["species"] == MODEL.classes_[place // 4]].iloc[:, place % 4]
            (heights, edges, _), (curve, marker) = axes.patches[0].get_data(), axes.lines
            x, density = curve.get_data()
            assert heights @ np.diff(edges) == approx(min(len(values), 1))
            assert len(marker.get_xdata()) == (values.nunique() == 1)
            assert (len(x) > 0) == (values.nunique() > 1)
            summary = axes.texts[-1].get_text()
            assert summary.endswith("no sd") == (len(values) == 1)
            assert summary.endswith("sd 0") == (len(values) > 1 == values.nunique())
            if len(x):
                mean, sd = map(float, re.fullmatch("mean (.+), sd (.+)", summary).groups())
                assert (mean, sd) == approx((values.mean(), values.std()), abs=sd / 19)
                assert heights == approx(np.histogram(values, edges, density=True)[0])
                assert density == approx(stats.norm.pdf(x, values.mean(), values.std()))
                left, right = stats.norm.cdf(axes.get_xlim(), values.mean(), values.std())
                assert right - left > 0.997


@pytest.mark.parametrize(("weight", "seed"), [(0.01, 0), (0.2, 5), (0.67, 0), (0.99, 20)])
def test_the_split_picture_shows_the_packages_split(weight, seed):
    picture = gnb.plots.split_weight(IRIS, "species").at(weight=weight, seed=seed)
    train, test = gnb.split(IRIS, weight, seed)
    right = sum(gnb.NaiveBayes().fit(train, train["species"]).predict(test) == test["species"])
    counts = [sum(side["species"] == name) for name in MODEL.classes_ for side in (train, test)]
    rows = picture.figure.axes[0]
    assert [len(line.get_xdata()) for line in rows.lines] == [*counts, len(test) - right]
    assert f"Right: {right} of {len(test)}" in picture.caption
    assert any("never seen" in text.get_text() for text in rows.texts) == (0 in counts[::2])


def test_pooled_bars_are_the_classes_bars_added_up():
    pooled, apart = gnb.plots.pooled_histograms(IRIS, "species", "petal_length").figure.axes
    counts = [patch.get_data().values for patch in apart.patches if patch.get_fill()]
    assert [own.sum() for own in counts] == [50, 50, 50]
    assert (sum(counts) == pooled.patches[0].get_data().values).all()


def test_the_areas_are_bayes_rule():
    picture = gnb.plots.bayes_areas().at(prior=0.1, if_rain=0.6, if_dry=0.2)
    days, cloudy = picture.figure.axes
    assert [p.get_width() * p.get_height() for p in days.patches] == approx([0.1, 0.06, 0.9, 0.18])
    assert [p.get_width() for p in cloudy.patches] == approx([0.25, 0.75])


def test_the_bars_and_the_tree_end_on_the_models_posterior():
    right = MODEL.posterior(FLOWER).tolist()
    for picture in gnb.plots.evidence_steps, gnb.plots.prior_to_posterior:
        bars = picture(MODEL, FLOWER).at().figure.axes[0].patches
        assert [bar.get_width() for bar in bars[-3:]] == approx(right)
    tree = gnb.widgets.trace(IRIS, "species", FLOWER).picture.figure.axes[-1]
    shown = [text.get_text() for text in tree.texts[-3:]]
    steps = MODEL.likelihood(FLOWER), MODEL.joint(FLOWER)
    assert shown == [*(f"{step['virginica']:#.3g}" for step in steps), f"{right[-1]:.1%}"]


def test_each_part_of_a_bar_is_named_as_well_as_coloured():
    axes = gnb.widgets.evidence_steps(MODEL, FLOWER).picture.figure.axes[0]
    words = [text.get_text() for text in axes.texts]
    assert words[:3] == [f"{name} 33.3%" for name in MODEL.classes_]
    assert f"virginica {MODEL.posterior(FLOWER)['virginica']:.1%}" in words
    for bar, marker in zip(axes.patches, axes.lines, strict=True):
        assert marker.get_visible() or bar.get_width() < 0.025
    assert len({marker.get_marker() for marker in axes.lines}) == 3


def test_a_float_that_rounds_to_one_is_not_shown_as_certain():
    assert "setosa >99.9%" in gnb.widgets.evidence_steps(MODEL, IRIS.iloc[0]).picture.caption


def test_the_histograms_open_on_the_feature_that_separates_the_classes():
    live = gnb.widgets.pooled_histograms(gnb.split(IRIS)[0], "species")
    assert live.controls["feature"].value == "petal_length"


def test_an_explanation_says_when_it_leaves_factors_out():
    wine = gnb.load("wine")
    picture = gnb.plots.explanation(gnb.NaiveBayes().fit(wine, wine["cultivar"]), wine.iloc[0])
    assert picture.at().caption == "These are the 12 strongest of 14 factors."
    assert gnb.plots.explanation(MODEL, FLOWER).at().caption == ""


def test_the_bars_of_an_explanation_add_up_to_the_odds():
    bars = gnb.plots.explanation(MODEL, FLOWER).figure.axes[0].patches
    _, second, first = sorted(MODEL.posterior(FLOWER))
    assert 10 ** sum(bar.get_width() for bar in bars) == approx(first / second)


def test_each_flower_lies_in_the_region_of_its_prediction():
    features = ["sepal_length", "petal_width"]
    axes = gnb.plots.decision_regions(IRIS, "species", *features).figure.axes[0]
    model = gnb.NaiveBayes().fit(IRIS[features], IRIS["species"])
    for region, name in zip(axes.collections, model.classes_, strict=True):
        inside = region.get_paths()[0].contains_points(IRIS[features])
        assert (inside == (model.predict(IRIS) == name)).all()


def test_a_quick_redraw_gives_the_same_image_as_a_fresh_picture():
    live = gnb.widgets.curves_grid(IRIS, "species")
    for live.controls["weight"].value in 0.01, 0.9, 0.6700000000000002:
        assert Image.open(io.BytesIO(live.image.value)).width == 2 * int(live.image.width)
    fresh = gnb.plots.curves_grid(IRIS, "species").at(weight=0.67)
    assert live.picture.pixels().tobytes() == fresh.pixels().tobytes()


def test_painting_only_the_classes_that_changed_leaves_nothing_behind():
    picture = gnb.plots.curves_grid(IRIS, "species")
    for weight in 0.9, 0.01, 0.02, 0.03, 0.04, 0.05, 0.04, 0.5, 0.51:
        quick = picture.at(weight=weight).pixels().tobytes()
        picture.figure.stale = True
        assert picture.pixels().tobytes() == quick


def test_a_slider_never_redraws_the_whole_figure(monkeypatch):
    live = gnb.widgets.split_weight(IRIS, "species")
    first = bytes(live.image.value)
    monkeypatch.setattr(Figure, "draw", lambda *_: pytest.fail("drawn in full"))
    live.controls["weight"].value = 0.3
    assert bytes(live.image.value) != first


def test_a_widget_recovers_from_an_interrupted_redraw(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    live, untouched = (gnb.widgets.curve_close_up(IRIS, "species") for _ in range(2))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(mpl.axis.YAxis, "draw", interrupt)
        live.controls["name"].value = "virginica"
    untouched.controls["name"].value = "virginica"
    live.controls["weight"].value = untouched.controls["weight"].value = 0.5
    assert live.image.value == untouched.image.value


def test_running_a_cell_again_and_again_keeps_few_figures():
    def figures():
        gc.collect()
        return sum(type(thing) is Figure for thing in gc.get_objects())

    before, widgets = figures(), [gnb.widgets.normal_curve() for _ in range(15)]
    assert figures() <= before + 6
    widgets[0].controls["sd"].value = 0.2
    assert "1.99" in widgets[0].caption.value


def test_quick_text_is_as_wide_as_ordinary_text():
    def ink(draw):
        figure, axes = new_figure()
        axes.set_axis_off()
        draw(axes).set_text("Right: 48 of 50 = 96.0%")
        return Image.eval(
            gnb.plots.Picture(figure, "").pixels().convert("L"), (255).__sub__
        ).getbbox()

    ordinary = ink(lambda axes: axes.text(0.5, 0.5, "", ha="center", va="center", size=12))
    assert ink(lambda axes: moving_text(axes, 0.5, 0.5, size=12)) == approx(ordinary, abs=5)


def test_names_stay_text_and_the_users_settings_stay_theirs():
    names = ["$5-$10", "<b>", r"_$\x$"]
    table = IRIS.assign(species=np.repeat(names, 50))
    settings = dict(mpl.rcParams)
    legend = gnb.widgets.scatter(table, "species").picture.figure.legends[0]
    assert [text.get_text() for text in legend.texts] == names
    assert "&lt;b&gt;" in gnb.widgets.curves_grid(table, "species").caption.value
    assert dict(mpl.rcParams) == settings
