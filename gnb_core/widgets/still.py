"""Show a widget together with a still, which is what stays wherever no kernel runs."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as ipw

from gnb_core.widgets.page import notice

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
Still = tuple[dict[str, Any], dict[str, Any]]  # data and metadata, each by MIME type


class WithStill(ipw.VBox):
    """A box of widgets. A subclass gives `still`, and a `__repr__` that describes it in words."""

    # ipywidgets 7 shows a widget through this method, which IPython would call in place of ours.
    _ipython_display_ = None

    def __init__(self, children: Sequence[ipw.Widget], **options: Any) -> None:
        # The page takes any change to a part of class gnb-result as Python's answer.
        self._receipt = ipw.HTML("0", layout={"display": "none"}).add_class("gnb-result")
        super().__init__([*children, self._receipt, notice()], **options)
        self.add_class("gnb-controls")

    def acknowledge(self) -> None:
        """Tell the page that Python has answered, even if nothing that it shows has changed."""
        self._receipt.value = str(int(self._receipt.value) + 1)

    def still(self) -> Still:
        """What to show in the widget's place."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **_: Any) -> Still:
        data, metadata = self.still()
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return data | {WIDGET_VIEW: view, "text/plain": repr(self)}, metadata
