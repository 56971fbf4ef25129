"""The paper on the bots: how the planner chooses its moves in games of conquest, of marching and of racing."""

from __future__ import annotations

from fractions import Fraction

from analysis.papers.bots_weights import OF_RACING
from exactrisk.battles.showdown import battle
from exactrisk.combat.showdown.cards import showdown_of
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import listing
from exactrisk.play.compiled.bots.planner import (
    aims,
    attacking,
    campaigns,
    fortifying,
    goals,
    marching,
    paths,
    placing,
    racing,
    routes,
    travelling,
)
from exactrisk.play.compiled.bots.planner.scratch import DEPTH
from exactrisk.play.compiled.bots.planner.weights import TUNED
from exactrisk.rules.loading import load_rules


def _routes(paper: Paper) -> None:
    paper.section("Routes, attacking and moving in", 2, "routes")
    paper.say(
        rf"""A _route_ is a run of conquests by one army. It is followed as if each battle were won with $S$
        survivors, of which $a' = \min(S, \text{{cap}}) - g$ go on, and the owners and bonuses are updated at each
        step. Stopping on $t$ with a free force $a$ is worth
        $E(t, a) = -R(t, a + g) - \idle \cdot a \, [\text{{no target}}]$. A step from $u$ to $t$ adds
        $ \pi \cdot (W(t, a) + P \cdot (E(t, a') - R(u, g') + \Lambda - \exposure \cdot \Omega) - (1 - P) \, R(u, g)
        \, [P < {0.9}] - E(u, a)). $
        The chance $\pi$ starts at 1, and each step multiplies it by $\discount \cdot P$. The garrison $g'$ is the
        guard and any survivors that do not fit on $t$. The relief $\Lambda$ is the fall in the risk of the
        planner's other territories whose threat came from $t$. For each bonus that $t$ completes, $\Omega$ counts
        $V_b$ times the chance that some other member falls to its threat. The bracket after $P$ is zero once the
        last rival is out. A route is worth the greatest of its partial sums, and at least zero."""
    )
    paper.say(
        rf"""A step is considered only if $W > 0$ or $P > {routes._LONG_SHOT}$, and a route ends when
        $\pi \le {routes._LEAST_CHANCE}$ or less than a unit is left. The _best-first route_ takes the step of
        greatest $W$ each time. A territory's _prospect_ $Q(t, a)$ is the worth of its best-first route plus
        $E(t, a)$. When several armies are valued in turn, each _claims_ the territories that it reaches with
        $\pi > {routes._SURE}$, and the others leave those alone."""
    )
    paper.say(
        rf"""To attack, the planner ranks its armies by their best $W$ plus ${0.2} A_t$. For each in turn it searches
        $\depth$ steps deep. It tries the best-first route, and also routes that depart from it at just one step. At
        the first step, such a route may take the attack that ranks second or third by $W$. At the second or the
        third step, it may take the attack that ranks second. A dominant planner tries only two steps of the
        best-first route. The first army whose best route is worth at least {attacking._WORTHWHILE} starts on it, and
        if there is none, the attacks end. A battle of $a$ units against $d$ is broken off, and everything is decided
        afresh, when the attackers have fallen to $\min(\max(2, d), a - \max(1, \lfloor a / 4 \rfloor))$."""
    )
    paper.say(
        rf"""After a conquest, the planner moves in as many units as it can, best attackers first. But if the old
        territory still has a target or a threat, it compares four numbers to move: the most allowed, a fifth fewer,
        half, and the fewest allowed. It maximises the two territories' prospects, {attacking._NEAR} steps deep and
        the larger army first, plus $\rally$ times the larger army."""
    )


