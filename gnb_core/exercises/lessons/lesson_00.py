"""Exercises and quiz for 00_overview."""

from gnb_core.exercises.showing import shown
from gnb_core.exercises.task import Mistake, Question, Step, task


@task(
    cases=[(0.1, 0.5), (0.12, 0.6), (0.1, 0.3), (0.0, 0.3), (0.7, 0.7), (0.0004, 0.7)],
    hints=[
        "You know that B is true, so look only at the cases where B is true. In what share of "
        "those cases is A also true?",
        "A share is a part divided by a whole. Here the part is `p_both`, and the whole is "
        "`p_given`.",
    ],
    steps=[
        Step("Divide the part, `p_both`, by the whole, `p_given`, and return the result."),
    ],
    mistakes=[
        Mistake(
            lambda both, given: given / both,
            "Your answer is `p_given / p_both`. Swap them: the given event is the whole, so it is "
            "the denominator.",
        ),
        Mistake(
            lambda both, given: both * given,
            "Your answer is the product of the two probabilities. A conditional probability is a "
            "part divided by a whole, so divide.",
        ),
        Mistake(
            lambda both, given: both,
            "Your answer is `p_both`, the share among all cases. You need the share within the "
            "given group, so divide by `p_given`.",
        ),
        Mistake(
            lambda both, given: both / (both + given),
            "Your answer is `p_both` divided by the sum of both. `p_given` already includes the "
            "cases where both are true, so divide by `p_given` alone.",
        ),
    ],
    worked=lambda both, given: f"p_both / p_given = {both} / {given}",
)
def conditional(p_both: float, p_given: float) -> float:
    """Return P(A | B), from P(A and B) and P(B)."""
    return p_both / p_given


@task(
    cases=[(0.25, 0.8, 0.4), (0.2, 0.9, 0.25), (0.01, 0.99, 0.05), (0.5, 0.3, 0.3)],
    hints=[
        "Dark cloud can happen in two ways: on a rainy day, and on a dry day. Calculate the "
        "probability of each.",
        "P(rain and cloud) is `p_rain * cloud_if_rain`. P(dry and cloud) is similar, but the "
        "probability of a dry day is `1 - p_rain`.",
        "Add those two to get P(cloud). Then divide P(rain and cloud) by that sum.",
    ],
    steps=[
        Step("It is `p_rain * cloud_if_rain`.", "P(rain and cloud)", "p_rain * cloud_if_rain"),
        Step(
            "A day is dry with probability `1 - p_rain`, so it is `(1 - p_rain) * cloud_if_dry`.",
            "P(dry and cloud)",
            "(1 - p_rain) * cloud_if_dry",
        ),
        Step(
            "Add P(rain and cloud) and P(dry and cloud).",
            "P(cloud)",
            "rain_and_cloud + dry_and_cloud",
        ),
        Step(
            "Divide P(rain and cloud) by P(cloud), and return the result. A sum in a denominator "
            "needs brackets."
        ),
    ],
    mistakes=[
        Mistake(
            lambda p, rain, dry: p * rain,
            "Your answer is P(rain and cloud), the numerator. Divide it by P(cloud), which is "
            "P(rain and cloud) plus P(dry and cloud).",
        ),
        Mistake(
            lambda p, rain, dry: rain / (rain + dry),
            "The prior has no effect on your answer. Multiply `cloud_if_rain` by `p_rain`, and "
            "`cloud_if_dry` by `1 - p_rain`.",
        ),
        Mistake(
            lambda p, rain, dry: p * rain / (p * rain + dry),
            "`cloud_if_dry` is a share of the dry days only. Multiply it by the probability of a "
            "dry day, `1 - p_rain`.",
        ),
        Mistake(
            lambda p, rain, dry: p * rain / ((1 - p) * dry),
            "Your answer is P(rain and cloud) divided by P(dry and cloud), which is called the "
            "odds. For a probability, the denominator is the sum of both.",
        ),
        Mistake(
            lambda p, rain, dry: p * rain / (rain + dry),
            "Your denominator is the sum of the two likelihoods. Multiply each by its prior "
            "first: `p_rain` for rain, and `1 - p_rain` for dry.",
        ),
        Mistake(
            lambda p, rain, dry: p * rain / dry,
            "Your denominator is P(cloud | dry). It must be P(cloud) over all days: P(rain and "
            "cloud) plus P(dry and cloud).",
        ),
        Mistake(
            lambda p, rain, dry: p * rain / p * rain + (1 - p) * dry,
            "Only a part of the denominator divides your numerator. Put brackets around the whole "
            "denominator.",
        ),
        Mistake(
            lambda p, rain, dry: p * rain + (1 - p) * dry,
            "Your answer is P(cloud), the denominator. Divide P(rain and cloud) by it.",
        ),
        Mistake(
            lambda p, rain, dry: rain / (p * rain + (1 - p) * dry),
            "Your numerator is `cloud_if_rain` alone. Multiply it by the prior, `p_rain`.",
        ),
        Mistake(
            lambda p, rain, dry: rain,
            "Your answer is P(cloud | rain). You need the reverse, P(rain | cloud): divide P(rain "
            "and cloud) by P(cloud).",
        ),
        Mistake(
            lambda p, rain, dry: p * rain / (p * rain + 0.8 * dry),
            "Your answer uses 0.8 as the share of dry days, which is true only in the lesson's "
            "example. Use `1 - p_rain`.",
        ),
        Mistake(
            lambda p, rain, dry: p * rain / 0.38,
            "Your denominator is 0.38, which is P(cloud) only in the lesson's example. Calculate "
            "it from the three arguments.",
        ),
    ],
    worked=lambda p, rain, dry: (
        f"rain and cloud: {p} × {rain} = {shown(p * rain)}. "
        f"Dry and cloud: (1 − {p}) × {dry} = {shown((1 - p) * dry)}. "
        f"Answer: {shown(p * rain)} / ({shown(p * rain)} + {shown((1 - p) * dry)})"
    ),
)
def bayes_rule(p_rain: float, cloud_if_rain: float, cloud_if_dry: float) -> float:
    """Return P(rain | cloud), from P(rain), P(cloud | rain) and P(cloud | dry)."""
    rain_and_cloud = p_rain * cloud_if_rain
    dry_and_cloud = (1 - p_rain) * cloud_if_dry
    return rain_and_cloud / (rain_and_cloud + dry_and_cloud)


