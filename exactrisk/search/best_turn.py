"""`best_turn`: where to place, what to attack and how many to move in, to take some territories this turn."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import field, replace
from functools import cached_property
from itertools import zip_longest
from typing import Any

from exactrisk.base.chance import Number, percent
from exactrisk.base.display import Fact, Summary, Table, in_words
from exactrisk.base.errors import ExactRiskError, TooLarge, whole
from exactrisk.base.limits import Clock
from exactrisk.base.progress import working
from exactrisk.base.result import Result, figure, result
from exactrisk.boards.board import Board
from exactrisk.boards.loading import BoardLike
from exactrisk.boards.names import Names, listed
from exactrisk.boards.uses import (
    CONQUEST,
    INCOME,
    STARTS,
    gives_units,
    if_modified_on_the_map,
    left_out,
    on_board,
    written_armies,
)
from exactrisk.combat.budget import wants_exact
from exactrisk.combat.solvers import combat_for
from exactrisk.play.match import Match
from exactrisk.play.moves import NEUTRAL, Counts, minus, plus
from exactrisk.play.plain import holdings, income, territories
from exactrisk.play.position import Position
from exactrisk.play.powers import in_play
from exactrisk.play.sets import Sets
from exactrisk.play.setting_up import as_written, board_and_rules, with_ways
from exactrisk.play.wording import news
from exactrisk.rules.army import ArmyLike
from exactrisk.rules.model import Rules, RulesLike
from exactrisk.rules.questions import Call, question
from exactrisk.search.backward_induction import MOST_LINKS
from exactrisk.search.conquest import best_plan, useful
from exactrisk.search.every_move import EveryMove
from exactrisk.search.front import MOST_UNITS, Front, Plan, PlannedAttack
from exactrisk.search.upper_bound import ceiling

_ATTACKS = ("source", "target", "attackers", "defenders", "lost", "killed", "move_in", "chance_after")
_RIVALS = ("rival", "places", "breaks", "retakes", "proved_best")
_RIVAL_LINKS, _RIVAL_SECONDS = 4_000_000, 5
Bought = str | Iterable[str] | Mapping[str, str | Iterable[str]]


@result
class BestTurn(Result):
    """A plan for one turn, and its chance."""

    player: str = figure(means="The owner whose turn it is.", printed=False)
    targets: tuple[str, ...] = figure(means="The territories to hold when the attacks end.", printed=False)
    win: Number = figure("Chance", "The chance to hold all the `targets`.", chance=True)
    high: Number = figure(means="No legal plan at all has a chance above this.", chance=True, printed=False)
    proved_best: bool = figure(means="Whether no better plan attacks only those `searched`.", printed=False)
    placing: Mapping[str, int | str] = figure(means="Where the new units go.", printed=False)
    searched: tuple[str, ...] = figure(means="The territories that the search could attack.", printed=False)
    notes: tuple[str, ...] = figure(printed=False)
    about: Mapping[str, Any]
    _plan: Plan = field(compare=False)
    _match: Match = field(compare=False)
    _after: Position = field(compare=False)
    _seconds: float = field(compare=False)

    @property
    def exact(self) -> bool:
        """Whether `win` is a fraction."""
        return not isinstance(self.win, float)

    @property
    def attacks(self) -> Sequence[Any]:
        """The plan's attacks in a successful turn of middling luck, with the number to `move_in` after each."""
        return self.table.named().rows

    @property
    def openings(self) -> Sequence[Any]:
        """Each way to roll the first round, from best to worst, with the chance to `win` if the rest is best."""
        return self._openings().named().rows

    @cached_property
    def rivals(self) -> Sequence[Any]:
        """Each rival's chance to take back some of the targets (`breaks`) or all (`retakes`) in its next turn.

        It is worked out for the position in which `attacks` end, before any fortifying. Unless a row is
        `proved_best`, the rival may have better plans, and a chance is None where none was worked out in time.
        """
        match, after, clock = self._match, self._after, Clock(self._seconds)
        rivals = [seat for seat in territories.living(match, after) if not match.are_allies(after.seat, seat)]
        rows = []
        for done, rival in enumerate(rivals if self.win else ()):
            now, places = paid(match, after, rival)
            row: tuple[Any, ...] = (None, None, False)
            with suppress(TooLarge):
                row = _reply(match, now, self.targets, self.exact, Clock(clock.left / (len(rivals) - done)))
            rows.append((match.seats[rival], places, *row))
        return Table("", _RIVALS, rows).named().rows

    @property
    def table(self) -> Table:
        rows = [attack[:-1] for attack in self._plan.attacks]
        return Table("A successful turn of middling luck", _ATTACKS, rows, ["chance_after"])

    def _openings(self) -> Table:
        return Table("The first round", ("source", "target", "dice", "win"), self._plan.openings, ["win"])

    @property
    def facts(self) -> list[Fact]:
        facts = super().facts
        if self.placing:
            facts.append(Fact("Place", ", ".join(f"{n} on {name}" for name, n in self.placing.items())))
        if self.high == self.win:
            return [*facts, Fact("Search", "proved best among all legal plans")]
        among = f"proved best among the plans that attack only {listed(self.searched)}"
        found = among if self.proved_best else f"the best found among {self._plan.family}"
        bound = f"no legal plan has more than {percent(self.high, 4)} (float)"
        bound = bound if self.high < 1 else "none is known, so another plan may do far better"
        return [*facts, Fact("Search", found), Fact("Bound", bound)]

    @property
    def summary(self) -> Summary:
        tables, notes = [self.table, self._openings()], list(self.notes)
        if self.attacks:
            notes.append(
                "The plan follows the dice. If yours differ from the table's, enter them and ask again."
            )
        if self.rivals:
            bought = ", as the kind of unit that does best," * _can_buy(self._match.rules)
            tables.append(Table("Each rival's reply to that turn", _RIVALS, self.rivals, _RIVALS[2:4]))
            notes.append(
                f"A rival breaks the holding by taking any of it, and retakes it by taking all. It places its "
                f"income{bought} and cashes no cards, {self.player} has not fortified, and no other rival has moved."
            )
        title = f"The best turn for {self.player}, to hold {listed(self.targets)}"
        return Summary(title, self.facts, [table for table in tables if table.rows], notes)

    @property
    def figures(self) -> dict[str, Any]:
        rivals = [row._asdict() for row in self.rivals]
        return super().figures | {"openings": self._openings().records(), "rivals": rivals}


