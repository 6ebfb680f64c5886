"""A recording as HTML: a still with its caption, and the controls that player.js brings to life."""

import json
from html import escape

from tools.recorder.recording import INDEX, STILL, Control, Recording

# Without this, a browser that reloads the page moves the controls but not the still.
FORGET = 'autocomplete="off"'
# A finger cannot hit one step in a hundred. Keys and screen readers step the slider itself.
STEP_BUTTONS = "".join(
    f'<button type="button" value="{step}" tabindex="-1" aria-hidden="true">{sign}</button>'
    for step, sign in ((-1, "−"), (1, "+"))
)


def figure(recording: Recording, address: str) -> str:
    """One line of HTML. `address` leads from the page to a copy of the recording's folder."""
    address, (width, height) = escape(address), recording.size
    sliders = [control for control in recording.controls if control.kind == "slider"]
    title = max((len(slider.title) for slider in sliders), default=0)
    value = max((len(label) for slider in sliders for label in slider.labels), default=0)
    return (
        f'<figure class="gnb-player" data-recording="{address}/{INDEX}" '
        f'style="max-width: {width}px; --title: {title}ch; --value: {value}ch">'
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
    if control.kind == "slider":
        # It counts the recorded steps, so that each is as easy to reach, however close in value.
        return (
            f'<div class="gnb-slider"><label>{title}<input type="range" {FORGET} '
            f'max="{len(control.labels) - 1}" value="{control.labels.index(control.start)}" '
            f'aria-valuetext="{start}" data-labels="{escape(json.dumps(control.labels))}">'
            f'<b aria-hidden="true">{start}</b></label>{STEP_BUTTONS}</div>'
        )
    if control.kind == "tick box":
        return (
            f'<label><input type="checkbox" {FORGET}{" checked" * (start == "yes")}>{title}</label>'
        )
    options = "".join(
        f'<option value="{label}"{" selected" * (label == start)}>{label}</option>'
        for label in map(escape, control.labels)
    )
    return f"<label>{title}<select {FORGET}>{options}</select></label>"
