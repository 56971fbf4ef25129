"""The paper on the bots: the other bots, how each paper departs from a study, and figures to check a rebuild by."""

from __future__ import annotations

from analysis.papers.classic_openings import FITTING
from analysis.papers.sources import GIBSON
from analysis.studies import classic, clone_wars, drafts, elite, fields, overwhelm, thrones
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import NONE, amount, num, share

_CHECKED = {
    "Classic, the boxed game for two": classic.BOXED,
    "Classic, dealt to four": classic.DEALT[4],
    "Classic, missions for four": classic.MISSIONS[4],
    "Elite, the boxed game for two": elite.setup(2),
    "Clone Wars, the stand-in": clone_wars.STAND_IN,
    "Thrones, the first map, for four": thrones.on(1),
    "Overwhelm, the stand-in, for two": overwhelm.on(0, 2),
}
_AGAINST_GREEDY = {classic.BOXED: 600, classic.DEALT[4]: 400}  # games


def outsiders(paper: Paper) -> None:
    """The section on the bots that are no style of the planner."""
    paper.section("Three other bots", 2, "outsiders")
    paper.say(
        """Two bots share no code with the planner, and serve as yardsticks. The _greedy_ bot cashes every set, and
        puts all its units on its largest stack at the front. While some stack can send at least two units and
        outnumber a neighbour, it fights to the end where its lead is greatest, and moves in all that it can. It
        does not fortify (`play/bots/simple.py`)."""
    )
    paper.say(
        rf"""_Hunter_ plays classic Risk, and none of its numbers was tuned. In round $r$ it values a card at $q =
        \max(4, {2.5} (r - 3)) / 3$, and it prices a territory at ${0.9} D_t + {0.8}$. It looks for routes that take
        all of a rival's land, where a route of price $c$ needs ${1.15} c + {2.5}$ units. It follows them if the
        rival has fewer units than itself and their price is under $4 + {1.5} q h_i$. The last term is multiplied by
        {1.5} if the two hands hold six cards or more. It ignores the price if one rival is left, or if two are left
        and it has over {0.9} of their units. If it cannot put its last rival out, it tries to break one of that
        rival's continents."""
    )
    paper.say(
        """With no such plan, Hunter places on its largest stack at the front. It then takes one territory for a
        card: the weakest that has at most $2 + r / 2$ units and borders a stack of over twice its size. It _sweeps_
        once one rival is left, or once its units exceed all its rivals' by over half the number of territories that
        it lacks. It then attacks wherever it leads by two units or more. It keeps its cards until it must cash them,
        or sweeps, or a set makes a plan possible. It fortifies towards the front
        (`analysis/benchmarks/hunter.py`)."""
    )
    paper.say(
        f"""In Elite Risk, when the kinds cost the same, the planner's tastes make it buy nearly all of one kind. The
        _mixing buyer_ makes the moves of a style that buys only cavalry, but swaps some of the cavalry that
        it buys for infantry. Under one rule, it swaps each unit with a fixed chance. Under the other, it swaps those
        that would take a territory above a fixed number of cavalry. It plays against that style without the swaps,
        for at most {elite._LONGEST} rounds (`Mixer` in `analysis/studies/elite.py`)."""
    )


def drafter(paper: Paper) -> None:
    """The section on the drafter that searches."""
    paper.section("A drafter that searches", 2, "drafter")
    paper.say(
        f"""The paper on classic Risk replaces the planner's picks by a search, after Gibson and others
        {paper.cite(GIBSON)}. A seat's chance of winning is taken to be in proportion to $e^u$. Here $u$ adds up a term
        for the seat, one for each extra unit of its first turn, and one for its first, second and each further
        territory of each continent. The terms maximise the likelihood of a field's games, less {drafts.SHRINKING:g}
        times the sum of their squares. They are fitted anew after each of {drafts.STAGES} stages of {num(FITTING)}
        games, in which each seat has from 0 to {drafts.MOST_UNITS} extra units at random. The first stage has random
        drafts, in which each seat favours some continents. The others have searches of {drafts.QUICK.trials} trials."""
    )
    paper.say(
        f"""At the start of a game, a drafter adds normal noise with the deviation {drafts.USUAL.doubt} to each
        territory's term. For each pick it makes {drafts.USUAL.trials} trials of the tree search UCT, with the constant
        {drafts.EXPLORING}, in which a move is a continent and each seat seeks its own chance of winning. Beyond the
        tree, a seat takes the continent with the greatest sum of three parts. These are its own next term there, the
        greatest positive next term of a rival divided by the number of rivals, and a uniform random amount of up to
        {drafts.WHIM}. The drafter picks the continent that was tried most, and in it the territory that leaves it
        the fewest neighbours (`analysis/studies/drafts.py`)."""
    )


