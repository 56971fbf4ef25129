#import "layout.typ": *
#show: paper.with(
  title: "Powers, trade and rivers",
  subtitle: "What wins a game of Risk of Thrones",
  byline: "The exactrisk project",
  abstract: [Risk of Thrones adds castles, rivers, trade and four magical powers to Risk. We solve its battles exactly. Its board is not public, so computer players played whole games on 16 generated boards that fit the rules; brackets give 95% intervals. When four players are each given one power, the Dragons and Red Rhllor win 49.3% (43.9% to 54.8%) and 38.0% (32.3% to 43.8%) of games. On our reading of the bonuses, a player who starts with trade routes wins 47.7% (40.8% to 54.5%) of games, and one who starts with as many territories in regions wins 28.9% (23.4% to 34.4%). To beat 10 defenders nine times in ten takes 16 attackers in the open and 27 at a castle, but 65 across a river. A price does not clearly even out the powers: for players who start beside them, 5 neutral units on each level and a penalty of 2 units a turn took Rhllor's share from 37.1% to 33.7% (28.0% to 39.5%).],
)

= Introduction

Risk of Thrones is a board for the game site WarGear \[1\]\. Its author added terrain, castles and rivers to classic Risk, and then two new ideas. One is #emph[trade];, which pays a player for cities that roads or seas connect. The other is a set of four magical #emph[powers];, each meant to bring different advantages at the price of a sacrifice. We ask what each kind of ground is worth, whether trade can compete with holding land, and whether the four powers are a fair choice.

The battles of classic Risk are well understood. Tan treated a battle as a Markov chain, Osborne \[2\] corrected the chances in that chain, and Blatt extended the work. We know Tan and Blatt only through Osborne and through Hendel and others \[3\], who found that an attacker has a better than even chance with two units more than 86% of the defence. Isaksen and others \[4\] treated the rules of dice battles as a space of designs that can be measured, as we do here.

Jaffe and others \[5\] proposed to measure balance by #emph[restricted play];, in which a player who may not use some part of a game meets one who may. We adapt that to the powers, by letting each of four players use only one of them.

= The verdicts

#ref(<verdicts>); gives each question with its answer, and the later sections give the evidence. An #emph[exact]; figure is worked out as a fraction, and rounded only for print. A #emph[proved]; answer follows from a theorem. A #emph[sampled]; figure comes from games between computer players, and a range in brackets after it is its 95% interval. The last column says what a verdict is about, because what is true of one battle need not be true of a whole game.

#flowing[#figure(
  ruled(words: 5, widths: (25.5%, 26.0%, 28.0%, 10.2%, 10.4%, ),
    ([Question], [Answer], [Figure], [Basis], [Level],),
    [Which power wins games?], [The Dragons and Red Rhllor, if the players are given their powers.], [they win 49.3% (43.9% to 54.8%) and 38.0% (32.3% to 43.8%)], [sampled], [whole game],
    [Does trade beat land?], [For the strong bot, trade is ahead. For the simple one, trade is ahead.], [47.7% (40.8% to 54.5%) of wins for trade, and 28.9% (23.4% to 34.4%) for land], [sampled], [whole game],
    [Does the first seat have an edge?], [With one of the two bots.], [the planner's first seat wins 31.2% (26.4% to 36.5%)], [sampled], [whole game],
    [Who is favoured in a very large battle for a castle?], [Between equal armies, the defender is.], [1.620 attackers die for each defender], [proved], [battle],
    [Which ground defends best?], [A river, by far.], [65 attackers are needed against 10, and 27 at a castle], [exact], [battle],
    [Is a full castle impregnable?], [Nearly, to one attack from a city, but not to several.], [0.9% for one wave, and over 90% for 3], [exact], [battle],
    [Does a price even out the powers?], [Not clearly.], [Rhllor's share goes from 37.1% to 33.7% (28.0% to 39.5%)], [sampled], [whole game],
  ),
  caption: [The questions and their answers.],
) <verdicts>]

