"""Bayes' rule as areas: lesson 00."""

from gnb_core import plots
from gnb_core.widgets.live import Live, slider


def bayes_areas() -> Live:
    """Bayes' rule as areas, with sliders for the prior and the two likelihoods."""
    controls = {
        "prior": slider("P(rain)", 0.2, 0.01, 0.99, 0.01, width=270),
        "if_rain": slider("P(cloud | rain)", 0.9, 0.01, 0.99, 0.01, width=310),
        "if_dry": slider("P(cloud | dry)", 0.25, 0.01, 0.99, 0.01, width=310),
    }
    return Live(plots.bayes_areas, controls)