QUIZ = [
    Question(
        "On 90% of the rainy days, the morning has dark cloud. This morning has dark cloud. How "
        "probable is rain?",
        right=(
            "You cannot tell from this alone",
            "You also need to know how common rain is, and how often a dry day has dark cloud.",
        ),
        wrong=[
            (
                "0.9",
                r"That is $P(\text{cloud} \mid \text{rain})$. The question asks for the reverse.",
            ),
            ("0.1", "That is the share of rainy days that have no dark cloud."),
            (
                "0.5",
                "Two outcomes are not always equally probable. In a desert, rain is rare even "
                "after dark cloud.",
            ),
        ],
    ),
    Question(
        "You observe $x$, and you want to know the class, $c$. Which of these is the likelihood?",
        right=(r"$P(x \mid c)$", "It says how probable your observation is, if the class is $c$."),
        wrong=[
            (r"$P(c \mid x)$", "That is the posterior: what you believe after seeing $x$."),
            ("$P(c)$", "That is the prior: what you believed before seeing $x$."),
            ("$P(x)$", "That is the marginal: how common $x$ is over all the classes."),
        ],
    ),
    Question(
        "A normal curve for lengths has a height of 2 at 5 cm. What does that tell you?",
        right=(
            "About 2% of lengths lie in a strip 0.01 cm wide there",
            "Probability is area, and the area of this strip is $2 \\times 0.01 = 0.02$.",
        ),
        wrong=[
            (
                "The curve is wrong, since nothing can exceed 1",
                "A probability cannot be above 1, but a height is a density. A narrow curve must "
                "be tall.",
            ),
            (
                "2% of lengths are exactly 5 cm",
                "A single point has no width, so it has no area. Only ranges have probabilities.",
            ),
        ],
    ),
]
