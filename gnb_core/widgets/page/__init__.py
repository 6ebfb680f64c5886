"""What ipywidgets leaves to us in the notebook's page: the keyboard, names, and a stopped Python.

Each widget carries the script and the styles with it, so nothing is installed in Jupyter. Where a
page refuses the script, the controls still work as plain ipywidgets.
"""

import html
from importlib.resources import files

import ipywidgets as ipw

_SCRIPT, _STYLES = (
    files(__name__).joinpath(f"controls.{kind}").read_text("utf-8") for kind in ("js", "css")
)
RUN_AGAIN = (
    "Click the code of this cell, and choose <b>Run &gt; Run All Above Selected Cell</b> in the "
    "menu. Then run this cell."
)
# The styles show one of these at a time, or none.
NOTICES = {
    "working": "Working…",
    "silent": "Python has not answered yet. If a cell is running, wait for it. If no cell is "
    f"running, Python has stopped. {RUN_AGAIN}",
    "stopped": f"<b>These controls have stopped, because Python was restarted.</b> {RUN_AGAIN}",
}


def notice() -> ipw.HTML:
    """The part of a widget that says why it does not answer. It brings the script and styles."""
    texts = "".join(f'<p class="gnb-{name}" hidden>{text}</p>' for name, text in NOTICES.items())
    # A <script> that is added to a page does not run, but a style's handler does.
    styles = f'<style onload="{html.escape(_SCRIPT)}">{_STYLES}</style>'
    return ipw.HTML(f'{styles}<div role="status">{texts}</div>').add_class("gnb-notice")
