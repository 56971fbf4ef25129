"""Every question against every setting and every feature of a board: each is used, refused or named."""

import contextlib
import dataclasses
import functools
import inspect
import itertools
import json
import re
import sys
import warnings
from dataclasses import replace

import pytest

import exactrisk as er
from exactrisk.base.result import Result
from exactrisk.boards import Board, Bonus, Border, Road, Territory
from exactrisk.boards.features import _FEATURES, _NO_RULE, features
from exactrisk.boards.scoring import Scoring
from exactrisk.boards.terrain import board_under
from exactrisk.rules import catalog, parts, questions
from exactrisk.rules.tables.showdown import Showdown
from exactrisk.rules.tables.terrain import Kind, Terrain
from exactrisk.rules.tables.turn import Turn
from tests.test_conventions import FUNCTIONS


def short_name(function, name):
    return (
        function.__name__
        if getattr(er, function.__name__, None) is function
        else ".".join(name.split(".")[-2:])
    )


QUESTIONS = {
    short_name(function, name): function
    for function, name in FUNCTIONS.items()
    if {"rules", "board", "variants"} & set(inspect.signature(function).parameters)
} | {"overwhelm.forced_win": er.games.overwhelm.forced_win}
# These answer nothing. They hand on the rules or the board whole, to a question that then has to account for them.
CARRIERS = (
    "load_rules load_board boards.attack_rules thrones.with_powers clone_wars.position overwhelm.position"
)
# These show the answers of other questions, and have tests of their own.
VIEWS = "explore players_aid report"


def small_board():
    """Six territories in a ring, with two cities on a road."""
    places = [
        Territory("A", kind="city", region="North", owner="red", units=4),
        Territory("B", region="North", units=1),
        Territory("C", kind="city", region="North", owner="blue", units=2),
        Territory("D", region="South", owner="blue", units=2),
        Territory("E", region="South", units=1),
        Territory("F", region="South", owner="red", units=2),
    ]
    return Board(
        "Ring",
        {place.name: place for place in places},
        borders=tuple(Border(*pair) for pair in ("AB", "BC", "CD", "DE", "EF", "FA", "AC")),
        roads=(Road(("A", "B", "C")),),
        declared=(Bonus("North", tuple("ABC"), 2), Bonus("South", tuple("DEF"), 1)),
        scoring=Scoring(land_trade=1, minimum_income=1),
    )


def with_hill(board):
    return board.edited(add=Territory("B", kind="mountain", region="North", tags=("site-of-dragons",)))


RING = small_board()
PAIR = Board(
    "Pair",
    {
        "A": Territory("A", owner="red", units=2),
        "B": Territory("B", region="Middle", units=1),
        "C": Territory("C", owner="blue", units=2),
    },
    borders=(Border("A", "B"), Border("B", "C")),
    scoring=Scoring(minimum_income=1),
)
THRONES, CLONES, OVERWHELM = map(er.load_board, ("thrones", "clone-wars", "overwhelm"))
FACING = {"stacks": {"A1": ("black", 1100), "A2": ("blue", 1000)}, "markers": {"blue": "A2"}}
GAMES = {"board": with_hill(RING), "games": 6, "bots": "greedy", "workers": 0, "max_rounds": 8}
ARMIES = {"attackers": 3, "defenders": 2}
FIGHT = "classic hit-rolls risk-europe warzone dice-wars elite overwhelm classic+regions_by_size=true"


def sample(presets=FIGHT, /, **arguments):
    """A small call, and the presets to make it under. An example is tried under the first that takes it."""
    return presets.split(), arguments