def _campaigns(paper: Paper) -> None:
    paper.section("Campaigns", 2, "campaigns")
    paper.say(
        rf"""A campaign has one _aim_, which is a set of territories: those that the mission lacks, those of all the
        rivals, or those of one rival among several. It is a forest of attacks, with one tree for each army. A step
        costs $\ell + g$ units, and splitting an army costs {campaigns._SPLIT:g}. The forest grows by one territory
        of the aim at a time, along the way of least rank in Dijkstra's search. A step outside the aim adds its cost
        to the rank. A step into the aim adds only {0.02} for each untaken territory of the aim beside it, and a
        dead end counts as having 9, so that it is taken last. An army can spare its force, less {campaigns._MARGIN}
        times its tree's cost, less {campaigns._RESERVE}. Each unit that a way needs beyond that adds
        {paths._FROM_HAND} to its rank, and {paths._LACKING:g} more if the units in hand cannot supply it. A step on
        from the last territory taken is preferred whenever it can be afforded (`paths.py` and `campaigns.py`)."""
    )
    paper.say(
        rf"""The units in hand go in {campaigns._LOTS} lots, each to the army whose chance it raises by the largest
        factor. An army's chance is $\Phi(\text{{force}} - \text{{cost}}, \Sigma v)$, but at most {0.1} above $P$
        for its hardest battle, and the campaign's chance $\chi$ is the product over the armies. The least likely
        army attacks first, along its cheapest branch."""
    )
    paper.say(
        rf"""Aims are compared by the _outlook_ $O$, a guess at the chance of winning the game. Let $\hat s_i$ be
        $s_i$ with $\cards \cdot q h_i$ in place of $q h_i$. The planner's own $F$ here counts the units in hand,
        and in the outlook after a kill its $\hat s$ is multiplied by $\daring$. With $c = 1 + C(F, n)$,
        $ O = \frac{{\hat s^\sharpness}}{{\Sigma_j \hat s_j^\sharpness}} \cdot (1 - \min(1, \wary \cdot q h / c)
        \cdot \Phi(\max_i (M_i + U_i) - {1.3} c, {aims._SPREAD} c)), $
        where the sum is over the seats that are left, and the second factor applies only while two or more rivals
        are. If $O$ is the outlook now and $O'$ that after success, a campaign is worth
        $\chi O' + (1 - \chi) \min(\setback, {0.95}) \, O$. An aim that wins the game has $O' = 1$. The best
        campaign is followed if it is worth more than $O$ and $\chi > {aims._LEAST_CHANCE}$."""
    )
    paper.say(
        rf"""After a kill, $O'$ counts the units lost and the land and cards taken. Sets that must then be cashed
        may pay for a chain of kills. The force $a$ for the next is what those sets pay, plus half of the force that
        is left over. A rival costs $c_i = {1.15} C(F_i, n_i) + 2$, and among those with $c_i < a$ the next has the
        least $c_i - q h_i$. That kill succeeds with chance $\Phi(a - c_i, {aims._SPREAD} c_i)$, and a failure
        leaves $\setback$ times the outlook before it. Then $O'$ is the greatest mean outlook over the lengths of
        the chain (`aims.py`)."""
    )


def _journeys(paper: Paper) -> None:
    paper.section("Missions, powers and journeys", 2, "journeys")
    paper.say(
        rf"""If a mission names continents or a rival, and $k$ territories are lacking, each of its territories has
        $\sigma_t = \mission \cdot \min(1, {goals._FEW} / k)$. A continent of its choice is the one of least price.
        If it asks for any $m$ territories, $\lambda$ rises by $\mission \cdot \min(1, n / m)^6$, and the conquest
        that reaches $m$ gains $4 \cdot \goal$. If it also asks for two units on each, it has no campaign, and the
        planner keeps those units back once $n \ge {goals._TOPPING_UP} m$ (`goals.py`). It does not guess at its
        rivals' missions."""
    )
    paper.say(
        rf"""In Thrones, a _track_ of powers is a chain of territories, its _levels_. Whatever a level pays onto a
        territory is a bonus that needs both of them, and a capture without dice is a bonus that counts as paying
        half a unit. The planner puts no value of its own on the sight or the borders that a level gives, but a
        style's prize is added to $\sigma_t$. A journey seeks what is too far for a route. A territory's _trophy_ is
        $\sigma_t$. If some bonus is paid for that territory alone, as for a level, the trophy also has each $V_b$
        that it would complete. A positive trophy is multiplied by $\travel$. If some trophy is at least
        {travelling._SMALLEST:g}, the planner finds the cheapest ways from its armies. A way is worth the sum of its
        trophies, less $\theta (\ell + {0.3} g)$ for each step. When placing or fortifying, the army may first save
        up to {travelling._TURNS} turns of income, each of which multiplies that worth by {travelling._FADING}. If
        the best way is worth $j$ and costs $c$, each unit that joins its army earns $\mu = \muster \cdot \min(1, j /
        (c + 1))$. Once $\Phi(\text{{force}} - c, 2 c) > {travelling._READY}$, each territory before its end gets
        $J_t = \theta \ell + j (\ell + 1) / (c + 1)$. If a penalty (@territory) or a prize makes that territory's
        trophy negative, $J_t$ also makes up that loss (`travelling.py`)."""
    )


