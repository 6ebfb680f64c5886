"""What worksheets, question banks and homework share."""

import json
import re

from jinja2 import Environment, PackageLoader, StrictUndefined

from gnb_core._support.files import lesson_files

TEMPLATES = Environment(
    loader=PackageLoader("gnb_core.classroom"), autoescape=True, undefined=StrictUndefined
)


def lesson_titles() -> dict[str, str]:
    """Each lesson's number, and the first part of its heading.

    >>> lesson_titles()["05"]
    'Build'
    """
    titles = {}
    for path in lesson_files():
        opening = "".join(json.loads(path.read_bytes())["cells"][0]["source"])
        titles[path.name[:2]] = re.findall(r"· ([^:\n]+)", opening)[0]
    return titles
