"""The questions that `exactrisk.fairness` offers from other packages."""

from exactrisk.fairness.purchase import best_buy
from exactrisk.sweeps.sweeping import sweep

__all__ = ["best_buy", "sweep"]