def _can_buy(rules: Rules) -> bool:
    return bool(rules.units[1:]) and any(turn.purchases != "none" for turn in rules._turns)


def _if_needed(call: Call) -> str:
    """Only a rival's income is spent, so purchases count only if they change what that buys."""
    rules, words = call.rules, []
    if rules.turn.purchases != "none":
        words.append("cost")
    if rules.units[0].cost != 1 or _can_buy(rules):
        words.append("purchases")
    if not gives_units(call.board):
        words.append("units_each")
    return " ".join(words)


def _kinds_in_play(call: Call) -> str:
    """Those of the board's armies and of the units to place, unless a rival may buy any."""
    if _can_buy(call.rules):
        return "turn.units.*.raised_in turn.units.*.limit"
    return written_armies(call, call.arguments["place"])


_USES = (
    CONQUEST,
    INCOME,
    STARTS,
    _if_needed,
    _kinds_in_play,
    if_modified_on_the_map,
    "movement keep_empty max_units neutral_units terrain_neutrals seat_order teams",
    "attacks advance retreats bonuses last_place_income strategy.when strategy.powers.* strategy.*_income",
    "turn.units.*.cannot_enter -strategy.powers.*.captures -strategy.powers.*.behind",
    "-attacker_cap -defender_cap",
    on_board("bombardments mixed_armies"),
    left_out("autocaptures"),
)