ROLLS = [sample("overwhelm", rolls=1), sample("overwhelm+max_rolls=1")]
# Some settings act only beside others, or on a territory with terrain and no units.
WHOLE = "classic+regions_by_size=true,powers=['dragons'],dealt_kinds=['city'],setup=deal"
BRIEF = "classic+cards=none,round_limit=1"
SAMPLES = {
    "battle": [
        sample(**ARMIES),
        sample("classic thrones+castle", **ARMIES, on_territory=True),
        sample("clone-wars", attackers="1 guy + 2 tanks", defenders="1 guy + 1 tank"),
    ],
    "armies_needed": [sample(defenders=2, chance=0.5)],
    "defenders_needed": [sample(attackers=2, chance=0.5)],
    "needed": [sample(opponent=2, chance=0.5), sample("thrones", opponent=2, chance=0.5, cap="city")],
    "best_dice": [sample(**ARMIES)],
    "best_replies": [sample("classic+defender-sees-roll", **ARMIES)],
    "best_retreat": [sample(**ARMIES, territory=3)],
    "campaign": [sample(attackers=4, defenders=[1, 1])],
    "waves": [sample(attackers=[2, 2], defenders=2)],
    "spread_garrison": [sample(attackers=4, defenders=3, territories=2)],
    "luck": [sample(battles=(3, 2, 3, 0))],
    "single_round": [sample(**ARMIES)],
    "transition_matrix": [sample(**ARMIES)],
    "win_table": [sample(**ARMIES)],
    "limit_law": [sample("classic elite", defenders=[10])],
    "fairness.attrition": [sample(sizes=[3])],
    "fairness.best_buy": [sample(budget=3, opponent=2)],
    "fairness.break_even": [sample(up_to=2)],
    "fairness.dominance": [sample("elite", first="cavalry", second="infantry", up_to=2)],
    "fairness.exchange_rate": [sample("elite", unit="cavalry", screen=[1])],
    "fairness.length": [sample(**ARMIES)],
    "fairness.luck_and_skill": [sample(size=2)],
    "fairness.purchase_game": [sample(budget=2)],
    "fairness.sensitivity": [
        sample(headlines="3 v 2 > 50%", readings=["ties=attacker"]),
        sample("thrones+castle", headlines="3 v 2 > 50%", readings=["river"]),
        sample("overwhelm"),
    ],
    "fairness.upsets": [sample(size=2, ratios=[2])],
    "fairness.value_of_skill": [sample(up_to=2)],
    "fairness.unit_advice": [sample("clone-wars", budgets=4, vary={"tank_cost": [2]})],
    "compare": [
        sample(size=2),
        sample(
            f"classic {WHOLE}",
            measures=["seat edge"],
            board=with_hill(RING),
            games=6,
            bots="greedy",
            workers=0,
        ),
    ],
    "tune": [sample(targets="3 v 2 = 50%", vary={"ties": ["attacker"]})],
    "fairness.seat_fairness": [
        sample(board=RING),
        sample(board=RING, players=2),
        sample("classic", board=RING, players={"x": ["A"], "y": ["C"]}),
    ],
    "income": [sample(board=RING, holding=list("ABCD"))],
    "boards.best_holding": [sample(board=RING, size=3, connected=True)],
    "boards.best_route": [sample(board=RING, start="A", target="D", attackers=3)],
    "boards.conquest_order": [sample(board=RING, start="A", continent="North", attackers=3)],
    "boards.centrality": [sample(board=RING)],
    "boards.connectivity": [sample(board=RING)],
    "boards.distances": [sample(board=RING)],
    "boards.seal": [sample(board=RING, holding="North")],
    "boards.shapley": [sample(board=RING)],
    "boards.opening_deal": [sample(board=RING, players=2)],
    "boards.continent_values": [sample(board=RING, garrison=1, raid=2)],
    "boards.review": [sample(board=RING, garrison=1, raid=2)],
    "boards.what_if": [sample(board=RING, add=Border("B", "D"), garrison=1, raid=2)],
    "boards.trade_cities": [sample(board=RING)],
    "boards.trade_routes": [sample(board=RING, garrison=1)],
    "best_turn": [sample(board=RING, take="C", place=1), sample("classic", board=with_hill(RING), take="B")],
    "solve_game": [
        sample(f"{BRIEF} {BRIEF},regions_by_size=true", board=PAIR),
        sample(BRIEF, board=PAIR.edited(add=Territory("B", kind="forest", region="Middle"))),
    ],
    "simulate": [sample(**GAMES), sample(WHOLE, **GAMES)],
    "challenge": [sample(f"classic {WHOLE}", **GAMES | {"games": 200})],
    "balance": [sample(f"classic {WHOLE}", **GAMES)],
    "fair_start": [sample(f"classic {WHOLE}", **GAMES)],
    "fairness.tune_board": [sample(f"classic {WHOLE}", **GAMES)],
    "classic.opening": [sample("classic", players=2, board=RING, armies=9)],
    "classic.reinforcements": [sample("classic", holding=list("ABCD"), board=RING)],
    "clone_wars.best_purchase": [sample("clone-wars", budget=3)],
    "clone_wars.defend_together": [sample("clone-wars", attackers=3, allies={"blue": 1, "grey": 1})],
    "clone_wars.fair_price": [sample("clone-wars", up_to=1)],
    "clone_wars.opening": [sample("clone-wars clone-wars+regions_by_size=true", board=CLONES, exact=False)],
    "clone_wars.readings": [sample("clone-wars", guys=2, tanks=1, up_to=2)],
    "clone_wars.retreat": [sample("clone-wars", **ARMIES)],
    "clone_wars.starting_tanks": [
        sample("clone-wars clone-wars+regions_by_size=true", tanks=1, board=CLONES, exact=False)
    ],
    "clone_wars.tank_worth": [sample("clone-wars", up_to=3)],
    "elite.artillery_against_cavalry": [sample("elite", size=2)],
    "elite.best_mix": [sample("elite", units=2)],
    "elite.can_fortify": [sample("elite", army="3 infantry + 2 cavalry")],
    "elite.card_choice": [sample("elite", steps=2, exact=False)],
    "elite.fortify": [sample("elite", source="3 infantry + 2 cavalry", target=2)],
    "elite.fortifying_value": [sample("elite", sizes=[2])],
    "elite.income": [sample("classic", holding=list("ABCD"), board=RING)],
    "overwhelm.battle": [sample("overwhelm", attackers=1100, defenders=1000)],
    "overwhelm.bonus_needed": ROLLS,
    "overwhelm.card_game": [sample("overwhelm")],
    "overwhelm.cards_matter": ROLLS,
    "overwhelm.compare_dice": ROLLS,
    "overwhelm.forced_win": [sample("overwhelm", board=OVERWHELM)],
    "overwhelm.losses": [sample("overwhelm", soldiers=1500, won=won) for won in (True, False)],
    "overwhelm.lottery": ROLLS,
    "overwhelm.opening_race": [sample("overwhelm", board=OVERWHELM)],
    "overwhelm.race": [sample("overwhelm", board=OVERWHELM, player="black", garrisons={"C2": 1500})],
    "overwhelm.recruits": ROLLS,
    "overwhelm.runaway": [sample("overwhelm", battles=2, rolls=1)],
    "overwhelm.when_to_move": [sample("overwhelm", rolls_left=1, defender_rolls_left=1)],
    "thrones.factories": [sample("thrones", units=dict.fromkeys("ABC", 2), board=RING)],
    "thrones.fortify": [sample("thrones", source="A", units=dict.fromkeys("ABCD", 3), board=RING)],
    "thrones.merchants": [sample("thrones", players=2, board=RING)],
    "thrones.neutral_garrisons": [sample("thrones", board=RING)],
    "thrones.payback": [sample("thrones", board=THRONES, garrisons=[1], penalties=[0])],
    "thrones.powers": [sample("thrones", board=THRONES)],
    "thrones.readings": [sample("thrones", defenders=1, chance="50%")],
    "thrones.siege": [sample("thrones", source="A", target="C", board=RING, **ARMIES, limit=2)],
    "thrones.siege_table": [sample("thrones+max_units=3", limit=1, exact=False)],
    "thrones.site_values": [sample("thrones", defenders=1, chance="50%")],
    "thrones.trade_or_land": [sample("thrones", board=RING)],
}


