#import "layout.typ": *
#show: paper.with(
  title: "Did Elite Risk get less luck and more strategy?",
  subtitle: "What an eight-sided die changes, and what it should cost",
  byline: "The exactrisk project",
  abstract: [Elite Risk gives cavalry an eight-sided die in attack, and artillery one in defence. Its authors wanted less luck and more strategy than in classic Risk. We solve its battles exactly, and sample its whole games. A battle between elites has about as much luck as a classic one. In whole games between computer players an early lead is safer than before only with two players, where some luck moves from the dice to the deal. Artillery does not cancel cavalry, so the variant favours attack. The variant adds a little strategy. Choosing which units roll gains under one point in battles of up to 10 a side. What to buy matters, but has an easy answer: against a rival that buys freely, a player who takes only infantry wins 28% of two-player games, and one who takes only cavalry wins 50%. Charging 5 units of income for 4 elites makes infantry a real rival: in new two-player games, a buyer of elites then beats a buyer of infantry 55% of the time instead of 71%.],
)

= Introduction

In the board game Risk, players fight with six-sided dice for the territories of a map of the world. Kelly and Lannin thought that it had a little too much luck and not quite enough strategy, so they made Elite Risk \[1\]\. It has two #emph[elite]; units beside the usual infantry. Cavalry attacks with an eight-sided die (a d8), and artillery defends with one. In return, elites may not #emph[fortify];, which is the free move between a player's own territories at the end of a turn. This paper asks whether the authors got what they wanted. We call a game for two players a #emph[duel];, and a computer player a #emph[bot];\.

The battles of classic Risk are well understood. Tan \[2\] treated a battle as a Markov chain, and Osborne \[3\] and Blatt \[4\] corrected its chances. Hendel and others \[5\] varied the number of dice and their faces. Isaksen and others \[6\] treated the rules of dice battles as designs that can be measured. Elite Risk needs something more, because one army mixes dice of two sizes, and its owner chooses which of them to risk.

We first solve single battles exactly, with both sides choosing as well as they can (#ref(<battles>);). We then have computer players play whole games on the classic board, under both sets of rules (#ref(<games>);). The two levels give different prices for an elite, and our advice follows the whole games (#ref(<advice>);).

= The verdicts

#ref(<verdicts>); gives each question with its answer, and the later sections give the evidence. An #emph[exact]; figure is worked out as a fraction, and rounded only for print. A #emph[sampled]; figure comes from games between computer players, and a range in brackets after it is its 95% interval. The last column says what a verdict is about, because what is true of one battle need not be true of a whole game.

#flowing[#figure(
  ruled(words: 5, widths: (21.9%, 32.1%, 25.3%, 10.2%, 10.5%, ),
    ([Question], [Answer], [Figure], [Basis], [Level],),
    [Does artillery cancel cavalry?], [No. Between elites, the attacker does better than in classic Risk.], [65.0% against 56.8%, at 10 a side], [exact], [battle],
    [Is there less luck in a battle?], [No. Between elites there is about as much as before.], [the scatter of losses is 2.33, against 2.31], [exact], [battle],
    [Is there more strategy in a battle?], [A little. Choosing which units roll now matters, but not by much.], [at most 0.85 points, up to 10 a side], [exact], [battle],
    [Is the discount on cards a real price?], [No. The fewer elites do better, in their own role.], [8 cavalry 90.4%, 10 infantry 56.8%], [exact], [battle],
    [Is there less luck in a whole game?], [Hardly. Only in a duel is a lead safer, and there some luck moves from the dice to the deal.], [the deal's part moves by +9.5 (+5.6 to +13.4) points], [sampled], [whole game],
    [Is there more strategy in a whole game?], [Little. Buying only cavalry does about as well as our bot's free choice.], [it wins 49.7% (47.4% to 52.0%) of duels], [sampled], [whole game],
    [Does fortifying justify infantry?], [No. A player who buys only infantry is far behind.], [it wins 27.8% (25.8% to 29.8%) of duels], [sampled], [whole game],
    [Are the seats fair?], [Not in a duel. With two players, give the second 9 extra units in its first turn.], [the first of two wins 88.5% (86.6% to 90.2%)], [sampled], [whole game],
    [What would make infantry worth buying?], [Charge 5 units of income for 4 elites.], [elites then beat infantry in 54.6% (52.4% to 56.8%) of duels], [sampled], [whole game],
  ),
  caption: [The questions and their answers.],
) <verdicts>]

= The rules as modelled

In a #emph[battle];, the army of one territory attacks that of a neighbour. A battle is a series of #emph[rounds];\. In each round both sides roll one die for each unit that they commit (#ref(<units>);). Each side's dice are sorted and paired from the top, and the loser of a pair loses a unit. Written rules often leave details open, so here is how we read #emph[elite];\.

- #strong[Attacker:]; rolls up to 3 dice, as it chooses.

- #strong[Defender:]; rolls up to 2 dice, as it chooses.

- #strong[Pairs:]; all compared, and ties go to the defender.

- #strong[Casualties:]; the unit whose die lost dies.

- #strong[Order:]; the attacker commits first.

- #strong[Staying behind:]; the attacker leaves 1 of its units at home.

#figure(
  ruled(words: 3, widths: auto,
    ([Unit], [In attack], [In defence], [Cost],),
    [infantry], [d6], [d6], [1],
    [cavalry], [d8], [d6], [1],
    [artillery], [d6], [d8], [1],
  ),
  caption: [The units. A d6 is a die with six faces, a d8 has eight, and so on.],
) <units>

