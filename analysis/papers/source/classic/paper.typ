#import "layout.typ": *
#show: paper.with(
  title: "Whom does classic Risk favour?",
  subtitle: "Exact odds for its battles, and a price for moving first",
  byline: "The exactrisk project",
  abstract: [We ask whom the board game Risk favours, in single battles and in whole games. We solve battles exactly, and prove a limit law, a closed form for the chance of winning, and a rule for dice that make a round even. An equal attacker is favoured from 5 units a side, or 12 with the one left behind. In a very large battle the attacker loses 0.853 units for each defender. Within a battle, no choice of dice gains anything. In whole games skill matters greatly: a strong computer player beats a simple one 98.6% of the time. The largest unfairness that we find is the order of play. In a game for two strong computer players, the one who moves first wins 82% of the time. A smaller edge remains with three of them, and with four to six the seats are nearly even. Giving the second of two players 7 extra units in its first turn brings the first player's share to 48% in new games.],
)

= Introduction

In Risk, players fight with dice for the territories of a map of the world, and the last one left wins. Two things are often said of it. A players' guide says that its battles are settled by dice and not by skill \[1\]\. Gelman says that the first player has a large advantage, which extra units for the others would easily correct \[2\]\. This paper tests both claims, and asks whom the dice, the continents and the order of play favour. We call a game for two players a #emph[duel];, and a computer player a #emph[bot];\.

The single battle is well studied. Tan \[3\] treated it as a Markov chain, but took the two comparisons of a round to be independent. Osborne \[4\] and Blatt \[5\] each corrected that. Koole \[6\] found the best number of dice to roll under the Dutch rules. Hendel and others \[7\] gave a rule of thumb for the attackers needed, and a normal approximation. Norvig \[8\] computed single battles, and simulated an attack along a chain of territories.

We build on that work in two ways. For battles, we prove three theorems (#ref(<theorems>);) and give the exact chance of the attack that Norvig simulated. For whole games, we use computer players to measure what each seat and each continent is worth (#ref(<games>); and #ref(<lands>);). We then work out how many extra units would make the order of play fair, and test the answer on new games (#ref(<advice>);).

= The verdicts

#ref(<verdicts>); gives each question with its answer, and the later sections give the evidence. An #emph[exact]; figure is worked out as a fraction, and rounded only for print. A #emph[proved]; answer follows from a theorem. A #emph[sampled]; figure comes from games between computer players, and a range in brackets after it is its 95% interval. The last column says what a verdict is about, because what is true of one battle need not be true of a whole game.

#flowing[#figure(
  ruled(words: 5, widths: (23.8%, 33.9%, 21.8%, 10.2%, 10.4%, ),
    ([Question], [Answer], [Figure], [Basis], [Level],),
    [Who is favoured in a very large battle?], [Between equal armies, the attacker is.], [0.853 attackers die for each defender], [proved], [battle],
    [Who wins between equal armies?], [An equal attacker is favoured from 5 units a side, or 12 with the one left behind.], [56.8% at 10 a side], [exact], [battle],
    [Does skill matter within a battle?], [No. Rolling all your dice is best.], [no gain in 625 battles], [exact], [battle],
    [How should a chain of territories be defended?], [Put two on each forward territory and the rest on the last, unless the attack is small.], [up to 4.0 points over an even spread], [exact], [battle],
    [How uneven is the opening?], [With two players, very: moving first settles most games. With three it helps, and with more it does not.], [the first of two wins 82.4% (80.9% to 83.8%)], [sampled], [whole game],
    [Does skill matter in a whole game?], [Yes. A strong bot nearly sweeps a simple one.], [it wins 98.6% (97.7% to 99.2%) of duels], [sampled], [whole game],
    [Do the bonuses suit the continents' costs?], [For what they cost, North America pays too much, and Africa pays too little.], [2 of 6 are out of line], [exact], [board],
    [Which continent is the best to be dealt?], [For its size, Australia is better than Asia, but none beats all the others.], [the gains run from 15.6 to 41.5 points], [sampled], [whole game],
    [What would make a game for two fair?], [Give the second player 7 extra units in its first turn.], [the first then wins 48.4% (46.5% to 50.2%)], [sampled], [whole game],
  ),
  caption: [The questions and their answers.],
) <verdicts>]

= The rules as modelled

In a #emph[battle];, the army of one territory attacks that of a neighbour. A battle is a series of #emph[rounds];\. In each round both sides roll one die for each unit that they commit (#ref(<units>);). Each side's dice are sorted and paired from the top, and the loser of a pair loses a unit. Written rules often leave details open, so here is how we read #emph[classic];\.