def nth(board, number):
    return list(board.territories.values())[number]


def with_territory(number, **fields):
    return lambda board: board.edited(add=replace(nth(board, number), **fields))


def with_first(wanted, **fields):
    def edit(board):
        place = next(filter(wanted, board.territories.values()), nth(board, 1))
        return board.edited(add=replace(place, **fields))

    return edit


def with_a_mixed_army(board):
    """The last army with an owner gets a rider. It keeps its size where it has one."""
    place = ([each for each in board.territories.values() if each.owner] or [nth(board, 1)])[-1]
    units = f"{place.units - 1} infantry + 1 cavalry" if (place.units or 0) > 1 else "1 cavalry"
    return board.edited(add=replace(place, units=units))


def with_kind(**fields):
    """The kind of the second territory is changed, under a name of its own."""

    def edit(board):
        kind = replace(board.kind(nth(board, 1).name), name=f"odd{len(board.kinds)}", **fields)
        return with_territory(1, kind=kind.name)(replace(board, kinds=(*board.kinds, kind)))

    return edit


def with_borders(count=None, **fields):
    def edit(board):
        first = [replace(border, **fields) for border in board.borders[:count]]
        return replace(board, borders=(*first, *board.borders[len(first) :]))

    return edit


def with_new_border(kind):
    def edit(board):
        first = nth(board, 0).name
        far = next(name for name in board.territories if name != first and name not in board.coasts[first])
        return replace(board, borders=(*board.borders, Border(first, far, type=kind)))

    return edit