In a whole game the players take turns, under these further rules.

- #strong[Turn:]; attacks are made one at a time, and the winner moves in; the income for territories buys any units.

- #strong[Cards:]; sets pay 4, 6, 8, 10, 12, 15, then 5 more each.

- #strong[Fortifying:]; one move to a neighbour (infantry only).

- #strong[To win:]; be the last side left.

A #emph[point]; is one percentage point of chance. We write “10 v 10” for 10 attackers against 10 defenders, not counting any that stay behind. We call the first kind of unit, infantry, #emph[plain];, and armies are plain unless we name other units.

Each turn, a player gets a unit for each three territories that it holds, and at least three, and may take them in any kind. Whole continents and starting armies give only infantry. A player who takes a territory draws a card, and can later cash a set of three for infantry. From the second set of the game onwards, three cavalry or three artillery cards may instead pay the previous set's value in that elite.

= The mathematics of a battle

The #emph[state]; of a battle is what is left of the two armies. What a round does depends only on the state, so a battle is a #emph[Markov chain];\. We find the chance $P( s \, t )$ that a round leads from state $s$ to state $t$ by counting every way in which the round can go. These chances form the chain's #emph[transition matrix];, and #ref(<matrix>); shows it for a small battle.

#figure(
  ruled(words: 1, widths: auto,
    ([From], [2 v 1], [1 v 2], [1 v 1], [3 v 0], [2 v 0], [1 v 0], [0 v 1], [0 v 2],),
    [3 v 2], [2611/7776], [2275/7776], [0], [1445/3888], [0], [0], [0], [0],
    [2 v 1], [0], [0], [91/216], [0], [125/216], [0], [0], [0],
    [1 v 2], [0], [0], [55/216], [0], [0], [0], [0], [161/216],
    [1 v 1], [0], [0], [0], [0], [0], [5/12], [7/12], [0],
  ),
  caption: [The chance that one round leads from the state of each row to that of each column, in a battle that starts at 3 v 2. The rows of the states in which the battle is over are left out.],
) <matrix>