- #strong[Attacker:]; rolls all the dice it can, up to 3.

- #strong[Defender:]; rolls all the dice it can, up to 2.

- #strong[Pairs:]; all compared, and ties go to the defender.

- #strong[Staying behind:]; the attacker leaves 1 of its units at home.

#figure(
  ruled(words: 3, widths: auto,
    ([Unit], [In attack], [In defence], [Cost],),
    [infantry], [d6], [d6], [1],
  ),
  caption: [The units. A d6 is a die with six faces, a d8 has eight, and so on.],
) <units>

In a whole game the players take turns, under these further rules.

- #strong[Turn:]; attacks are made one at a time, and the winner moves in.

- #strong[Cards:]; sets pay 4, 6, 8, 10, 12, 15, then 5 more each.

- #strong[Fortifying:]; one move to a neighbour.

- #strong[To win:]; be the last side left.

A #emph[point]; is one percentage point of chance. We write “10 v 10” for 10 attackers against 10 defenders, not counting any that stay behind. We call the first kind of unit, infantry, #emph[plain];, and armies are plain unless we name other units.

A turn starts with income, which is a unit for each three territories held, and at least three, plus the bonus of each whole continent. The player then attacks as often as it likes, and may make one #emph[fortifying]; move between its own territories. It draws a card if it took a territory, and can later cash a set of three cards for units.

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

#ref(<round>); gives the outcomes of a round. Its #emph[attrition]; is the attackers lost for each defender killed. A large battle is nearly all at full dice, so an attrition below 1 there favours the attacker.

#figure(
  ruled(words: 2, widths: auto,
    ([Attack], [Defence], [Loses 0], [1], [2], [Attrition],),
    [3], [2], [2275/7776], [2611/7776], [1445/3888], [0.853],
    [3], [1], [49/144], [95/144], [0], [0.516],
    [2], [2], [581/1296], [35/108], [295/1296], [1.566],
    [2], [1], [91/216], [125/216], [0], [0.728],
    [1], [2], [161/216], [55/216], [0], [2.927],
    [1], [1], [7/12], [5/12], [0], [1.400],
  ),
  caption: [The chance that the defender loses each number of units in one round.],
) <round>

= Three theorems <theorems>

== How many attackers does a large battle take?

While both armies are large, each side rolls all the dice that it may, and every round is the same gamble. Say that such a round costs the attacker $X$ units and the defender $Y$\.

#theorem[The limit law][As $D$ grows, the attacker's losses in killing $D$ defenders approach a normal distribution with mean $s D$ and variance $v D$, where #fit($ s = frac(E [ X ], E [ Y ]) quad "and" quad v = frac(op("Var") ( X - s Y ), E [ Y ]) . $);] <limit-law>

#proof[Let $N$ be the number of rounds that it takes. The defender's losses over those rounds add up to $D$, give or take one round's worth. So the attacker's losses are $s D$ plus the sum of $X - s Y$ over the $N$ rounds, give or take a bounded amount. The terms of that sum are independent, and have mean 0. By the law of large numbers, $N \/ D$ tends to $1 \/ E [ Y ]$\. The central limit theorem for a random number of terms (Anscombe's theorem) therefore applies, and gives the variance $v D$\.]

Hendel and others \[7\] use a normal approximation for classic dice. Under our rules, #fit($ s = frac(2387, 2797) quad "and" quad v = frac(45832106880, 21881515573) \, $); or about 0.853 and 2.095. The attacker wins if its losses are fewer than its army. It therefore needs about $s D + z sqrt(v D) + c$ units, where $z$ is the normal quantile of the chance that it wants: 0 for 50%, and 1.28 for 90%.

The constant $c$ stands for the last few rounds, which have fewer dice. We fitted it to the solver's answers in #ref(<thumb>);, and found 1.7. In that table, the largest error of this rule of thumb is 1 attacker.

#figure(
  ruled(words: 0, widths: auto,
    ([Defenders], [Chance wanted], [Rule of thumb], [Solver],),
    [10], [50%], [10], [10],
    [10], [90%], [16], [16],
    [30], [50%], [27], [27],
    [30], [90%], [37], [38],
    [100], [50%], [87], [87],
    [100], [90%], [106], [106],
  ),
  caption: [The attackers that are needed, by the rule of thumb and by the solver, which works in floats here.],
) <thumb>

== Is there a formula for the chance of winning?