def with_bonus(name, value=0, **fields):
    def edit(board):
        first, second, third = list(board.territories)[:3]
        onto = {"onto": third} if "factory" in fields else {}
        return board.edited(add=Bonus(name, (first, second), value, **onto, **fields))

    return edit


def with_richer_bonuses(board):
    declared = tuple(replace(bonus, value=bonus.value + 3) for bonus in board.declared)
    return replace(board, declared=declared).scored(sea_trade=board.scoring.sea_trade + 1)


def with_first_bonus(**fields):
    def edit(board):
        if not board.declared:
            board = with_bonus("New")(board)
        first, *rest = board.declared
        onto = {"onto": nth(board, 2).name} if "factory" in fields else {}
        return replace(board, declared=(replace(first, **onto, **fields), *rest))

    return edit


# A change to each feature, and to no other.
EDITS = {
    "starting_owners": with_first(lambda place: place.owner, owner="blue"),
    "starting_units": with_first(lambda place: place.owner, units=3),
    "neutral_units": with_first(lambda place: not place.owner, units=2),
    "mixed_armies": with_a_mixed_army,
    "tags": with_territory(1, tags=("dealt",)),
    "caps": lambda board: replace(with_territory(2, cap=4)(board), default_cap=30),
    "terrain": with_kind(defence=2),
    "seas": with_kind(naval=True),
    "cities": with_kind(trades=True),
    "one_way_borders": with_borders(2, one_way=True),
    "rivers": with_borders(river=True),
    "border_modifiers": with_borders(attack=1),
    "types_of_border": with_borders(2, type="hyperspace"),
    "bombardments": with_new_border("bombard"),
    "fortifying_borders": with_new_border("fortify"),
    "view_borders": with_new_border("view"),
    "roads": lambda board: replace(board, roads=(Road(board.borders[0].arcs[0]),)),
    "bonus_values": with_richer_bonuses,
    "conditions_on_bonuses": with_first_bonus(required=1),
    "factories": with_first_bonus(factory="standard"),
    "autocaptures": with_first_bonus(factory="autocapture-paying"),
    "base_income": lambda board: board.scored(minimum_income=2, territories_per_unit=1),
    "dice": lambda board: replace(board, sides=(8, 4)),
    "stay_behind": lambda board: replace(board, stay_behind=2),
}
EXAMPLES = list(catalog.examples())