Let $W( s )$ be the attacker's chance of winning from $s$\. Where the battle is over, $W$ is 1 if the attacker has won, and 0 if not. Elsewhere $W( s ) = sum_(t) P( s \, t ) W( t )$\. Armies do not grow, so no round leads back to an earlier state, though one may change nothing. Moving that term to the left gives the recurrence #fit($ W( s ) = frac(1, 1 - P( s \, s )) sum_(t != s) P( s \, t ) thin W( t ) \, $); which we solve from the smallest armies upwards. A state that no round can change counts as held by the defender.

Applied to #ref(<matrix>);, the recurrence gives the attacker a chance of 6610505/10077696 in 3 v 2, which is what the solver gives.

Under these rules the players also have choices, such as which units roll and which are lost, and $P$ depends on them. At each choice, in the order in which they are made, the attacker takes the option that makes $W$ largest, and the defender the one that makes it smallest. We call this #emph[best]; or #emph[optimal]; play, and assume it unless we say otherwise.

= Single battles <battles>

== Does artillery cancel cavalry?

#ref(<round>); gives the outcomes of a round. Its #emph[attrition]; is the attackers lost for each defender killed. A large battle is nearly all at full dice, so an attrition below 1 there favours the attacker.

#figure(
  ruled(words: 2, widths: auto,
    ([Attack], [Defence], [Loses 0], [1], [2], [Attrition],),
    [3 infantry], [2 infantry], [2275/7776], [2611/7776], [1445/3888], [0.853],
    [3 infantry], [2 artillery], [6163/13824], [4771/13824], [1445/6912], [1.620],
    [3 cavalry], [2 infantry], [2275/18432], [4417/18432], [2935/4608], [0.321],
    [3 cavalry], [2 artillery], [2193/8192], [21/64], [3311/8192], [0.760],
    [2 cavalry + 1 infantry], [1 artillery + 1 infantry], [4333/18432], [6007/18432], [2023/4608], [0.661],
  ),
  caption: [The chance that the defender loses each number of units in one round.],
) <round>

One might expect a d8 on each side to give the classic battle back, but it does not. Larger dice tie less often, and ties are the defender's one advantage. So the attacker does better than in classic Risk at each size up to 30 (#ref(<equal>);). At 10 a side it wins 65.0% of battles instead of 56.8%. Where only one side has its elites, the effect is far greater: 10 cavalry beat 10 infantry 97.0% of the time, and 10 infantry beat 10 artillery only 14.9% of the time.

#figure(image("equal.svg", width: 100%), placement: auto,
  caption: [The attacker's chance between equal armies, each of one kind. The attacker is named first, and infantry against infantry is classic Risk.]) <equal>

== Is there less luck in a battle?

To measure luck we need to know how far a battle strays from its mean, and a theorem tells us that.

While both armies are large, each side rolls all the dice that it may, and every round is the same gamble. Say that such a round costs the attacker $X$ units and the defender $Y$\.

#theorem[The limit law][As $D$ grows, the attacker's losses in killing $D$ defenders approach a normal distribution with mean $s D$ and variance $v D$, where #fit($ s = frac(E [ X ], E [ Y ]) quad "and" quad v = frac(op("Var") ( X - s Y ), E [ Y ]) . $);] <limit-law>

#proof[Let $N$ be the number of rounds that it takes. The defender's losses over those rounds add up to $D$, give or take one round's worth. So the attacker's losses are $s D$ plus the sum of $X - s Y$ over the $N$ rounds, give or take a bounded amount. The terms of that sum are independent, and have mean 0. By the law of large numbers, $N \/ D$ tends to $1 \/ E [ Y ]$\. The central limit theorem for a random number of terms (Anscombe's theorem) therefore applies, and gives the variance $v D$\.]

Hendel and others \[5\] use a normal approximation for classic dice. Under our rules, #fit($ s = frac(3537, 4655) quad "and" quad v = frac(25651986432, 14409901625) \, $); or about 0.760 and 1.780. The attacker wins if its losses are fewer than its army. It therefore needs about $s D + z sqrt(v D) + c$ units, where $z$ is the normal quantile of the chance that it wants: 0 for 50%, and 1.28 for 90%.

The constant $c$ stands for the last few rounds, which have fewer dice. We fitted it to the solver's answers in #ref(<thumb>);, and found 1.6. In that table, the largest error of this rule of thumb is 1 attacker.

#figure(
  ruled(words: 0, widths: auto,
    ([Defenders], [Chance wanted], [Rule of thumb], [Solver],),
    [10], [50%], [9], [9],
    [10], [90%], [15], [15],
    [30], [50%], [24], [24],
    [30], [90%], [34], [34],
    [100], [50%], [78], [77],
    [100], [90%], [95], [95],
  ),
  caption: [The attackers that are needed, by the rule of thumb and by the solver, which works in floats here.],
) <thumb>