def _placing(paper: Paper) -> None:
    paper.section("Cashing, placing, buying and drafting", 2, "placing")
    paper.say(
        rf"""A set of cards scores the units that it pays, each at its mean rating plus the style's taste. It scores
        {1.5} less for each wild card, and {0.4} of the territory bonus more for each card of a held territory. The
        best set is cashed if the rules demand it, if $\delta > \alarm$, or if it allows a campaign with a better
        outlook than any plan without it. Otherwise it is kept if sets keep rising in value and it scores less than
        $\hoard \cdot F$."""
    )
    paper.say(
        rf"""New units go down in batches. The planner shortlists the {placing._SHORTLIST} territories that would
        rank highest as attackers with the whole hand, and finds their prospects {DEPTH} steps deep; for the rest,
        $Q$ is just $-R$. A batch of $k$ units on $t$ has the rate $ \frac{{Q(t, A_t + k) - Q(t, A_t)}}{{k}} + \mass
        \cdot \frac{{A_t + k}}{{A_t + k + 8}} + \mu \, [\text{{a journey starts here}}] - (\idle + {0.1})
        [\text{{no target}}]. $ Two sizes of batch are tried. One is all the units that are left. The other is a
        sixth of the units that the planner had to place at first; on a shortlisted territory, it is a third of those
        left if that is more. The batch with the best rate is placed and claims its route, and this is repeated until
        no units are left. A dominant planner shortlists {placing._SHORTLIST - 1} and looks {DEPTH // 2} steps ahead.
        In set-up, the planner shortlists {placing._SHORTLIST - 1}, looks {placing._NEAR} steps ahead, adds $\outlets
        \cdot 8 / (8 + A_t)$ to the rate for each target of $t$, and places one unit of the best batch."""
    )
    paper.say(
        rf"""Where kinds of unit are bought, the planner tries one of each kind, with the rest of the batch spent on
        plain units. The stack scores $\alpha$ times its attacking force and $1 - \alpha$ times its defending force. A
        special kind adds its cost times $(\text{{taste}} - \numbers)$, and a kind that may fortify adds {0.01}. Less
        than one plain unit's cost may be left over for, or borrowed from, the later batches, and it scores as that
        part of a unit. The planner buys an eighth as many of the best kind as it can afford, but at least one, and
        then chooses again. Here $\alpha$ is 1 in a campaign, $\min(1, \offence)$ for a shortlisted stack with a route
        of some worth, and otherwise {0.2}."""
    )
    paper.say(
        rf"""In a draft, a bonus of $k$ members, of which the planner has $m$ and others have $x$, gives each free
        member $V_b (m + 1) / (k^2 (1 + x))$, and $\breaking \cdot V_b$ more if a rival lacks only that one. A
        territory also gets ${0.3} \sigma_t$, {0.05} for each neighbour that the planner holds, and −{0.01} for each
        other. If a territory's total is $\xi$, the planner adds a uniform random amount of up to ${placing._WHIM}
        (\operatorname{{abs}}(\xi) + {0.05})$, and it picks the territory with the greatest result."""
    )


def _fortifying(paper: Paper) -> None:
    paper.section("Fortifying", 2, "fortifying")
    paper.say(
        rf"""A territory at the front has a _pull_ $z_t$ on spare units, which is the greatest over its targets $u$
        of
        $ \min(1, e) \cdot (\front + \lure \cdot (\clip(G(u) / (2 + p_u), 0, 4) + H_o)), $
        where $G$ counts no card. The start of a journey has $\mu$ more. Pull spreads inwards breadth first, and is
        multiplied by {fortifying._FADING} at each step. A garrison of $x$ units is worth $N(t, x) - R(t, x)$, where
        $N(t, x) = z_t x \, (1 + \mass \cdot x / (x + 8))$. The planner tries each legal move of all or half of a
        territory's movable units, and makes the one that adds most, if that is over {fortifying._WORTHWHILE}."""
    )


