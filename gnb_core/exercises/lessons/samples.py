"""Small tables for trying the learner's functions on.

Their classes differ in size and are mixed together, and they have one to three features, because
the equal classes of Iris hide mistakes such as a forgotten prior.
"""

from typing import Any

Row = list[Any]  # the measurements, then the class
Summary = list[tuple[float, float]]  # a mean and a standard deviation for each feature

PETS: list[Row] = [
    [4.0, 25.0, "cat"],
    [20.0, 55.0, "dog"],
    [5.5, 23.0, "cat"],
    [8.0, 31.0, "dog"],
    [3.0, 27.5, "cat"],
]
SEEDS: list[Row] = [
    [6.1, 3.2, 0.9, "rye"],
    [9.4, 2.6, 1.4, "oat"],
    [5.2, 3.9, 1.1, "wheat"],
    [7.0, 2.9, 0.7, "rye"],
    [8.1, 2.2, 1.0, "oat"],
    [6.6, 3.4, 1.2, "rye"],
    [6.3, 3.5, 1.6, "wheat"],
    [7.7, 2.7, 1.1, "rye"],
    [7.4, 3.0, 1.3, "oat"],
]
# Iris has two identical rows, and both count.
TWINS: list[Row] = [[2.0, "ant"], [7.5, "bee"], [2.0, "ant"], [3.5, "ant"], [9.0, "bee"]]

PRIORS = {"cat": 0.9, "dog": 0.1}
SUMMARIES: dict[str, Summary] = {"cat": [(4.0, 1.5), (25.0, 3.0)], "dog": [(9.0, 4.0), (32.0, 6.0)]}
SEED_MODEL: tuple[dict[str, float], dict[str, Summary]] = (
    {"oat": 0.2, "rye": 0.7, "wheat": 0.1},
    {
        "rye": [(6.9, 0.7), (3.0, 0.3), (1.0, 0.2)],
        "wheat": [(5.8, 0.8), (3.7, 0.3), (1.4, 0.4)],
        "oat": [(8.3, 1.0), (2.6, 0.4), (1.2, 0.2)],
    },
)