= The rules as modelled

#strong[Battles]; are those of classic Risk. In each round the attacker rolls up to three dice and the defender up to two. The dice are sorted and paired from the top, the loser of each pair loses a unit, and ties go to the defender. One attacker must stay at home, and “10 v 10” means ten that can fight against ten defenders. Mountains, forests, swamps and ruins, which we call #emph[terrain];, defend at +1, and castles at +2. An attack across a river is at −3. WarGear's game logs show that such a #emph[modifier]; changes the number of sides \[6\], so +2 turns a six-sided die (a d6) into a d8. Most territories have a #emph[cap]; on their units: 25 for a city, 30 for a castle or a sea, and 20 for terrain.

#strong[Income]; has three sources. The text gives no base income, so we use the classic one unit for each three territories, and at least three, with no cards. #emph[Land]; is the second source: a whole region, held with its castle, pays one unit for each of its territories other than cities, castles and ruins. #emph[Trade]; is the third. Each pair of cities that a road joins pays one unit, and a sea that is held with all its cities pays one for each. Castles count as cities.

#strong[Powers.]; Each power has a #emph[site]; on the map and three #emph[levels]; above it (#ref(<powers>);). A player conquers them in order, like territories, and a level acts for as long as it is held. The text gives no figure for the sacrifice or for the levels' defence. We charge a site's holder a #emph[penalty]; of 2 units a turn, and put 5 neutral units on each level. #emph[Artillery]; fights as usual, but can neither kill the last defender nor move in.

#figure(
  ruled(words: 4, widths: (13.1%, 18.1%, 38.5%, 30.3%, ),
    ([Power], [Level I], [Level II], [Level III],),
    [The Others], [3 units a turn on the site], [2 more; takes all land north of the Wall without dice; artillery on the North], [1 unit a turn on each ruin held; moves to ruins],
    [The Children], [Sight], [1 unit a turn on each forest held; moves to forests], [Attacks any forest],
    [Dragons], [Sight], [Artillery on cities, castles and ruins], [3 units a turn on level II; attacks any castle at +1],
    [Red Rhllor], [Sight], [1 unit a turn on each city and castle held], [Artillery at +1 on cities and castles],
  ),
  caption: [What each level of each power gives. Sight lets a player see through the game's fog of war.],
) <powers>

#strong[A game]; starts with the cities dealt at random to the players, with four units on each when four play. The rest of the board is neutral, with 3 units on terrain and none elsewhere. A turn is that of classic Risk: place the income, attack, and make one move. The last player left wins. In this paper a #emph[point]; is a percentage point.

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

== Large attacks on a castle

While both armies are large, each side rolls all the dice that it may, and every round is the same gamble. Say that such a round costs the attacker $X$ units and the defender $Y$\.

#theorem[The limit law][As $D$ grows, the attacker's losses in killing $D$ defenders approach a normal distribution with mean $s D$ and variance $v D$, where #fit($ s = frac(E [ X ], E [ Y ]) quad "and" quad v = frac(op("Var") ( X - s Y ), E [ Y ]) . $);] <limit-law>

#proof[Let $N$ be the number of rounds that it takes. The defender's losses over those rounds add up to $D$, give or take one round's worth. So the attacker's losses are $s D$ plus the sum of $X - s Y$ over the $N$ rounds, give or take a bounded amount. The terms of that sum are independent, and have mean 0. By the law of large numbers, $N \/ D$ tends to $1 \/ E [ Y ]$\. The central limit theorem for a random number of terms (Anscombe's theorem) therefore applies, and gives the variance $v D$\.]

Hendel and others \[3\] use a normal approximation for classic dice. Under our rules, #fit($ s = frac(5699, 3517) quad "and" quad v = frac(234365220864, 43502789413) \, $); or about 1.620 and 5.387. The attacker wins if its losses are fewer than its army. It therefore needs about $s D + z sqrt(v D) + c$ units, where $z$ is the normal quantile of the chance that it wants: 0 for 50%, and 1.28 for 90%.