def _fog(paper: Paper) -> None:
    paper.section("Fog", 2, "fog")
    paper.say(
        r"""In fog the planner makes one guess at the board, and plays as if it were true. Each rival spreads
        breadth first into the fog from where it is seen, until it has as many territories as the planner. Each
        other hidden territory goes to the smallest rival if it was dealt, and otherwise keeps its starting
        neutrals. Rival $i$ is taken to have $\unseen \cdot \min(1, n_i / n)$ times the planner's units, and those
        not in sight are spread evenly over its hidden territories, with at least one on each (`guessing.py`)."""
    )


def conquest(paper: Paper) -> None:
    """The section on classic Risk, Elite Risk and Thrones."""
    paper.section("A turn of conquest", label="conquest")
    paper.say("""In classic Risk, Elite Risk and Thrones, a turn has four phases, in this order.""")
    paper.say("*1. Cash.* The planner cashes its best set of cards, or keeps it (@placing).")
    paper.say("*2. Place.* It puts down its new units in batches, and buys their kinds if it may (@placing).")
    paper.say("*3. Attack.* It fights and moves in, until no campaign or route is worth following (@routes).")
    paper.say("*4. Fortify.* It moves spare units to where they are worth most (@fortifying).")
    paper.say(
        """Before each decision, and so after each battle, the planner fills in any fog, works out the values of
        @values, and looks for a _campaign_, a plan to win or to put a rival out in this turn. If it finds one, the
        campaign says where to place, what to attack and how many units move in. If not, it looks for a _journey_ to
        something distant, which adds to some values, and then follows the rule for the phase. It does neither in
        set-up, and has no campaign when it fortifies."""
    )
    for part in (_routes, _campaigns, _journeys, _placing, _fortifying, _fog):
        part(paper)


def marches(paper: Paper) -> None:
    """The section on Clone Wars."""
    paper.section("Marching, in Clone Wars", label="marching")
    paper.say(
        rf"""Here every piece may move one step, and then the battles are fought. The planner sets up as in
        @placing, but in play it has no routes or campaigns, and $\delta = 0$. A territory's worth $X_t$ is now
        $\lambda$ if it is held, and otherwise $G(t)$. Its threat $T$ is $\pooling$ times the sum of $A_u$ over the
        rivals' neighbouring stacks, plus the greatest $\boost \cdot U_i$ among their owners. Its pull $z_t$ is
        $\front$ if it borders a rival, plus $\lure$ for each neutral neighbour, and is raised to {marching._FADING}
        of any neighbour's pull. Ending the turn there with an attacking force $x > 0$ is worth
        $ Y(t, x) = X_t - (\fear \cdot P X_t + \trade \cdot \theta \, (K - L))^+ + N(t, x), $
        with the table read at $(T, x)$, and an empty territory is worth nothing. An ally's pieces add to the
        defence, and add $X_t$ to what could be lost. If $t$ must first be fought for, the worth is
        $H_o K - \theta L + P \, Y(t, \max(1, S))$, with the table read at $(x, D_t)$."""
    )
    paper.say(
        rf"""A _march_ sends one piece, half, all but one or all from a territory to a neighbour. In a _joint
        attack_, the held neighbours of a target all send pieces, in one of three ways. Each sends all its pieces, or
        each sends all but one, or each sends all but one only until the attack has $2 D_t + 2$ pieces. A march or a
        joint attack is rated by the change in the territories' total worth, divided by the square root of the pieces
        moved. The planner makes the move with the best rating, and then rates the moves again. It stops when the
        best rating is below {marching._WORTHWHILE}. Once it has sent pieces against a stack, it multiplies the
        threat from that stack by $1 - P$. Where retreat is allowed and $P < {0.95}$, it fights one throw at a time.
        After the first throw, it retreats unless $P \lambda (1 + H_o) + K > \theta L$, where $K$ leaves out any
        neutrals that are killed."""
    )
    paper.say(
        rf"""New pieces go down all at once or a sixth at a time, where they add most for each piece. What they add
        is the greatest of three figures: the rise in $Y$ where they stand, the rise in the worth of an attack next
        door by all but one of the pieces on each held neighbour, and the worth of the empty neighbours that they
        could fill (`marching.py`). They are bought with $\alpha = {0.75} \cdot \offence$."""
    )


