"""How a battle is solved: the chain, its matrix and the recurrence, or the game of cards."""

from __future__ import annotations

from dataclasses import replace

from exactrisk.base.chance import Exact
from exactrisk.battles.battle import battle
from exactrisk.battles.transition_matrix import TransitionMatrix, transition_matrix
from exactrisk.combat.showdown.cards import showdown_of
from exactrisk.combat.solvers import combat_for
from exactrisk.output.papers.paper import Paper
from exactrisk.output.papers.wording import fraction, listing, name, pct
from exactrisk.rules.model import Rules

_MOST_STATES = 9  # that fit across a page


def _small_matrix(rules: Rules) -> TransitionMatrix:
    for armies in ((3, 2), (2, 2), (2, 1), (1, 1)):
        matrix = transition_matrix(*armies, rules)
        if len(matrix.states) <= _MOST_STATES:
            break
    return matrix


def _matrix_table(paper: Paper, matrix: TransitionMatrix) -> str:
    """Add the table `@matrix`, and return the name of its first state."""
    states = [
        f"{state[0].total} v {state[1].total}"
        + (f" ({note})" if (note := getattr(state, "note", "")) else "")
        for state in matrix.states
    ]
    reached = sorted({to for start, to in matrix.entries if start < len(matrix.transient)})
    rows = [
        (states[start], *(fraction(matrix.entries.get((start, to), 0)) for to in reached))
        for start in range(len(matrix.transient))
    ]
    caption = f"""The chance that one round leads from the state of each row to that of each column, in a battle that
    starts at {name(states[0])}. The rows of the states in which the battle is over are left out."""
    paper.table("matrix", caption, ("From", *(states[to] for to in reached)), rows)
    return name(states[0])


def _win_from(matrix: TransitionMatrix) -> Exact:
    """The recurrence that the paper prints, solved from the last state back to the first."""
    wins = [Exact(bool(attackers.total and not defenders.total)) for attackers, defenders in matrix.states]
    for state in reversed(range(len(matrix.transient))):
        onward = sum(p * wins[to] for (start, to), p in matrix.entries.items() if start == state != to)
        wins[state] = Exact(onward and onward / (1 - matrix.entries.get((state, state), 0)))
    return wins[0]


def _chain(paper: Paper, rules: Rules) -> None:
    plain = replace(rules, reshape=None)
    matrix = _small_matrix(plain)
    first = _matrix_table(paper, matrix)
    more = ""
    if not plain.resumable:
        more = " Where wounds or the number of the round matter, they are part of the state too."
    paper.say(
        f"""The _state_ of a battle is what is left of the two armies.{more} What a round does depends only on the
        state, so a battle is a _Markov chain_. We find the chance $P(s, t)$ that a round leads from state $s$ to state
        $t$ by counting every way in which the round can go. These chances form the chain's _transition matrix_, and
        @matrix shows it for a small battle."""
    )
    both = ""
    if any(not (attackers.total or defenders.total) for attackers, defenders in matrix.absorbing):
        both = " A battle in which both sides die is no win."
    paper.say(
        rf"""Let $W(s)$ be the attacker's chance of winning from $s$. Where the battle is over, $W$ is 1 if the attacker
        has won, and 0 if not.{both} Elsewhere $W(s) = \sum_t P(s, t) W(t)$. Armies do not grow, so no round leads
        back to an earlier state, though one may change nothing. Moving that term to the left gives the recurrence
        $ W(s) = \frac{{1}}{{1 - P(s, s)}} \sum_{{t \ne s}} P(s, t) \, W(t), $
        which we solve from the smallest armies upwards. A state that no round can change counts as held by the
        defender."""
    )
    if matrix.exact and rules.occupy and not rules.combat.rounds:
        start = matrix.states[0]
        win = _win_from(matrix)
        paper.say(
            f"""Applied to @matrix, the recurrence gives the attacker a chance of {fraction(win)} in {first}, which
            <<is what the solver gives>>.""",
            win == battle(start[0], start[1], plain).win,
        )
    if len(rules.units) > 1 or rules.fewer_dice or rules.defender_sees_roll:
        paper.say(
            """Under these rules the players also have choices, such as which units roll and which are lost, and $P$
            depends on them. At each choice, in the order in which they are made, the attacker takes the option that
            makes $W$ largest, and the defender the one that makes it smallest. We call this _best_ or _optimal_ play,
            and assume it unless we say otherwise."""
        )
    if rules.reshape:
        paper.say(
            """These rules then reshape the endings of a battle with fractional powers. The chain above comes before
            that step, and every figure for a whole battle is in floats."""
        )


def _card_game(paper: Paper, rules: Rules) -> None:
    showdown = showdown_of(rules)
    table, bonus = showdown.card_table, showdown.bonus
    cells = r" \\ ".join(" & ".join(map(str, row)) for row in table)
    sign = ">" if showdown.ties == "defender" else r"\ge"
    even = battle(showdown.start, showdown.start, rules).win
    paper.say(
        rf"""A battle has no rounds here, so there is no chain to follow. It is instead a _matrix game_. Let
        $C_{{ij}}$ be 1 if the attacker's card $i$ beats the defender's card $j$, $-1$ if it loses, and 0 for a draw:
        $ C = \begin{{pmatrix}} {cells} \end{{pmatrix}}. $
        Let the attacker lead by $L$ soldiers, and let $b = {bonus}$ be the bonus for the better card. Then the
        attacker wins with these cards if $L + b C_{{ij}} {sign} 0$. Write $A_{{ij}} = 1$ if so, and $A_{{ij}} = 0$
        if not. Neither side sees the other's card, so each should pick at random, with chances $x_i$ and $y_j$. The
        attacker's chance under best play is then
        $ W(L) = \max_x \min_y \sum_{{i, j}} x_i A_{{ij}} y_j, $
        which we solve in exact fractions. Between equal armies it is {listing([fraction(even), pct(even)], "or")}."""
    )


def mathematics(paper: Paper, rules: Rules) -> None:
    """Add the model that is solved, with a small example that the reader can check."""
    (_chain if combat_for(rules).has_rounds else _card_game)(paper, rules)
