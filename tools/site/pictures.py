"""The site's pictures."""

from tools.site.lesson import Site


def add(site: Site) -> None:
    """Leave the pictures as the notebooks store them."""
