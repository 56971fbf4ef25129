"""The paper that `report` writes. Its words follow from its numbers, and a part that it cannot write says why."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from exactrisk.base.errors import ExactRiskError
from exactrisk.base.limits import MAX_SECONDS, within
from exactrisk.base.progress import track
from exactrisk.base.version import VERSION
from exactrisk.output.papers import advice, closing, modelled, study_advice, study_battles, study_units
from exactrisk.output.papers.exhibits import basis
from exactrisk.output.papers.literature import battle_checks, chain_checks, check_table
from exactrisk.output.papers.mathematics import mathematics
from exactrisk.output.papers.paper import FalseClaim, Paper
from exactrisk.output.papers.saving import check_paper_path, source_folder
from exactrisk.output.papers.study_purchase import Purchase
from exactrisk.output.papers.subject import SECTIONS, Request, Subject
from exactrisk.output.papers.wording import listing, name

if TYPE_CHECKING:
    from exactrisk.fairness.whole_games.balance import Balance

_SECONDS_FOR_ONE_SOLVE = 10


class Part(NamedTuple):
    """A piece of a section. `write` adds it to the paper, and may return a finding for the abstract."""

    section: str
    about: str
    write: Callable[[Paper], str | None]


class _Study:
    def __init__(self, subject: Subject) -> None:
        self.subject, self.rules, self.board, self.asked = (
            subject,
            subject.rules,
            subject.board,
            subject.asked,
        )
        self.balance: Balance | None = None

    @cached_property
    def purchase(self) -> Purchase:
        return Purchase(self.rules)

    @property
    def _playing(self) -> dict[str, Any]:
        return {"players": self.asked.players, "games": self.asked.games, "seed": self.asked.seed}

    def _games(self, paper: Paper) -> str:
        from exactrisk.fairness.whole_games.balance import balance
        from exactrisk.output.papers.whole_games import whole_games

        assert self.board is not None
        with within(MAX_SECONDS):
            self.balance = balance(self.board, self.rules, **self._playing)
        return whole_games(paper, self.balance)

    def _map_changes(self, paper: Paper) -> str:
        from exactrisk.fairness.whole_games.board_tuning import tune_board

        assert self.board is not None
        with within(MAX_SECONDS):
            return advice.map_changes(paper, tune_board(self.board, self.rules, **self._playing))

    def parts(self, section: str, paper: Paper) -> Iterator[Part]:
        """The parts of a section. Those of the later sections depend on what the earlier ones found."""
        rules, board, part = self.rules, self.board, partial(Part, section)
        on_dice = bool({"battles", "theorems"} & set(self.subject.sections)) or not self.subject.of_a_map
        if section == "mathematics":
            yield part("the model of a battle", partial(mathematics, rules=rules))
        elif section == "theorems":
            yield part(
                "the limit law", partial(study_battles.theorems, rules=rules, classic=self.subject.is_classic)
            )
        elif section == "battles" and rules.showdown:
            from exactrisk.output.papers.study_showdowns import cards, recruits

            yield part("the cards", partial(cards, rules=rules))
            yield part("recruiting", partial(recruits, rules=rules))
        elif section == "battles":
            yield from (part(*each) for each in study_battles.parts(rules, self.subject.is_classic))
        elif section == "units" and len(rules.units) == 1:
            yield part(
                "", lambda paper: paper.say("These rules have one kind of unit, so there is none to price.")
            )
        elif section == "units":
            yield part("the exchange rates", partial(study_units.worth, rules=rules))
            yield part("the purchase of armies", lambda paper: self.purchase.results(paper))
        elif section == "board" and board is not None:
            from exactrisk.output.papers import boards

            yield part("the map's shape", partial(boards.shape, board=board))
            yield part("the costs of continents", partial(boards.continent_prices, board=board, rules=rules))
        elif section == "games":
            yield part("whole games", self._games)
        elif section == "published":
            yield part("the published values", _published)
        elif section == "sensitivity":
            if board is not None and paper.has("continents"):
                from exactrisk.output.papers.boards import pricing_sensitivity

                yield part(
                    "other costs of continents", partial(pricing_sensitivity, board=board, rules=rules)
                )
            if on_dice or not paper.has("continents"):
                purchase = self.purchase if paper.has("purchases") else None
                yield part("other options", partial(study_advice.sensitivity, rules=rules, purchase=purchase))
        elif section == "advice":
            yield from self._advice(paper, on_dice)

    def _advice(self, paper: Paper, on_dice: bool) -> Iterator[Part]:
        part = partial(Part, "advice")
        yield part("", study_advice.how_it_was_tested)
        if self.balance is not None:
            yield part("changes to the seats", partial(advice.seat_changes, found=self.balance))
            if self.subject.of_a_map and self.balance.wins:
                yield part("changes to the map", self._map_changes)
        elif self.subject.of_a_map:
            yield part(
                "", lambda paper: paper.say("Advice on a map needs whole games, and this paper has none.")
            )
        if paper.has("purchases"):
            yield part("changes to the units", lambda paper: self.purchase.changes(paper))
        elif on_dice:
            yield part("changes to the dice", partial(study_advice.even_dice, rules=self.rules))


def _published(paper: Paper) -> None:
    paper.say(
        """@published checks the solver against chances that others have published for classic Risk. We computed them
        again while building this paper. That tests the program, and cannot show that a rules file says what its author
        meant."""
    )
    check_table(paper, "Published chances and ours, to the same digits.", battle_checks() + chain_checks())


def _titles(subject: Subject) -> dict[str, str]:
    """The heading of each section that was chosen, in the paper's order."""
    on_map = {"board": "The map", "games": "Whole games"}
    on_rules = {
        "mathematics": "The mathematics of a battle",
        "theorems": "Theorems" if subject.is_classic else "Very large battles",
        "battles": "Single battles",
        "units": "What the units are worth",
    }
    closing = {
        "published": "A check against published values",
        "sensitivity": "Sensitivity",
        "advice": "Tested advice",
    }
    titles = (on_map | on_rules if subject.of_a_map else on_rules | on_map) | closing
    return {section: title for section, title in titles.items() if section in subject.sections}


