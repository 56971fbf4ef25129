"""How large a board may be. Each is far above any map in play, and refuses within seconds."""

from __future__ import annotations

from exactrisk.base import limits

TERRITORIES = 10_000
BORDERS = 200_000
BONUSES = 50_000
MEMBERSHIPS = 1_000_000  # the sizes of all bonus sets, added up
NAME_LENGTH = 200
NUMBER = 10**9
FILE_BYTES = 16 * 2**20
TOML_BYTES = 4 * 2**20
TOML_VALUES = 400_000
UNPACKED_BYTES = 32 * 2**20  # a workbook, once unzipped
ROWS = 250_000
COLUMNS = 1000
CELLS = 2_000_000
XML_ELEMENTS = 400_000
JSON_VALUES = 1_000_000
YAML_VALUES = 400_000  # with each alias counted as all that it stands for
PYTHON_MARKS = 400_000  # the characters outside one table's names, since Python's parser takes much memory
FILES = 30  # that make one map
NESTING = 100  # of XML, DOT and GML


def check_count(count: int, most: int, what: str, source: str = "The board") -> None:
    """Refuse more than `most` of something."""
    limits.check_count(count, most, what, source, "Use a smaller board.")