Those figures are for cavalry against artillery, and #ref(<luck>); has the other pairings. The law also measures luck. In a large battle that kills $n = ( 1 + s ) D$ units in all, the standard deviation of the attacker's losses is the fraction $L \/ sqrt(n)$ of their mean, where $L = sqrt(v( 1 + s )) \/ s$\. We call $L$ the #emph[scatter];\. It comes out the same whichever side's losses are counted. For small battles we use the #emph[doubt];, which is the number of extra attackers that lift the chance against 10 defenders from one in ten to nine in ten, divided by the number of attackers that give an even chance.

By both measures, a battle between elites has no less luck than a classic one, and under 2% more. The scatter is 2.33 against 2.31, and the doubt is 1.21 against 1.20. The new dice change who is likely to win, but each round still risks two units on one throw. Only in infantry's attacks on artillery is the doubt lower than before.

#figure(
  ruled(words: 2, widths: auto,
    ([Attack], [Defence], [Mean loss, s], [Variance, v], [Scatter], [Doubt],),
    [infantry], [infantry], [0.853], [2.095], [2.31], [1.20],
    [infantry], [artillery], [1.620], [5.387], [2.32], [1.10],
    [cavalry], [infantry], [0.321], [0.573], [2.71], [1.23],
    [cavalry], [artillery], [0.760], [1.780], [2.33], [1.21],
  ),
  caption: [Luck in each pairing. A larger scatter or doubt means more luck. The doubt is read from straight lines between exact chances.],
) <luck>

== Is there more strategy in a battle?

In classic Risk no choice within a battle gains anything, with up to 10 units a side. Elite Risk has a real choice, which is whether to roll an elite or to keep it safe. The obvious rule is to roll all the dice that you can, best units first. Best play beats that rule in 62% of all battles with up to 10 units a side, but against a perfect opponent it gains under one point in each of them. The gain grows with the armies. With 40 infantry and 20 elites a side, it is 4.7 points for the attacker and 2.7 for the defender, in floats.

The choice of units matters far more. Against 10 infantry, the best 10 units for attack are 10 cavalry, which win 97.0% of the time. The best for defence are 10 artillery, which hold 85.1% of the time. An army that is as likely to attack as to defend does best with 4 cavalry + 6 artillery, which beats the best army of one kind by 9.6 points. None of these armies has any infantry.

== Do elites have a real price?

The rules charge for elites in two ways. The first is that a set of cards pays fewer elites than infantry. #ref(<cards>); sends each payout against as many infantry as the set could have paid. The fewer elites do better at each cash-in shown, provided that cavalry attacks and artillery defends. In the wrong role they are just a smaller army, and lose 14 to 27 points. So the discount is a price only for a player who cannot tell what the units will have to do.

#figure(
  ruled(words: 0, widths: auto,
    ([Set cashed], [Infantry], [Or elites], [Infantry take], [Cavalry take], [Infantry hold], [Artillery hold],),
    [2], [6], [4], [52.1%], [67.8%], [47.9%], [56.0%],
    [3], [8], [6], [54.7%], [82.9%], [45.3%], [64.6%],
    [4], [10], [8], [56.8%], [90.4%], [43.2%], [70.5%],
    [5], [12], [10], [58.4%], [94.5%], [41.6%], [75.0%],
    [6], [15], [12], [60.5%], [95.8%], [39.5%], [73.6%],
  ),
  caption: [The chance of taking a territory, or of holding one, with each payout for a set of cards.],
) <cards>

