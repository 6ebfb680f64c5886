"""One small class for each kind of feature. Start reading at `gaussian.py`."""

from gnb_core._support.words import words
from gnb_core.likelihoods.base import Likelihood
from gnb_core.likelihoods.binned import Binned
from gnb_core.likelihoods.categorical import Categorical
from gnb_core.likelihoods.counts import Bernoulli, Multinomial
from gnb_core.likelihoods.gaussian import Gaussian
from gnb_core.likelihoods.kernel import Kernel
from gnb_core.likelihoods.text import Text

KINDS: dict[str, type[Likelihood]] = {
    "gaussian": Gaussian,
    "binned": Binned,
    "kernel": Kernel,
    "categorical": Categorical,
    "bernoulli": Bernoulli,
    "multinomial": Multinomial,
    "text": Text,
}

__all__ = ["KINDS", "Categorical", "Gaussian", "Likelihood", "Text", "words"]
