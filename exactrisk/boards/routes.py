"""Users find these two with the other questions on boards, but they are answered in `search`."""

from exactrisk.search.routes import best_route, conquest_order

__all__ = ["best_route", "conquest_order"]
