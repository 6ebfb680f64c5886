"""The panel of lesson 11: from an upload to a report and predictions."""

from functools import partial
from typing import Any

import ipywidgets as ipw

from gnb_core.reading import read_table
from gnb_core.reading.base import listed
from gnb_core.reporting import Report
from gnb_core.reporting.label_file import with_labels
from gnb_core.reporting.predicting import classify_file
from gnb_core.reporting.target import NoClassColumn
from gnb_core.widgets.panel import words
from gnb_core.widgets.panel.choices import Choices
from gnb_core.widgets.panel.controls import reveal
from gnb_core.widgets.panel.upload import Upload
from gnb_core.widgets.still import Still, WithStill


def your_data(
    source: Any, new: Any = None, kinds: dict[Any, str] | None = None, **options: Any
) -> "YourData":
    """A panel to upload a table, correct the choices, and download a report and predictions.

    It starts on the file `source`, read with `read_table`'s `options`, and the file `new`.
    `kinds` is as for `report`.
    """
    return YourData(source, new, dict(kinds or {}), options)


class YourData(WithStill):
    """See `your_data`. `table`, `report` and `predictions` hold what the panel shows, or None.

    Each of its three steps, reading, testing and predicting, goes on to the next.
    """

    def __init__(
        self, source: Any, new: Any, kinds: dict[Any, str], options: dict[str, Any]
    ) -> None:
        self.table: Any = None
        self.report: Report | None = None
        self.predictions: Any = None
        self.training = Upload("Upload your table", self._read)
        self.labels = Upload("Upload the classes", self._test)
        self.new = Upload("Upload rows to classify", self._predict)
        self.choices = Choices(self._test, self._count_as_missing)
        self.start, self.verdict, self.page, self.rows = (ipw.HTML() for _ in range(4))
        parts = [self.training, self.start, self.choices, self.verdict, self.labels, self.page]
        super().__init__([*parts, self.new, self.rows], layout={"max_width": "940px"})
        self.add_class("gnb-your-data")
        self.training.top.children += (ipw.HTML(words.LIMIT),)
        self.training.take(source, **options)
        self.new.take(new)
        self.choices.kinds, self._name = kinds, self.training.file["name"]
        self._read()

    def _read(self) -> None:
        if (name := self.training.file.get("name")) != self._name:  # not a corrected copy
            self._name = name
            self.choices.forget()
            self.labels.take(None)
            self.new.take(None)
        self.table = self.training.read(partial(read_table, quiet=True))
        self.start.value = "" if self.table is None else words.first_rows(self.table)
        reveal(self.choices, self.table is not None)
        self._test()

    def _test(self) -> None:
        self.report, self.verdict.value, self.page.value = None, "", ""
        reveal(self.labels, self.labels.file and self.table is not None)
        try:
            if self.table is not None:
                joined = self.labels.read(self._with_labels)
                plan = self.choices.plan(self.table if joined is None else joined)
                report = Report(plan, self._progress)
                self.page.value = words.page(report, self._name)
                self.report, self.verdict.value = report, words.verdict(report)
        except (TypeError, ValueError) as error:
            self.verdict.value = words.problem(error)
            reveal(self.labels, self.labels.file or isinstance(error, NoClassColumn))
        self._predict()

    def _predict(self) -> None:
        self.predictions, self.rows.value = None, ""
        reveal(self.new, self.report)
        if self.report:
            self.predictions = self.new.read(
                partial(classify_file, self.report.plan, repair=self.report.repair)
            )
            if self.predictions is not None:
                name = self.new.file["name"]
                self.rows.value = words.predictions(self.predictions, self.report, name)

    def _with_labels(self, file: Any, **options: Any) -> Any:
        return with_labels(self.table, read_table(file, quiet=True, **options))

    def _count_as_missing(self, column: Any, value: str) -> None:
        so_far = listed(self.training.options.get("missing", []))
        self.training.set("missing", [*so_far, {column: [value]}])

    def _progress(self, step: str) -> None:
        self.verdict.value = words.notes([f"{step}..."])

    def still(self) -> Still:
        return {"text/html": words.STILL + (words.verdict(self.report) if self.report else "")}, {}

    def __repr__(self) -> str:
        return "Live panel: upload a table, choose its class column, and download the results."