The second price is that elites cannot fortify. It is the only reason to take infantry for territories, since in battle an elite was never worse than infantry in 3,024 comparisons between small armies. How much would fortifying have to be worth? To fight as well as three, five or ten elites in their own role, each infantry unit needs 0.55 to 0.96 further units beside it. Whether fortifying is worth so much can only be seen in whole games (#ref(<buying>);).

= Whole games <games>

A whole game has far too many positions to solve, so we had bots play it many times. Our main bot is the #emph[planner];, which plans each turn from the odds of its battles. It values continents and cards, puts weak rivals out for their cards, and guards against the same. The #emph[bold]; and #emph[cautious]; planners differ from it in how much they fear attack. After 20 rounds each grows readier to attack the leader, so that games end. The #emph[greedy]; bot is a simple yardstick, which piles its units on one border and attacks while it is ahead. Unless we say otherwise, one bot takes all the seats, so that only the seats differ.

A #emph[seat]; is a place in the order of play, and a #emph[round]; of a game is one turn for each seat. The territories are dealt at random, starting with the first seat, and the seats then take turns to place their other starting units. Bots break ties by the order of the territories, so we drew new orders as the games went on. Each sampled figure has its 95% interval in brackets, and we call a difference real only if its interval leaves out zero. A game that has no winner after 500 rounds is stopped, and is left out of the shares.

== Is there less luck in a whole game?

If the dice mattered less, other things would matter more. An early lead would be safer, a good deal would count for more, and the better player would win more often. #ref(<signs>); looks for all three signs. The #emph[leader]; is the seat with the most territories, and then the most units. To measure the deal, we played each deal 8 times with new dice, and found how much of the variance in who wins it explains. We used 1,000 deals for duels, and 150 for larger games.

With 4 players an early lead is no safer than in classic Risk, as far as we can tell. In a duel it is a little safer, and the deal counts for more: it explains 14% of the variance instead of 5%. So the dice do decide a little less there. But the deal is luck too, and between equal players the dice and cards still explain over four fifths of who wins.

Our bots cannot settle the third sign. The planner does beat the greedy bot more often than in classic Risk. But that bot buys no elites, so this shows the cost of ignoring the new rule, and not a deeper game. The cautious planner buys properly, but it is too close to the planner in strength to tell us much.

#figure(
  ruled(words: 1, widths: (33.9%, 22.3%, 23.2%, 20.5%, ),
    ([], [Classic Risk], [Elite Risk], [Change, in points],),
    [The leader after round 3 wins, 2 players], [88.9% (86.8% to 90.7%)], [93.4% (91.5% to 94.9%)], [+4.5 (+1.9 to +7.1)],
    [The leader after round 3 wins, 4 players], [37.7% (34.7% to 40.7%)], [38.6% (35.6% to 41.7%)], [+0.9 (−3.4 to +5.1)],
    [Variance that the deal explains, 2 players], [4.5% (2.7% to 6.4%)], [14.1% (10.7% to 17.5%)], [+9.5 (+5.6 to +13.4)],
    [Variance that the deal explains, 4 players], [8.6% (5.9% to 12.2%)], [8.4% (5.4% to 12.2%)], [−0.2 (−4.8 to +4.5)],
    [The planner beats the greedy bot, 2 players], [98.6% (97.7% to 99.2%)], [99.9% (99.4% to \>99.9%)], [+1.3 (+0.5 to +2.3)],
    [The planner beats the cautious one, 2 players], [50.3% (48.8% to 51.8%)], [51.0% (49.4% to 52.7%)], [+0.7 (−1.5 to +3.0)],
  ),
  caption: [Signs of less luck, each of which would be a rise. The rows on the leader and the greedy bot are from 1,000 games under each set of rules, and the last is from 4,000.],
) <signs>