Classic Risk also has a formula with no recursion. Write $W( a \, d )$ for the chance that $a$ attackers beat $d$ defenders, so that $W( a \, 0 ) = 1$ and $W( 0 \, d ) = 0$\. When a side is short of dice, the battle is a run of identical rounds. For $a >= 2$, and with $h = floor.l d \/ 2 floor.r$ and $q = frac(295, 1296)$, that gives #fit($ W( 1 \, d ) = frac(5, 12) ( frac(55, 216) )^(d - 1) \, wide W( a \, 1 ) = 1 - frac(7, 12) dot.op frac(91, 216) ( frac(49, 144) )^(a - 2) \, $); #fit($ W( 2 \, d ) = q^(h) thin W( 2 \, d - 2 h ) + frac(35, 108) sum_(j = 0)^(h - 1) q^(j) thin W( 1 \, d - 2 j - 1 ) . $); With three dice against two, a round costs the attacker $x$ units and the defender $2 - x$ with chance $p_(x)$, where $p_(0) = frac(1445, 3888)$, $p_(1) = frac(2611, 7776)$ and $p_(2) = frac(2275, 7776)$\.

#theorem[A closed form for classic Risk][For $A >= 3$ attackers and $D >= 2$ defenders, #fit($ W( A \, D ) = sum_(a \, d \, x) R( a \, d ) thin p_(x) thin W( a - x \, d - 2 + x ) \, $); over all $3 <= a <= A$, $2 <= d <= D$ and $0 <= x <= 2$ for which $a - x < 3$ or $d - 2 + x < 2$\. With $i = A - a$ and $k = ( A - a + D - d ) \/ 2$, the term $R( a \, d )$ is 0 unless $k$ is whole, and is then #fit($ R( a \, d ) = sum_(m) frac(k!, m! thin ( i - 2 m )! thin ( k - i + m )!) thin p_(2)^(m) thin p_(1)^(i - 2 m) thin p_(0)^(k - i + m) \, $); over all $m$ for which no factorial is of a negative number.] <closed-form>

#proof[Armies only shrink, so each path from $( A \, D )$ to $( a \, d )$ has full dice all the way. It has $k$ rounds, in which the attacker loses $i$ units. If $m$ of those rounds cost the attacker two units, then $i - 2 m$ cost it one, and the rest none. So $R( a \, d )$ is the chance of passing through $( a \, d )$\. Each battle has exactly one last round with full dice, and the sum runs over where that round starts and what it costs. After it a side is short of dice, so each $W$ on the right is one of those above.]

These formulas give the same fractions as the solver in each battle of up to 8 a side.

== Which dice would make a round even?

Classic Risk makes up for the defender's ties with a third attack die, and overshoots. A designer who wants an even round can give the attacker one more face instead, such as two dice of seven faces against two of six.

#theorem[An even round][Let $k$ dice of $n + 1$ faces attack $k$ dice of $n$ faces, with all pairs compared and ties going to the defender. Then the attacker's losses and the defender's have the same distribution.] <even-round>

#proof[Add a half to each defence die. That changes no result, since the defender wins ties, and now no pair ties. The faces of both kinds of die are now symmetric about $n \/ 2 + 1$\. Reflect each die in that middle. The reflected roll is just as likely. Reflection reverses the order of each side's dice, and the sides have equally many, so the same dice are paired, and each pair has the opposite winner.]

Listing the rolls confirms this for $k$ up to 4 and $n$ from 2 to 6.

= Single battles

== From what size is an equal attacker favoured?

The attacker has more dice, and the defender wins ties. A small attack soon runs short of dice, so the defender is favoured at first. #ref(<equal>); shows that the attacker is favoured from 5 units a side. Players at a table usually count the unit that must stay behind as well, and then the answer is 12, as Norvig also found \[8\]\. The lead grows with each further unit up to 30 a side. The attacker wins 56.8% of battles at 10 a side, 67.6% at 30, and 82.4% at 100.

