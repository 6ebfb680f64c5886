"""Keep a saved notebook readable after its kernel has gone."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def drop_widget_views(notebook: dict[str, Any]) -> None:
    """Remove a notebook's references to live widgets, which leaves their still pictures.

    A reference dies with its kernel. JupyterLab would then show an error in the picture's place.
    """
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def before_save(model: dict[str, Any], **_: object) -> None:
    """Jupyter Server's pre-save hook: keep a saved notebook readable on the next day."""
    if model.get("type") == "notebook" and model.get("content"):
        drop_widget_views(model["content"])