== Is there more strategy in a whole game? <buying>

The variant's new decision is what to buy. A decision adds strategy only if no simple habit does as well as thinking about it. So we tied one planner to a habit, and let its rivals buy freely. Jaffe and others \[7\] call this #emph[restricted play];\. The tied planner took each seat in turn, and still got infantry for continents and for ordinary sets of cards. #ref(<habits>); shows how it did.

The decision matters. A player who keeps to infantry wins far less than an equal share: 28% of duels, and 9% of games for 4. The right to fortify does not make up for the weaker dice. Keeping to artillery is a mistake too. But the decision has an easy answer, because a player who takes only cavalry stays within a few points of an equal share. It wins 49.7% (47.4% to 52.0%) of duels and 23.0% (20.5% to 25.7%) of games for 4. A likely reason is that the owner of cavalry chooses when to use its d8, while the owner of artillery must wait to be attacked.

#figure(
  ruled(words: 1, widths: auto,
    ([It buys], [2 players (equal share 50%)], [4 players (equal share 25%)],),
    [Only infantry], [27.8% (25.8% to 29.8%)], [8.6% (7.0% to 10.5%)],
    [Only artillery], [32.3% (30.3% to 34.4%)], [17.2% (15.0% to 19.7%)],
    [Only cavalry], [49.7% (47.4% to 52.0%)], [23.0% (20.5% to 25.7%)],
    [Either elite, but no infantry], [49.3% (47.1% to 51.6%)], [25.7% (23.1% to 28.5%)],
  ),
  caption: [The share of the wins for one planner with a habit, among planners that buy freely. There were 2,000 games for each figure with two players, and 1,000 with 4.],
) <habits>

== What else changes?