#figure(image("equal.svg", width: 100%), placement: auto,
  caption: [The attacker's chance between equal armies, under each way of counting.]) <equal>

== Is a battle all dice, and no skill?

In a battle that is fought to the end, the only choice is how many dice to roll. We let both sides roll fewer than they may, and solved all 625 battles with up to 25 units a side. Rolling fewer never helps either side, so such a battle is indeed all dice. That changes under the Dutch rules, which Koole solved \[6\]\. There the defender sees the attack roll before it chooses one die or two, and choosing well cuts the attacker's chance in 10 v 10 from 56.8% to 45.3%.

The skill lies in choosing which battle to fight, and with how many units. One more attacker in 10 v 10 adds 8.6 points. Numbers do not remove luck, though: 20 attackers still fail against 10 defenders 2.5% of the time. #ref(<skill>); measures what such choices add up to in a whole game.

== How should a garrison be spread?

Glass and Neller ask how to spread a defence along a chain of territories so that the last one survives \[9\]\. We solve that problem for 15 defenders on 5 territories, where the attacker must leave one unit in each conquest (#ref(<garrison>);). Against each attack of 7 to 30 units, the best plan puts two on each forward territory and the rest on the last. Two is the fewest that roll both defence dice. Against a smaller attack, one on each is better. This plan guards only the last territory. It would not suit a continent, whose bonus is lost with the first.

#figure(
  ruled(words: 2, widths: auto,
    ([Attackers], [The best plan], [Best], [Spread evenly], [Rest in front], [Rest at the back],),
    [6], [1, 1, 1, 1, 11], [\>99.9%], [99.9%], [99.7%], [\>99.9%],
    [10], [2, 2, 2, 2, 7], [95.4%], [93.7%], [91.0%], [94.0%],
    [15], [2, 2, 2, 2, 7], [65.4%], [61.4%], [55.5%], [60.0%],
    [20], [2, 2, 2, 2, 7], [28.1%], [25.5%], [21.1%], [23.5%],
    [30], [2, 2, 2, 2, 7], [1.8%], [1.6%], [1.1%], [1.3%],
  ),
  caption: [The chance that the last territory holds, under four plans. The last two plans put one unit on each territory, and all the rest on the first or on the last.],
) <garrison>

= Whole games <games>

A whole game has far too many positions to solve, so we had bots play it many times. Our main bot is the #emph[planner];, which plans each turn from the odds of its battles. It values continents and cards, puts weak rivals out for their cards, and guards against the same. The #emph[bold]; and #emph[cautious]; planners differ from it in how much they fear attack. After 20 rounds each grows readier to attack the leader, so that games end. The #emph[greedy]; bot is a simple yardstick, which piles its units on one border and attacks while it is ahead. Unless we say otherwise, one bot takes all the seats, so that only the seats differ.

A #emph[seat]; is a place in the order of play, and a #emph[round]; of a game is one turn for each seat. The territories are dealt at random, starting with the first seat, and the seats then take turns to place their other starting units. Bots break ties by the order of the territories, so we drew new orders as the games went on. Each sampled figure has its 95% interval in brackets, and we call a difference real only if its interval leaves out zero. A game that has no winner after 500 rounds is stopped, and is left out of the shares.

== How uneven is the opening? <opening>

The opening has two parts, the deal and the order of play. The deal can be worked out exactly. With three to six players, no seat's mean first income exceeds another's by more than 0.004 units, and the first seat is dealt a whole continent at most 1.9% of the time. That does not make the opening fair, because someone has to move first. Only whole games can show what that is worth.

#ref(<seats>); has the answer. With two players the deal treats both alike, and yet the first seat wins most games: 82.4% (80.9% to 83.8%) of them. It attacks first, with more dice, and each territory that it takes cuts the income of its only rival. With three planners a smaller edge remains, and the first seat wins 40.9% (39.1% to 42.8%). With four to six the first seat has no edge, and no seat's sampled share is more than 3.4 points from an equal one. Among greedy bots the edge is smaller in a duel, and also lasts into games for three, where the first seat wins 37.0% (35.3% to 38.7%).

#figure(
  ruled(words: 0, widths: (10.2%, 8.0%, 22.5%, 22.5%, 22.3%, 14.5%, ),
    ([Players], [Equal share], [Planner: first seat], [Planner: last seat], [Greedy: first seat], [Domination: first],),
    [2], [50.0%], [82.4% (80.9% to 83.8%)], [17.6% (16.2% to 19.1%)], [70.6% (68.8% to 72.3%)], [76%],
    [3], [33.3%], [40.9% (39.1% to 42.8%)], [26.3% (24.8% to 27.9%)], [37.0% (35.3% to 38.7%)], [35%],
    [4], [25.0%], [24.1% (22.5% to 25.7%)], [25.5% (24.0% to 27.1%)], [27.3% (25.7% to 28.9%)], [25%],
    [5], [20.0%], [16.6% (15.3% to 17.9%)], [20.9% (19.5% to 22.4%)], [20.1% (18.7% to 21.6%)], [–],
    [6], [16.7%], [13.2% (11.8% to 14.8%)], [19.1% (17.7% to 20.5%)], [17.3% (15.9% to 18.7%)], [19%],
  ),
  caption: [The first and the last seat's shares of the wins, in 3,000 games for each bot and number of players. The last column is another program's Hard bot \[10\]\.],
) <seats>

