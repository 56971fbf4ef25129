"""Risk of Thrones: sites and their caps, sieges, trade, the Merchants set-up and the power tracks."""

from exactrisk.games.thrones.commerce import trade_or_land
from exactrisk.games.thrones.merchants import merchants, neutral_garrisons
from exactrisk.games.thrones.powers import payback, powers, with_powers
from exactrisk.games.thrones.sieges import siege, siege_table
from exactrisk.games.thrones.sites import readings, site_values
from exactrisk.games.thrones.supply import factories, fortify

__all__ = [
    "factories",
    "fortify",
    "merchants",
    "neutral_garrisons",
    "payback",
    "powers",
    "readings",
    "siege",
    "siege_table",
    "site_values",
    "trade_or_land",
    "with_powers",
]
