"""The site's exercises."""

from tools.site.lesson import Site


def add(site: Site) -> None:
    """Leave the exercises as the notebooks store them."""
