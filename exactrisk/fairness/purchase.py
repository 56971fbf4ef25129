"""The best army for a budget, from one solve over every mix that the budget allows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from exactrisk.base.chance import Exact, Number, complement, parse_chance, parse_number, percent
from exactrisk.base.display import Chart, Fact, Summary, Table, cell_text
from exactrisk.base.errors import ExactRiskError, TooLarge, shown, unknown
from exactrisk.base.result import Result, result
from exactrisk.battles.ladder import between, climb, first_reaching
from exactrisk.battles.win_table import win_chances
from exactrisk.combat.terms import PlayLike
from exactrisk.fairness.variants import has_dice, solving_terms
from exactrisk.rules.army import Army, ArmyLike
from exactrisk.rules.battle_uses import PURCHASE
from exactrisk.rules.loading import load_rules
from exactrisk.rules.model import ROLES, Rules, RulesLike
from exactrisk.rules.questions import question

MAX_MIXES = 200_000
MAX_MATCH = 50  # plain units tried for each unit of the army to match
NOT_A_PRICE = (
    "This is no guide to a fair price, because the opponent does not adapt. Use unit_advice, which lets both "
    "sides buy."
)
_SHOWN_MIXES = 15
_ROLES = {
    **dict.fromkeys(("attacker", "attack"), "attacker"),
    **dict.fromkeys(("defender", "defence", "defense"), "defender"),
    "both": "both",
}
_AIMS = {"attacker": "Takes the territory", "defender": "Holds the territory", "both": "Succeeds"}


def role_named(role: object, both: bool = False) -> Any:
    """`attacker` or `defender`, however it was put; or `both`, where that is allowed."""
    allowed = [*ROLES, "both"] if both else ROLES
    name = _ROLES.get(role.casefold()) if isinstance(role, str) else None
    if name not in allowed:
        raise unknown("role", role, allowed)
    return name


def successes(
    armies: Sequence[Army], opponents: Sequence[Army], rules: Rules, role: str, **solving: Any
) -> tuple[list[list[Number]], dict[str, Any]]:
    """Each army's chance against each opponent, to take the territory or to hold it; and the assumptions."""
    if role == "attacker":
        table = win_chances(armies, opponents, rules, **solving)
        return [list(row) for row in table.cells], table.about
    table = win_chances(opponents, armies, rules, **solving)
    held = [list(map(complement, column)) for column in zip(*table.cells, strict=True)]
    return held, table.about


def slack(about: dict[str, Any]) -> float:
    """The most by which two equal chances in a table can differ. It is 0 for fractions."""
    return 2 * about.get("error_bound", 0)


class Bracket(NamedTuple):
    """`low` plain units do no better than an army's `chance`, and `high` no worse. `between` interpolates."""

    chance: Number
    low: int | None
    high: int | None
    between: Number | None


def plain_match(army: Army, opponent: Army, rules: Rules, role: str, **solving: Any) -> tuple[Bracket, dict]:
    """How many of the rules' first unit do as well as `army`; and the assumptions.

    A chance of 0 or 1 cannot be matched in any useful sense, so it has no bracket.
    """
    cells, about = successes([army], [opponent], rules, role, **solving)
    chance = cells[0][0]
    if chance in (0, 1):
        return Bracket(chance, None, None, None), about

    def plain_ladder(height: int) -> tuple[list[Number], float]:
        plain = [rules.army(count) for count in range(1, height + 1)]
        cells, plain_about = successes(plain, [opponent], rules, role, **solving)
        near = max(slack(about), slack(plain_about)) * (chance if role == "attacker" else 1)
        return [0, *(row[0] for row in cells)], near

    ladder, near = climb(
        plain_ladder,
        lambda solved: first_reaching(solved[0], chance, solved[1]) is not None or not solved[0][-1],
        2 * army.total + 4,
        MAX_MATCH * army.total,
    )
    return bracket(ladder, chance, near, about["exact"]), about


