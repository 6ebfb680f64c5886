"""Turn the rewritten lessons and the docs into pages, with Sphinx."""

import json
import shutil
import sys

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from tools.site import maths
from tools.site.lesson import ROOT, Site
from tools.site.node import HERE


def write(site: Site) -> None:
    """Write every page. Any warning, such as a broken link, stops the build."""
    lessons = {f"notebooks/{lesson.name}": lesson for lesson in site.lessons}

    def use_rewritten(_app: Sphinx, page: str, source: list[str]) -> None:
        if page in lessons:
            source[0] = json.dumps(lessons[page].notebook)

    # myst-nb leaves working files beside the folder that it builds in.
    doctrees = site.folder.with_name("doctrees")
    with patch_docutils(HERE), docutils_namespace():
        app = Sphinx(ROOT, HERE, site.folder, doctrees, "html", status=None, warningiserror=True)
        app.connect("source-read", use_rewritten, priority=100)
        for asset in site.assets:
            if asset.endswith(".css"):
                app.add_css_file(asset, priority=900)
            else:
                app.add_js_file(asset, loading_method="defer")
        app.build()
    if app.statuscode:
        sys.exit("The site was not built. The lines above give the reason.")
    maths.typeset(site)
    shutil.copy(site.folder / "README.html", site.folder / "index.html")