Others have seen the same large edge in duels. Domination's bot, which is independent of ours, also has a far larger edge in a duel than in any other game (#ref(<seats>);). We know three more figures only second-hand. Hahn \[11\] found that the first of two bots wins 66.6% of games, with an interval of 58% to 75%. Among people on Conquer Club \[12\], the first mover wins 31% more than an equal share. Gibson and others \[13\] valued the first and second of three seats at 13.4 and 5.4 wins in a hundred, with drafted territories. That is near the gaps among our planners. The players and the set-ups differ, so these figures are comparisons and not checks.

== Is a whole game dice, or skill? <skill>

Between very unequal players, skill decides nearly all games (#ref(<decides>);). One planner beats a greedy bot in 98.6% of duels, taking each seat in turn, and beats three of them in 99.6% of games. Domination's bot \[10\] scores 93% and 99% against a bot like greedy, and its own games last about 10 and 15 rounds.

Between equal players, chance has to pick the winner. To see which chance, we played each deal 8 times with new dice, using 1,000 deals for duels and 150 for larger games. If the deal settled a game, those plays would have the same winner. In fact it explains less than a fifth of the variance in who wins, and the dice and cards explain the rest. We also followed the #emph[leader];, which is the seat with the most territories, and then the most units. An early lead means far more in a duel: the leader after round 3 wins 89% of duels, but only 38% of games for 4.

#figure(
  ruled(words: 1, widths: auto,
    ([], [2 players], [4 players],),
    [One planner beats greedy bots], [98.6% (97.7% to 99.2%)], [99.6% (99.0% to 99.8%)],
    [Variance that the deal explains], [4.5% (2.7% to 6.4%)], [8.6% (5.9% to 12.2%)],
    [The leader after round 3 wins], [88.9% (86.8% to 90.7%)], [37.7% (34.7% to 40.7%)],
    [Changes of leader in a game], [0.7 (0.6 to 0.8)], [4.5 (4.3 to 4.8)],
    [Half of the games are over by round], [6 (6 to 6)], [15 (14 to 15)],
    [Nineteen in twenty are over by round], [11 (11 to 12)], [40 (39 to 40)],
    [Games that do not end], [0% (0% to 0.4%)], [0% (0% to 0.4%)],
  ),
  caption: [What decides a game. All rows but the second are from 1,000 games, and all but the first are between planners.],
) <decides>

= The continents <lands>

A #emph[continent]; pays a #emph[bonus]; of extra units each turn to a player who holds all of it (#ref(<board>);). We judge the bonuses twice: by what each continent costs, which is exact but rests on assumptions, and by what it does in games.

#figure(image("board.svg", width: 98%), placement: auto,
  caption: [The classic board. A line joins territories that share a border.]) <board>

== What does each cost?

A bonus should repay what its continent costs. The cost #emph[to take]; is the mean number of units spent in conquering it, with 3 defenders on each territory that the map does not give a neutral army. An #emph[entrance]; is one of its territories that can be attacked from outside, by an enemy territory that #emph[faces]; it. The #emph[guards]; are the extra units with which each entrance beats off 3 raiders 75% of the time. The cost #emph[to hold]; is those guards, and their losses over 10 turns if each facing territory raids with chance 25% a turn.

#ref(<continents>); shares out the bonuses in proportion to the two costs together. We call a bonus wrong if it is more than 15% from its share, and the share rounds to another whole number. For what they cost, North America pays too much, and Africa pays too little. The arithmetic is exact, but the defenders and the raids are assumptions, and no games were played for it.

#figure(
  ruled(words: 1, widths: (15.4%, 7.0%, 12.3%, 9.1%, 9.1%, 7.0%, 7.0%, 8.0%, 12.3%, 12.8%, ),
    ([Continent], [Size], [Entrances], [Facing], [Guards], [To take], [To hold], [Bonus], [Suggested], [It pays],),
    [North America], [9], [3], [3], [12], [29.8], [28.7], [5], [4.2], [too much],
    [South America], [4], [2], [2], [8], [13.2], [19.1], [2], [2.3], [fair],
    [Africa], [6], [3], [4], [12], [19.8], [34.3], [3], [3.9], [too little],
    [Europe], [7], [4], [6], [16], [23.1], [49.4], [5], [5.2], [fair],
    [Asia], [12], [5], [6], [20], [39.7], [53.4], [7], [6.7], [fair],
    [Australia], [4], [1], [1], [4], [13.2], [9.6], [2], [1.6], [fair],
  ),
  caption: [What each continent costs to take and to hold, in units, and the bonus that those costs suggest.],
) <continents>