def _introduce(paper: Paper, subject: Subject, about: str) -> None:
    rules, chosen = subject.rules, subject.sections
    told = f" The rules' own file describes them so: “{name(rules.description)}”" * bool(rules.description)
    told += f" It gives their source as “{name(rules.source)}”." * bool(told and rules.source)
    paper.introduction(
        f"""In Risk and games like it, players take turns to gain units, place them on a map of territories, and attack
        their neighbours. A small change to the rules or the map can tilt such a game in ways that are hard to see in a
        few evenings of play. This paper asks whether {about}.{told}"""
    )
    meanings = {
        "a battle is fair if equal armies have about equal chances": "battles" in chosen,
        "prices are fair if two players with the same budget have about equal chances": paper.has(
            "purchases"
        ),
        "a map's bonuses are fair if each is in proportion to what it costs to earn": paper.has("continents"),
        "a whole game is fair if each player wins equally often, whoever moves first": paper.has("seats"),
    }
    if used := [meaning for meaning, applies in meanings.items() if applies]:
        paper.introduction(f"Fairness can mean several things. Here {'; '.join(used)}.")
    modelled.earlier_work(paper)


def _limits(paper: Paper, subject: Subject, failed: list[str]) -> None:
    paper.section("Limits")
    battles = bool({"battles", "units", "theorems"} & set(subject.sections))
    closing.limits(paper, subject.rules, battles, paper.has("seats"), subject.board)
    absent = [about for section, about in SECTIONS.items() if section not in subject.sections]
    if len(subject.rules.units) == 1:
        absent = [about for about in absent if about != SECTIONS["units"]]
    if absent:
        paper.item(
            f"This paper leaves out {listing(absent)}. The option `--sections all` adds what is left out."
        )
    if failed:
        paper.item(f"We could not study {listing(failed)}, for the reasons given above.")


def study(subject: Subject) -> Paper:
    """The paper on a subject."""
    rules, board, asked, work = subject.rules, subject.board, subject.asked, _Study(subject)
    called = "classic Risk" if rules.label == "classic" else rules.label
    title, about = f"The fairness of {called}", f"the game _{name(called)}_ is fair"
    if subject.of_a_map and board is not None:
        title = f"The fairness of the map {board.label}"
        about = f"the map _{name(board.label)}_ is fair under the rules of _{name(called)}_"
    subtitle = f"A study under the rules of {called}" if subject.of_a_map and not asked.title else ""
    paper = Paper(asked.title or title, subtitle, asked.author or f"Generated by exactrisk {VERSION}")
    paper.section("The rules as modelled")
    modelled.rules_as_modelled(paper, rules, "games" in subject.sections)
    findings: dict[str, list[str]] = {}
    failed: list[str] = []
    for section, heading in track(list(_titles(subject).items()), "Writing the paper"):
        paper.section(heading)
        for part in work.parts(section, paper):
            try:
                with within(_SECONDS_FOR_ONE_SOLVE), paper.all_or_nothing():
                    findings.setdefault(section, []).extend(filter(None, [part.write(paper)]))
            except FalseClaim:
                raise
            except ExactRiskError as error:
                failed.append(part.about)
                paper.say(f"_The part on {part.about} could not be completed._ {name(error)}")
    _limits(paper, subject, failed)
    _introduce(paper, subject, about)
    advised = findings.pop("advice", [])
    found = [sentence for sentences in findings.values() for sentence in sentences]
    played = work.balance is not None
    scope = "" if played else "These findings are not about whole games, since we played none."
    if found or advised:
        paper.section("Conclusion")
        closing.conclusion(paper, [f"We asked whether {about}.", *found, scope], advised)
    how = "exactly" if basis(rules) == "exact" else "with rounded numbers, but no sampling"
    method = f"We solve battles {how}, with best play on both sides."
    method += " We also sample whole games between computer players." * played
    headlines = [each[-1 if section == "units" else 0] for section, each in findings.items() if each]
    paper.abstract(f"We ask whether {about}. {method} {' '.join([*headlines, *advised, scope])}")
    seeds = f"the seed {asked.seed}, and the seeds after it to test advice and to replay deals" * played
    closing.reproduce(paper, subject.command, rules, seeds)
    if "saved-" in subject.command:
        paper.say(
            "A file whose name starts with _saved_ stands for an object that was given in Python, once saved."
        )
    return paper


def write(asked: Request) -> None:
    """Check a request, and write its paper."""
    folder = None if asked.keep_source is None else source_folder(asked.keep_source)
    check_paper_path(asked.path, folder)
    study(Subject(asked)).save(asked.path, folder)
