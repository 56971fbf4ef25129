"""The Clone Wars house rules: buying tanks, retreating, defending with an ally, and the opening."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
