"""Every rule for Python's errors is the one that answers some piece of code.

A rule could otherwise be hidden by an earlier one, or miss the wording of a newer Python.
"""

import re
from statistics import NormalDist

import numpy as np
import pytest

from gnb_core.exercises.attempt import attempt
from gnb_core.exercises.checker import BorrowedError
from gnb_core.exercises.diagnosis import errors
from gnb_core.exercises.diagnosis.error_words import ERRORS, SYNTAX
from tests.test_diagnosis import written

# Each is a function's body, with " ; " between them. `values` is [1.0, 2.0], and `d` is {"a": 1}.
FAILING = """
while True: pass ; input() ; raise BorrowedError ; again() ; sum = sum(values) ; n += 1 ; 1 / 0
math.log(0) ; math.exp(1e9) ; import maths ; d.get(1) + 1 ; ... + 1 ; values.append[1]
math.exp ** 2 ; sum(d.values) ; math.e(2) ; random(1) ; (1 + 1)(2) ; values[:](0)
values.append(1, 2) ; len(1, 2) ; Fraction(0.5, 2) ; Fraction("a") ; math.sum ; random.Shuffle
values.length ; values.sum() ; values.add(1) ; values.shuffle() ; d.append(1) ; d.index(1) ; d.key
values.items() ; values[0].append(1) ; values.split() ; values.iloc ; values.other
d[0] ; d["b"].append(1) ; d["b"]["c"] = 1 ; d["b"] += 1 ; d[0.5] ; d["b"] ; d[[1, 2]] ; d[values]
values[2] = 1 ; values[2] ; values[:0.5] ; "text"["a"] ; values[np.arange(2)] ; values[0, 1]
values["a"] ; values[0.5] ; d.keys()[0] ; values[0][0] ; (1, 2)[0] = 1
for a, b in d: pass ; for a, b, c in zip(d, d): pass ; for a, b, c in values, values: pass
a, b = 0 ; a, b, c = values ; a, b = values[0] ; 1 in values[0] ; sum(values[0]) ; values += 1
for x in 3: pass ; range(values) ; len(1) ; for key in d: d[key * 2] = 1 ; max([]) ; values.index(9)
values[0] ^ 2 ; values[0] & 1 ; float("a") ; int("0.5") ; float(values) ; math.sqrt(values)
values + 1 ; values - values ; values * 0.5 ; sum([values]) ; values / 2 ; sum(d) ; "a" + 1
"a".count(1) ; "a" / 2 ; "a" > 2 ; -values ; random.Random(values) ; bool(np.arange(2))
NormalDist().inv_cdf(1) ; assert False
"""
UNREADABLE = """
x = 0,05 ; return 1 ; if x: ; x = 1|  y = 2 ; if x:|    a|  b ; 2 × 3 ; 2 ÷ 3 ; x² ; 2 − 3 ; √2
“a” ; (1 ; 1) ; 1 \\ 2 ; 'a ; 2x ; print x ; if a: b|else if c: d ; if a: b|else c: d ; Def f(): x
n++ ; a && b ; a => b ; if a = b: c ; def f():|  return a = b ; if a ; class = 1 ; f1(x) = 1
a + b = 1 ; f(a b) ; my total = 1 ; a ? b
"""


def pieces(text):
    return [piece for line in text.strip().splitlines() for piece in line.split(" ; ")]


@pytest.fixture
def answered(monkeypatch):
    """The patterns of the rules that have been used."""
    signs, first_rule = set(), errors._first_rule

    def record(rules, text):
        signs.add(next(sign for sign in rules if re.search(sign, text)))
        return first_rule(rules, text)

    monkeypatch.setattr(errors, "_first_rule", record)
    return signs


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_every_rule_for_an_error_is_used(answered):
    names = {"np": np, "NormalDist": NormalDist, "BorrowedError": BorrowedError}
    for body in pieces(FAILING):
        function = written("mean", body, d={"a": 1}, **names)
        exec("def again(): again()", function.__globals__)
        error = attempt(function, ([1.0, 2.0],), 5_000).error
        assert "``" not in errors.explain_error(error, function.__globals__), body
    assert ERRORS.keys() - answered == set()


def test_every_rule_for_a_syntax_error_is_used(answered):
    for code in pieces(UNREADABLE):
        with pytest.raises(SyntaxError) as caught:
            compile(code.replace("|", "\n"), "<cell>", "exec")
        assert "``" not in errors.explain_error(caught.value), code
    assert SYNTAX.keys() - answered == set()