@question(_USES)
def best_turn(
    board: BoardLike,
    rules: RulesLike | None = None,
    *,
    player: str | None = None,
    take: str | Iterable[str] = (),
    eliminate: str | Iterable[str] = (),
    place: ArmyLike = 0,
    round: int = 1,
    bought: Bought = (),
    exact: bool | None = None,
    time_limit: float = 30,
) -> BestTurn:
    """Find the best way to take some territories, or to knock out a rival, in one turn of a real position.

    The plan says where to place, what to attack and how many to move in. It follows the dice, may switch attacks
    after any round, and uses every stack that can help. Where a battle cannot be broken off, the survivors may begin
    another, so a turn can have a better chance than one `battle` has.

    Parameters
    ----------
    board : str, path or Board
        A map that gives its territories owners and units.
    rules : str, path or Rules, optional
        The rules of the battles. By default, they are the board's own.
    player : str, optional
        The owner whose turn it is. By default, it is the first.
    take : str or list of str
        The territories and continents to hold when the attacks end.
    eliminate : str or list of str
        The rivals whose territories must all be taken too.
    place : int or str
        The units that the player has yet to place: a number of plain ones, or an army such as "2 cavalry".
    round : int
        The round of the game, for rules that depend on it.
    bought : str, list of str or dict
        The powers that the player has paid for, or a dictionary with those of each owner.
    time_limit : float
        The seconds after which the search gives the best plan that it has found.

    Returns
    -------
    BestTurn
        The chance to `win`, the `placing`, the `attacks` of a typical turn, and what the `rivals` can do next.

    Examples
    --------
    >>> import exactrisk as er
    >>> turn = er.best_turn("clone-wars", "classic", player="red", take="Felucia", place=3)
    >>> turn.placing, f"{turn.win:.1%}"
    ({'Coruscant': 3}, '63.8%')
    """
    clock, (board, rules) = Clock(time_limit), board_and_rules(board, rules)
    _refuse_other_turns(rules)
    new = rules.army(place if isinstance(place, str | Mapping) else whole(place, "place", 0))
    whole(new.total, "place", 0, MOST_UNITS)
    match, now = _position(board, rules, player, whole(round, "round", 1), bought)
    if unknown := new.keys() - match.kinds:
        raise ExactRiskError(
            f"No {listed(sorted(unknown))} can come into play under {rules.label}.", 'Set purchases="all".'
        )
    targets, exact = _targets(match, now, take, eliminate), wants_exact(exact, rules)
    front = _front(match, now, targets, hand := _hand(match, match.counts(new)))
    attacks, powers = holdings.terms(match, now).turn.attacks, holdings.named(match, now, now.seat)
    with working("Planning the turn"):
        plan = _planned(match, now, front, targets, exact, clock)
        high = _bound(match, front, plan)
    placing = _place(match, now, targets, hand, plan.placing)
    changes = list(_followed(match, now, plan.attacks))
    method = (
        "every plan" + ", a layer at a time" * (not match.abandons)
        if plan.proved_best
        else "search over plans"
    )
    return BestTurn(
        player=match.seats[now.seat],
        targets=targets,
        win=plan.win,
        high=high,
        proved_best=plan.proved_best or high == plan.win,
        placing=placing,
        searched=plan.searched,
        notes=(*changes, *_notes(match, plan, attacks)),
        about={"board": board.label, "rules": rules.label, "exact": exact, "method": method}
        | ({"round": round} if any(when.is_timed for when in rules.strategy.schedule) else {})
        | ({"powers": ", ".join(powers)} if powers else {}),
        _plan=plan,
        _match=match,
        _after=now,
        _seconds=min(_RIVAL_SECONDS, clock.left),
    )


def _position(
    board: Board, rules: Rules, player: str | None, round_: int, bought: Bought
) -> tuple[Match, Position]:
    match, now = as_written(board, rules)
    aims, places = match.rules.strategy, board.territories.values()
    if aims.powers or aims.schedule or any(place.army for place in places) or in_play(match):
        match = with_ways(match, Sets(board, match.rules))
    now.seat, now.round = 0 if player is None else _seat(match, player), round_
    numbers = {power.name: number for number, power in enumerate(match.powers)}
    for owner, names in bought.items() if isinstance(bought, Mapping) else [(match.seats[now.seat], bought)]:
        for name in [names] if isinstance(names, str) or not isinstance(names, Iterable) else names:
            power = match.powers[number := numbers[Names("power", numbers).find(name)]]
            if not power.cost:
                raise ExactRiskError(
                    f"{power.name} has no cost, so the position says who has it.", "Leave it out."
                )
            now.bought[_seat(match, owner)] |= 1 << number
    holdings.review(match, now)
    return match, now


