"""Show a widget together with a still, which is what stays wherever no kernel runs."""

from typing import Any

import ipywidgets as ipw

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
Still = tuple[dict[str, Any], dict[str, Any]]  # data and metadata, each by MIME type


class WithStill(ipw.VBox):
    """A box of widgets. A subclass gives `still`, and a `__repr__` that describes it in words."""

    # ipywidgets 7 shows a widget through this method, which IPython would call in place of ours.
    _ipython_display_ = None

    def still(self) -> Still:
        """What to show in the widget's place."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **_: Any) -> Still:
        data, metadata = self.still()
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return data | {WIDGET_VIEW: view, "text/plain": repr(self)}, metadata
