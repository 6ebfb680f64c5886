"""What the checker says about attempts that no task lists. In a body, `|` starts a new line."""

import ast
import builtins
import linecache
import math
import random
import re
import sys
from fractions import Fraction
from statistics import NormalDist
from unittest.mock import Mock

import pytest

import gnb_core as gnb
from gnb_core.exercises.checker import Outcome, judge, passes
from gnb_core.exercises.diagnosis.error_words import ERRORS, SYNTAX
from gnb_core.exercises.diagnosis.errors import error_evidence, explain_error
from gnb_core.exercises.diagnosis.steps import next_step
from gnb_core.exercises.lessons import TASKS

SHUFFLED = "s = random.Random(seed).sample(rows, len(rows))|n = round(weight * len(rows))|"


def written(name, body, **notebook):
    """The function, typed in a cell of a notebook that has all the earlier ones."""
    source = TASKS[name].header + "".join(f"\n    {line}" for line in body.split("|"))
    file = f"<cell {hash(source)}>"
    linecache.cache[file] = len(source), None, source.splitlines(True), file
    namespace = {key: task.solution for key, task in TASKS.items()} | notebook
    namespace |= {"math": math, "random": random, "Fraction": Fraction, "gnb": gnb}
    exec(compile(source, file, "exec"), namespace)
    return namespace[name]


def verdict(name, body, **notebook):
    return judge(TASKS[name], written(name, body, **notebook))


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        # Python's errors
        ("class_shares", "for label, own in groups:|    pass", "add `.items()`"),
        ("marginal", "return sum(joints.values)", "to `sum(joints.values())`"),
        ("confusion", "return {[a, p]: 1 for a, p in zip(actual, predicted)}", "but a tuple can"),
        ("split", "s = random.shuffle(rows[:])|return s[:1], s[1:]", "`s` is `None`"),
        ("mean", "sum = 0|return sum(values)", "taken the name of the function `sum`"),
        ("mean", "total = sum(values)|return Total", "similar spelling is `total`"),
        ("mean", "return float(input('n?'))", "`input()` cannot ask"),
        ("mean", "return gnb.use('mean')(values)", "for this same exercise"),
        ("mean", "while True: pass", "never ends"),
        ("mean", "for x in values:|    values += values", "never ends"),
        ("standard_deviation", "return values[0] - mean", "`mean` is a function"),
        ("normal_density", "return math.exp ** x * math.pi", "`math.exp` is a function"),
        ("joint", "for c in priors:|    x = 2.0 * c", "`priors[c]` gives its value"),
        ("prior", "return class_shares(rows)", "In `class_shares(rows)`, the argument"),
        ("likelihood", "return normal_density(1, 2)", "`normal_density(x, mu, sigma)`"),
        # Wrong values
        ("conditional", "return f'{p_both / p_given}'", "is text, but it should be a number"),
        ("conditional", "return round(p_both / p_given, 6)", "is rounded"),
        ("conditional", "return|p_both / p_given", "line 3 never runs"),
        ("conditional", "p_both = 0.12|p_given = 0.6|return p_both / p_given", "a new value"),
        ("marginal", "return -math.fsum(joints.values())", "wrong sign"),
        ("marginal", "return 1 / sum(joints.values())", "1 divided by the right one"),
        ("mean", "return 3 * sum(values) / len(values)", "is 3 times the right one"),
        ("column", "return [rows[0][position]]", "`rows` had only its first item"),
        ("column", "return [[row[position]] for row in rows]", "inside an extra list"),
        ("group", "return {row[4]: [] for row in rows}", "do not type `4`"),
        (
            "summarize_by_class",
            "return {c: summarize(c) for c in group(rows)}",
            "In `summarize(c)`",
        ),
        ("value_share", "return Fraction(values.count(value) / len(values))", "made from one"),
        ("value_share", "return values.count(value) / len(values)", "it is a float"),
        ("split", SHUFFLED + "return [r[:-1] for r in s[:n]], s[n:]", "not whole rows"),
        ("parse_row", "row = line.split(',')|row.append(row)|return row", "should have 5"),
        (
            "precision_recall",
            "n = 0|for a in actual + predicted:|    if a == 'Spam':|        n += 1|return n, n",
            "was never true",
        ),
        ("halfway", "return (low + high) * 0,5", "with a point: `0.5`"),
        ("normal_density", "return math.exp(-0,5 * x)", "with a point: `0.5`"),
        ("area_under_roc", "t = 0|t += 0,5|return t", "Line 3 has `0,5`"),
        ("prior", "return class_shares(rows)", "[5.5, ...]]`."),
        ("value_share", "return Fraction(values.count(value) / len(values))", "(value), len("),
        # Repairs
        ("mean", "t = 0|for x in values:|    t = x|return t / len(values)", "to `t += x`"),
        ("laplace", "return (count + alpha) / (total + alpha + k)", "(total + alpha * k)`"),
        (
            "column",
            "for row in rows:|    v = []|    v.append(row[position])|return v",
            "Move line 3, `v = []`, above the `for`",
        ),
        (
            "predict",
            "return most_probable(joint(flower, summaries, priors))",
            "to `most_probable(joint(flower, priors, summaries))`",
        ),
    ],
)
def test_the_message_says_what_is_wrong(name, body, words):
    said = verdict(name, body)
    assert said.outcome in (Outcome.MISTAKE, Outcome.WRONG) and words in said.message