def races(paper: Paper) -> None:
    """The section on Overwhelm."""
    w, rules = TUNED["racing"], load_rules("overwhelm")
    bonus = showdown_of(rules).bonus
    close = battle(2 * bonus, 2 * bonus, rules)
    leads = (-bonus, 1 - bonus, 0, 1, bonus, bonus + 1)
    paper.section("Racing, in Overwhelm", label="racing")
    paper.say(
        rf"""Here a turn is one recruiting roll or one step of a marker, and a seat wins by holding its three _goal
        areas_. The planner's options are to recruit, to take its whole stack to a neighbour, or, from one of its
        goal areas, to take half. It judges them by _rollouts_, which are imagined games of {racing._ROUNDS} rounds
        in which every seat follows a rule of thumb, and losses are not rounded."""
    )
    paper.say(
        f"""No bot chooses the card for a battle. The game draws the winner with the chance $P$ that results when
        both sides play as well as they can, which is to play <<each card a third of the time>>. Let the _lead_ be
        the attackers less the defenders. Then <<$P$ is 0 for a lead of −{bonus} or less, a third for any other lead
        up to 0, two thirds for a lead up to {bonus}, and 1 for more>>. Rollouts use the same chance. An empty
        neutral area is entered with no battle, so $P = 1$. Neutral guards defend like any other stack, but they do
        not move or recruit, and they leave the board when beaten.""",
        {*close.attacker_cards, *close.defender_cards} == {Fraction(1, 3)},
        [3 * battle(2 * bonus + lead, 2 * bonus, rules).win for lead in leads] == [0, 1, 1, 2, 2, 3],
    )
    paper.say(
        rf"""Let $m_i$ be the fewest steps in which seat $i$ can visit the goal areas that it lacks, whatever guards
        or armies are in the way. The seat's _destination_ is the first area of that tour. The rule of thumb scores
        recruiting, where it is allowed, as $-\hurry$. Suppose that a step with the whole stack succeeds with chance
        $P$, and shortens the distance from the marker to the destination by $k$, which is negative for a step away.
        That step scores $ P \cdot (k + \psi) - \shyness \cdot (1 - P) - {0.4}. $ The harm $\psi$ is zero unless the
        target is a rival's, and is then {0.2}. If the target has that rival's marker or is one of its goal areas,
        $\psi$ rises by $\spoiling$, or by $\blocking$ if the rival's $m_i$ is at most 2 and less than the mover's.
        Each score gets a uniform random addition of up to {0.3}, and the highest is played."""
    )
    paper.say(
        r"""The rule of thumb may _head off_ a rival whose $m_i$ is less than the mover's. Take each goal area of
        such a rival that the mover stands on or does not hold, and let $d$ be the mover's steps to it. If $1 \le m_i
        - d + 1 \le \leeway$ for any, the nearest such area becomes the mover's destination, unless the mover is
        there already and may not recruit. The untrained planner's $\leeway$ is <<below 1, so it heads nobody
        off>>.""",
        w.leeway < 1,
    )
    paper.say(
        rf"""Let $\gamma = {
            racing._HASTE
        }^j$ after $j$ of the planner's turns. A rollout is worth $\gamma$ if the
        planner wins it, and ${
            0.1
        } (1 - \gamma)$ if a rival does. Otherwise it is worth $\gamma$ times the planner's
        share of the sum of $(1 + x_i)^\soldiers / (1 + \nearness)^{{m_i}}$, where $x_i$ is the number of soldiers
        under the marker of seat $i$. It counts single soldiers, so a starting stack has $x_i =
        {
            showdown_of(rules).start
        }$. The options are compared in <<two stages>>. First, each is played $\rollouts$
        times, on the same imagined dice. The better half of them, but at least two, are then each played $2 \cdot
        \rollouts$ more times. The planner takes the one with the best mean over both stages. In each comparison,
        $\trust$ is added to the mean of the move that the rule of thumb would make. A beaten army flees to the
        marker, or else to the largest stack. The weights are {
            listing(f"`{name}` {getattr(w, name):g}" for name in OF_RACING)
        }.""",
        racing._STAGES == 2,
    )
