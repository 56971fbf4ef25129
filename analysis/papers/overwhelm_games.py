"""The Overwhelm paper's sections on whole games, and its advice."""

from __future__ import annotations

from typing import Any

from analysis.papers import families
from analysis.papers.overwhelm_battles import RULES, SHOWDOWN
from analysis.studies import overwhelm as study
from analysis.studies.families import FRESH, STAND_IN, Outcomes, board, numbers, over_boards, ratio
from exactrisk.base.estimate import is_real
from exactrisk.fairness.whole_games.games import mean
from exactrisk.games import overwhelm
from exactrisk.output.board_picture import draw_board
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.whole_games import sampled as verdict
from exactrisk.output.papers.wording import amount, gain, num, pct, share

GAMES, FEWER = 12, 4  # on each board: for the main findings, and for the checks on them
GUARDS = PRIZE = 2000


def boards(first: int = 1) -> range:
    """The numbers of the family's boards."""
    return numbers(60, first)


def _played(games: int = GAMES, first: int = 1, **how: Any) -> Outcomes:
    return study.played(boards(first), games, **how)


def _method(paper: Paper) -> None:
    paper.section("Whole games")
    families.how_played(
        paper,
        f"""Each of its {len(boards())} boards is a square of 16 to 49 areas, with random lines and random marked areas
        (@board). Each looks the same from all four corners, so only the order of play can favour a colour.""",
        """The _planner_ tries each move, imagines several ways in which the game might go on, and keeps the move that
        does best. It will block a rival who is about to win. The simple bot _greedy_ recruits whenever it may, and
        otherwise walks towards the nearest area that it needs.""",
    )
    caption = "The stand-in board. A ring marks an area that the player of that colour needs."
    paper.figure("board", caption, draw_board(board(study.GAME, 0), heading="", width=6.3))


def _seats(paper: Paper) -> str:
    paper.section("Does the first player win?", level=2)
    paper.say("Start with the simplest case, in which the players keep out of each other's way.")
    paper.theorem(
        "race",
        "The first player wins a pure race",
        """On a board that looks the same from each corner, suppose that no player takes an area that another needs
        or has to cross. Then the first player can win without rolling the die.""",
        """Blank areas are taken at once, so a player needs no recruits, and only has to walk a shortest route through
        its three areas. By symmetry all those routes take the same number of turns. The first player is the first to
        have had that many.""",
    )
    four, two = _played(), _played(players=2)
    stand_in, greedy = (
        study.played(STAND_IN, 300),
        [_played(bot="greedy", players=n) for n in (4, 2)],
    )
    paper.say(
        f"""So the others must spend turns on getting in the leader's way, and the question is how well that works. Not
        well enough: <<the first player wins more than its share>> (@seats). It takes {share(four.share(0))} of games
        between four, where a quarter would be fair, and {share(two.share(0))} of games between two in opposite corners.
        The edge depends much on the board. On {int((four.wins(0) >= 3 / 4).sum())} of the {len(boards())} boards the
        first of four won at least three games in four, and on {int((four.wins(0) <= 1 / 4).sum())} it won no more than
        its share.""",
        four.share(0).low > 1 / 4 and two.share(0).low > 1 / 2,
    )
    paper.say(
        f"""Greedy, which does not try to block, <<agrees for two players>>. With four, its first player's edge is
        {"real too" if greedy[0].share(0).low > 1 / 4 else "not clear"}. On the stand-in alone, the first of four wins
        {share(stand_in.share(0))} of {stand_in.count} games, which shows how little one board can tell.""",
        greedy[1].share(0).low > 1 / 2,
    )
    sets = {"Planner, four": four, "Greedy, four": greedy[0], "Planner, two": two, "Greedy, two": greedy[1]}
    paper.table(
        "seats",
        "Whole games over the family.",
        ("Bot and players", "Games", "Stopped", "First player wins", "Last player wins", "Mean rounds"),
        [
            (label, num(x.count), x.unfinished, share(x.share(0)), share(x.share(-1)), amount(x.length))
            for label, x in sets.items()
        ],
    )
    figure = f"{share(four.share(0))} with four players, and {share(two.share(0))} with two"
    verdict(paper, "Does the first player win?", "Too often on average, and on some boards by far.", figure)
    return f"""In whole games, the first of four players wins {share(four.share(0))} of the time, and the first of two
    wins {share(two.share(0))}, though this varies much from board to board."""


def _luck(paper: Paper) -> str:
    paper.section("Do the cards or the die decide games?", level=2)
    seen = study.watched(boards(), GAMES)
    close, six, card = (
        ratio(seen.close, seen.battles),
        ratio(seen.sixes_worth, seen.rolls),
        ratio(seen.cards_worth, seen.close),
    )
    paper.say(
        f"""We followed those games of four move by move. A game has {amount(mean(seen.rolls))} rolls and
        {amount(mean(seen.battles))} battles. Players do not roll equally often, and they split their stacks and leave
        areas empty, so @ties need not apply. Even so, <<most battles are settled before the cards are played>>: only
        {share(close)} are close. {share(over_boards(seen.any_close))} of games have at least one.""",
        close.high < 1 / 4,
    )
    paper.say(
        rf"""What is each piece of luck worth? Let an event have the known chance $p$, let $I$ be 1 if it happens and
        0 if not, and let $S$ be the player's final share of the win. Then the mean of $
        \frac{{(I - p)(S - 1/4)}}{{p(1 - p)}} $ is the player's chance of winning if the event happens, minus its
        chance if not. The event is random, so this is cause and not mere correlation. Averaged over all rolls, <<a 6
        raises its roller's chance of winning the game>>, by {gain(six)} points. Averaged over all close battles,
        winning one changes the attacker's chance by {gain(card)} points. A game has
        {num(float(seen.rolls.mean() / max(seen.close.mean(), 1)), 0)} rolls for each close battle, so the die has
        many more chances to settle it than the cards have.""",
        six.low > 0,
    )
    verdict(
        paper, "Do the cards matter in a whole game?", "In few of its battles.", f"{share(close)} are close"
    )
    verdict(paper, "Does the die decide games?", "One 6 is a large help.", f"it adds {gain(six)} points")
    return f"""The cards can swing only {share(close)} of the battles in a game, while a single 6 adds {gain(six)}
    percentage points to its roller's chance of winning."""


