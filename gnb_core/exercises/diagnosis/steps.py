"""Find the step of a task that a learner should take next.

Their function and the solution both run with every expression recorded. They have a step if one of
their expressions has that step's values in every case, so their names and layout do not matter.
"""

import ast
import copy
import re
import warnings
from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import islice, pairwise
from numbers import Real
from typing import Any

from gnb_core.exercises.attempt import FEW_LINES, attempt
from gnb_core.exercises.compare import is_huge, plain
from gnb_core.exercises.showing import MOST_ITEMS, shown
from gnb_core.exercises.task import Step, Task

Record = dict[str, list[Hashable]]  # the values that each expression had, in order


def next_step(
    task: Task,
    tree: ast.FunctionDef,
    home: dict[str, Any],
    cases: Sequence[tuple[Any, ...]],
    error: BaseException | None = None,
) -> str:
    """The steps that the function `tree` has, and how to take the next, in the first case.

    error: the one that stopped it, if any, so that a step with only some values may be right.
    """
    *steps, last = task.steps
    if not steps:
        return f"One way that works: {last.how}"
    (solution,) = ast.parse(task.source).body
    right = [_record(solution, task.solution.__globals__, case)[0] for case in cases]
    yours, failed = zip(*(_record(tree, home, case) for case in cases), strict=True)
    done = {step: _share_done(step, yours, right) for step in steps}
    sources = {step: _sources(step, steps, solution) for step in steps}
    broken = [step for step in steps if _share_done(step, failed[:1], right[:1])]
    have = [step for step in steps if done[step] == 1 and step not in broken]
    # Another route can reach a step without those before it, but a different step may need them.
    behind = set().union(*(sources[step] for step in have))
    needed = {step for step in steps if step not in have and step not in behind}
    for step in list(needed):
        needed |= sources[step].difference(have, *(sources[own] for own in sources[step] & {*have}))
    missing = [step for step in steps if step in needed]
    cut_short = error and not isinstance(error, LookupError)
    for step, after in pairwise(missing[:] if cut_short else []):
        is_same_loop = len(right[0][step.code]) == len(right[0][after.code])
        if done[step] <= done[after] or not is_same_loop or step not in sources[after]:
            break
        missing.remove(step)

    latest = [step.result for step in have if step not in behind]
    words = [f"Your code already calculates {_listed(latest)}."] if latest else []
    ready = [step for step in missing if not sources[step] & set(missing)][:2]
    pairs = list(zip(yours, right, strict=True))[1:]
    added = {ast.unparse(node.target) for node in ast.walk(tree) if isinstance(node, ast.AugAssign)}
    totals = {code: values for code, values in yours[0].items() if code in added and not have}
    starts = ["Next, get" if have else "First, get", "You also need"]
    for start, step in zip(starts, ready, strict=False):
        example = _example(right[0][step.code])
        # One value can be right by chance, so it must be a total, or be right in a second case.
        shares = [_share_done(step, [yours[0], own], [right[0], its]) for own, its in pairs]
        shares.append(_share_done(step, [totals], right[:1]))
        if step in broken:
            words.append(f"The error is in the step that gets {step.result}{example}.")
        elif error and done[step]:
            words.append(f"Check that your code gets {step.result}{example}.")
        elif 1 in shares:
            words.append(f"Your code gets {step.result} in some cases, but not in all.")
        else:
            words.append(f"{start} {step.result}{example}.")
        words.append(step.how)
    later = [step for step in missing if step not in ready]
    if later[1:]:
        return " ".join([*words, "Then check again, to see the step after that."])
    words += [f"Then get {step.result}. {step.how}" for step in later]
    return " ".join([*words, f"Last step: {last.how}"])


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _example(values: list[Hashable]) -> str:
    """A step's values in the case that the learner is shown, if they are short."""
    different = list(dict.fromkeys(values))
    if 1 < len(different) < len(values):  # the repeats may come from the solution's own loops
        return ""
    text = ", ".join(map(shown, different))
    return f" (`{text}` in the case below)" if 0 < len(text) < 60 else ""


