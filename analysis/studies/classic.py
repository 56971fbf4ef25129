"""Whole games on the classic board. The paper on Elite Risk repeats these experiments under its own rules."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

import exactrisk as er
from analysis.studies.common import kept
from exactrisk.base.estimate import Estimate
from exactrisk.fairness.whole_games import luck, worth
from exactrisk.fairness.whole_games.games import Games, Rows
from exactrisk.play.sampling.run import MAX_ROUNDS, Run


class Price(NamedTuple):
    """The extra units that even out the seats, and the shares without and with them in games of a new seed."""

    bonus: list[int]
    before: list[Estimate]
    after: list[Estimate]


def run_of(rules: str, players: int, bot: str, seed: int, **settings: Any) -> Run:
    """Games on the classic board, with one bot in all the seats."""
    return Run.of("classic", er.load_rules(rules, **settings), players, bot, seed, MAX_ROUNDS)


@kept
def rows(rules: str, players: int, bot: str, games: int, seed: int, **settings: Any) -> Rows:
    """What is kept of the games that are `played`."""
    return Games.of(run_of(rules, players, bot, seed, **settings), games, leaders=True, workers=0).rows


def played(rules: str, players: int, bot: str, games: int, seed: int, **settings: Any) -> Games:
    """Ordinary games, with the leader after each round."""
    run = replace(run_of(rules, players, bot, seed, **settings), shuffled=True)
    return Games(run, rows(rules, players, bot, games, seed, **settings), range(games))


@kept
def seat_price(rules: str, players: int, bot: str, games: int, seed: int) -> Price:
    """What the seats are worth. The search uses `seed`, and its test the next one."""
    found = er.fair_start("classic", rules, players=players, games=games, bots=bot, seed=seed, workers=0)
    # The games that prompted a search overstate the edge, so the shares without the units are from new ones too.
    before = Games.of(run_of(rules, players, bot, seed + 1), games, workers=0).wins
    return Price(found.seat_bonus, before, found.after if any(found.seat_bonus) else before)


@kept
def skill(rules: str, players: int, weak: str, games: int, seed: int) -> Estimate:
    """The share that one planner wins among `weak` bots, as the mean over all its seats."""
    found = luck.skill(played(rules, players, "planner", 1, seed), "planner", weak, games, workers=0)
    assert found is not None, "no game ended"
    return found


@kept
def deal_share(rules: str, players: int, deals: int, seed: int) -> Estimate | None:
    """The share of the variance in who wins that the deal explains, between planners."""
    return luck.deal_share(played(rules, players, "planner", 1, seed), deals, workers=0)


@kept
def continent_worth(players: int, bot: str, games: int, seed: int) -> worth.Worths:
    """What a seat gains by being dealt each continent, in exchange for other territories."""
    plain = played("classic", players, bot, 1, seed)
    return worth.continents(
        plain.run.match.board.continents, lambda land: [worth.continent_trial(plain, land, games, workers=0)]
    )
