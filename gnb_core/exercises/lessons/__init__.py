"""Each lesson's tasks and quiz questions. Importing this package fills `TASKS`."""

import pkgutil
from importlib import import_module

from gnb_core.exercises.task import TASKS

__all__ = ["LESSONS", "TASKS"]

LESSONS = {
    module.name.removeprefix("lesson_"): import_module(f"{__name__}.{module.name}")
    for module in pkgutil.iter_modules(__path__)
    if module.name.startswith("lesson_")
}
