"""Two unrelated series that change slowly often agree for long stretches. This tells when."""

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view
from scipy.stats import rankdata

from gnb_core._support.arrays import Array

SLOW = 0.2  # a correlation between one date and a later one
EPISODES = 30  # a class is slow if it can outlast one in this many of the dates
CLEAR = 2.5  # standard errors; luck goes this far about once in 160 times
MOST_LAGS = 10


def drift_explains(times: Array, codes: Array, posteriors: Array) -> bool:
    """Whether the model may match the classes only because both change slowly.

    Take from the model's odds whatever their own past predicts, filter the classes in the same
    way, and see whether the rest still agrees. This is Box and Jenkins's prewhitening.
    """
    indicators, ranks = np.eye(posteriors.shape[1])[codes], _ranked_odds(posteriors)
    within = ranks - pd.DataFrame(ranks).groupby(codes).transform("mean").to_numpy()
    truth, odds, noise = (_by_date(rows, times) for rows in (indicators, ranks, within))
    # A class that is soon forgotten has changed too often for luck to follow it.
    waits = 2 ** np.arange(max(len(truth) // EPISODES, 1).bit_length())
    alike = min((truth[wait:] * truth[:-wait]).sum() for wait in waits) / len(truth)
    if alike < SLOW * indicators.var(axis=0).sum() or _correlation(noise[1:], noise[:-1]) < SLOW:
        return False
    lags = min(MOST_LAGS, len(truth) // 10 + 1)
    odds, truth = (sliding_window_view(s, lags + 1, 0).reshape(-1, lags + 1) for s in (odds, truth))
    past = np.linalg.lstsq(odds[:, :-1], odds[:, -1], rcond=None)[0]
    news = [series[:, -1] - series[:, :-1] @ past for series in (odds, truth)]
    return bool(_correlation(*news) * np.sqrt(len(noise) - lags) < CLEAR)


def _ranked_odds(posteriors: Array) -> Array:
    """Each class's odds against its strongest rival, as ranks, so that no row outweighs all."""
    logs = np.log(np.maximum(posteriors, 1e-300))
    ordered = np.sort(logs)
    second, best = ordered[:, [-2]], ordered[:, [-1]]
    return np.asarray(rankdata(logs - np.where(logs == best, second, best), axis=0))


def _by_date(rows: Array, times: Array) -> Array:
    """The mean on each date, measured from the mean of all the dates."""
    means = pd.DataFrame(rows).groupby(times).mean()
    return np.asarray(means - means.mean())


def _correlation(one: Array, other: Array) -> float:
    """That of values whose mean is 0."""
    size = np.linalg.norm(one) * np.linalg.norm(other)
    return float((one * other).sum() / size) if size else 0.0
