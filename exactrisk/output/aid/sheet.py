"""Setting an aid on one page, and writing it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from exactrisk.base.errors import ExactRiskError
from exactrisk.base.files import PathLike, safe_write
from exactrisk.boards.board import Board
from exactrisk.boards.loading import BoardLike
from exactrisk.output.aid import battle_words, small_print, turn_words
from exactrisk.output.aid.grounds import Armies, Odds, grounds_of, odds_on
from exactrisk.output.exporting import check_output
from exactrisk.output.formats.contents import contents_of
from exactrisk.output.formats.pages import page_of
from exactrisk.output.formats.pdf import GRID_TOOLS, odds_table, text_table
from exactrisk.output.typesetting import compile_pdf, string, text
from exactrisk.play.setting_up import board_and_rules
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import Rules, RulesLike

Sections = dict[str, dict[str, str]]  # each heading's lines, by their topics

_TURN, _GROUND, _GAME, _POWERS = "Your turn", "The ground", "The game", "Powers"
_FULL = "the sheet is too full"
# The words get the largest type that leaves the grids a good size, or else the smallest that is legible.
_LAYOUT = f"""
#set page(paper: "a4", margin: 11mm)
#set text(size: 10pt, number-width: "tabular")
#set par(leading: 0.5em, spacing: 0.65em)
#show heading: set block(above: 0.9em, below: 0.5em)
#show heading.where(level: 1): set text(size: 17pt)
#show regex("[\\\\pL\\\\pN]{{20,}}"): long => long.text.clusters().join(sym.zws)
{GRID_TOOLS}
#let tile(title, odds) = context block(width: measure(odds).width, stack(
  spacing: 3pt, align(center, strong(title)), odds,
))
#let sheet(head, blocks, key, tiles, foot) = layout(page => {{
  let best(size) = {{
    let sized(body, size) = block(width: page.width, text(size: size, body))
    let heights = blocks.map(each => measure(text(size: size, each), width: page.width / 2 - 7pt).height + 6pt)
    let cut = range(1, blocks.len())
      .sorted(key: n => calc.abs(2 * heights.slice(0, n).sum() - heights.sum()))
      .first()
    let halves = (blocks.slice(0, cut).join(), blocks.slice(cut).join())
    let top = sized([#head #v(3pt) #grid(columns: (1fr, 1fr), column-gutter: 14pt, ..halves) #key], size)
    let bottom = sized(foot, 7.5pt)
    let room = page.height - measure(top).height - measure(bottom).height - 16pt
    let space = (width: page.width, height: room)
    let grids = range(calc.min(tiles.len(), 4))
      .map(n => grid(columns: n + 1, gutter: 9pt, align: center + alignment.bottom, ..tiles))
      .sorted(key: each => factor(each, space))
      .last()
    (top: top, bottom: bottom, space: space, grids: grids, factor: factor(grids, space))
  }}
  let found = none
  for size in (10pt, 9pt, 8pt) {{
    found = best(size)
    if found.factor >= 0.8 {{ break }}
  }}
  assert(found.factor >= 0.65, message: "{_FULL}")
  let grids = block(width: 100%, height: found.space.height, scaled(found.grids, found.space))
  stack(spacing: 7pt, found.top, grids, found.bottom)
}})
"""


def _sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def _blocks(heading: str, lines: Mapping[str, str]) -> list[str]:
    """A section, in pieces between which a column may end."""
    items = [f"[*{text(_sentence(topic))}:* {text(words)}.]" for topic, words in lines.items()]
    blocks = [f"#par(hanging-indent: 1em){item}\n" for item in items]
    if heading == _TURN:
        blocks = [f"#enum(spacing: 0.65em, tight: false, {', '.join(items)})\n"]
    elif heading != _POWERS:  # only they can be too many for one column
        blocks = ["".join(blocks)]
    return [f"== {heading}\n{blocks[0]}", *blocks[1:]] if items else []


def _tile(odds: Odds, named: bool) -> str:
    contents = contents_of(odds.chances.to_frame())
    assert contents.grid
    (table,) = page_of(contents, "a PDF", places=0).tables
    title = _sentence(battle_words.ground_name(odds.grounds)) if named else ""
    return f"tile({string(title)}, {odds_table(table, contents.grid, tight=True)}), "


def _source(rules: Rules, sections: Sections, key: str, tiles: str, foot: Sequence[str]) -> str:
    title, units = f"Player's aid: {rules.label}", text_table(battle_words.unit_table(rules))
    blocks = [block for each in sections.items() for block in _blocks(*each)]
    has_ranks = any(" to rank " in each for each in (units, *blocks))
    return f"""#set document(title: {string(title)})
{_LAYOUT}
#sheet(
  [= {text(title)}
== Units
{units}],
  ({"".join(f"[{block}], " for block in blocks)}),
  [== The attacker's chance to win
{text(key)}],
  ({tiles}),
  [*Assumptions.* {text(foot[0])} {"Rank 1 is a side's highest die, and rank 2 its next." * has_ranks}

*Left out.* {text(foot[1])}],
)"""


def _shorten(sections: Sections) -> str | None:
    """Take out the longest part that a turn can be played without, and name it."""
    lengths: dict[tuple[str, str], int] = {
        (heading, topic): len(words)
        for heading in (_GROUND, _GAME)
        for topic, words in sections[heading].items()
        if topic != "To win"
    }
    if powers := sections[_POWERS]:  # they need each other, so they go together
        lengths[_POWERS, _POWERS] = sum(map(len, (*powers, *powers.values())))
    if not lengths:
        return None
    heading, topic = max(lengths, key=lengths.__getitem__)
    sections[heading] = (
        {} if heading == _POWERS else {k: v for k, v in sections[heading].items() if k != topic}
    )
    return topic


def _typeset(rules: Rules, board: Board | None, armies: Armies) -> bytes:
    """The page. While it is too full, its longest line moves to the list of what is left out."""
    grounds = grounds_of(rules, board)
    grids = odds_on(rules, grounds, armies)
    shown = [ground for ground in grounds if any(ground in odds.grounds for odds in grids)]
    sections: Sections = {
        _TURN: turn_words.steps(rules, board),
        "A battle": battle_words.battle(rules),
        _GROUND: battle_words.ground(rules, shown),
        _GAME: turn_words.aims(rules, board),
        _POWERS: turn_words.powers(rules),
    }
    missing = list(small_print.left_out(rules, board, [each for each in grounds if each not in shown]))
    assumed = small_print.assumed(rules, board, grids, armies)
    tiles = "".join(_tile(odds, named=len(grounds) > 1) for odds in grids)
    attack, defence = (rules.unit(name).plural for name in armies.units(rules))
    who = f", for {attack} against {defence}" if rules.units[1:] else ""
    key = f"In per cent{who}. The black line is break-even: on its blue side the chance is 50% or more."
    dropped: list[str] = []
    while True:
        no_room = [f"for lack of room, the words on {battle_words.some(dropped)}"] if dropped else []
        foot = assumed, _sentence("; ".join([*missing, *no_room])) + "."
        try:
            return compile_pdf(_source(rules, sections, key, tiles, foot))
        except ExactRiskError as error:
            if _FULL not in str(error):
                raise
        if (topic := _shorten(sections)) is None:
            raise ExactRiskError(
                f"The rules and the grids of {rules.label} do not fit legibly on one page.",
                "Give a smaller size. For the rules alone, export them as a PDF.",
            )
        dropped.append(topic)


def write(rules: RulesLike | None, path: PathLike, board: BoardLike | None, armies: Armies) -> None:
    """Write the sheet, after refusing a path that it could not go to."""
    if Path(str(path)).suffix.lower() != ".pdf":
        raise ExactRiskError(f"An aid is a PDF, and {path} does not end in .pdf.", "Try aid.pdf.")
    check_output(path)
    if board is None:
        played, game = None, load_rules("classic" if rules is None else rules)
    else:
        played, game = board_and_rules(board, rules)
    page = _typeset(game, played, armies)
    with safe_write(path) as scratch:
        scratch.write_bytes(page)
