"""Boards: one model, many file formats, and the analyses that a map maker needs."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
