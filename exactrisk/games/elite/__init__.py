"""Elite Risk outside a single battle: where each kind of unit comes from, and which to take."""

from exactrisk.games.elite.choices import artillery_against_cavalry, best_mix, card_choice, fortifying_value
from exactrisk.games.elite.supply import can_fortify, card_options, fortify, income, starting_army

__all__ = [
    "artillery_against_cavalry",
    "best_mix",
    "can_fortify",
    "card_choice",
    "card_options",
    "fortify",
    "fortifying_value",
    "income",
    "starting_army",
]
