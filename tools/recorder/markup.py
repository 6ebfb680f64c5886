"""A recording as HTML: a still with its caption, and the controls that player.js brings to life."""

import json
from html import escape

from tools.recorder.recording import INDEX, STILL, Control, Recording


def figure(recording: Recording, address: str) -> str:
    """One line of HTML. `address` leads from the page to a copy of the recording's folder."""
    address, (width, height) = escape(address), recording.size
    return (
        f'<figure class="gnb-player" data-recording="{address}/{INDEX}" '
        f'style="max-width: {width}px">'
        f'<div class="gnb-controls">{"".join(map(_control, recording.controls))}</div>'
        f'<img src="{address}/{STILL}" alt="{escape(recording.alt)}" '
        f'width="{width}" height="{height}" loading="lazy">'
        f'<figcaption><p role="status">{escape(recording.caption)}</p>{_note(recording)}'
        "</figcaption></figure>"
    ).replace("\n", "&#10;")


def _note(recording: Recording) -> str:
    if not recording.fewer:
        return ""
    if any(control.kind == "slider" for control in recording.controls):
        return '<p class="gnb-fewer">In the notebook, you can move in smaller steps.</p>'
    return '<p class="gnb-fewer">Here you choose from a list. In the notebook, you can type.</p>'


def _control(control: Control) -> str:
    start, title = escape(control.start), f"<span>{escape(control.title)}</span>"
    # Without this, a browser that reloads the page moves the control but not the still.
    common = 'autocomplete="off"'
    if control.kind == "slider":
        # It counts the recorded steps, so that each is as easy to reach, however close in value.
        widest = max(map(len, control.labels))
        inside = (
            f'{title}<input type="range" {common} max="{len(control.labels) - 1}" '
            f'value="{control.labels.index(control.start)}" aria-valuetext="{start}" '
            f'data-labels="{escape(json.dumps(control.labels))}">'
            f'<b aria-hidden="true" style="min-width: {widest}ch">{start}</b>'
        )
    elif control.kind == "tick box":
        inside = f'<input type="checkbox" {common}{" checked" * (start == "yes")}>{title}'
    else:
        options = "".join(
            f'<option value="{label}"{" selected" * (label == start)}>{label}</option>'
            for label in map(escape, control.labels)
        )
        inside = f"{title}<select {common}>{options}</select>"
    return f"<label>{inside}</label>"