Moving first is a large advantage in a classic duel, and it remains one (#ref(<seats>);). The first seat's share changes by +6.1 (+3.8 to +8.4) points, which is a real rise. We searched for the extra units in the second seat's first turn that even this out, and found 9. In new games, the first seat then wins 47.9% (45.4% to 50.5%). With 4 planners the seats are nearly even under both sets of rules. Games last about as long as before.

#figure(
  ruled(words: 1, widths: auto,
    ([], [Classic Risk], [Elite Risk],),
    [The first seat wins, 2 players], [82.4% (80.9% to 83.8%)], [88.5% (86.6% to 90.2%)],
    [Extra units that even the seats, 2 players], [0, 7], [0, 9],
    [Half of the games are over by round, 2 players], [6 (6 to 6)], [6 (5 to 6)],
    [Games that do not end, 2 players], [0% (0% to 0.4%)], [0% (0% to 0.4%)],
    [The first seat wins, 4 players], [24.1% (22.5% to 25.7%)], [25.8% (23.3% to 28.4%)],
    [Extra units that even the seats, 4 players], [0, 0, 0, 0], [0, 0, 0, 0],
    [Half of the games are over by round, 4 players], [15 (14 to 15)], [14 (13 to 14)],
    [Games that do not end, 4 players], [0% (0% to 0.4%)], [0% (0% to 0.4%)],
  ),
  caption: [The seats and the length of a game, between planners. The seats' figures are from 3,000 games of classic Risk and 1,500 of Elite Risk, and the others from 1,000.],
) <seats>

= Advice: what should an elite cost? <advice>

For buying to be a real decision, infantry must be worth considering. We therefore raised the price of both elites, and played a planner that buys only elites against one that buys only infantry (#ref(<prices>);). Income cannot be saved, so a fraction that is left over is lost. The two come closest to even when an elite costs 5/4 units of income. Single battles would have misled us here. They value an elite at 1.55 to 1.96 infantry, but at such prices elites lose clearly. In a game, an elite often has to fight in the wrong role, or only sits on a territory.

#figure(
  ruled(words: 2, widths: auto,
    ([Price of an elite], [Elites for an income of 3, 5, 7, 10], [Elites win],),
    [1], [3, 5, 7, 10], [71.7% (69.5% to 73.7%)],
    [9/8], [2, 4, 6, 8], [60.7% (58.3% to 62.9%)],
    [5/4], [2, 4, 5, 8], [53.4% (51.3% to 55.6%)],
    [3/2], [2, 3, 4, 6], [41.9% (39.8% to 44.2%)],
    [2], [1, 2, 3, 5], [27.2% (25.3% to 29.2%)],
  ),
  caption: [The share of 2,000 duels that a buyer of elites wins against a buyer of infantry.],
) <prices>

#strong[Charge 5 units of income for 4 elites, and round down.]; We tested that on new deals and dice. In a duel, the buyer of elites falls to near an equal share, from 71.5% (69.3% to 73.6%) to 54.6% (52.4% to 56.8%). Against three buyers of infantry, where an equal share is 25%, it goes from 59.4% (56.1% to 62.6%) to 35.9% (32.7% to 39.2%). Elites still lead, but by less. We have not shown that a clever mix would beat both, and this price does nothing for artillery or for luck.

= A check against published values

We know of no published odds for Elite Risk. #ref(<published>); therefore checks these rules where they meet games that have some: infantry alone is classic Risk, and artillery is a defence with d8. That does not test mixed armies. For those, the program's tests compare the solver with a separate one that lists each throw.

#figure(
  ruled(words: 2, widths: auto,
    ([Quantity], [Source], [Published], [Computed],),
    [1 v 1], [\[3\]], [0.417], [0.417],
    [5 v 5], [\[3\]], [0.506], [0.506],
    [10 v 10], [\[3\]], [0.568], [0.568],
    [4 attackers take 3], [\[8\]], [0.641622896456], [0.641622896456],
    [4 attackers take 3, then 2 with d8], [\[8\]], [0.158341864798], [0.158341864798],
    [4 attackers take 3, 2 with d8, then 1], [\[8\]], [0.065073490139], [0.065073490139],
  ),
  caption: [Published chances, and ours under the rules of Elite Risk. The figures from \[3\] are second-hand, from transcriptions. Those from \[8\] follow one attack along a chain of three territories, the second of which defends with eight-sided dice (d8).],
) <published>

= Sensitivity

The text does not say who commits units first. It does not state that the unit whose die lost is the one that dies either, though its examples imply it. #ref(<readings>); tries the other readings. The casualty rule matters: if the owner may give up any unit, infantry shields the elites, and a few of them are enough. Only one conclusion flips: under that rule, best play can gain more than one point.

#figure(
  ruled(words: 1, widths: (27.7%, 24.1%, 19.8%, 28.4%, ),
    ([Reading], [10 cavalry v 10 artillery (over classic?)], [Points for best play (under one?)], [7 infantry + 3 cavalry v 10 infantry (over half?)],),
    [Our reading], [65.0%], [0.85], [82.2%],
    [The defender commits first], [65.0%], [0.91], [82.2%],
    [The owner picks any casualty], [65.0%], [#strong[1.55]; †], [97.0%],
  ),
  caption: [The findings on battles, under each reading. A dagger (†) marks a conclusion that flips.],
) <readings>

#ref(<other-duels>); repeats two of the duels of #ref(<habits>); with other bots and other rules. Keeping to infantry loses in each case, even when infantry may make any number of fortifying moves, over any distance. Keeping to cavalry wins from 49% to 52%, and beats keeping to infantry in each case.

