"""A paper's advice. Each change comes from a function that tested it, and is printed with its effect."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from exactrisk.base.chance import Number
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import listing, name, num, pct, points, share

if TYPE_CHECKING:
    from exactrisk.fairness.tuning.unit_advice import UnitAdvice
    from exactrisk.fairness.whole_games.balance import Balance
    from exactrisk.fairness.whole_games.board_tuning import BoardTuning
    from exactrisk.fairness.whole_games.fair_start import FairStart

SETTINGS = "A change is written as a setting of the rules, which the option `--set` applies."


def _span(wins: Sequence[Number]) -> str:
    return " to ".join(dict.fromkeys(map(pct, (min(wins), max(wins)))))


def _basis(found: UnitAdvice) -> str:
    return "exact" if found.about["exact"] else "floats"


def purchases(paper: Paper, found: UnitAdvice, within: Number = 0.05) -> str:
    """Add who wins when both sides buy their best army (`@purchases`), and what each unit adds (`@barred`).

    `within` is the one that was given to `unit_advice`.
    """
    rows = [row for row in found.rows if row.rules == found.rows[0].rules]
    budgets = listing(num(row.budget) for row in rows)
    paper.say(
        f"""A price is fair only if it stands up to players who shop well. So we gave both sides the same budget, let
        each buy an army without seeing the other's, and solved that as a game between the two buyers, over all the
        armies that they can afford. Where each army has an answer that beats it, the best plan is to pick among several
        at random. We call the purchase fair if the attacker then wins within {points(within, 0)} points of half the
        time, at each budget."""
    )
    paper.say(
        f"""@purchases has the result for budgets of {budgets}{", in floats" if _basis(found) == "floats" else ""}.
        {name(found.verdict)} The _gain_ is the most that a side gains by buying well when the other buys only plain
        units. It shows how hard the prices punish a newcomer. @barred shows how much each kind of unit matters."""
    )
    paper.table(
        "purchases",
        "What each side should buy, and the attacker's chance when both do.",
        ("Budget", "The attacker buys", "The defender buys", "Attacker wins", "Gain, in points"),
        [
            (num(r.budget), r.attacker_buys, r.defender_buys, pct(r.win), points(r.gain_over_plain))
            for r in rows
        ],
        words=3,
    )
    paper.table(
        "barred",
        f"""The points of chance that a side loses if it alone may not buy a unit, at a budget of
        {num(rows[-1].budget)}.""",
        ("Unit", "Cost", "The attacker loses", "The defender loses"),
        [(unit, num(cost), *map(points, losses)) for unit, cost, *losses in found.units.rows],
    )
    figure = f"{_span([row.win for row in rows])} at budgets of {budgets}"
    paper.verdict("Are the units and their prices fair?", name(found.verdict), figure, basis=_basis(found))
    return name(found.verdict)


def unit_changes(paper: Paper, found: UnitAdvice) -> str:
    """Add the changes to the units that helped, as `@unit-changes`."""
    if not found.suggestions:
        finding = (
            "The purchase is already fair" if found.fair else "No change to the units that we tried helps"
        )
        finding += ", so we advise no change to the units or their prices."
        paper.say(f"*The units.* {finding}")
        return finding
    best = found.suggestions[0]
    budgets = [row.budget for row in found.rows[: len(best.before)]]
    finding = f"""For a fairer purchase, set `{name(best.changes)}`. With both sides adapting to that, the attacker wins
    {_span(best.after)} of the time instead of {_span(best.before)}, which is
    {"fair" if best.fair else "better, but not yet fair"}."""
    paper.say(
        f"""*The units.* We tried small changes to the special units, and solved the purchase again after each. We
        dropped any that made an uneven budget worse, put a unit out of use, or punished a newcomer much more.
        @unit-changes has the best of the rest. {finding}"""
    )
    rows = [("As given", best.before), *((each.changes, each.after) for each in found.suggestions)]
    paper.table(
        "unit-changes",
        f"The attacker's chance when both sides buy their best army, before and after each change. {SETTINGS}",
        ("Rules", *(f"Budget {num(budget)}" for budget in budgets)),
        [(changes, *map(pct, wins)) for changes, wins in rows],
    )
    figure = f"{_span(best.after)}, from {_span(best.before)}"
    paper.verdict(
        "What would make the purchase fairer?", f"Set `{name(best.changes)}`.", figure, basis=_basis(found)
    )
    return finding


def seat_changes(paper: Paper, found: Balance | FairStart, tag: str = "") -> str:
    """Add the extra units that even out the seats, as `@seat-bonus`."""
    from exactrisk.fairness.whole_games.fair_start import FairStart, outcome
    from exactrisk.fairness.whole_games.games import side_names

    start = found if isinstance(found, FairStart) else found.fair_start
    test = start._test
    if not test.helps:
        finding = "No extra units for any seat made new games clearly more even, so we advise none."
        if not test.before.is_uneven:
            finding = "No seat had a clear edge, so we advise no extra units for any."
        paper.say(f"*The seats.* {finding}")
        return finding
    units = listing(map(num, start.seat_bonus))
    finding = f"Giving the seats {units} extra units in their first turn {name(outcome(test))}"
    paper.say(
        f"""*The seats.* We searched for the extra units in each seat's first turn that bring the shares of wins closest
        to equal. A search can be lucky, so we then tested its answer on new deals and dice, with the seed
        {test.after.run.seed} (@seat-bonus{tag}). {finding} The setting is `seat_bonus={start.seat_bonus}`."""
    )
    extras = [row[1] for row in start.table.rows]
    rows = zip(
        side_names(test.before.run.match),
        extras,
        *(map(share, x) for x in (start.before, start.after)),
        strict=True,
    )
    caption = "Each seat's share of the wins in new games, without and with the extra units."
    paper.table(f"seat-bonus{tag}", caption, ("Seat", "Extra units", "Without", "With"), rows)
    before, after = (games.largest_edge for games in (test.before, test.after))
    assert before is not None and after is not None
    paper.verdict(
        "What would make the seats fairer?",
        f"Give them {units} extra units in their first turn.",
        f"the largest edge falls from {points(before.value)} to {points(after.value)} points",
        basis="sampled",
        level="whole game",
    )
    return finding


def map_changes(paper: Paper, tuning: BoardTuning) -> str:
    """Add the bonuses and starting units that helped, as `@map-changes`, with the evidence for them."""
    changed = bool(tuning.bonuses or tuning.units)
    paper.say(
        f"""*The map.* We looked for bonuses that make each continent about as good to start with, for its size, as any
        other. A continent's _pull_ is what being dealt it adds to the logarithm of a seat's odds of winning, for each
        of its territories, and the _gap_ between continents is the standard deviation of their pulls. We kept a change
        only if it also helped in new games, with another seed. {name(" ".join(tuning.verdicts))}"""
    )
    if not changed:
        return "No change to the map that we tried clearly helped."
    labels = [f"map-effect-{n}" for n in range(1, len(tuning._evidence) + 1)]
    paper.say(f"@map-changes lists the changes, and their effects are in {listing(f'@{x}' for x in labels)}.")
    rows = [(of, change, old, new) for change, of, old, new in tuning.table.rows]
    paper.table(
        "map-changes", "The advised changes to the map.", ("Place", "What", "Now", "Advised"), rows, words=2
    )
    for label, table in zip(labels, tuning._evidence, strict=True):
        of_continents = table.columns[0] == "continent"
        unit = " The figures are points of a seat's share of the wins." if of_continents else ""
        caption = f"{name(table.title)}{unit} These are new games, before and after the change."
        paper.table(label, caption, (column.capitalize() for column in table.columns), table.rows)
    changes = [f"the bonus of {name(land)} to {value}" for land, value in tuning.bonuses.items()]
    changes = changes if len(changes) <= 4 else [f"{len(changes)} bonuses"]
    if tuning.units:
        changes.append(f"the starting units of {len(tuning.units)} territories")
    finding = f"Change {listing(changes)}, as in @map-changes."
    paper.verdict(
        "What would make the map fairer?", finding, f"see @{labels[0]}", basis="sampled", level="whole game"
    )
    return f"Changing {listing(changes)} made the map more even in new games."
