"""Risk of Thrones: sites and their caps, sieges, trade, the Merchants set-up and the power tracks."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
