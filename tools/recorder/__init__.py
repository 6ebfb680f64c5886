"""Record the lessons' live pictures, so that a page can play them with no Python behind it.

    for recording in record(lessons, cache):
        shutil.copytree(recording.folder, site / "pictures" / recording.folder.name)
        html = figure(recording, f"pictures/{recording.folder.name}")

A page that holds such a figure also needs player.js and player.css, from tools/site/static.
"""

from tools.recorder.markup import figure
from tools.recorder.recording import Recording
from tools.recorder.studio import record

__all__ = ["Recording", "figure", "record"]
