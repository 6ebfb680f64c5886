"""Lesson 06: predictions, and what a test says about them."""

from random import Random

from gnb_core.exercises.calculations.posterior import LEAF, evidence, marginal_working
from gnb_core.exercises.calculations.problem import Problem, added, calculation, divided, listed
from gnb_core.exercises.calculations.rows import TREES
from gnb_core.exercises.lessons.lesson_05 import posterior
from gnb_core.exercises.lessons.lesson_06 import confusion, most_probable


@calculation("06", "The prediction")
def _prediction(random: Random) -> Problem:
    """The model predicts the class with the largest joint. Divide that joint by the marginal."""
    _, likelihoods, joints, table = evidence(random)
    shares, winner = posterior(joints), most_probable(joints)
    return Problem(
        f"{LEAF} Find the class that the model predicts. What is the posterior of that class?",
        shares[winner],
        {
            "That is the largest joint. Divide it by the marginal.": joints[winner],
            "That class has the largest likelihood. Compare the joints instead.": (
                shares[most_probable(likelihoods)]
            ),
        },
        table,
        roundings=4,
        working=[
            *marginal_working(table, joints),
            f"The prediction is {winner}, because it has the largest joint.",
            f"Posterior of {winner}: {divided(joints[winner], sum(joints.values()))}",
        ],
    )


@calculation("06", "A cell of the confusion matrix")
def _cell(random: Random) -> Problem:
    """Count the rows that have both this actual class and this predicted class."""
    actual, predicted = (random.choices(TREES[:2], k=14) for _ in range(2))
    counts = confusion(actual, predicted)
    pairs = list(zip(actual, predicted, strict=True))
    places = [place for place, pair in enumerate(pairs, 1) if pair == ("ash", "elm")]
    return Problem(
        "You count these test rows in a confusion matrix. Which number belongs in the cell for "
        "actual class ash and predicted class elm?",
        counts.get(("ash", "elm"), 0),
        {
            "That is actual elm and predicted ash: the two are swapped.": (
                counts.get(("elm", "ash"), 0)
            ),
            "Those are all the mistakes. Count one kind only.": (
                sum(n for (truth, guess), n in counts.items() if truth != guess)
            ),
        },
        [["actual", "predicted"], *pairs],
        roundings=0,
        working=[
            f"Counting from 1, these rows have ash and then elm: {listed(places) or 'none'}.",
            f"Number of such rows: {len(places)}",
        ],
    )


@calculation("06", "Accuracy from a confusion matrix")
def _accuracy(random: Random) -> Problem:
    """The right answers are on the diagonal. Divide their sum by the sum of all the cells."""
    cells = [[random.randint(*((9, 40) if a == p else (0, 9))) for p in TREES] for a in TREES]
    right, total = sum(row[i] for i, row in enumerate(cells)), sum(map(sum, cells))
    return Problem(
        "This confusion matrix has a row for each actual class. What is the accuracy, from 0 to 1?",
        right / total,
        {
            "That is the error rate. Count the diagonal.": 1 - right / total,
            "That is the first class alone. Use all the classes.": cells[0][0] / sum(cells[0]),
            "That is the number right. Divide it by the number of all rows.": right,
        },
        [
            ["", *(f"predicted {tree}" for tree in TREES)],
            *([f"actual {tree}", *row] for tree, row in zip(TREES, cells, strict=True)),
        ],
        working=[
            f"The diagonal: {added(*(row[i] for i, row in enumerate(cells)))}",
            f"All the cells, row by row: {added(*map(sum, cells))}",
            f"Accuracy: {divided(right, total)}",
        ],
    )


@calculation("06", "Cross-validation")
def _folds(random: Random) -> Problem:
    """Every row is tested once. Add the right answers of all the folds, and divide by all rows."""
    size = random.randint(18, 45)
    right = [random.randint(size * 2 // 3, size) for _ in range(5)]
    return Problem(
        f"You cross-validate on {5 * size} rows, in 5 folds of equal size. In the five test folds, "
        f"the model gets {listed(right)} rows right. What is its accuracy, from 0 to 1?",
        sum(right) / (5 * size),
        {
            "That is the best fold alone. Use all five.": max(right) / size,
            "You divided by one fold's training rows. Every row is tested once.": (
                sum(right) / (4 * size)
            ),
            "That is the mean count. Divide it by the size of a fold.": sum(right) / 5,
        },
        roundings=2,
        working=[
            f"Rows right: {added(*right)}",
            f"Accuracy: {divided(sum(right), 5 * size)}",
        ],
    )