def _planned(
    match: Match,
    now: Position,
    front: Front,
    targets: Sequence[str],
    exact: bool,
    clock: Clock,
    links: int = MOST_LINKS,
) -> Plan:
    plan = best_plan(front, exact, Clock(0.9 * clock.left), links=links)
    if not match.abandons or plan.win == 1:
        return plan
    near = {*plan.searched, *(arc.source for arc in front.only(plan.searched).arcs)}
    for field_ in dict.fromkeys([frozenset(front.units), frozenset(near)]):
        with suppress(TooLarge):
            return EveryMove(match, now, front, targets, field_, Clock(clock.left / 2)).plan(exact)
    return replace(plan, proved_best=False, family="plans that never go back into an emptied territory")


def _bound(match: Match, front: Front, plan: Plan) -> Number:
    """A chance that no other plan can beat."""
    if not match.abandons:
        front = useful(front)
    if plan.proved_best and {*plan.searched} >= {*(front.units if match.abandons else front.enemies)}:
        return plan.win
    return max(plan.win, 1.0 if match.abandons else ceiling(front))


def _refuse_other_turns(rules: Rules) -> None:
    way_out = "solve_game and simulate play these rules as they are."
    if not rules.occupy:
        way_out = "Set occupy=true."
    elif combat_for(rules).has_rounds:
        if rules.turn.movement == "conquest":
            return
        way_out = f'To plan as if it were, set movement="conquest". {way_out}'
    raise ExactRiskError(
        f"best_turn plans a chain of conquests with dice, and a turn under {rules.label} is not one.", way_out
    )


def _seat(match: Match, name: str) -> int:
    return match.seats.index(Names("owner", match.seats).find(name, match.board.label))


def _targets(match: Match, now: Position, take: Any, eliminate: Any) -> tuple[str, ...]:
    """All that the seat asks to hold, in the board's order."""
    player = match.seats[now.seat]
    wanted = {match.numbers[name] for name in match.board.holding(() if take is None else take)}
    if isinstance(eliminate, str) or not isinstance(eliminate, Iterable):
        eliminate = [] if eliminate is None else [eliminate]
    for rival in (_seat(match, name) for name in eliminate):
        if match.are_allies(now.seat, rival):
            raise ExactRiskError(
                f"{player} cannot eliminate {match.seats[rival]}, which is on its own side.", "Name a rival."
            )
        wanted.update(now.held(rival))
    if not wanted:
        raise ExactRiskError("Say what the turn is for: territories to take, or a rival to eliminate.")
    for at in sorted(wanted):
        if (owner := now.owners[at]) != now.seat and match.are_allies(now.seat, owner):
            raise ExactRiskError(
                f"{match.names[at]} is held by {match.seats[owner]}, whom its ally {player} may not attack.",
                "Leave it out.",
            )
    return tuple(match.names[at] for at in sorted(wanted))


def _front(match: Match, now: Position, targets: Sequence[str], hand: Sequence[str]) -> Front:
    own = now.held(now.seat)
    for at in (*own, *(match.numbers[name] for name in targets)):
        may_fight = at not in own or any(
            match.numbers[t] not in own for t in match.board.graph[match.names[at]]
        )
        if may_fight and (units := sum(now.garrison(at))) > MOST_UNITS:
            raise TooLarge(
                f"{match.names[at]} has {units:,} units, and a turn can be planned with at most {MOST_UNITS} on "
                "a territory.",
                "For one battle of that size, use battle or campaign.",
            )
    return Front.of(match, now, targets, hand).under_terms(match, now)


def _place(
    match: Match, now: Position, targets: Sequence[str], hand: Sequence[str], planned: Sequence[str]
) -> dict[str, int | str]:
    """Make the planned placing. Any units left over go on the largest stacks that have room."""
    placed = defaultdict[str, Counts](lambda: match.nobody)
    largest = sorted(now.held(now.seat), key=lambda at: (match.names[at] not in targets, -sum(now.units[at])))
    for kind, name in sorted(zip_longest(hand, planned), key=lambda pair: not pair[1]):
        unit = match.counts({kind: 1})
        rooms = (
            t for t in largest if territories.room(match, now, t) > 0 and any(match.admitted(unit, t, True))
        )
        if (at := match.numbers[name] if name else next(rooms, None)) is not None:
            territories.add(match, now, now.seat, at, unit)
            placed[match.names[at]] = plus(placed[match.names[at]], unit)
    is_plain = {*hand} <= {match.kinds[0]}
    return {name: units[0] if is_plain else str(match.army(units)) for name, units in placed.items()}