== What is each worth in play?

Winners hold continents because they are winning, so watching games cannot tell us what one is worth. We therefore changed the deal. One of 4 seats was dealt a whole continent in exchange for other territories, and we compared its wins with those from the unchanged deals (#ref(<worth>);). Our tests allow for the number of continents compared. Among planners, the gain is clear for North America, South America, Africa, Europe, Asia and Australia. For its size, Australia is better than Asia, but none beats all the others. A continent is worth more on the whole among planners than among greedy bots, which do not guard what they hold. The sizes depend so much on the bot that we advise no change to the bonuses.

#figure(
  ruled(words: 1, widths: auto,
    ([Continent], [Size], [Bonus], [Among planners], [For each territory], [Among greedy bots],),
    [Australia], [4], [2], [+22.7 (+18.5 to +26.9)], [5.7], [+14.2 (+9.9 to +18.4)],
    [North America], [9], [5], [+41.5 (+37.0 to +45.9)], [4.6], [+20.1 (+14.2 to +26.0)],
    [Africa], [6], [3], [+25.8 (+21.4 to +30.1)], [4.3], [+5.8 (+1.8 to +9.7)],
    [Europe], [7], [5], [+29.9 (+24.6 to +35.2)], [4.3], [+8.2 (+4.0 to +12.4)],
    [South America], [4], [2], [+15.6 (+11.6 to +19.6)], [3.9], [+7.2 (+2.3 to +12.1)],
    [Asia], [12], [7], [+27.3 (+22.6 to +31.9)], [2.3], [+18.1 (+13.6 to +22.6)],
  ),
  caption: [The points that being dealt a continent adds to a seat's share of the wins, from 1,000 games each.],
) <worth>

= Advice: the price of each seat <advice>

A seat's #emph[price]; is the number of extra units in its first turn that would give all seats an equal share of the wins. We searched for the prices with one seed, and kept a list only if it also helped in new games, with another. Seats that were already within 2 points of equal get nothing. #ref(<prices>); has the result, beside the units that Risk: Global Domination gives \[14\] and those that Gelman suggested \[2\]\. We have seen no derivation of either.

#figure(
  ruled(words: 0, widths: (10.2%, 16.9%, 15.1%, 14.8%, 16.7%, 17.1%, 9.1%, ),
    ([Players], [Planner's price], [Shares without], [Shares with], [Greedy's price], [Global Domination], [Gelman],),
    [2], [0, 7], [17.6% to 82.4%], [48.4% to 51.6%], [0, 5], [–], [–],
    [3], [0, 1, 4], [26.3% to 40.9%], [31.6% to 34.8%], [0, 1, 3], [0, 0, 1], [0, 2, 4],
    [4], [0, 0, 0, 0], [24.1% to 25.5%], [the same], [0, 0, 0, 0], [–], [–],
    [5], [4, 3, 0, 1, 1], [16.6% to 22.4%], [17.7% to 22.0%], [0, 0, 0, 0, 0], [–], [–],
    [6], [4, 4, 3, 1, 0, 0], [13.2% to 19.1%], [14.9% to 18.2%], [0, 0, 0, 0, 0, 0], [0, 0, 0, 1, 2, 3], [–],
  ),
  caption: [The price of each seat, in extra units from the first seat to the last. The shares are the least and the greatest that any seat wins among planners. A dash means that we have no figure.],
) <prices>

#strong[With two players, give the second 7 extra units in its first turn.]; In new games, that brings the first seat to about half, from 82.4% (80.9% to 83.8%) to 48.4% (46.5% to 50.2%). With the same units, the first seat wins 49.4% (46.7% to 52.1%) between bold planners, 46.2% (43.7% to 48.7%) between cautious ones, and 44.9% (42.4% to 47.4%) between greedy bots. The right price depends on the players, so a group should start from ours and adjust it.

#strong[With three players, give them 0, 1, 4 extra units. With more, the later seats need no help.]; In new games for three, that lowers the first seat's share, from 40.9% (39.1% to 42.8%) to 33.6% (31.9% to 35.4%). We also tried the others' lists among planners (#ref(<their-prices>);). Gelman's leaves the first of three near an equal share. Those of Global Domination give too little with three players, and too much with six.

