"""Small changes to every solution. One that passes the check must really be right."""

import ast
import math
from dataclasses import replace

import pytest

from gnb_core.classroom.cases import SHAPE_OF, Draw
from gnb_core.exercises.checker import passes
from gnb_core.exercises.diagnosis.one_change import mutants
from gnb_core.exercises.lessons import TASKS

EACH_TASK = pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)


def made(source, name, **pieces):
    namespace = TASKS[name].solution.__globals__ | pieces
    exec(source, namespace)
    return namespace[name]


@EACH_TASK
def test_a_mutant_that_passes_is_also_right_on_new_data(task):
    draw = Draw(1)
    fresh = replace(task, cases=[SHAPE_OF[task.name](draw, 3 + i % 5) for i in range(10)])
    (tree,) = ast.parse(task.source).body
    changed = list(mutants(tree, task.source.splitlines(), dict(task.solution.__globals__)))
    changed = changed[:: 5 if task.facts else 1]  # these cases are slow to judge
    survivors = [(advice, function) for advice, function in changed if passes(task, function)]
    assert len(survivors) < len(changed) / 2
    assert [advice for advice, function in survivors if not passes(fresh, function)] == []


def rounded(value, places):
    if isinstance(value, dict):
        return {key: rounded(item, places) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [rounded(item, places) for item in value]
    return round(value, places) if isinstance(value, float) else value


@EACH_TASK
def test_a_rounded_answer_passes_only_if_rounding_changes_nothing(task):
    draw = Draw(2)
    fresh = replace(task, cases=[SHAPE_OF[task.name](draw, 3 + i % 5) for i in range(10)])
    for places in 2, 4, 6:

        def rounds(*case, places=places):
            return rounded(task.solution(*case), places)

        assert not passes(task, rounds) or passes(fresh, rounds)


@pytest.mark.parametrize("constant", ["math.pi", "math.e"])
@pytest.mark.parametrize("digits", range(2, 16))
def test_a_typed_constant_that_passes_works_in_later_cells(constant, digits):
    source = TASKS["normal_density"].source.replace("math.exp", "math.e ** ")
    typed = source.replace(constant, f"{eval(constant):.{digits}f}")
    density = made(typed, "normal_density")
    if passes(TASKS["normal_density"], density):
        assert math.isclose(sum(density(step * 0.01, 4.3, 0.5) * 0.01 for step in range(1000)), 1)
        likelihood = made(TASKS["likelihood"].source, "likelihood", normal_density=density)
        assert passes(TASKS["likelihood"], likelihood)
    else:
        assert digits < 15
