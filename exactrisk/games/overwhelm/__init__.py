"""Overwhelm: recruit with a die, move one marker, and settle battles with soldiers and a card."""

import lazy_loader

# A battle needs neither a board nor the engine, so each question loads on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
