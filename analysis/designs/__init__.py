"""Invented games, on which the bots are tested.

Salt & Signal has four kinds of unit, points, powers and fog. Its plainer form is only a fight for capitals.
"""

from pathlib import Path

SALT_BOARD = Path(__file__).parent / "salt-and-signal" / "map"
SALT_RULES = SALT_BOARD.with_name("capitals.toml")
SALT_IN_FULL = SALT_BOARD.with_name("rules.toml")