def _followed(match: Match, now: Position, attacks: Sequence[PlannedAttack]) -> Iterator[str]:
    """Make the attacks, and tell of each power that they win or lose."""
    holdings.review(match, now)
    for attack in attacks:
        powers = [holdings.named(match, now, seat) for seat in range(len(match.seats))]
        _carry_out(match, now, attack)
        if attack.move_in:
            holdings.review(match, now)
            if told := list(news(match, now, powers, now.missions)):
                yield f"With the conquest of {attack.target}, {in_words(told)}."


def _carry_out(match: Match, now: Position, attack: PlannedAttack) -> None:
    source, target = match.numbers[attack.source], match.numbers[attack.target]
    lost, killed, moved = (match.counts(match.rules.army(units or 0)) for units in attack[4:7])
    territories.remove(match, now, now.seat, source, plus(lost, moved))
    if any(moved):
        territories.hand_over(now, target, now.seat, moved)
    else:
        left = minus(now.garrison(target), killed)
        territories.hand_over(now, target, now.owners[target] if any(left) else NEUTRAL, left)


def _hand(match: Match, units: Counts) -> tuple[str, ...]:
    """The kind of each unit, the best attackers first."""
    units = match.strongest(units, MOST_UNITS)
    return tuple(match.kinds[kind] for kind in match.stays_first[::-1] for _ in range(units[kind]))


def _reply(match: Match, now: Position, targets: Sequence[str], exact: bool, clock: Clock) -> tuple[Any, ...]:
    """The seat's chance to take some of the targets, and all, and whether those are proved best.

    It tries spending all that it can on each kind of unit, but no mix of two special kinds.
    """
    most, hands = income.placeable(match, now), dict[tuple[str, ...], None]()
    for units in (match.plain(count, kind) for kind, count in enumerate(most)):
        spare = (now.points - income.price(match, now, units)) // match.costs[0] + now.in_hand[0]
        hands[_hand(match, (most[0], *units[1:]) if units[0] else (min(spare, most[0]), *units[1:]))] = None
    fronts = [_front(match, now, targets, hand) for hand in hands]
    fronts = [*(replace(front, need=1) for front in fronts), *fronts]
    plans = [
        _planned(match, now, front, targets, exact, Clock(clock.left / (len(fronts) - done)), _RIVAL_LINKS)
        for done, front in enumerate(fronts)
    ]
    proved = all(plan.proved_best for plan in plans) and len(hands) == 1
    return max(plan.win for plan in plans), max(plan.win for plan in plans[len(hands) :]), proved


def paid(match: Match, now: Position, seat: int) -> tuple[Position, int]:
    """The position once a seat's factories have paid, and the units that it then has to place."""
    now = now.copy()
    now.seat, now.round, now.taken = seat, now.round + (seat < now.seat), frozenset()
    now.in_hand = match.nobody
    holdings.review(match, now)
    income.collect(match, now)
    return now, income.placeable(match, now)[0]


def _notes(match: Match, plan: Plan, attacks: str) -> Iterator[str]:
    yield "Attackers are the units that can fight. No cards are cashed during the turn."
    if attacks != "all":
        yield f'As the turn starts, the rules have attacks = "{attacks}".'
    if not plan.win:
        yield "No plan was found that can reach and take all these territories with the units that there are."
    if len(match.rules.units) > 1 and not match.opening.specials:
        yield f"Every unit counts as one {match.kinds[0]}, since the board names no other kind."
    if any(power.cost for power in match.powers):
        yield "No power is bought during the turn, and a seat has paid only for those named in `bought`."
    if not match.by_rounds:
        yield "Under these rules a battle is not played a round at a time, so each one is fought to its end."
    if match.board.sides and not match.combat.rolls_dice:
        yield "The board's own dice are left out, since these rules roll none."
    yield from match.board._notes()