@pytest.mark.parametrize(
    ("name", "body", "false"),
    [
        ("predict", "return 'cat'", "largest prior"),
        ("predict", "return list(priors)[0]", "largest prior"),
        ("group", "return rows[len(rows)]", "do not type"),
        ("likelihood", "return 0.0 if flower else summary", "rounded"),
        ("normal_density", "return math.exp * math.pi", "`.pi` is a function"),
    ],
)
def test_a_mistake_that_was_not_made_is_not_named(name, body, false):
    assert false not in verdict(name, body).message


def test_a_repair_passes_when_it_is_typed_in():
    body = "z = x - mu / sigma|return math.exp(-z**2 / 2) / (sigma * math.sqrt(2 * math.pi))"
    before, after = re.findall(
        "change `(.*?)` to `(.*?)`", verdict("normal_density", body).message
    )[0]
    assert passes(TASKS["normal_density"], written("normal_density", body.replace(before, after)))


def test_the_search_for_a_repair_leaves_the_notebooks_data_alone():
    calls = []
    said = verdict("mean", "calls.append(values)|return sum(values) + 7", calls=calls)
    assert "reads `calls`" in said.message and len(calls) <= 2 * len(TASKS["mean"].cases)


@pytest.mark.parametrize(
    "line", ["chart.hist(values)", "from time import sleep as wait; chart.draw()", "show(values)"]
)
def test_code_that_draws_or_waits_is_not_run_again_and_again(line):
    chart = Mock()
    function = written("mean", f"{line}|return sum(values) + 7", chart=chart)
    exec("def show(values): chart.plot(values)", function.__globals__)
    assert judge(TASKS["mean"], function).outcome is not Outcome.RIGHT
    assert 0 < len(chart.mock_calls) <= 2 * len(TASKS["mean"].cases)


def test_an_error_inside_a_helper_is_shown_at_the_learners_call():
    evidence = dict(verdict("joint", "first = 1|return likelihood(flower, summaries)").evidence)
    assert [label for label in evidence if label.startswith("Your line")] == ["Your line 3"]
    assert evidence["Your call"].startswith("likelihood(flower=[5.0, 27.0], summary={")


def test_a_notebooks_variable_is_not_shown_in_place_of_a_comprehensions():
    evidence = verdict("column", "return [row[9] for row in rows]", row="elsewhere").evidence
    assert "elsewhere" not in str(evidence)


def test_split_shows_what_was_returned():
    assert (
        dict(verdict("split", "return [2, 0, 1], [3, 4]").evidence)["Yours"]
        == "([2, 0, 1], [3, 4])"
    )


def test_a_loop_that_catches_every_error_is_stopped_and_leaves_nothing_behind():
    keyboard = builtins.input
    body = "while True:|    try:|        return float(input())|    except:|        continue"
    assert not passes(TASKS["mean"], written("mean", body))
    assert builtins.input is keyboard and sys.exception() is None


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def f(x)\n    return x", "colon"),
        ("def f(x):\nreturn x", "four spaces"),
        ("x = 1\n    y = 2", "too many spaces"),
        ("return 1", "inside the function"),
        ("x = (1 + 2", "never closed"),
        ("x = 1 + 2)", "no opening bracket"),
        ("x = 2 × 3", "Write `*`"),
        ("y = a x b", "Write `*`"),
        ("y = 2x", "write the `*`"),
        ("if a = b:\n    pass", "write `==`"),
        ("class = row[-1]", "Python's own words"),
        ("for class in groups:\n    pass", "Python's own words"),
        ("n++", "`n += 1`"),
        ("x = 0,05", "`0.05`"),
        ("counts(name) = 1", "`my_dict[key] = value`"),
        ("x = 'text", "closing quote"),
    ],
)
def test_a_syntax_error_gets_plain_words(code, words):
    with pytest.raises(SyntaxError) as caught:
        compile(code, "<cell>", "exec")
    assert words in explain_error(caught.value)
    assert error_evidence(caught.value)[0][0] == f"Your line {caught.value.lineno}"