The constant $c$ stands for the last few rounds, which have fewer dice. We fitted it to the solver's answers in #ref(<thumb>);, and found 1.3. In that table, the largest error of this rule of thumb is 1 attacker.

#figure(
  ruled(words: 0, widths: auto,
    ([Defenders], [Chance wanted], [Rule of thumb], [Solver],),
    [10], [50%], [18], [17],
    [10], [90%], [27], [27],
    [30], [50%], [50], [49],
    [30], [90%], [66], [67],
    [100], [50%], [163], [163],
    [100], [90%], [193], [194],
  ),
  caption: [The attackers that are needed, by the rule of thumb and by the solver, which works in floats here.],
) <thumb>

= What is each kind of ground worth?

We measure each kind of ground by the attackers that are needed to beat 10 defenders nine times in ten (#ref(<sites>);). For now we ignore the caps. A battle in the open is that of classic Risk, and needs 16 attackers. Terrain raises this to 22, and a castle to 27. A river raises it to 65, so it is a far better defence than a castle. The reason is that a die with three faces cannot beat most of the defender's rolls.

The table also gives the #emph[attrition];, which is the number of attackers lost for each defender killed while both sides roll all their dice. It is above 1 everywhere but in the open. So a large battle between equal armies favours the defender there, while in classic Risk it favours the attacker.

#figure(
  ruled(words: 2, widths: auto,
    ([Ground], [Dice], [Attrition], [Attacker wins 10 v 10], [Attackers for 90%],),
    [Open], [d6 v d6], [0.85], [56.76%], [16],
    [Terrain], [d6 v d7], [1.24], [30.08%], [22],
    [Castle], [d6 v d8], [1.62], [14.91%], [27],
    [River], [d3 v d6], [4.31], [0.18%], [65],
    [River and castle], [d3 v d8], [6.29], [0.02%], [92],
  ),
  caption: [Attacks on 10 defenders, ignoring caps.],
) <sites>

= Do the caps make castles impregnable?

A castle holds 30 units and a city only 25, so one attack from a full city takes a full castle just 0.9% of the time. No capped neighbour does better than 3.6%. But there are three ways round the caps, and each of the following takes the castle nine times in ten.

- Open countryside has no cap, and an army of 67 can attack from there.

- The defender's losses carry over, so 3 #emph[waves]; are enough, each an attack from a full city. If the defender adds eight units after each wave, it takes 6.

- One wave is enough after 4 strikes by Red Rhllor's artillery, each of which starts with 10 fresh units.

= Whole games

A whole game needs a board, and we do not have the real one. Any single board that we drew would give answers about our drawing. So we generated a #emph[family]; of boards that all fit the text. Each of its 16 boards has the 153 territories, the regions, the castles, the seas and the power sites of #ref(<board>);\. Its cities, ruins, terrain, inland borders, rivers and roads are drawn at random. We also give a few figures for one fixed board that comes with our program, the #emph[stand-in];\.

A whole game has far too many positions to solve, so computer players, or #emph[bots];, played it many times. The #emph[planner]; works from the odds of each battle, and values regions, trade and the income of the powers. The simple bot #emph[greedy]; piles its units on one border and attacks while it is ahead. It plans for nothing, and uses no artillery. Each game has four players. The same bot plays for everyone in a game, and the figures are the planner's unless we name another. Bots break ties by the order of the territories, so we drew new orders as the games went on. A #emph[round]; of a game is one turn for each player.

Each sampled figure has its 95% interval in brackets. For the family, it is Student's interval for the mean of the boards' own figures, so it allows both for the dice and for the choice of boards. We call a difference real only if its interval leaves out zero. A game with no winner after 200 rounds is stopped, and counted as shared equally.

#figure(image("board.svg", width: 98%), placement: auto,
  caption: [The stand-in board. Its outline follows the novels, and its details are ours.]) <board>

