"""Elite Risk outside a single battle: where each kind of unit comes from, and which to take."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
