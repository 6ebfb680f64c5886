"""Quiz questions: live in a running notebook, and plain questions everywhere else."""

from typing import Any

import ipywidgets as ipw

from gnb_core.exercises.lessons import LESSONS
from gnb_core.exercises.markup import inline
from gnb_core.exercises.task import Question
from gnb_core.widgets.live import READABLE
from gnb_core.widgets.plain_text import plain
from gnb_core.widgets.still import Still, WithStill

LETTERS = "ABCDEF"


class Quiz(WithStill):
    """One question. Choosing an option shows why it is right or wrong."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.options = dict(zip(LETTERS, question.options, strict=False))
        labels = {f"{letter}. {plain(text)}": letter for letter, (text, _) in self.options.items()}
        self.choice = ipw.RadioButtons(options=[*labels.items()], value=None)
        self.choice.layout.width = "auto"
        self.choice.observe(self._answer, "value")
        self.reply = ipw.HTMLMath().add_class("gnb-result")
        asked = ipw.HTMLMath(READABLE.format(f"<b>{inline(question.text)}</b>"))
        asked.add_class("gnb-question")
        super().__init__([asked, self.choice, self.reply], layout={"max_width": "900px"})
        self.add_class("gnb-quiz")

    def _reply(self, letter: str) -> tuple[str, str]:
        option = self.options[letter]
        return f"{letter}: {'right' if option is self.question.right else 'no'}.", option[1]

    def _answer(self, _change: Any) -> None:
        verdict, why = self._reply(self.choice.value)
        self.reply.value = READABLE.format(f"<b>{verdict}</b> {inline(why)}")

    def still(self) -> Still:
        options = "\n".join(f"- {letter}. {text}" for letter, (text, _) in self.options.items())
        replies = "\n".join("- **{}** {}".format(*self._reply(letter)) for letter in self.options)
        markdown = (
            f"**{self.question.text}**\n\n{options}\n\n"
            f"<details><summary>Answer</summary>\n\n{replies}\n\n</details>"
        )
        return {"text/markdown": markdown}, {}

    def __repr__(self) -> str:
        return f"Quiz: {self.question.text}"


def quiz(lesson: str, number: int) -> Quiz:
    """A question from a lesson's quiz, such as `quiz("04", 1)`."""
    if f"{lesson:0>2}" not in LESSONS:
        raise ValueError(f'There is no lesson {lesson!r}. Give its number, like "04".')
    questions = LESSONS[f"{lesson:0>2}"].QUIZ
    if number not in range(1, len(questions) + 1):
        raise ValueError(f"Lesson {lesson} has questions 1 to {len(questions)}, not {number!r}.")
    return Quiz(questions[number - 1])