def bracket(ladder: Sequence[Number], chance: Number, near: float, exact: bool) -> Bracket:
    """Where `chance` falls among the chances of 0, 1, 2, ... plain units. Within `near` of one is level with it."""
    count = first_reaching(ladder, chance, near)
    if count is None:
        return Bracket(chance, len(ladder) - 1, None, None)
    if -near <= ladder[count] - chance <= near:
        return Bracket(chance, count, count, Exact(count) if exact else float(count))
    return Bracket(chance, count - 1, count, between(ladder, count, chance))


class Mix(NamedTuple):
    """An army to buy, with its chance overall and in each role that was asked for."""

    army: Army
    cost: Number
    chance: Number
    take: Number | None
    hold: Number | None


@result
class Purchase(Result):
    """The best army for a budget, as `army`, with its `chance`.

    `mixes` lists the armies from best to worst. It leaves out those with money to spare, unless one is the best.
    """

    budget: Exact
    opponent: Army
    rules: Rules
    role: str
    mixes: tuple[Mix, ...]
    about: dict[str, Any]

    @property
    def army(self) -> Army:
        """The best army to buy. Among equals, it has the most of the rules' first unit."""
        return self.mixes[0].army

    @property
    def chance(self) -> Number:
        """Its chance of taking the territory, of holding it, or of either in the stated shares."""
        return self.mixes[0].chance

    @property
    def win(self) -> Number:
        """The attacker's chance, whichever side buys. With both roles, it is the best army's when it attacks."""
        take = self.mixes[0].take
        return complement(self.chance) if take is None else take

    @property
    def best_pure(self) -> Mix | None:
        """The best army of one kind of unit, among those with nothing to spare."""
        return next((mix for mix in self.mixes if len(mix.army) == 1), None)

    @property
    def exact(self) -> bool:
        """Whether the chances are fractions."""
        return bool(self.about["exact"])

    @property
    def table(self) -> Table:
        units = [unit.name for unit in self.rules.units]
        chances = ["chance", *(["take", "hold"] if self.role == "both" else [])]
        counts = [f"{name}_units" if name in ("army", "cost", *chances) else name for name in units]
        rows = [
            (str(mix.army), *(mix.army[name] for name in units), *mix[1 : 2 + len(chances)])
            for mix in self.mixes
        ]
        title = f"What to buy for {cell_text(self.budget)}, against {self.opponent}"
        return Table(title, ["army", *counts, "cost", *chances], rows, chances, Chart("army", "chance"))

    @property
    def summary(self) -> Summary:
        table = self.table
        facts = [Fact("Best buy", str(self.army)), Fact(_AIMS[self.role], self.chance, True)]
        if (pure := self.best_pure) and pure.army != self.army:
            facts.append(Fact("Best of one kind", f"{pure.army}: {percent(pure.chance, 4)}"))
        note = "The opponent's army is fixed. To let both sides buy, ask purchase_game."
        top = table.rows[:_SHOWN_MIXES]
        name = table.title if len(top) == len(table.rows) else f"The best {len(top)} of {len(table.rows):,}"
        return Summary(
            table.title, facts, [Table(name, table.columns, top, table.chances, is_excerpt=True)], [note]
        )

    @property
    def figures(self) -> dict[str, Any]:
        return {"army": dict(self.army), "chance": self.chance, "budget": self.budget}


def buying_rules(rules: RulesLike) -> Rules:
    """Rules under which armies can be bought."""
    game = load_rules(rules)
    if not has_dice(game):
        raise ExactRiskError(
            f"There is nothing to buy in {game.label}: it has one kind of soldier, and a die recruits them."
        )
    return game


def checked_budget(budget: Number | str, rules: Rules, kinds: Sequence[str] = ()) -> Exact:
    """A budget that buys at least one unit."""
    money = parse_number(budget, "The budget")
    cheapest = min(unit.cost for unit in rules.units if not kinds or unit.name in kinds)
    if money < cheapest:
        raise ExactRiskError(f"A budget of {shown(budget)} buys nothing: the cheapest unit costs {cheapest}.")
    return money


