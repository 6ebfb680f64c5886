"""The live pictures: each function returns controls joined to a picture from `plots`."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
