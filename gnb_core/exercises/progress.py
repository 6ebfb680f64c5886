"""How far a learner has come: what is done in each lesson, and what comes next."""

from gnb_core._support.files import lesson_files
from gnb_core.exercises.lessons import TASKS
from gnb_core.exercises.work.workbench import Choice

PRIMER = "py"


def so_far(choices: list[Choice]) -> list[Choice]:
    """The choices of the numbered lessons, up to the last lesson that the learner has tried."""
    return [choice for choice in choices if _lesson(choice) <= _reached(choices)]


def table(choices: list[Choice]) -> str:
    """A Markdown table with a row for each lesson."""
    rows = ["| Lesson | Passed | Still to do |", "|:--|:--|:--|"]
    for lesson in sorted({_lesson(c) for c in choices}, key=lambda key: (key != PRIMER, key)):
        tasks = [choice for choice in choices if _lesson(choice) == lesson]
        left = [f"`{choice.name}`" for choice in tasks if not choice.place]
        title = _link(lesson) + (" (optional)" if lesson == PRIMER else "")
        count = f"{len(tasks) - len(left)} of {len(tasks)}"
        rows.append(f"| {title} | {count} | {', '.join(left) or 'Nothing ✓'} |")
    return "\n".join(rows)


def summary(choices: list[Choice]) -> str:
    """The count, and the next exercise: onward from the lesson reached, then any passed over."""
    course = [choice for choice in choices if _lesson(choice) != PRIMER]
    left = [choice for choice in course if not choice.place]
    if not left:
        return f"You have passed all {len(course)} exercises of the numbered lessons."
    following = next((c for c in left if _lesson(c) >= _reached(choices)), left[0])
    return (
        f"You have passed {len(course) - len(left)} of the {len(course)} exercises of the numbered "
        f"lessons. Next: `{following.name}`, in {_link(_lesson(following))}."
    )


def _lesson(choice: Choice) -> str:
    return TASKS[choice.name].lesson


def _reached(choices: list[Choice]) -> str:
    tried = {_lesson(choice) for choice in choices if choice.place or choice.set_aside}
    return max(tried - {PRIMER}, default="00")


def _link(lesson: str) -> str:
    file = next((path for path in lesson_files() if path.name[:2] == lesson), None)
    return f"[{file.stem}]({file.name})" if file else lesson