class Trial:
    """One sample call, under one preset."""

    def __init__(self, name, preset, arguments):
        self.name, self.question, self.arguments = name, QUESTIONS[name], arguments
        self.rules = er.load_rules(preset.replace("+", " with "))
        self.board = arguments.get("board")
        (bound := inspect.signature(self.question).bind_partial()).apply_defaults()
        self.defaults = bound.arguments
        self.takes_rules = "rules" in inspect.signature(self.question).parameters or name in (
            "compare",
            "overwhelm.forced_win",
        )

    def ask(self, rules, board):
        """The figures and the table, and what is named as not used. None if it is refused."""
        arguments = self.arguments | ({"board": board} if board else {})
        with warnings.catch_warnings(record=True) as said, contextlib.suppress(er.ExactRiskError):
            warnings.simplefilter("always")
            if self.name == "overwhelm.forced_win":
                answer = self.question(
                    er.games.overwhelm.position(board, rules, players=["black", "blue"], **FACING), 1
                )
            elif self.name == "compare":
                answer = self.question({"one": rules, "other": rules}, **arguments)
            else:
                answer = self.question(**arguments, **({"rules": rules} if self.takes_rules else {}))
            if isinstance(answer, Result):
                shown, about = (
                    ({**answer.figures, "notes": None}, list(map(tuple, answer.table.rows))),
                    answer.about,
                )
            else:
                shown, about = getattr(answer, "values", answer), getattr(answer, "attrs", {})
            warned = [str(each.message) for each in said if each.category is questions.NotUsedWarning]
            self.answer = answer
            return repr(answer if isinstance(answer, dict) else shown), " ".join(
                [about.get("not_used", ""), *warned]
            )
        return None

    def declares(self, rules, group, name):
        call = questions.Call(self.defaults | self.arguments, rules, [rules], self.board, self.answer)
        words = questions.words_of(questions.DECLARED[self.question], call)
        return questions.is_used(words, group, name, "" if group == "board" else catalog.owner(rules, name))


@dataclasses.dataclass(frozen=True)
class Change:
    """An example of a setting, or an edit of a feature."""

    group: str
    name: str
    value: object

    def made(self, rules, board):
        if self.group == "board":
            return rules, self.value(board)
        # Each preset has its own name for its first unit.
        return rules.adjusted(**{self.key(rules): self.value}), board

    def key(self, rules):
        if "castle" in rules.options:
            return self.name.replace("countryside", "castle")
        unit = rules.units[0].name
        return re.sub("^infantry_", f"{unit}_", self.name) if "infantry" not in rules._plurals else self.name

    def is_named(self, rules, unused):
        in_rules, _, on_board = unused.partition("the board's ")
        if self.group == "board":
            return self.name.replace("_", " ") in re.split(r", | and |\.", on_board)
        return self.key(rules) in re.findall(r"\w+", in_rules)


def changed(trial, changes):
    with contextlib.suppress(er.ExactRiskError):
        return functools.reduce(lambda now, change: change.made(*now), changes, (trial.rules, trial.board))
    return None


@functools.cache
def settings_under(preset):
    """Each example that a preset takes, with the rules that it gives."""
    base, found = er.load_rules(preset.replace("+", " with ")), {}
    for number, each in enumerate(EXAMPLES):
        with contextlib.suppress(er.ExactRiskError):
            change = Change(each.group, each.name, each.value)
            rules = change.made(base, None)[0]
            if stated(rules) != stated(base):
                found[number] = replace(change, group=catalog.given(rules)[change.key(base)]), rules
    return found