def test_every_rule_uses_only_the_groups_of_its_pattern():
    for sign, words in [*ERRORS.items(), *SYNTAX.items()]:
        groups = ["x"] * re.compile(sign).groups
        assert words.format(*groups, a=groups).endswith((".", "?"))


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_the_solution_has_every_step_and_a_blank_has_none(task):
    *steps, last = task.steps
    (solution,), (blank,) = ast.parse(task.source).body, ast.parse(task.blank).body
    expressions = {ast.unparse(node) for node in ast.walk(solution)}
    assert not last.code and {step.code for step in steps} <= expressions
    said = next_step(task, solution, task.solution.__globals__, task.cases)
    assert said.endswith(last.how) and not any(step.how in said for step in steps)
    said = next_step(task, blank, {}, task.cases)
    assert task.steps[0].how in said and "already calculates" not in said


@pytest.mark.parametrize(
    ("name", "body", "words", "not_said"),
    [
        # Another route to the squares, then two faults
        (
            "standard_deviation",
            "d = [sum(values) / len(values) - x for x in values]|return sum(x * x for x in d) / 7",
            "already calculates the total of the squared deviations. Next, get the variance (`7.0`",
            "get the mean",
        ),
        # The mean of the first case is also its length
        ("standard_deviation", "return len(values) + 7", "First, get the mean", "already"),
        (
            "area_under_roc",
            "t = 0|for p in positives:|    for n in negatives:|        t += p > n|return t / 7",
            "add 0.5 if they are equal",
            "combine every item",
        ),
        ("laplace", "return (count + alpha) / total + k", "divides by `total` only", "First"),
        ("laplace", "return (count + alpha) / (total + alphak)", "`alpha * k`", "spelling"),
        ("prior", "group(rows)|return class_shares(rows)", "the result is lost", "already"),
        (
            "group",
            "g = {}|for row in rows:|    g[rows[0][-1]] = rows[0]|return g",
            "never uses `row`",
            "elsewhere",
        ),
        (
            "bernoulli_likelihood",
            "r = 1|for x, p in zip(present, chances):|    if x:|        r *= p|else:|    r *= 1 - p"
            "|return r",
            "`else` starts under the `for`",
            "never uses",
        ),
        (
            "word_chances",
            "c = {}|for w in bag:|    c[w] = bag[w] / len(vocabulary) + alpha|return c",
            "Loop over `vocabulary`",
            "never uses",
        ),
        (
            "word_chances",
            "t = sum(bag.values())|return {w: bag[w] / t + alpha for w in vocabulary}",
            "the step that gets the count of each word",
            "First",
        ),
        ("laplace", "return [count + alpha] / [total + k]", "round brackets", "divides by"),
        # The numerator is right although `dy` is wrong
        (
            "correlation",
            "dx = [x - mean(xs) for x in xs]|return sum(a * (y - 7) for a, y in zip(dx, ys)) / 7",
            "get the deviations of `ys`",
            "get the numerator",
        ),
        (
            "parse_row",
            "row = []|for piece in line.split(','):|    row.append(float(piece))|return row",
            "\nYour code already calculates the pieces of the line. The error is in the step",
            "already calculates the measurements",
        ),
        ("group", "g = []|for row in rows:|    g[row[-1]] = []", "Check that your", "range("),
        ("accuracy", "for a in actual:|    predicted[a]", "range(len(items))", "a dict"),
        ("likelihood", "return summary['setosa']", "do not type `'setosa'`", "dict"),
        ("values_above", "return [x * 10 for x in values if x < limit]", "\nOne way", "`10`"),
        (
            "area_under_roc",
            "t = 0|for p in positives:|    for n in negatives:|        t += p > n|return t / 7",
            "gets the total of the points in some cases",
            "First",
        ),
        # The numerator of the first case is also its sum of squares for `ys`
        (
            "correlation",
            "t = 0|for x, y in zip(xs, ys):|    t += (x - mean(xs)) * (y - mean(ys))|return t / 7",
            "get the sum of squares",
            "in some cases",
        ),
        ("mean", "t, n = 0,10|return t / n", "never uses", "with a point"),
        (
            "p_value",
            "return len([s for s in simulated if s > observed])",
            "in some cases, but not in all",
            "First",
        ),
        (
            "split",
            "s = []|for row in random.Random(seed).sample(rows, len(rows)):|    s.append(row)"
            "|n = round(weight * len(rows))|return rows[:n], rows[n:]",
            "fills `s`, but never uses it",
            "Shuffle them",
        ),
        (
            "f1_from_flags",
            "tp = wrong = 0|for a, f in zip(actual, flagged):|    if a and f:|        tp += 1"
            "|    elif f:|        wrong += 1|    else:|        wrong += 1"
            "|return 2 * tp / (2 * tp + wrong)",
            "Last step",
            "+= a",
        ),
        ("mean", "return sum([values]) / len([values])", "Change every `[values]`", "Loop over"),
        ("mean", "t = sum(values)|t = t + 1|return t / len(values)", "Remove line 3", "`t = t`"),
        ("laplace", "t = total|+ alpha * k|return (count + alpha) / t", "starts with `+`", "lost"),
        ("halfway", "return low / 2|+ high / 2", "Line 3 starts with `+`", "never runs"),
        ("halfway", "gap = low - high|-gap / 2 + low", "to `return -gap", "starts with"),
        (
            "parse_row",
            "return [float(p) if p.isdigit() else p for p in line.split(',')]",
            "the point is not a digit",
            "[-1].isdigit",
        ),
        (
            "parse_row",
            "pieces = line.split(',')|for p in pieces[:-1]:|    p = float(p)|return pieces",
            "only the variable `p`",
            "Convert each",
        ),
        (
            "column",
            "return [rows[position][i] for i in range(len(rows))]",
            "[i][position]",
            "First",
        ),
        ("mean", "return random(values)", "calls a module", "multiply"),
        ("mean", "return sum(values) / m + 7", "give it a value", "No function"),
        ("mean", "t = sum(x - m for x in values)|m = 7", "before it has a value", "not know"),
        ("column", "return rows[:, position]", "`rows[i][j]`", "dict"),
        ("column", "for i in range[2]:|    pass", "needs round brackets", "stopped with"),
        (
            "column",
            "v = []|v.append(row[position])",
            "at a time, loop with `for row in rows:`",
            "nothing",
        ),
        (
            "accuracy",
            "return sum(a == predicted[actual.index(a)] for a in actual) / len(actual)",
            "wrong when a value repeats",
            "never",
        ),
        (
            "group",
            "g = {'setosa': []}|for row in rows:|    g[row[-1]].append(row)|return g",
            "Check that your code gets each row's class",
            "First, get",
        ),
        (
            "precision_recall",
            "n = 0|for a, p in zip(actual, predicted):|    if a and p == 'spam':|        n += 1"
            "|return n, n",
            "its own test: `a == 'spam'`",
            "never true",
        ),
        ("guessing_accuracy", "c = {'a': 1}|return max(c) / 7", "`max` of a dict", "another kind"),
        ("brier_score", "return (probabilities - actual) ** 2", "two whole lists", "their number"),
        ("p_value", "for s in simulated:|    s in observed", "write `==`", "range("),
        (
            "f1_from_flags",
            "tp = sum(a and f for a, f in zip(actual, flagged))|p = tp / sum(flagged)"
            "|r = tp / sum(actual)|return 2 * p * r / (p + r)",
            "except when no row is flagged",
            "in some cases",
        ),
    ],
)
def test_the_advice_fits_the_code(name, body, words, not_said):
    said = verdict(name, body).message
    assert words in said and not_said not in said