#figure(
  ruled(words: 2, widths: auto,
    ([Source], [Extra units], [First seat], [Last seat],),
    [Global Domination], [0, 0, 1], [39.5% (36.7% to 42.4%)], [28.7% (26.4% to 31.0%)],
    [Global Domination], [0, 0, 0, 1, 2, 3], [11.1% (9.6% to 12.8%)], [20.6% (18.5% to 22.9%)],
    [Gelman], [0, 2, 4], [34.5% (32.1% to 37.0%)], [31.7% (29.3% to 34.2%)],
  ),
  caption: [The shares of the wins among planners with others' extra units, in 1,500 games each.],
) <their-prices>

= A check against published values

Each figure in #ref(<published>); agrees with ours to the digits shown. Norvig counts the unit that stays behind, so we have taken one from each of his attacks, and we have rounded his longest figures. He estimated the last row by simulation, for a game that he and his friends had left unfinished. Its exact value is 81.055%.

#flowing[#figure(
  ruled(words: 2, widths: auto,
    ([Quantity], [Source], [Published], [Computed],),
    [Three dice kill both of two], [\[8\]], [2890/7776], [2890/7776],
    [Three dice kill one of two], [\[8\]], [2611/7776], [2611/7776],
    [1 v 1], [\[4\]], [0.417], [0.417],
    [5 v 5], [\[4\]], [0.506], [0.506],
    [10 v 10], [\[4\]], [0.568], [0.568],
    [Mean attackers lost in 5 v 5], [\[4\]], [3.37], [3.37],
    [Mean defenders lost in 5 v 5], [\[4\]], [3.56], [3.56],
    [11 v 10], [\[8\]], [0.653826054770], [0.653826054770],
    [31 v 30], [\[8\]], [0.719433937074], [0.719433937074],
    [71 attackers take a chain of 14 territories], [\[8\]], [81%], [81%],
  ),
  caption: [Published figures, and ours. The figures from \[4\] are second-hand, from transcriptions.],
) <published>]

Tan's figures do not agree, as Osborne and Blatt \[5\] both noticed. For three dice against two, Tan is reported to give 0.504 as the chance that each side loses one unit, where listing the rolls gives 0.336. The error came from taking a round's two comparisons as independent.

Hendel and others \[7\] say that 2 units more than 86% of the defence give a better than even chance. We confirm that so many fighting units are enough against each defence up to 100. Their share is just above the $s$ of #ref(<limit-law>);\.

= Sensitivity

Editions of Risk differ, and #ref(<readings>); tries three other readings of a battle. The attacker's lead is fragile: it goes under both of the rules that help the defender. The finding that a battle needs no skill fails only where the defender sees the attack roll.

#figure(
  ruled(words: 1, widths: (37.5%, 26.2%, 16.8%, 19.5%, ),
    ([Reading], [Attacker wins 10 v 10 (over half?)], [30 v 30 (over half?)], [Points for skill (none?)],),
    [Our reading], [56.8%], [67.6%], [0],
    [A side may roll fewer dice], [56.8%], [67.6%], [0],
    [The defender sees the attack roll], [#strong[45.3%]; †], [#strong[47.3%]; †], [#strong[11.7]; †],
    [The defender rolls three, and keeps two], [#strong[14.5%]; †], [#strong[4.4%]; †], [0],
  ),
  caption: [The findings on battles, under each reading. The points for skill are the most that best play gains over rolling all dice, with up to 10 units a side. A dagger (†) marks a conclusion that flips.],
) <readings>

The verdicts of #ref(<continents>); rest on assumptions about defenders and raids, and #ref(<pricings>); changes those one at a time. The verdict on Africa stands under all of them.

#figure(
  ruled(words: 3, widths: auto,
    ([Assumption], [Pay too much], [Pay too little],),
    [Our assumptions], [North America], [Africa],
    [1 defender on each territory], [North America and Australia], [Africa],
    [6 defenders on each territory], [none], [Africa],
    [Raids by 6 units], [North America and Australia], [Africa],
    [Raids with chance 10%], [none], [Africa],
    [Raids with chance 50%], [North America and Australia], [Africa],
  ),
  caption: [The continents whose bonuses are most wrong, under other assumptions.],
) <pricings>

#ref(<first-seat>); changes the bots, the cards and the set-up. The boxed game for two gives a third of the territories to a neutral army, and the last row copies that. In a duel, the first seat has a real edge in each case. A reader of Gelman's post \[2\] argued that the rising values of the cards already repay the later seats. Taking the cards away changes the first of three seats' share by −2.1 (−6.0 to +1.9) points, and fixing their values changes it by +1.2 (−2.8 to +5.3) points. So we see no sign of that. With three players, the bold planner's first seat has a smaller edge, so its size depends on the play.