WATCHED = (
    er.Rules, Turn, Terrain, Showdown, Kind, Scoring, Board, Territory, Border, Bonus,
    *(kind for kind in vars(parts).values() if dataclasses.is_dataclass(kind)),
)  # fmt: skip


def stated(value, path=(), owner=None):
    """Each plain value within rules or a board, by its path, with the field that holds it."""
    if isinstance(value, WATCHED):
        names = [each.name for each in dataclasses.fields(value) if each.compare]
        inside = [
            (n, getattr(value, n), (type(value), n))
            for n in names
            if n not in ("settings", "_document", "name")
        ]
    elif isinstance(value, tuple | dict) and value:
        inside = [
            (key, each, owner)
            for key, each in (value.items() if isinstance(value, dict) else enumerate(value))
        ]
    else:
        return {(path, owner, repr(value))}
    return set().union(*(stated(each, (*path, key), field) for key, each, field in inside))


def fields_changed(before, after):
    """The fields that differ between two (rules, board), also once each has had its say on the other."""

    def everything(rules, board):
        if board is None:
            return stated((rules, tuple(rules.terrain.over().values())))
        with contextlib.suppress(er.ExactRiskError):
            board, rules = board_under(board, rules)
        return stated((rules, board, tuple(map(board.kind, board.territories))))

    found = {field for _, field, _ in everything(*before) ^ everything(*after)}
    return found - {(Terrain, "income"), (Turn, "_chosen")} if after[1] else found


@contextlib.contextmanager
def watching(monkeypatch):
    """The fields that are read, other than to copy, compare, load or describe the rules or the board."""
    read, aside = set(), []

    def spy(self, name):
        if not aside and (type(self), name) not in read:
            code = sys._getframe(1).f_code
            if "exactrisk" in code.co_filename and code.co_name not in ("__post_init__", "__getstate__"):
                read.add((type(self), name))
        return object.__getattribute__(self, name)

    def unwatched(function):
        def call(*values, **named):
            aside.append(function)
            try:
                return function(*values, **named)
            finally:
                aside.pop()

        return call

    with monkeypatch.context() as patch:
        for owner, name in [
            (er.Rules, "adjusted"),
            (er.Rules, "_readings"),
            (Turn, "readings"),
            (Board, "under"),
            (questions.Asking, "unused"),
        ]:
            patch.setattr(owner, name, unwatched(getattr(owner, name)))
        for kind in WATCHED:
            patch.setattr(kind, "__getattribute__", spy)
        yield read


FRESH = itertools.count()


def fresh(rules):
    """Rules that no cache has seen, even once they are adjusted."""
    document = json.loads(rules._document) | {"description": str(next(FRESH))}
    return replace(rules, description=document["description"], _document=json.dumps(document))


def reads(trial, rules, board, monkeypatch):
    """What a call reads."""
    rules, board = fresh(rules), board and replace(board)
    with watching(monkeypatch) as read:
        return trial.ask(rules, board), read