def departures(paper: Paper) -> None:
    """The section on what each paper does otherwise than a study."""
    paper.section("How the papers depart from this study", 2, "departures")
    paper.say(
        """The command `balance` makes the study above, and the papers on classic and Elite Risk make one for each
        set-up. The other three papers use families of generated boards (`analysis/studies`). They find their styles
        on one board, and carry them to the rest with no more training. Their main figures are means over the boards,
        with intervals that come from the spread between boards. A game's _stand-in_ is the board that `exactrisk`
        ships for it."""
    )
    paper.item(
        f"""*Clone Wars* takes its fields from the stand-in. On each board, a team chooses among
        {len(clone_wars.OPENINGS)} openings. One is the planner's own. The others spread its pieces over its starting
        systems in proportion to a weight. This is 1; or 1 plus the number of neighbours on which nobody starts; or
        that plus {clone_wars.ENEMY_WEIGHT} for each neighbour on which the enemy starts. The trained bot plays each
        pair of openings, and the table of shares is solved as a zero-sum game. Each field then plays new games, in
        which the teams draw their openings from that solution."""
    )
    paper.item(
        f"""*Thrones* has games too slow for a study. On the first generated map, it trains for
        {num(thrones.TRAINING)} games, and then makes a challenge of {num(thrones.CHALLENGING)}. Its fields are those
        two bots, and the trained one with each of the fixed strategies that covet <<the Others' track and Red
        Rhllor's>>. Their games are stopped after {thrones.LONGEST} rounds. A game in which one player has a strategy
        of its own, or is barred from a track, goes to the leader after {thrones.JUDGED} rounds.""",
        thrones.CONTESTED == ("others", "rhllor"),
    )
    paper.item(
        f"""*Overwhelm* trains on the stand-in, once for two players and once for four. Its fields are not those of
        @fields. They are the trained bot and the two fixed strategies that gain most against it, as a mean over the
        boards. On those boards, a game is stopped after {overwhelm.LONGEST} rounds."""
    )


def _figures(paper: Paper) -> None:
    rows = []
    for title, setup in _CHECKED.items():
        games, is_slow = _AGAINST_GREEDY.get(setup), setup.game == "thrones"
        shares = thrones.shares(setup, 600) if is_slow else fields.study(setup).fields["trained"].shares
        skill = share(fields.skill(setup, "greedy", games)["trained"]) if games else NONE
        rows.append((title, num(shares.games), share(shares.wins[0]), amount(shares.median), skill))
    two, four = _AGAINST_GREEDY.values()
    caption = f"""Figures that a rebuilt bot should reproduce, with 95% intervals. Each seat has the trained style of
    that set-up, and makes its own opening. Rounds are medians. In Clone Wars the share is the first seat's team's.
    The last column is what one trained seat wins among greedy bots, as the mean over the seats, in {two} games for
    two and {four} for four."""
    headings = ("Set-up", "Games", "First seat wins", "Rounds", "Against greedy")
    paper.table("checks", caption, headings, rows)


def rebuilding(paper: Paper) -> None:
    """The section on how to rebuild the bots, and how to check the result."""
    paper.section("Rebuilding the bots", label="rebuilding")
    paper.say(
        """The trained factors, tastes and prizes of every field are kept in `analysis/papers/results/`, in one JSON
        file for each game, such as `classic.json`. With @weights, they define each bot without any training. A
        program written from this paper will break ties and draw random numbers in its own way, so it should be
        compared with ours by its shares of many games, and not move by move. @checks gives figures that it should
        match, within the intervals. This command builds the paper, and takes its weights and named constants from
        the code:"""
    )
    paper.listing("python -m analysis.papers bots")
    _figures(paper)