#figure(
  ruled(words: 1, widths: auto,
    ([Case], [Two players], [Three players],),
    [Our rules, and the planner], [82.4% (80.9% to 83.8%)], [40.9% (39.1% to 42.8%)],
    [The bold planner], [81.2% (78.1% to 83.9%)], [35.5% (31.6% to 39.5%)],
    [The cautious planner], [84.3% (81.1% to 87.0%)], [42.3% (38.8% to 45.9%)],
    [Sets of cards have fixed values], [81.6% (78.5% to 84.4%)], [42.1% (38.6% to 45.8%)],
    [No cards], [80.7% (77.1% to 83.8%)], [38.8% (35.4% to 42.3%)],
    [A third of the deal is neutral], [59.9% (56.0% to 63.8%)], [30.3% (26.6% to 34.2%)],
  ),
  caption: [The first seat's share of the wins. Each figure below the first row is from 750 games.],
) <first-seat>

= Limits

These results should be read with the following limits in mind.

- They are about the rules as we read them. We cannot check that this is what their author meant.

- In a single battle, each side plays only to win that battle. It does not retreat, or save units for later. An edge for the attacker is not a fault in itself, since it may be what keeps a game moving.

- What holds for the sizes of army that we tried need not hold for larger ones.

- The whole games were played by bots, which make no deals, bear no grudges and may use a rule less well than people would. Their results are for one map and one number of players at a time.

- Each 95% interval stands alone, so about one in twenty will miss the true figure.

- We leave out secret missions, and the choosing of territories in place of a deal.

= Conclusion

The guide is right about a battle, but a game is more than its battles. Within a battle, no choice of dice gains anything. In whole games skill matters greatly: a strong computer player beats a simple one 98.6% of the time. A chain of territories is best defended with two units on each forward one, unless the attack is small. Being dealt a continent changes a strong player's share in a game for 4 by 27 points on average.

Gelman is right about the first move in a duel, but our strong players did not need his fix for three. In a game for two strong computer players, the one who moves first wins 82% of the time. A smaller edge remains with three of them, and with four to six the seats are nearly even. Giving the second of two players 7 extra units in its first turn brings the first player's share to 48% in new games.

= How to reproduce this paper

This paper was written by version 0.2.0 of the program exactrisk, from the rules #emph[classic];\. Each result, in the prose too, is computed when the paper is built. The sampled figures use the seed 1, and the seed 2 wherever extra units were tested. This command builds it again:

#raw(block: true, "python -m analysis.papers classic")

#references(
  [A players' guide to battles in Risk. Unsigned, with a table of dice and worked examples.],
  [A. Gelman (2009). Correcting for the first-player advantage in Risk. andrewgelman.com/2009/08/20/correcting\_for. The post and its first comments were consulted.],
  [B. Tan (1997). Markov chains and the RISK board game. Mathematics Magazine. Known only second-hand, through Osborne, Blatt and a transcription of its figures.],
  [J. A. Osborne (2003). Markov chains for the RISK board game revisited. Mathematics Magazine 76(2). Its introduction was consulted; its tables are known second-hand, through transcriptions.],
  [S. Blatt (2002). RISKy business: an in-depth look at the game RISK. Rose-Hulman Undergraduate Mathematics Journal 3(2), article 3. Its introduction was consulted.],
  [G. Koole (1994). An optimal dice rolling policy for Risk. Nieuw Archief voor Wiskunde 12, 49–52. Its abstract and the start of its introduction were consulted.],
  [S. Hendel, C. Hoffman, C. Manack and A. Wagaman (2015). Taking the risk out of RISK: conquer odds in the board game RISK. arXiv:1512.04333. Its abstract and introduction were consulted.],
  [P. Norvig (2020). The unfinished game … of Risk. A notebook in github.com/norvig/pytudes. Its text and printed results were consulted.],
  [D. Glass and T. Neller (2015). Optimal defensive strategies in one-dimensional RISK. Mathematics Magazine 88(3), 217–230. Its abstract was consulted.],
  [The Hard bot of Domination. domination.sourceforge.net. Its figures were measured earlier for this project, and are quoted here without their intervals.],
  [Hahn (2010). Evaluating heuristics in the game Risk. Maastricht. Known only second-hand, through a summary.],
  [Statistics of games on Conquer Club. conquerclub.com/forum/viewtopic.php?f=6&t=97009. Known only second-hand, through a summary.],
  [Gibson, Desai and Zhao (2010). An automated technique for drafting territories in the board game Risk. AAAI Conference on Artificial Intelligence and Interactive Digital Entertainment. Known only second-hand, through a summary.],
  [Risk: Global Domination. A video game. Its rules are known only second-hand.],
)