#figure(
  ruled(words: 1, widths: auto,
    ([Case], [Only infantry], [Only cavalry],),
    [Our rules, and the planner], [27.8% (25.8% to 29.8%)], [49.7% (47.4% to 52.0%)],
    [The bold planner], [27.8% (25.1% to 30.7%)], [49.2% (46.1% to 52.3%)],
    [The cautious planner], [28.4% (25.7% to 31.3%)], [50.5% (47.4% to 53.6%)],
    [Infantry may fortify without limit], [30.3% (27.5% to 33.2%)], [50.7% (47.6% to 53.8%)],
    [Cards pay no elites], [28.2% (25.2% to 31.4%)], [50.2% (47.1% to 53.3%)],
    [The owner picks any casualty], [27.2% (24.4% to 30.2%)], [52.0% (48.5% to 55.5%)],
  ),
  caption: [The share of duels that a habit wins against a rival that buys freely. Each figure below the first row is from 1,000 games.],
) <other-duels>

= Limits

These results should be read with the following limits in mind.

- They are about the rules as we read them. We cannot check that this is what their author meant.

- In a single battle, each side plays only to win that battle. It does not retreat, or save units for later. An edge for the attacker is not a fault in itself, since it may be what keeps a game moving.

- What holds for the sizes of army that we tried need not hold for larger ones.

- The whole games were played by bots, which make no deals, bear no grudges and may use a rule less well than people would. Their results are for one map and one number of players at a time.

- Each 95% interval stands alone, so about one in twenty will miss the true figure.

- The planner buys whatever makes an army strongest at once, and does not plan its purchases around later fortifying. In its battles it rolls its best units first. A better player might find more strategy than it does.

- The authors also wanted one game to differ more from the next, and we have not measured that.

= Conclusion

Elite Risk did little for its first aim, which was less luck. A battle between elites has about as much luck as a classic one. In whole games between computer players an early lead is safer than before only with two players, where some luck moves from the dice to the deal. It does add a little strategy. Choosing which units roll gains under one point in battles of up to 10 a side. The smaller payout for cards does not make up for the better die. What to buy matters, but has an easy answer: against a rival that buys freely, a player who takes only infantry wins 28% of two-player games, and one who takes only cavalry wins 50%.

We advise two changes, and have tested each by itself. Charging 5 units of income for 4 elites makes infantry a real rival: in new two-player games, a buyer of elites then beats a buyer of infantry 55% of the time instead of 71%. With two players, give the second 9 extra units in its first turn.

= How to reproduce this paper

This paper was written by version 0.2.0 of the program exactrisk, from the rules #emph[elite];\. Each result, in the prose too, is computed when the paper is built. The sampled figures use the seed 1, and the seed 2 wherever a change was tested. This command builds it again:

#raw(block: true, "python -m analysis.papers elite")

#references(
  [M. Kelly and T. Lannin (2009). Elite Risk: a Risk variant. A forum post of 28 January.],
  [B. Tan (1997). Markov chains and the RISK board game. Mathematics Magazine. Known only second-hand, through Osborne, Blatt and a transcription of its figures.],
  [J. A. Osborne (2003). Markov chains for the RISK board game revisited. Mathematics Magazine 76(2). Its introduction was consulted; its tables are known second-hand, through transcriptions.],
  [S. Blatt (2002). RISKy business: an in-depth look at the game RISK. Rose-Hulman Undergraduate Mathematics Journal 3(2), article 3. Its introduction was consulted.],
  [S. Hendel, C. Hoffman, C. Manack and A. Wagaman (2015). Taking the risk out of RISK: conquer odds in the board game RISK. arXiv:1512.04333. Its abstract and introduction were consulted.],
  [A. Isaksen, C. Holmgård, J. Togelius and A. Nealen (2016). Characterising score distributions in dice games. Game & Puzzle Design 2(1), 24–37. Its abstract and introduction were consulted.],
  [A. Jaffe, A. Miller, E. Andersen, Y.-E. Liu, A. Karlin and Z. Popović (2012). Evaluating competitive game balance with restricted play. Eighth AAAI Conference on Artificial Intelligence and Interactive Digital Entertainment. Its abstract and the start of its introduction were consulted.],
  [A calculator for battles and chains of battles. The README of github.com/sipolac/risk.],
)
