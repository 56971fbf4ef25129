"""The companion paper, which describes the bots that the other five use. It reads only kept results."""

from __future__ import annotations

from analysis.papers import bots_practice, bots_studies, bots_turns, bots_values, bots_weights
from exactrisk.output.papers.paper import Paper
from exactrisk.play.compiled.bots.planner.weights import TUNED


def _introduction(paper: Paper) -> None:
    paper.introduction(
        """Five papers measure the fairness of classic Risk, Elite Risk, Clone Wars, Risk of Thrones and Overwhelm
        by letting computer players, or _bots_, play them many times. Those papers state the rules, and this one
        defines the bots. Their strong bots are all one program, the _planner_, which has an evaluation function,
        a short search, and named _weights_. It counts every value in _plain units_, such as infantry, so a value of
        2 is worth losing two of them for. A _style_ changes the weights, and may add a _taste_ for a special kind
        of unit or a _prize_ for a territory (@styles). The planner has no memory, and does not see its rivals'
        cards or missions. We leave out its code for what none of the five games has: victory points, capitals and
        the garrisons that guard them, bought powers, and round limits."""
    )
    paper.introduction(
        r"""A _seat_ is a place in the order of play, a _round_ is one turn for each seat, and a _side_ is a team or
        a seat with no ally. The planner's _rivals_ are the seats of other sides. A _neutral_ territory belongs to
        no seat, a _target_ is a neighbour that may be attacked, and a _cap_ is the most units that a territory
        holds. A _point_ is one percent of the games. In a formula, a weight appears under its name, and @weights
        has the values. We write $x^+$ for $\max(0, x)$, $\operatorname{clip}(x, a, b)$ for $x$ held between $a$ and
        $b$, and $[\ldots]$ for 1 if the statement inside is true and 0 if not. Where we shorten a procedure, we
        name the file of the `exactrisk` package that defines it in full. The planner is in
        `play/compiled/bots/planner`, training is in `play/training`, and studies are in `fairness/whole_games`."""
    )


def _weaknesses(paper: Paper) -> None:
    paper.section("Known weaknesses", label="weaknesses")
    patience = TUNED["crowd"].patience
    paper.item(
        """Every challenger is a style of the planner, so a plan that no weights express is not found, and a person
        may gain more. An effect that is smaller than the challenger's gain may belong to the bot. Training with
        another seed gives another bot."""
    )
    paper.item(
        """Outside Overwhelm, the planner looks no further than its rivals' next turn. It makes no deals, does not
        plan with an ally, and forgets what it saw before fog hid it. No bot chooses its own dice or casualties.
        With one kind of unit, both sides roll as would be best in a fight to the end. With several, each rolls its
        strongest units, and gives up its least valuable ones where it has the choice."""
    )
    paper.item(
        f"""Its patience is a setting and not a finding. Stand-offs tend to end near round {2 * patience:g}, and
        those that last longer tend to end near round {4 * patience:g}. Such lengths do not show how long people
        would keep one up. Where cards do not rise in value and three or more sides play, a rival that sits tight can
        outlast it."""
    )
    paper.item(
        """Until it is trained, it plays a short duel for neutral land poorly, may misjudge an unusual unit, and can
        only guess what a power is worth."""
    )


def written() -> Paper:
    """The paper, with its weights and constants read from the code."""
    paper = bots_weights.WeightedPaper(
        "The computer players behind the exactrisk papers",
        "How they choose their moves, how they are trained, and how their games become verdicts",
    )
    paper.abstract(
        """A figure from games between computer players depends on those players. We describe the ones behind five
        studies of Risk and its variants, so that a reader can rebuild them. The few procedures that we shorten name
        their source file, and the trained factors are in the data files. One program plays all five games. It
        searches routes and campaigns where armies conquer, assigns pieces greedily where they march, and imagines
        short games where a marker races. We give its formulas and weights, the evolution strategy that trains it and
        looks for ways to beat it, the rules by which a study picks unlike strong players and tests its advice, and
        the players' known weaknesses. We end with figures to check a rebuild by."""
    )
    _introduction(paper)
    bots_values.values(paper)
    bots_turns.conquest(paper)
    bots_turns.marches(paper)
    bots_turns.races(paper)
    paper.section("Weights and styles", label="weights-and-styles")
    bots_weights.weights(paper)
    bots_weights.styles(paper)
    bots_practice.outsiders(paper)
    bots_practice.drafter(paper)
    bots_studies.searches(paper)
    bots_studies.studies(paper)
    bots_practice.departures(paper)
    _weaknesses(paper)
    bots_practice.rebuilding(paper)
    return paper