def _die(paper: Paper) -> str:
    paper.section("Does the eight-sided die change the game?", level=2)
    usual, empty = _played(), _played(recruit_table=[*SHOWDOWN.recruit_table[:6], 0, 0])
    first, longer = (
        mean(empty.wins(0) - usual.wins(0)),
        mean(empty.rounds.mean(axis=1) - usual.rounds.mean(axis=1)),
    )
    paper.say(
        f"""If a 7 or an 8 is rolled again, the game is exactly that of a six-sided die. If they give nothing, the
        first player's share in games of four changes by {gain(first)} points, which is
        {"a real change" if is_real(first) else "no clear change"}, and the mean length goes from
        {amount(usual.length)} rounds to {amount(empty.length)}. That change of length is
        {"real" if is_real(longer) else "not clear"}, and it is <<less than a quarter of a game>>. So on neither
        reading does the eight-sided die do much for the designer's problems.""",
        abs(longer) < usual.length / 4,
    )
    verdict(
        paper,
        "Did the eight-sided die help?",
        "Hardly. At best it shortens a game a little.",
        f"{amount(empty.length)} rounds with nothing on 7 and 8, against {amount(usual.length)}",
    )
    return "The game's eight-sided die at best shortens it a little."


def whole_games(paper: Paper) -> list[str]:
    """Add the section, and return its findings."""
    _method(paper)
    return [_seats(paper), _luck(paper), _die(paper)]


def readings(paper: Paper) -> None:
    """Add whole games in which ties go to the attacker."""
    found = _played(players=2, ties="attacker")
    paper.say(
        f"""Level stacks are common early in a whole game, so the rule for ties might matter there. If ties go to the
        attacker, <<the first of two players is still favoured>>, and wins {share(found.share(0))}.""",
        found.share(0).low > 1 / 2,
    )


def advice(paper: Paper) -> list[str]:
    """Add the two changes, each tested on new boards."""
    sets = {
        (label, players): _played(first=FRESH, players=players, **how)
        for label, how in (("As written", {}), ("With guards", {"guards": GUARDS}))
        for players in (4, 2)
    }
    before, after = ({n: sets[label, n] for n in (4, 2)} for label in ("As written", "With guards"))
    cut = {n: mean(after[n].wins(0) - before[n].wins(0)) for n in (4, 2)}
    paper.say(
        f"""*Put {num(GUARDS)} neutral soldiers on each marked area.* @race holds because the areas are free. Guards
        that outnumber a starting stack make each player recruit, so the race no longer goes to whoever sets off
        first. We chose this number on the family, and tested it on {len(boards())} new boards (@advised). With two
        players it <<lowers the first player's share>>, and the change is {gain(cut[2])} points. With four the change is
        {gain(cut[4])} points, which is {"real too" if is_real(cut[4], len(cut)) else "not clear"}. The price is that
        the die matters in each game, and a game of four lasts {amount(after[4].length)} rounds in place of
        {amount(before[4].length)}.""",
        cut[2] < 0 and is_real(cut[2], len(cut)),
    )
    paper.table(
        "advised",
        f"The first player's share of the wins on new boards. Each figure is from {num(after[4].count)} games.",
        ("Rules", "Four players (fair is a quarter)", "Two players (fair is a half)"),
        [
            (label, *(share(sets[label, n].share(0)) for n in (4, 2)))
            for label in ("As written", "With guards")
        ],
    )
    prize = {"face_6": PRIZE, "bonus": PRIZE}
    old, new = (study.watched(boards(FRESH), FEWER, **how) for how in ({}, prize))
    close, changed = [ratio(each.close, each.battles) for each in (old, new)], RULES.adjusted(**prize)
    paper.say(
        f"""*To make the cards matter, let both the 6 and the winning card be worth {num(PRIZE)}.* After four rolls
        each, {pct(overwhelm.cards_matter(rules=changed).cards_decide)} of battles are then close, in place of
        {pct(overwhelm.cards_matter().cards_decide)}, and the 6 gives
        {pct(overwhelm.lottery(rules=changed).jackpot_share, 0)} of the recruits. In whole games of four on the new
        boards, <<the share of close battles rises>> from {share(close[0])} to {share(close[1])}. This moves luck and
        does not remove it, since against a sound opponent a card is a guess. We tested the two changes separately,
        and not together.""",
        close[1].low > close[0].high,
    )
    verdict(
        paper,
        "What would make the seats fairer?",
        f"{num(GUARDS)} neutral soldiers on each marked area.",
        f"the first of two then wins {share(after[2].share(0))}",
    )
    return [
        f"""On new boards, putting {num(GUARDS)} neutral soldiers on each area that a player needs brought the first of
        two from {pct(before[2].share(0).value)} to {share(after[2].share(0))}.""",
        f"Making both the 6 and the winning card worth {num(PRIZE)} lets the cards swing {share(close[1])} of battles.",
    ]