def check_unused(trial, plain, changes):
    """All at once where they fit together, and otherwise in halves."""
    if not changes:
        return
    both = changed(trial, changes)
    if found := both and trial.ask(*both):
        wrong = [each.name for each in changes if not each.is_named(both[0], found[1])]
        if found[0] == plain and not wrong:
            return
        if len(changes) == 1:
            yield f"{changes[0].name} is not named" if wrong else f"{changes[0].name} changes the answer"
    if len(changes) > 1:
        yield from check_unused(trial, plain, changes[: len(changes) // 2])
        yield from check_unused(trial, plain, changes[len(changes) // 2 :])


def faults(name, monkeypatch):
    """Each setting or feature that a question's declaration has wrong."""
    shown, doubted = set(), {}
    monkeypatch.setattr(er.Rules, "label", "these rules")  # some tables hold it
    for presets, arguments in SAMPLES[name]:
        for preset in presets:
            trial = Trial(name, preset, arguments)
            plain, read = reads(trial, trial.rules, trial.board, monkeypatch)
            assert plain or preset != presets[0], "the sample is refused"
            if not plain:
                continue
            every = dict(settings_under(preset)) if trial.takes_rules else {}
            if trial.board:
                every |= {key: (Change("board", key, edit), trial.rules) for key, edit in EDITS.items()}
            unused, used = [], []
            for change, rules in every.values():
                (used if trial.declares(rules, change.group, change.key(rules)) else unused).append(change)
            yield from (f"{fault} under {preset}" for fault in check_unused(trial, plain[0], unused))
            for change in used:
                if (change.group, change.name) in shown or not (both := changed(trial, [change])):
                    continue
                fields = fields_changed((trial.rules, trial.board), both)
                if not fields:  # the board already has it
                    continue
                if not fields & read:
                    found, now_read = reads(trial, *both, monkeypatch)
                    if not found:
                        continue
                    if found[0] == plain[0] and not fields & now_read:
                        doubted[change.group, change.name] = f"{change.name} is declared, but is never read"
                        continue
                shown.add((change.group, change.name))
    yield from (fault for key, fault in doubted.items() if key not in shown)


def test_every_question_on_rules_or_a_board_has_a_declaration_and_a_sample():
    asking = {name: each for name, each in QUESTIONS.items() if name not in f"{CARRIERS} {VIEWS}".split()}
    assert sorted(asking) == sorted(SAMPLES)
    assert [name for name, each in asking.items() if each not in questions.DECLARED] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", SAMPLES)
def test_each_setting_and_feature_is_used_refused_or_named(name, monkeypatch):
    assert list(faults(name, monkeypatch)) == []


@pytest.mark.parametrize(
    ("name", "word", "fault"),
    [
        ("battle", "-ties", "ties changes the answer under classic"),
        ("battle", "cards", "cards is declared, but is never read"),
        ("boards.best_route", "-board.rivers", "rivers changes the answer under classic"),
        ("income", "board.rivers", "rivers is declared, but is never read"),
    ],
)
def test_a_wrong_declaration_is_found(name, word, fault, monkeypatch):
    monkeypatch.setitem(questions.DECLARED, QUESTIONS[name], (questions.DECLARED[QUESTIONS[name]], word))
    monkeypatch.setitem(SAMPLES, name, [(["classic"], SAMPLES[name][0][1])])
    assert fault in faults(name, monkeypatch)


@pytest.mark.slow
@pytest.mark.parametrize("question", SAMPLES)
def test_a_unit_or_a_kind_that_is_named_changes_nothing(question, monkeypatch, tmp_path):
    monkeypatch.setattr(er.Rules, "label", "these rules")
    presets, arguments = SAMPLES[question][0]
    trial = Trial(question, presets[0], arguments)
    if not trial.takes_rules or trial.rules.showdown:
        return
    (path := tmp_path / "house.toml").write_text(
        f'format = 1\nextends = "{trial.rules.name}"\n[units.ogre]\ncost = 2\n[kinds.desert]\ndefence = 1\n'
    )
    rules = er.load_rules(path, *trial.rules.options, **{k: json.loads(v) for k, v in trial.rules.settings})
    plain = trial.ask(rules, trial.board)
    if plain and "the unit ogre" in plain[1] and "desert_defence" in plain[1]:
        assert plain[0] == trial.ask(trial.rules, trial.board)[0]
    changes = {"ogre_sides": 9, "ogre_cost": 1, "ogre_hit_points": 2, "ogre_bonus": {"highest": 1}}
    changes |= {"ogre_dice": 2, "desert_defence": 3, "desert_cap": 2, "desert_pays": 4}
    for name, value in changes.items():
        if name == "ogre_dice" and rules.casualties == "die":  # which ties each die to one unit
            continue
        found = trial.ask(changed_rules := rules.adjusted(**{name: value}), trial.board)
        named = [name, "the unit ogre"] if name.startswith("ogre") else [name]
        if plain and found and any(each in found[1] for each in named):
            if question in SHOWN_BY_SOLVER and changed_rules.phased != rules.phased:
                assert_same_figures(trial, rules, changed_rules)
            else:
                assert found[0] == plain[0], name


# The general solver shows more figures, lists only the states that can arise, and rounds floats in its own way.
SHOWN_BY_SOLVER = ("battle", "needed", "best_retreat")


def assert_same_figures(trial, rules, phased):
    def shown(row):
        return [round(each, 12) if isinstance(each, float) else each for each in row]

    plain, found = (trial.question(**trial.arguments, rules=each) for each in (rules, phased))
    assert shown(plain.figures.values()) == shown(found.figures[key] for key in plain.figures)
    rows = list(map(shown, plain.table.rows))
    assert found.table.rows and all(shown(row) in rows for row in found.table.rows)


ABILITIES = {
    "hit_points": {"ogre_hit_points": 2},
    "dice": {"ogre_dice": 2},
    "first_strike": {"ogre_first_strike": True, "ogre_hits_on": 5},
    "bonus": {"ogre_bonus": {"highest": 1, "when": "outnumbered"}},
}


@pytest.mark.parametrize(
    ("question", "preset", "more", "used"),
    [
        ("battle", "classic", {}, ""),
        ("battle", "classic", {"attackers": "2 ogres"}, "hit_points dice first_strike bonus"),
        ("campaign", "classic", {}, ""),
        ("single_round", "classic", {}, ""),
        ("best_dice", "classic", {}, ""),
        ("fairness.attrition", "classic", {}, "hit_points first_strike bonus"),
        ("boards.best_route", "classic", {}, "hit_points dice first_strike bonus"),
        ("boards.best_route", "classic+ties=both", {}, "hit_points first_strike bonus"),
        ("boards.best_route", "risk-europe", {}, ""),
    ],
)
def test_the_abilities_of_an_absent_unit_are_named_where_they_have_no_part(
    question, preset, more, used, monkeypatch, tmp_path
):
    trial = Trial(question, preset, SAMPLES[question][0][1] | more)
    trial.rules.save(path := tmp_path / "house.toml")
    path.write_text(f"{path.read_text()}\n[units.ogre]\n")
    rules = er.load_rules(path)
    monkeypatch.setattr(er.Rules, "label", "these rules")
    plain = trial.ask(rules, trial.board)
    for ability, settings in ABILITIES.items():
        found = trial.ask(able := rules.adjusted(**settings), trial.board)
        is_named = "the unit ogre" in found[1] or f"ogre_{ability}" in found[1]
        assert is_named == (ability not in used), ability
        if is_named and question in SHOWN_BY_SOLVER:
            assert_same_figures(trial, rules, able)
        elif is_named:
            assert found[0] == plain[0], ability


def test_an_absent_unit_of_a_preset_has_each_ability_named():
    rules = er.load_rules("hit-rolls", battleship_hit_points=3, tank_dice=2, submarine_first_strike=False)
    found = er.battle(3, 2, rules)
    assert found.about["not_used"].startswith("battleship_hit_points, tank_dice and submarine_first_strike")
    assert found.outcomes == er.battle(3, 2, "hit-rolls").outcomes


def test_every_feature_that_a_board_can_have_is_tried():
    kinds = (Board, Scoring, Territory, Kind, Border, Bonus)
    known = {*_NO_RULE.split(), "target", "type", "attack"}
    names = {each.name for kind in kinds for each in dataclasses.fields(kind) if each.compare} - known
    assert {_FEATURES.get(name, name) for name in names} <= set(EDITS)
    before = features(RING)
    for name, edit in EDITS.items():
        after = features(edit(RING))
        assert after[name] != before.get(name)
