"""What a study found, in plain words. A *finding* is a verdict that says that something is wrong or uneven."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from exactrisk.base.chance import percent
from exactrisk.base.display import in_words
from exactrisk.base.estimate import Estimate, is_real
from exactrisk.boards.names import listed
from exactrisk.fairness.whole_games import habits
from exactrisk.fairness.whole_games.fields import differ
from exactrisk.fairness.whole_games.fixing import Fix
from exactrisk.fairness.whole_games.games import NOTICEABLE, holds, points, points_text, roughly
from exactrisk.fairness.whole_games.study import Study
from exactrisk.play.bots.roster import TRAINED

_OFTEN = 0.01  # of games that do not end
_RARE = 0.05  # stalemates are called rare only if they are clearly below this
_VAGUE = 0.04  # a wider margin for a share, over all the fields, is the main thing to know


def on_seats(study: Study, fix: Fix) -> str:
    """Whether the seats are even, and what was tried for that."""
    return f"{study.fields.verdict} {fix.seats.get(len(study.match.seats), '')}".strip()


def on_strength(study: Study) -> str:
    """How far the first field could be beaten."""
    if not study.strength:
        return ""
    first, (style, gain, how) = next(iter(study.strength.styles)), study.strength.best
    if not (gain > 0 and is_real(gain, len(study.strength.rivals))):
        best = f'the best, "{style.name}", gained {points_text(gain, "+")} points'
        return f'No challenger clearly beat "{first}": {best}.'
    does = f" It {habits.told(how)}." if how else ""
    return f'Against "{first}", "{style.name}" gained {points_text(gain)} points.{does}'


def caveat(study: Study) -> str:
    """The one thing that most limits what the verdicts mean."""
    fields, strength = study.fields, study.strength
    if not strength:
        return (
            f"Caveat: this describes only {in_words(fields.played)}, which nobody has tried to beat. Name no bots, "
            "and the study trains and challenges its own."
        )
    more = "More games" if study.budget.fixed else "A larger budget"
    if fields.pooled.wins and fields.pooled.margin > _VAGUE:
        trained = "" if TRAINED in fields.played else ", and to train the planner"
        return (
            f"Caveat: there were too few games to know a share to better than {points(fields.pooled.margin)} "
            f"points{trained}. {more} would narrow that."
        )
    if strength.is_beaten or TRAINED not in fields.played:
        why = "was clearly beaten" if TRAINED in fields.played else "had too few games to be trained"
        return (
            f"Caveat: the planner {why}, so good players may do better than any field here. {more} may help."
        )
    return "Caveat: every field is a style of one planner, which makes no deals. People may play differently."


def on_length(study: Study) -> Iterator[str]:
    """How long games last, and whether they end."""
    played, main = study.fields.played, study.fields.first
    half, most = main.length(0.5), main.length(0.95)
    if half is not None and most is not None and main.finishes:
        medians = {name: length for name, games in played.items() if (length := games.length(0.5))}
        if any(differ(n, half, half / 4, len(medians) - 1) for n in medians.values()):
            each = in_words(f'{n:.0f} with "{name}"' for name, n in medians.items())
            yield f"The length depends on how people play: half of the games are over by round {each}."
        else:
            nearly_all = f", and 95% by round {most:.0f}" if most.high < main.run.max_rounds else ""
            yield f"Half of the games are over by round {half:.0f}{nearly_all}."
    every = {**played, "patient": patient} if (patient := study.stalling.patient) else played
    limit = f"{main.run.max_rounds:,} rounds"
    if stalled := {name: games.unfinished for name, games in every.items() if games.unfinished > _OFTEN}:
        shares = in_words(
            f'{percent(share.value, 1)} of games with "{name}"' for name, share in stalled.items()
        )
        by_all = len(stalled) == len(every)
        finding = "The game can stall" if by_all else "Whether the game stalls depends on how people play"
        if not study.stalling.finding:
            yield f"{finding}. After {limit} there was no winner in {shares}."
    elif (study.match.turn.round_limit or main.run.max_rounds + 1) > main.run.max_rounds:
        count = sum(games.count for games in every.values())
        stopped = count - sum(int(games.finished.sum()) for games in every.values())
        rare = Estimate.share(stopped, count).high < _RARE
        finding = "Stalemates are rare" if rare else "These few games cannot show that stalemates are rare"
        even = ", even with patient players" if rare and patient else ""
        yield f"{finding}{even}: {stopped:,} of {count:,} games had not ended after {limit}."


def early_lead(study: Study, leads: Mapping[int, Estimate]) -> tuple[int, str]:
    """The round that is a quarter of the way through a median game, and what a lead after it is worth."""
    early = min(max(round((study.fields.first.length(0.5) or 0) / 4), 1), max(leads))
    return early, f"The leader after round {early} goes on to win {roughly(leads[early])} of games."


def on_luck(study: Study) -> Iterator[str]:
    """What decides a game of the first field."""
    main, played = study.fields.first, study.fields.played
    whose = f' These figures are for "{next(iter(played))}" alone.' * (len(played) > 1)
    told = []
    if study.snowballing and (leads := study.snowballing.leader_wins):
        told.append(early_lead(study, leads)[1])
        if (decided := study.snowballing.decided).high < main.run.max_rounds:
            told.append(
                f"In 9 games out of 10, the winner has taken the lead for good by round {decided:.0f}."
            )
    if study.skill is not None:
        told.append(
            f"Skill: {study.rivals[0]} wins {roughly(study.skill)} of its finished games against {study.rivals[1]} "
            f"rivals, where an equal player would win {percent(main.fair, 0)}."
        )
    if study.deal is not None:
        share = roughly(study.deal) if study.deal.low else f"at most {percent(study.deal.high, 0)}"
        told.append(f"Luck: between equal players, the deal explains {share} of who wins.")
    if told:
        yield " ".join(told) + whose


def on_continents(study: Study) -> tuple[str, bool]:
    """How the continents compare, and whether that is a finding."""
    gains, ranking, disputed = study.continents
    if len(gains) < 2:
        return "", False
    opening, best, worst = "For its size", ranking.best, ranking.worst
    if study.unmeasured:
        measured = f"Only {len(gains)} of the {len(gains) + len(study.unmeasured)} continents were measured."
        opening, best, worst = f"{measured} Among those, and for its size", None, None
    if rich := [bonus.name for bonus in study.rich]:
        named, finding = rich, f"{in_words(rich)} {'pay' if rich[1:] else 'pays'} far too much"
    elif not ranking.clear:
        if disputed:
            return "{}, whether {} is better to start with than {} depends on how people play.".format(
                opening, *disputed[0]
            ), True
        return f"{opening}, no continent is clearly better to start with than another.", False
    elif best:
        named, finding = [best], f"{best} is the best continent to start with"
        if worst:
            named, finding = [best, worst], f"{finding}, and {worst} is the worst"
    elif worst:
        named, finding = [worst], f"{worst} is the worst continent to start with"
    else:
        named = list(ranking.clear[0])
        finding = "{} is a better continent to start with than {}".format(*named)
    changes, them = in_words(points(gains[name], "+") for name in named), "them" if named[1:] else "it"
    return f"{opening}, {finding}. Being dealt {them} changes a seat's share by {changes} points.", True


def on_starts(study: Study) -> tuple[str, bool]:
    """The same for the starts that the board fixes."""
    edges, ranking, disputed = study.starts
    if not edges:
        return "", False
    if study.has_even_starts:
        near = f"each start is within {points(NOTICEABLE)} points of fair"
        alike = near if ranking.clear else "no start on the board is clearly better than another"
        return f"Apart from the order of play, {alike}.", False
    if not ranking.clear:
        return "Whether the start of {} is better than that of {} depends on how people play.".format(
            *disputed[0]
        ), True
    top, bottom = ranking.clear[0]
    findings = []
    if ranking.best:
        findings.append(f"the start of {top} is the best, by {points(edges[top])} points over fair")
    if ranking.worst and len(edges) > 2:
        findings.append(f"the start of {bottom} is the worst, by {points(-edges[bottom])} points under fair")
    pair = (
        f"the start of {top} is better than that of {bottom}, by {points(edges[top] - edges[bottom])} points"
    )
    return f"Whoever moves first, {', and '.join(findings) or pair}.", True


def on_tools(study: Study) -> Iterator[tuple[str, str, bool]]:
    """Each verdict on cards, units and powers, after its topic, and whether it is a finding."""
    cheap, unclear = {study.match.rules.unit(kind).plural for kind in study.cheap}, []
    for tool, (loss, each) in study.tools.items():
        without, among = f"A seat that had to do without {tool}", len(study.tools)
        if tool in cheap:
            dominant = f"The {tool} are too cheap, so that buying them is a dominant strategy."
            yield tool, f"{dominant} {without} lost {points(loss)} points.", True
        elif not holds(loss, each.values(), among):
            if clear := [name for name, own in each.items() if is_real(own, among * len(each))]:
                losses = in_words(f'{points(own, "+")} with "{name}"' for name, own in each.items())
                yield (
                    tool,
                    f"The worth of {tool} depends on how people play. In points, it is {losses}.",
                    False,
                )
            unclear += [] if clear else [tool]
        elif loss > 0:
            yield tool, f"{without} won less often, by {points(loss)} points.", False
        else:
            trap = f"So either that part of the game is a trap, or it is used badly by {in_words(each)}."
            is_weak = bool(study.strength and study.strength.is_beaten)
            doubt = (
                " The first field was clearly beaten, so do not blame the game on this evidence." * is_weak
            )
            yield tool, f"{without} won more often, by {points(-loss)} points. {trap}{doubt}", not is_weak
    if unclear:
        yield (
            "",
            f"Having to do without {' or without '.join(unclear)} made no clear difference to a seat's wins.",
            False,
        )


def on_idle_rules(study: Study) -> str:
    """The rules that never or hardly ever came into play."""
    groups: dict[str, list[str]] = {}
    for rule, use in study.course.uses.items() if study.course else ():
        if use.is_rare:
            groups.setdefault(f"{'Hardly ever' if use.share else 'Never'} {use.done}", []).append(rule)
    if not (study.course and groups):
        return ""
    lists = " ".join(f"{how}: {listed(rules, 4)}." for how, rules in groups.items())
    return f"Some rules had little or no part in the {len(study.course.every):,} games that were followed. {lists}"


def told(study: Study, fix: Fix) -> Iterator[tuple[str, str, bool]]:
    """Each verdict after its topic, and whether it is a finding. The first is about the seats."""
    fields = study.fields
    yield "seats", on_seats(study, fix), bool(fields.uneven_sides) or fields.disputed is not None
    yield "cause", f"Why: {cause}" if (cause := study.course and study.course.cause) else "", False
    dominant = study.strength and study.strength.dominant
    rest = [
        ("starts", *on_starts(study)),
        ("continents", *on_continents(study)),
        *on_tools(study),
        ("strategy", f"There is a dominant strategy. {dominant}" if dominant else "", True),
        ("stalling", study.stalling.finding, True),
        ("rules", on_idle_rules(study), True),
    ]
    for topic, words, is_finding in sorted(rest, key=lambda each: not each[2]):
        yield topic, f"{words} {fix.said.get(topic, '')}".strip() if is_finding else words, is_finding
    yield from (("", words, False) for words in (on_strength(study), *on_length(study), *on_luck(study)))