def affordable(budget: Exact, rules: Rules, kinds: Sequence[str] = ()) -> list[Army]:
    """Every army that costs at most `budget`, with the most of the first unit first.

    Only `kinds` are on sale, if any are named.
    """
    units = [unit for unit in rules.units if not kinds or unit.name in kinds]
    mixes: list[tuple[tuple[int, ...], Any]] = [((), budget)]
    for unit in units:
        if unit.cost <= 0:
            raise ExactRiskError(
                f"{unit.plural} cost nothing, so a budget buys no end of them.", "Set a cost."
            )
        if sum(left // unit.cost + 1 for _, left in mixes) > MAX_MIXES:
            raise TooLarge(f"This budget allows over {MAX_MIXES:,} mixes.", "Use a smaller one.")
        mixes = [
            ((*counts, n), left - n * unit.cost)
            for counts, left in mixes
            for n in range(left // unit.cost, -1, -1)
        ]
    plurals = {unit.name: unit.plural for unit in units}
    return [Army(dict(zip(plurals, counts, strict=True)), plurals) for counts, _ in mixes if any(counts)]


@question(PURCHASE)
def best_buy(
    budget: Number | str,
    opponent: ArmyLike,
    rules: RulesLike = "classic",
    *,
    role: str = "attacker",
    joining: ArmyLike = 0,
    attack_share: Number | str = "50%",
    play: PlayLike = "optimal",
    exact: bool | None = None,
    on_territory: bool = False,
) -> Purchase:
    """Find the best army that a budget can buy, against an opponent whose army is known.

    Every mix of units within the budget is tried. To let the opponent buy too, use `fairness.purchase_game`.

    Parameters
    ----------
    budget
        The points to spend. Each unit's cost is in the rules.
    opponent
        The other army: a count, or text such as `"3 tanks + 2 guys"`.
    role
        Whether the buyer is the `"attacker"` or the `"defender"`, or `"both"` if it may be either.
    joining
        The buyer's units that are already there.
    attack_share
        With `role="both"`, the chance that the buyer attacks rather than defends.

    Returns
    -------
    Purchase
        The best `army`, its `chance` in the role asked about, and every other mix in `mixes`.

    Examples
    --------
    >>> import exactrisk as er
    >>> str(er.fairness.best_buy(12, 12, "clone-wars").army)
    '6 guys + 2 tanks'
    """
    game, role = buying_rules(rules), role_named(role, both=True)
    money, share = checked_budget(budget, game), parse_chance(attack_share, "attack_share")
    enemy, present = game.army(opponent), game.army(joining)
    cheapest = min(unit.cost for unit in game.units)
    if not enemy:
        raise ExactRiskError("There is no opponent.", "Give it at least one unit.")
    bought = affordable(money, game)
    solving = solving_terms(play, exact, on_territory)
    columns: list[Any] = [[None] * len(bought)] * 2
    for i, side in enumerate(ROLES):
        if role in (side, "both"):
            cells, about = successes([army + present for army in bought], [enemy], game, side, **solving)
            columns[i] = [row[0] for row in cells]
    mixes = []
    for army, take, hold in zip(bought, *columns, strict=True):
        chance = take if hold is None else hold if take is None else share * take + (1 - share) * hold
        mixes.append(Mix(army, game.cost(army), chance, take, hold))
    full = [mix for mix in mixes if mix.cost + cheapest > money]
    top = max(mix.chance for mix in mixes)
    best = next(mix for mix in (*full, *mixes) if top - mix.chance <= slack(about))
    rest = sorted((mix for mix in full if mix is not best), key=lambda mix: mix.chance, reverse=True)
    about = about | {
        "role": f"attacker with chance {percent(share, 0)}, else defender" if role == "both" else role,
        "method": f"all {len(mixes):,} mixes within the budget, by {about['method']}",
    }
    if present:
        about["joining"] = str(present)
    return Purchase(budget=money, opponent=enemy, rules=game, role=role, mixes=(best, *rest), about=about)
