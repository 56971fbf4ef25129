"""A battle, a table of chances and the army needed, under rules with a `[showdown]` table."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from exactrisk.base.chance import Exact, Number, parse_chance, to_float
from exactrisk.base.display import Summary, Table
from exactrisk.base.distribution import Weights
from exactrisk.base.errors import ExactRiskError
from exactrisk.base.limits import check_count
from exactrisk.base.result import figure, result
from exactrisk.battles.endings import Losses
from exactrisk.combat.showdown import cards
from exactrisk.rules.army import Army
from exactrisk.rules.model import Role, Rules
from exactrisk.rules.tables.showdown import soldiers

MAX_CELLS = 1_000_000


def _about(rules: Rules) -> dict[str, Any]:
    return {"rules": rules.label, "play": cards.PLAY, "count": "soldiers that fight", "exact": True}


def _count(army: Any, rules: Rules, side: str, least: int = 0) -> int:
    """The soldiers in an army, which may be far more than any dice battle allows."""
    if isinstance(army, str) and re.fullmatch(r"\s*(\d{1,15}|\d{1,3}(,\d{3}){1,4})\s*", army):
        army = int(army.replace(",", ""))
    elif isinstance(army, str | Mapping):
        army = rules.army(army).total
    return soldiers(army, f"The number of {side}", least)


@result
class ShowdownBattle(Losses):
    """A battle that is settled by strength and cards.

    `if_won` and `if_lost` are (attackers left, defenders left) after the attacker's win or defeat.
    """

    attackers: int = figure(printed=False)
    defenders: int = figure(printed=False)
    win: Number = figure("Attacker wins", chance=True)
    exact: bool = figure(printed=False)
    cards_decide: bool = figure("The cards decide")
    attacker_cards: tuple[Exact, ...] = figure(means="How often it should play each card.", printed=False)
    defender_cards: tuple[Exact, ...] = figure(means="How often it should play each card.", printed=False)
    if_won: tuple[int, int]
    if_lost: tuple[int, int]
    rules: Rules

    error_bound = 0.0

    @property
    def outcomes(self) -> dict[tuple[Army, Army], Number]:
        """The chance of each (attackers left, defenders left). Even the beaten side has survivors."""
        unit = self.rules.units[0]

        def army(count: int) -> Army:
            return Army({unit.name: count}, {unit.name: unit.plural})

        return dict(Weights.of(((army(a), army(d)), chance) for _, a, d, chance in self.table.rows))

    @property
    def _sizes(self) -> tuple[int, int]:
        return self.attackers, self.defenders

    @property
    def table(self) -> Table:
        endings = [("attacker", *self.if_won, self.win), ("defender", *self.if_lost, 1 - self.win)]
        columns = ("winner", "attackers_left", "defenders_left", "chance")
        return Table("Endings", columns, [row for row in endings if row[-1]], ["chance"])

    @property
    def summary(self) -> Summary:
        tables = [self.table]
        if self.cards_decide:
            mixes = {"attacker": self.attacker_cards, "defender": self.defender_cards}
            rows = [(side, *card) for side, mix in mixes.items() for card in enumerate(mix, 1)]
            tables.append(Table("How often to play each card", ("side", "card", "chance"), rows, ["chance"]))
        note = "A beaten attacker goes back. A beaten defender's survivors go to any area it still holds."
        return Summary(f"{self.attackers:,} soldiers attack {self.defenders:,}", self.facts, tables, [note])

    @property
    def about(self) -> dict[str, Any]:
        return _about(self.rules) | {"exact": self.exact}


def battle(attackers: Any, defenders: Any, rules: Rules, exact: bool = True) -> ShowdownBattle:
    """A battle in which both sides play their cards as well as they can. An empty area defends with 0."""
    table = cards.showdown_of(rules)
    attack, defence = _count(attackers, rules, "attackers", 1), _count(defenders, rules, "defenders")
    lead = attack - defence
    win, attacker_cards, defender_cards = cards.equilibrium(lead, table)
    return ShowdownBattle(
        attackers=attack,
        defenders=defence,
        win=win if exact else to_float(win),
        exact=exact,
        cards_decide=cards.cards_decide(lead, table),
        attacker_cards=attacker_cards,
        defender_cards=defender_cards,
        if_won=(cards.left_after(attack, True, table), cards.left_after(defence, False, table)),
        if_lost=(cards.left_after(attack, False, table), cards.left_after(defence, True, table)),
        rules=rules,
    )


def _axis(axis: Any, rules: Rules, side: str, least: int) -> list[int]:
    """A list is taken as it is. A count gives every whole number of tokens below it, and then itself."""
    if isinstance(axis, str | Mapping) or not isinstance(axis, Iterable):
        most, token = _count(axis, rules, side, 1), cards.showdown_of(rules).token
        step = token if most >= token else 1
        axis = itertools.chain(range(step, most, step), [most])
    counts = [_count(each, rules, side, least) for each in itertools.islice(axis, MAX_CELLS + 1)]
    if not counts:
        raise ExactRiskError(f"The list of {side} is empty.", "Give at least one army.")
    return counts


def chances(
    attackers: Any, defenders: Any, rules: Rules
) -> tuple[Sequence[int], Sequence[int], list[list[Exact]], dict[str, Any]]:
    """The fields of a table of win chances: its two axes, its cells and its assumptions."""
    rows, columns = _axis(attackers, rules, "attackers", 1), _axis(defenders, rules, "defenders", 0)
    check_count(len(rows) * len(columns), MAX_CELLS, "chances", "This table", "List fewer armies.")
    table = cards.showdown_of(rules)
    by_lead = {lead: cards.win_chance(lead, table) for lead in {a - d for a in rows for d in columns}}
    return rows, columns, [[by_lead[a - d] for d in columns] for a in rows], _about(rules)


def needed(
    opponent: Any, chance: Number | str, rules: Rules, role: Role = "attacker"
) -> tuple[int, dict[int, Exact], dict[str, Any]]:
    """The fewest soldiers, in whole tokens, with which `role` reaches `chance`.

    Returns that number, the role's chance with it and with up to two tokens fewer and more, and the assumptions.
    """
    table, wanted, attacking = cards.showdown_of(rules), parse_chance(chance), role == "attacker"
    other = _count(opponent, rules, "defenders") if attacking else _count(opponent, rules, "attackers", 1)
    token = table.token
    least = token if attacking else 0

    def own(count: int) -> Exact:
        win = cards.win_chance(count - other if attacking else other - count, table)
        return win if attacking else Exact(1 - win)

    turns = (other + lead if attacking else other - lead + 1 for lead in cards.turning_leads(table))
    sizes = sorted({least, *(max(least, -(-size // token) * token) for size in turns)})
    count = next(size for size in sizes if own(size) >= wanted)  # the largest is sure, whatever the cards
    nearby = range(max(least, count - 2 * token), count + 3 * token, token)
    return count, {size: own(size) for size in nearby}, _about(rules) | {"tokens": f"of {token:,} soldiers"}