== Which power wins games?

Winners end up holding powers because they are winning, so counting who holds them would mislead. We therefore held contests in which each player may enter the levels of only one power, and the powers take turns in the seats. A player cannot then knock out a rival who holds a level, so a contest is won by holding 60% of the territories. If the powers were equal, each would win a quarter of the time.

When each player is given its whole power at the start, the Dragons and Red Rhllor both win more than their share: 49.3% (43.9% to 54.8%) and 38.0% (32.3% to 43.8%) of the games (#ref(<contest>);). No power is clearly the last, and the Others win less than their share: 3.0% (1.7% to 5.6%). The likely reason is where the units land. Rhllor pays onto each city that its owner holds, all over the map and more as the owner grows. The Others pay onto one remote site, which holds only 15 units.

Whether this decides real games depends on the price, which the text leaves open. Let each player start on its power's site, and climb from there. If the levels are nearly free, with one neutral unit on each and no penalty, Rhllor is still well above its share, with 39.8% (34.6% to 45.2%). At our price of 5 neutrals and a penalty of 2, it stays above it, and wins 35.5% (30.4% to 40.9%). If the players must also walk to their sites, as in the real game, it has no clear lead, and wins 26.2% (20.7% to 31.8%).

#figure(image("contest.svg", width: 100%), placement: auto,
  caption: [The planner's contests of the powers, with 320 games for each way to start. The whiskers are 95% intervals, and the dashed line is an equal share.]) <contest>

Which of the two leads depends on the bot. Given the whole power, Rhllor wins most games for greedy, with 84.1% (78.9% to 89.2%), and the Dragons win 3.4% (1.3% to 6.0%). For the planner on the stand-in, Rhllor wins 46.5% (28.6% to 65.4%). We also worked out, with no bots, how soon each power's income repays the units that are lost in taking it, for a player who holds a random quarter of the board. At our price Rhllor is the quickest on 15 of the 16 boards.

== Does trade beat land?

On paper it does. Regions do not overlap, but one city can trade along several roads and seas. So all of a board's trade pays 1.17 units a turn for each territory that it needs, on average, and all its regions pay 0.71. Trade pays more on 16 of the 16 boards.

To test this in play, we gave one player, the #emph[merchant];, 8 extra territories that make whole trade routes, and another, the #emph[lord];, as many that make whole regions. Each of these territories started with 4 units, and the other cities were dealt to all four players as usual. By themselves the merchant's gift paid 8.2 units a turn on average, and the lord's 4.9. The roles took turns in the seats, and games were won as in the contests above.

With the planner, trade is ahead: the merchant's share minus the lord's is +18.8 (+7.2 to +30.3) points (#ref(<trade>);). With greedy, trade is ahead, and the gap is +17.4 (+6.9 to +28.0) points. With both bots, each gift is a real advantage over having none. The merchant's gift is mostly cities, which also join up with those that it is dealt, so this measures the whole worth of starting as a trader, and not the bonus alone.

#figure(
  ruled(words: 1, widths: auto,
    ([Bot], [Games], [The merchant], [The lord], [Each other player],),
    [Planner], [640], [47.7% (40.8% to 54.5%)], [28.9% (23.4% to 34.4%)], [11.7% (9.5% to 13.9%)],
    [Greedy], [3,200], [55.0% (49.6% to 60.5%)], [37.6% (32.4% to 42.8%)], [3.7% (2.9% to 4.5%)],
  ),
  caption: [The shares of the wins when one player starts with trade and another with land.],
) <trade>

== Are the seats fair?

A #emph[seat]; is a place in the order of play. The first seat moves first, and gets an extra city if the cities do not divide evenly. With the planner, its share minus the last seat's is +11.6 (+7.2 to +15.9) points, which is a real difference (#ref(<seats>);). Greedy is quicker, so we could play it ten times as often, and its gap of −2.6 (−5.1 to −0.1) points is real. The planner's games last 40 (36 to 44) rounds.

#figure(
  ruled(words: 1, widths: auto,
    ([Bot], [Games], [Stopped], [First seat], [Last seat], [Mean rounds],),
    [Planner], [320], [0], [31.2% (26.4% to 36.5%)], [19.7% (15.7% to 24.4%)], [40 (36 to 44)],
    [Greedy], [3,200], [165], [23.8% (22.3% to 25.3%)], [26.4% (24.6% to 28.3%)], [39 (35 to 44)],
    [Greedy, stand-in], [2,000], [31], [26.2% (24.2% to 28.4%)], [18.4% (16.8% to 20.2%)], [30 (29 to 31)],
  ),
  caption: [The seats' shares of the wins in ordinary games.],
) <seats>

= A check against published values

We know of no published odds for this game. #ref(<published>); checks our rules against classic odds, and against a calculator that also reads a defence of +2 as an eight-sided die, as we do for castles.

#figure(
  ruled(words: 2, widths: auto,
    ([Quantity], [Source], [Published], [Computed],),
    [1 v 1], [\[2\]], [0.417], [0.417],
    [5 v 5], [\[2\]], [0.506], [0.506],
    [10 v 10], [\[2\]], [0.568], [0.568],
    [4 attackers take 3], [\[7\]], [0.641622896456], [0.641622896456],
    [4 attackers take 3, then 2 with d8], [\[7\]], [0.158341864798], [0.158341864798],
    [4 attackers take 3, 2 with d8, then 1], [\[7\]], [0.065073490139], [0.065073490139],
  ),
  caption: [Published chances, and ours under the Thrones rules. The figures from \[2\] are second-hand, from transcriptions. Those from \[7\] follow one attack along a chain of three territories, the second of which defends with eight-sided dice (d8).],
) <published>

= Sensitivity to each reading

Players at a table might add a modifier to the roll, and not change the die (#ref(<readings>);). The order of the kinds of ground stays the same under each reading. But if the modifier is added to each roll, a siege takes 8 waves in place of 3, and a castle across a river can never be taken by any army.

#figure(
  ruled(words: 1, widths: auto,
    ([Ground], [More sides (ours)], [Added to each roll], [Added to the highest],),
    [Open], [16], [16], [16],
    [Terrain], [22], [31], [22],
    [Castle], [27], [66], [28],
    [River], [65], [172], [36],
    [River and castle], [92], [–], [58],
    [Waves to take a full castle], [3], [8], [3],
  ),
  caption: [The attackers that are needed for 90% against 10, and the waves of a siege, under each reading of a modifier. A dash means that no army is enough.],
) <readings>

With the modifier added to the highest roll, Red Rhllor still wins most of greedy's contests of whole powers, with 79.4% (74.2% to 84.5%). The choice of bot matters far more.

The finding on trade is less firm. The text may mean a region's cities, castles and ruins to count towards its bonus, and the comparison on paper then flips: trade pays more for each territory on only 2 of the 16 boards. In 320 of the planner's games under that reading, the merchant won 45.0% (36.6% to 53.4%) and the lord 35.6% (28.4% to 42.8%). That gap of +9.4 (−5.8 to +24.5) points is not clear.

= Limits

These results should be read with the following limits in mind.

- They are about the rules as we read them. We cannot check that this is what their author meant.

- In a single battle, each side plays only to win that battle. It does not retreat, or save units for later. An edge for the attacker is not a fault in itself, since it may be what keeps a game moving.

- What holds for the sizes of army that we tried need not hold for larger ones.

- The whole games were played by bots, which make no deals, bear no grudges and may use a rule less well than people would. Their results are for one map and one number of players at a time.

- Each 95% interval stands alone, so about one in twenty will miss the true figure.

- The boards are our own. A mean over the family says what to expect of a board that fits the text, but the real board may be unlike any of ours.

- The bots see the whole board, so sight is worth nothing to them. The planner also knows better what income is worth than what artillery or reach is. Both understate the Children and the Dragons.

- In the sieges, the defender does not strike back.

= Advice

#strong[Do not count on a price to even out the powers.]; We put 5 neutral units on each level, and charged 2 units a turn for a site. We tested this on 16 new boards, with each player starting on its own site (#ref(<advised>);). Against nearly free levels, it does not clearly lower Rhllor's share: the change is −3.4 (−11.0 to +4.3) points. We have found no fix for this. A long way to the sites did more (#ref(<contest>);), but we have not tested that on new boards.

#figure(
  ruled(words: 1, widths: auto,
    ([Power], [Levels nearly free], [At our price],),
    [The Others], [7.7% (4.9% to 11.2%)], [7.2% (4.4% to 10.6%)],
    [The Children], [16.8% (12.3% to 21.3%)], [26.9% (21.0% to 32.7%)],
    [Dragons], [38.4% (32.6% to 44.1%)], [32.2% (25.7% to 38.6%)],
    [Red Rhllor], [37.1% (31.2% to 43.1%)], [33.7% (28.0% to 39.5%)],
  ),
  caption: [Each power's share of the wins on new boards, in 320 games for each price.],
) <advised>

#strong[If a river is meant to be crossed, make it −1.]; At −3, a full city's 24 attackers beat 10 defenders across a river only 9.8% of the time, so a river is nearly a wall. At −2 they win 53.4%, and at −1 they win 90.5%. A river at −1 needs 24 attackers for nine wins in ten, which ranks it between terrain and a castle. We tested this change in battles only.

= Conclusion

When four players are each given one power, the Dragons and Red Rhllor win 49.3% (43.9% to 54.8%) and 38.0% (32.3% to 43.8%) of games. On our reading of the bonuses, a player who starts with trade routes wins 47.7% (40.8% to 54.5%) of games, and one who starts with as many territories in regions wins 28.9% (23.4% to 34.4%). To beat 10 defenders nine times in ten takes 16 attackers in the open and 27 at a castle, but 65 across a river. A full castle is nearly safe from one attack by a full city, but not from 3.

A price does not clearly even out the powers: for players who start beside them, 5 neutral units on each level and a penalty of 2 units a turn took Rhllor's share from 37.1% to 33.7% (28.0% to 39.5%). Rivers should attack at −1 if they are meant to be crossed.

= How to reproduce this paper

This paper was written by version 0.2.0 of the program exactrisk, from the rules #emph[thrones];\. Each result, in the prose too, is computed when the paper is built. The sampled figures use boards that are numbered from 1, and from 1001 where advice is tested on new ones. A board's number fixes the board and the seeds of its games, and the stand-in is number 0. This command builds it again:

#raw(block: true, "python -m analysis.papers thrones")

#references(
  [Risk of Thrones: Fire and Ice. The unsigned description of a board for the site WarGear.],
  [J. A. Osborne (2003). Markov chains for the RISK board game revisited. Mathematics Magazine 76(2). Its introduction was consulted; its tables are known second-hand, through transcriptions.],
  [S. Hendel, C. Hoffman, C. Manack and A. Wagaman (2015). Taking the risk out of RISK: conquer odds in the board game RISK. arXiv:1512.04333. Its abstract and introduction were consulted.],
  [A. Isaksen, C. Holmgård, J. Togelius and A. Nealen (2016). Characterising score distributions in dice games. Game & Puzzle Design 2(1), 24–37. Its abstract and introduction were consulted.],
  [A. Jaffe, A. Miller, E. Andersen, Y.-E. Liu, A. Karlin and Z. Popović (2012). Evaluating competitive game balance with restricted play. Eighth AAAI Conference on Artificial Intelligence and Interactive Digital Entertainment. Its abstract and the start of its introduction were consulted.],
  [Notes on WarGear's game logs. docs/wargear-api.md in github.com/mclazarus/joshua.],
  [A calculator for battles and chains of battles. The README of github.com/sipolac/risk.],
)