def test_a_loop_over_a_function_is_sent_to_the_learners_variables():
    body = "for message in messages:|    for word in words:|        pass"
    said = verdict("bag_of_words", body, words=lambda text: text.split()).message
    assert "`messages`, `message`" in said and "words(...)" not in said


def test_a_formula_on_the_left_of_an_equals_sign_gets_no_advice_about_dicts():
    with pytest.raises(SyntaxError) as caught:
        compile("P(A|B) = 1", "<cell>", "exec")
    assert "left side" in explain_error(caught.value) and "dict" not in explain_error(caught.value)


def test_none_is_shown_as_no_value():
    evidence = dict(verdict("mean", "t = print(values)|return t").evidence)
    assert evidence["Your variable t"] == "None (no value)"


def test_an_error_inside_another_function_is_not_described_as_the_learners():
    said = verdict("bag_of_words", "return words(messages[0])", words=lambda x: x.lower()).message
    assert "inside" in said and "dot" not in said
    assert (
        "inside `NormalDist(values)`"
        in verdict("mean", "return NormalDist(values)", NormalDist=NormalDist).message
    )


def test_a_notebooks_variable_in_place_of_the_argument_is_named():
    said = verdict("mean", "return sum(own) / len(own)", own=[1.0, 5.0]).message
    assert "Use `values` in place of `own`" in said
    body = "return [curve.inv_cdf((i + 0.5) / len(values)) for i in range(len(values))]"
    assert "reads `curve`" in verdict("expected_values", body, curve=NormalDist()).message