def _share_done(step: Step, yours: Sequence[Record], right: Sequence[Record]) -> float:
    """The share of the step's values that the learner's best expression has, in its worst case."""

    def share(values: list[Hashable], wanted: set[Hashable]) -> float:
        if not wanted or not values:
            return float(not wanted)
        end = values[-1]  # a finished total, or a finished list of all the values
        items = end.values() if isinstance(end, _Dict) else end if isinstance(end, _List) else ()
        choices = [set(values), set(items), {end} if len(wanted) == 1 else set()]
        return max(len(own) / len(wanted) if own <= wanted else 0 for own in choices)

    return max(
        (
            min(
                share(own.get(code, []), set(its[step.code]))
                for own, its in zip(yours, right, strict=True)
            )
            for code in {code for own in yours for code in own}
        ),
        default=0,
    )


def _sources(step: Step, steps: list[Step], solution: ast.AST) -> set[Step]:
    """The earlier steps from which the solution calculates this one."""
    simple = ast.Assign | ast.AugAssign | ast.Expr
    lines = [ast.unparse(node) for node in ast.walk(solution) if isinstance(node, simple)]
    lines += [
        f"{name} in {ast.unparse(loop.iter)}"
        for loop in ast.walk(solution)
        if isinstance(loop, ast.For)
        for name in re.findall(r"\w+", ast.unparse(loop.target))
    ]
    text = step.code
    for _ in steps:
        names = set(re.findall(r"\w+", text))
        text = " ".join([step.code, *(x for x in lines if re.split(r"\W", x)[0] in names)])
    earlier = steps[: steps.index(step)]
    return {other for other in earlier if re.search(rf"(?<!\w){re.escape(other.code)}(?!\w)", text)}


class _Recorded(ast.NodeTransformer):
    """Puts `__keep__(__begin__(text), ...)` around each expression that has a value."""

    def visit(self, node: Any) -> Any:
        if isinstance(node, ast.JoinedStr):
            return node
        if isinstance(node, ast.Expr):  # its value is thrown away
            self.generic_visit(node.value)
            return node
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        is_bare = isinstance(node, ast.Constant | ast.Starred | ast.Slice)
        if not isinstance(node, ast.expr) or is_bare or not is_read:
            return self.generic_visit(node)
        text = ast.Call(ast.Name("__begin__", ast.Load()), [ast.Constant(ast.unparse(node))], [])
        self.generic_visit(node)
        return ast.Call(ast.Name("__keep__", ast.Load()), [text, node], [])


def _record(tree: Any, home: dict[str, Any], case: tuple[Any, ...]) -> tuple[Record, Record]:
    """The values of every expression, and of those in which an error stopped the function."""
    record: Record = defaultdict(list)
    unfinished: list[str] = []

    def begin(text: str) -> str:
        unfinished.append(text)
        return text

    def keep(text: str, value: Any) -> Any:
        unfinished.remove(text)
        if (kept := _frozen(value)) is not None:
            record[text].append(kept)
        return value

    names: dict[str, Any] = home | {"__begin__": begin, "__keep__": keep}
    module = ast.fix_missing_locations(ast.Module([_Recorded().visit(copy.deepcopy(tree))], []))
    try:
        with warnings.catch_warnings(action="ignore"):
            exec(compile(module, "<steps>", "exec"), names)
    except Exception:  # such as a `match`, whose patterns cannot be wrapped
        return record, {}
    error = attempt(names[tree.name], case, FEW_LINES).error
    return record, {text: record[text] for text in unfinished if error and text in record}


class _List(list[Any]):
    def __hash__(self) -> int:  # type: ignore[override]
        return len(self)


class _Dict(dict[Any, Any]):
    def __hash__(self) -> int:  # type: ignore[override]
        return len(self)


def _frozen(value: Any, depth: int = 4) -> Any:
    """A copy that can go in a set, with numbers rounded so that equal ones are the same."""
    if callable(value) or not depth or is_huge(value):
        return None
    value = plain(value)
    if isinstance(value, dict):
        return _Dict((k, _frozen(x, depth - 1)) for k, x in islice(value.items(), MOST_ITEMS))
    if isinstance(value, list):
        return _List(_frozen(item, depth - 1) for item in value[:MOST_ITEMS])
    if isinstance(value, Real):
        return value if isinstance(value, int) else float(f"{float(value):.10g}")
    return value if isinstance(value, str) else None
