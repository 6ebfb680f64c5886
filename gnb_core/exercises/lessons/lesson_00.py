"""Exercises and quiz for 00_overview."""

from gnb_core.exercises.task import Mistake, Question, task


@task(
    cases=[(0.1, 0.5), (0.12, 0.6), (0.08, 0.2), (0.0, 0.3)],
    hints=[
        "Knowing B shrinks the world to the cases where B holds. What share of those is also A?",
        "A share is a part divided by a whole. Here the whole is `p_given`.",
    ],
    mistakes=[
        Mistake(
            lambda both, given: given / both,
            "The fraction is upside down. What you are given is the whole, so it goes underneath.",
        ),
        Mistake(
            lambda both, given: both * given,
            "You multiplied. Narrowing down to the given group makes the share larger, so divide.",
        ),
        Mistake(
            lambda both, given: both,
            "That is the share of everyone. You need the share within the given group.",
        ),
        Mistake(
            lambda both, given: both / (both + given),
            "`p_given` already includes the cases where both hold, so do not add them again.",
        ),
        Mistake(
            lambda both, given: both // given,
            "`//` rounds down to a whole number. Divide with `/`.",
        ),
    ],
)
def conditional(p_both: float, p_given: float) -> float:
    """Return P(A | B), from P(A and B) and P(B)."""
    return p_both / p_given


@task(
    cases=[(0.25, 0.8, 0.4), (0.2, 0.9, 0.25), (0.01, 0.99, 0.05), (0.5, 0.3, 0.3)],
    hints=[
        "Dark cloud comes about in two ways: with rain, and without. Work out each one.",
        "The rainy way is `p_rain * cloud_if_rain`. The dry way starts from `1 - p_rain`.",
        "Divide the rainy way by the two ways added together.",
    ],
    mistakes=[
        Mistake(
            lambda p, rain, dry: p * rain,
            "That is P(rain and cloud), the top of the fraction. Divide it by P(cloud).",
        ),
        Mistake(
            lambda p, rain, dry: rain / (rain + dry),
            "The prior is missing. Weight each way of getting cloud by how common such days are.",
        ),
        Mistake(
            lambda p, rain, dry: p * rain / (p * rain + dry),
            "`cloud_if_dry` is a share of the dry days. Multiply it by `1 - p_rain`, their share.",
        ),
        Mistake(
            lambda p, rain, dry: p * rain / ((1 - p) * dry),
            "Those are the odds of rain against dry. For a probability, divide by both ways added.",
        ),
        Mistake(
            lambda p, rain, dry: p * rain / (rain + dry),
            "P(cloud) is not the two likelihoods added. Multiply each by its prior first.",
        ),
        Mistake(
            lambda p, rain, dry: p * rain / dry,
            "You divided by P(cloud | dry). The marginal is P(cloud) over all days, rainy and dry.",
        ),
        Mistake(
            lambda p, rain, dry: p * rain / p * rain + (1 - p) * dry,
            "Python divides before it adds. Put brackets round the whole bottom of the fraction.",
        ),
        Mistake(
            lambda p, rain, dry: rain,
            "That is P(cloud | rain). The question is the other way round: P(rain | cloud).",
        ),
        Mistake(
            lambda p, rain, dry: p * rain / (p * rain + 0.8 * dry),
            "0.8 is the share of dry days in this example only. Work it out from `p_rain`.",
        ),
        Mistake(
            lambda p, rain, dry: p * rain / 0.38,
            "0.38 is the marginal in this example only. Build it from the three arguments.",
        ),
    ],
)
def bayes_rule(p_rain: float, cloud_if_rain: float, cloud_if_dry: float) -> float:
    """Return P(rain | cloud), from P(rain), P(cloud | rain) and P(cloud | dry)."""
    rain_and_cloud = p_rain * cloud_if_rain
    dry_and_cloud = (1 - p_rain) * cloud_if_dry
    return rain_and_cloud / (rain_and_cloud + dry_and_cloud)


QUIZ = [
    Question(
        "Nine rainy days in ten start with dark cloud. Today starts with dark cloud. "
        "How probable is rain?",
        right=(
            "You cannot tell from this alone",
            "You also need to know how common rain is, and how often dry days start cloudy.",
        ),
        wrong=[
            (
                "0.9",
                r"That is $P(\text{cloud} \mid \text{rain})$. The question asks for the reverse.",
            ),
            ("0.1", "That is the share of rainy days that start without dark cloud."),
            ("0.5", "Two outcomes need not be equally likely. In a desert, rain stays rare."),
        ],
    ),
    Question(
        "You see a clue, $x$, and wonder about a class, $c$. Which of these is the likelihood?",
        right=(r"$P(x \mid c)$", "It says how well the class accounts for what you saw."),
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
            r"Probability is area, and this strip's is $2 \times 0.01 = 0.02$.",
        ),
        wrong=[
            (
                "The curve is wrong, since nothing can exceed 1",
                "Probabilities cannot, but a height is a density. A narrow curve has to be tall.",
            ),
            (
                "2% of lengths are exactly 5 cm",
                "A single point has no width, so it has no area. Only ranges have probabilities.",
            ),
        ],
    ),
]
