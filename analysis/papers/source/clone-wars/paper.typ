#import "layout.typ": *
#show: paper.with(
  title: "Tanks and the first move",
  subtitle: "What decides a game of the Clone Wars house rules",
  byline: "The exactrisk project",
  abstract: [We study a set of house rules for Clone Wars Risk, in which two teams, the clones and the droids, buy cheap #emph[guys]; and dear #emph[tanks];\. We solve its battles exactly. Its board is not public, so computer players played whole games on 40 generated boards that fit the rules; brackets give 95% intervals. Between strong computer players, the team that moves first wins 77.5% (75.3% to 79.7%) of games. As written the clones move first. They have somewhat worse starts, but still win 70.1% (65.7% to 74.4%). With three starting tanks for each faction, the first team still wins 76.0% (73.6% to 78.3%). A tank is worth its price only behind a screen of guys, in an army of 8 credits or more. On new boards, giving the second team 6 extra credits (the price of 6 guys) in its first turns brought the clones from 64.2% to 39.9% (33.0% to 46.9%).],
)

= Introduction

A parent who wanted to play the Clone Wars edition of Risk with a five-year-old wrote a short set of house rules for it \[1\]\. They drop the cards, and keep two teams and two pieces: a #emph[guy];, and a #emph[tank]; that costs 3 times as much and rolls a larger die. After one close game, the author thought of giving each faction three tanks at the start. We ask whether the tank's price is right, which team is favoured, and whether those three tanks would change that.

The battles of classic Risk are well understood. Tan treated a battle as a Markov chain, Osborne \[2\] corrected the chances in that chain, and Blatt extended the work. We know Tan and Blatt only through Osborne and through Hendel and others \[3\], who found that an attacker has a better than even chance with two units more than 86% of the defence. Isaksen and others \[4\] treated the rules of dice battles as a space of designs that can be measured, as we do here.

Armies that mix two kinds of die add choices to a battle, so we solve it as a game between the two players. Jaffe and others \[5\] proposed to measure balance by #emph[restricted play];, in which a player who may not use some part of a game meets one who may. We use it to find what tanks are worth in a whole game.

= The verdicts

#ref(<verdicts>); gives each question with its answer, and the later sections give the evidence. An #emph[exact]; figure is worked out as a fraction, and rounded only for print. A figure in #emph[floats]; is worked out in the same way, but with rounding at each step. A #emph[proved]; answer follows from a theorem. A #emph[sampled]; figure comes from games between computer players, and a range in brackets after it is its 95% interval. The last column says what a verdict is about, because what is true of one battle need not be true of a whole game.

#flowing[#figure(
  ruled(words: 5, widths: (22.4%, 28.2%, 28.5%, 10.2%, 10.7%, ),
    ([Question], [Answer], [Figure], [Basis], [Level],),
    [Does moving first win games?], [Yes, strongly.], [the first team wins 77.5% (75.3% to 79.7%)], [sampled], [whole game],
    [Which team is favoured?], [The clones, on most boards, because they move first.], [the clones win 70.1% (65.7% to 74.4%)], [sampled], [whole game],
    [Do three starting tanks change that?], [Hardly.], [the first team's share changes by −1.5 (−3.7 to +0.6) points], [sampled], [whole game],
    [Do bought tanks win games?], [Not clearly.], [they add +0.0 (−0.2 to +0.2) points], [sampled], [whole game],
    [Who wins a very large battle of tanks?], [Between equal armies, the attacker is.], [0.760 attackers die for each defender], [proved], [battle],
    [Is a tank worth 3 guys?], [Only behind a screen of guys.], [it pays from a budget of 8], [exact], [battle],
    [What is the right to retreat worth?], [Little, where an attack is worth making.], [0.41 credits in 10 v 10, for a system worth 20], [exact], [battle],
    [Does striking first help?], [Yes, where two starts touch.], [88% against 53%], [exact], [battle],
    [What would make the game fairer?], [Give the droids up to 6 extra credits in their first turns.], [the clones go from 64.2% to 39.9% (33.0% to 46.9%)], [sampled], [whole game],
    [Should the tank's price change?], [It need not. A dearer, stronger tank helps only a little.], [the attacker wins 50% to 69% as written], [floats], [battle],
  ),
  caption: [The questions and their answers.],
) <verdicts>]

= The rules as modelled

The board's 42 territories are called #emph[systems];\. Four factions play in two teams: red and yellow are the #emph[clones];, and blue and grey are the #emph[droids];\. Each faction starts on four systems that the text names, and we put five guys on each, as the author did. The order of play is red, blue, yellow, grey, so the clones move first. The last team with a piece wins. A turn has three steps.

- #strong[Buy.]; The faction gets one #emph[credit]; for each system in which it has a piece, and spends them all on new pieces (#ref(<units>);). The text calls credits points, but in this paper a #emph[point]; is a percentage point.

- #strong[Move.]; Each piece may cross one border, or jump along one hyperspace line. Nobody has to stay behind, and allies may share a system.

- #strong[Fight.]; Pieces that have entered an enemy's system attack it as one army. Those that came across a border may retreat after any round of dice.

In each round of a battle, the attacker picks three pieces to roll and the defender two, or all that they have. Each side's dice are sorted and paired from the top, and ties go to the defender. The loser of a pair gives up any one of its pieces in the system. We write “10 v 10” for ten guys that attack ten.

#figure(
  ruled(words: 3, widths: auto,
    ([Unit], [In attack], [In defence], [Cost],),
    [guy], [d6], [d6], [1],
    [tank], [d8], [d8], [3],
  ),
  caption: [The units. A d6 is a die with six faces, a d8 has eight, and so on.],
) <units>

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

#ref(<round>); gives the outcomes of a round. Its #emph[attrition]; is the attackers lost for each defender killed. A large battle is nearly all at full dice, so an attrition below 1 there favours the attacker.

#figure(
  ruled(words: 2, widths: auto,
    ([Attack], [Defence], [Loses 0], [1], [2], [Attrition],),
    [3 guys], [2 guys], [2275/7776], [2611/7776], [1445/3888], [0.853],
    [2 guys + 1 tank], [2 guys], [2275/10368], [119/384], [305/648], [0.598],
    [3 tanks], [2 guys], [2275/18432], [4417/18432], [2935/4608], [0.321],
    [3 guys], [2 tanks], [6163/13824], [4771/13824], [1445/6912], [1.620],
    [3 tanks], [2 tanks], [2193/8192], [21/64], [3311/8192], [0.760],
  ),
  caption: [The chance that the defender loses each number of units in one round.],
) <round>

== Large battles between tanks

In a large battle between well-screened armies, tanks do all the rolling and guys do the dying. Such a battle is therefore close to one in which each piece is a tank, and that is the case that we work out here.

While both armies are large, each side rolls all the dice that it may, and every round is the same gamble. Say that such a round costs the attacker $X$ units and the defender $Y$\.

#theorem[The limit law][As $D$ grows, the attacker's losses in killing $D$ defenders approach a normal distribution with mean $s D$ and variance $v D$, where #fit($ s = frac(E [ X ], E [ Y ]) quad "and" quad v = frac(op("Var") ( X - s Y ), E [ Y ]) . $);] <limit-law>

#proof[Let $N$ be the number of rounds that it takes. The defender's losses over those rounds add up to $D$, give or take one round's worth. So the attacker's losses are $s D$ plus the sum of $X - s Y$ over the $N$ rounds, give or take a bounded amount. The terms of that sum are independent, and have mean 0. By the law of large numbers, $N \/ D$ tends to $1 \/ E [ Y ]$\. The central limit theorem for a random number of terms (Anscombe's theorem) therefore applies, and gives the variance $v D$\.]

Hendel and others \[3\] use a normal approximation for classic dice. Under our rules, #fit($ s = frac(3537, 4655) quad "and" quad v = frac(25651986432, 14409901625) \, $); or about 0.760 and 1.780. The attacker wins if its losses are fewer than its army. It therefore needs about $s D + z sqrt(v D) + c$ units, where $z$ is the normal quantile of the chance that it wants: 0 for 50%, and 1.28 for 90%.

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

= Is a tank worth 3 guys?

Battles between guys are those of classic Risk, at each equal size up to 30, so an army of guys is our classic baseline. We gave both sides the same budget. One bought only guys, and for the other we tried each army that it could afford (#ref(<budgets>);).

An army of tanks alone never does as well as one of guys, because a tank still dies to one hit. A mix is another matter. Its owner gives up guys first, so the tanks go on rolling their larger dice behind a #emph[screen]; of guys. A mix first beats guys alone at a budget of 8 credits, both in attack and in defence, and its lead then grows. With 12 credits, 6 guys + 2 tanks take a system 71.5% of the time, where 12 guys manage 58.4%. A player can keep to a simple rule, since no best army has more tanks than it can roll at once: three in attack, and two in defence.

#figure(image("budgets.svg", width: 100%), placement: auto,
  caption: [The attacker's chance against the same budget spent on guys.]) <budgets>

So what would a fair price be? A tank's #emph[exchange rate]; is the number of guys that would give the same chance in its place, against as many guys as its army has pieces. #ref(<rates>); shows that the rate rises with the screen. A screened tank rolls in each round and dies last, so the longer the battle, the more it adds. Any one price is therefore too dear for a skirmish or too cheap for a large battle.

#figure(
  ruled(words: 1, widths: auto,
    ([Guys in the screen], [0], [2], [4], [9], [19],),
    [As attacker], [1.4], [2.0], [2.6], [4.4], [8.0],
    [As defender], [1.3], [1.9], [2.7], [4.6], [8.4],
  ),
  caption: [One tank's exchange rate, in guys. Each rate is interpolated between two exact chances.],
) <rates>

= What is the right to retreat worth?

An attacker who walks in may retreat, and one who jumps through hyperspace may not. The difference depends on how much the system is worth beside the survivors. We let 10 guys attack 10, count each survivor as one credit, and have them retreat whenever that raises their expected worth (#ref(<retreat>);). The right to retreat is worth less as the system is worth more, and it is worth most where the attack should not be made at all. For a system worth 20 credits, the attack pays by either route, and the right adds only 0.41 credits. So a hyperspace line is nearly as good as a border.

#figure(
  ruled(words: 0, widths: auto,
    ([The system's worth], [Stay at home], [Walk in], [Jump in], [The right to retreat],),
    [5], [10], [9.08], [5.53], [3.55],
    [10], [10], [9.62], [8.37], [1.25],
    [20], [10], [14.46], [14.04], [0.41],
    [40], [10], [25.66], [25.40], [0.27],
  ),
  caption: [The expected worth of the system and the attacker's survivors, in credits. The defender's losses are not counted.],
) <retreat>

= What does striking first give?

Suppose that two enemy systems touch at the start, with five guys on each, and that both factions spend their four credits there. The one that moves first attacks before the other has bought anything, and wins 87.9% of the time. If it only buys, and the other then buys and attacks, that attack wins 52.8%. Striking first is thus worth 35 points in this battle. Three starting tanks hardly change that if they are spread one to a system. If both sides mass them at this border, the gap falls to 22 points. Whether such a battle decides the game is a question for #ref(<games>);\.

= Whole games <games>

A whole game needs a board, and we do not have the real one. Any single board that we drew would give answers about our drawing. So we generated a #emph[family]; of boards that all fit the text. Each of its 40 boards has the real systems, regions and starts, with each region in one piece, and has random borders and hyperspace lines. #ref(<board>); shows what such a board is like. We also give a few figures for one fixed board that comes with our program, the #emph[stand-in];\.

A whole game has far too many positions to solve, so computer players, or #emph[bots];, played it many times. The #emph[planner]; works from the odds of each battle. It may buy tanks, joins attacks from several systems and retreats, and it also has a #emph[bold]; and a #emph[cautious]; style. The simple bot #emph[greedy]; buys only guys, piles them on one border and attacks while it is ahead. The same bot plays for everyone in a game, and the figures are the planner's unless we name another. Bots break ties by the order of the territories, so we drew new orders as the games went on. A #emph[round]; of a game is one turn for each player.

Each sampled figure has its 95% interval in brackets. For the family, it is Student's interval for the mean of the boards' own figures, so it allows both for the dice and for the choice of boards. We call a difference real only if its interval leaves out zero. A game with no winner after 200 rounds is stopped, and counted as shared equally.

#figure(image("board.svg", width: 98%), placement: auto,
  caption: [The stand-in board. Its borders are ours, and not the real ones.]) <board>

== Which team is favoured?

As the rules are written, the clones win 70.1% (65.7% to 74.4%) of games over the family, and a game lasts 6.9 (6.8 to 7.1) rounds. So the clones are favoured, and the cause is the order of play. When we let the droids move first on the same boards, the clones won only 15.1% (12.0% to 18.2%). Over both orders, the team that moves first is the clear favourite, and wins 77.5% (75.3% to 79.7%) of games.

A smaller effect, room to grow, pulls the other way. Most systems start empty, and each pays as soon as one guy walks in. Call a system #emph[nearer]; to a team if it is fewer steps from that team's starts than from the other's. On our boards the droids have 8.1 more nearer systems on average, and with the order of play averaged out they are favoured: the clones win 42.6% (39.5% to 45.6%). This count foretells only part of the result on a given board (#ref(<room>);), with a correlation of 0.35. The clones' share runs from 38% on one board to 93% on another, and is 38.6% (35.3% to 42.0%) in 1,000 games on the stand-in. So the clones are the likely favourites on the real board, but they need not be.

#figure(image("room.svg", width: 100%), placement: auto,
  caption: [The clones' share of the wins. Each mark is 40 games on one board, and the solid line is fitted to the dots by least squares.]) <room>

== Do three starting tanks change it?

We gave each faction three extra tanks, one on each of its three systems nearest the enemy, and played the same boards again. The clones' share changed by −1.1 (−4.7 to +2.6) points, and that of the first team by −1.5 (−3.7 to +0.6). So the tanks change little, and leave the first team the clear favourite (#ref(<bots>);).

Do bought tanks matter? We barred one team alone from buying them. As a mean over the two teams, being allowed tanks changes a team's share by +0.0 (−0.2 to +0.2) points. That is small beside the first move, and far smaller than the battles of #ref(<budgets>); would suggest. A likely reason is that a tank pays only in a large battle, while three guys can take three empty systems, and these games are over quickly. The planner was tuned on this game, and learnt to buy few tanks. It may use them less well than it could, and slower players would build larger armies in which tanks matter more.

== Do the bots agree?

The planner's styles agree that moving first is a large edge (#ref(<bots>);). Greedy disagrees, and finds little or none. It does not race for empty systems, and 48% of its games were stopped unfinished, against 0 of the planner's 3,200. So the edge belongs to players who expand quickly, and may be smaller with a young child at the table.

#figure(
  ruled(words: 1, widths: auto,
    ([], [Games], [Clones win, moving first], [First team wins], [Mean rounds],),
    [Planner], [3,200], [70.1% (65.7% to 74.4%)], [77.5% (75.3% to 79.7%)], [6.9 (6.8 to 7.1)],
    [With three tanks], [3,200], [69.0% (64.4% to 73.6%)], [76.0% (73.6% to 78.3%)], [6.9 (6.7 to 7.1)],
    [Planner, bold], [960], [67.7% (62.2% to 73.2%)], [75.3% (72.0% to 78.6%)], [6.9 (6.7 to 7.2)],
    [Planner, cautious], [960], [67.3% (61.5% to 73.1%)], [77.4% (74.3% to 80.5%)], [7.4 (7.1 to 7.6)],
    [Greedy], [960], [53.2% (48.8% to 57.6%)], [52.8% (50.2% to 55.3%)], [129.6 (121.6 to 137.5)],
  ),
  caption: [Whole games over the family. In half of them the droids moved first. The first team's share is over both halves, and the clones' share and the rounds are for the order as written.],
) <bots>

= A check against published values

We know of no published odds for these rules. #ref(<published>); checks them where they meet games that have some: guys alone are classic Risk, and two tanks defend as two eight-sided dice do. This does not test mixed armies. For those, the project's tests compare the solver with a separate one that throws each die.

#figure(
  ruled(words: 2, widths: auto,
    ([Quantity], [Source], [Published], [Computed],),
    [1 v 1], [\[2\]], [0.417], [0.417],
    [5 v 5], [\[2\]], [0.506], [0.506],
    [10 v 10], [\[2\]], [0.568], [0.568],
    [4 attackers take 3], [\[6\]], [0.641622896456], [0.641622896456],
    [4 attackers take 3, then 2 with d8], [\[6\]], [0.158341864798], [0.158341864798],
    [4 attackers take 3, 2 with d8, then 1], [\[6\]], [0.065073490139], [0.065073490139],
  ),
  caption: [Published chances, and ours under the Clone Wars rules. The figures from \[2\] are second-hand, from transcriptions. Those from \[6\] follow one attack along a chain of three territories, the second of which defends with eight-sided dice (d8).],
) <published>

= Sensitivity to each reading

We depart from the letter of the text in two places, and both matter (#ref(<readings>);). First, the text describes comparing only the highest dice, where we compare two pairs, as in Risk. Its letter makes the defender the favourite: the attacker wins only 36.9% of battles of 10 v 10. Second, it has the winner of a pair remove a piece, which we take as a slip for the loser. If the winner does pick the casualty, guys shield nothing, and a tank is no longer worth its price.

#figure(
  ruled(words: 1, widths: (28.6%, 17.6%, 18.7%, 18.1%, 17.0%, ),
    ([Reading], [Attacker wins 10 v 10 guys], [Tank's rate behind nine guys], [Budget from which tanks pay], [Points for striking first],),
    [Our reading], [56.8%], [4.50], [8], [35.1],
    [Only the highest pair counts], [#strong[36.9%]; †], [6.29], [6], [51.4],
    [The winner picks the casualty], [56.8%], [#strong[1.56]; †], [–], [31.5],
    [A side may roll fewer dice], [56.8%], [4.53], [8], [35.2],
    [The defender commits first], [56.8%], [4.50], [8], [35.1],
  ),
  caption: [The findings on battles under each reading. A dash means that tanks pay at no budget up to 20. A dagger (†) marks a conclusion that flips.],
) <readings>

We also played 960 whole games in which only the highest pair counts. The clones then win 62.3% (56.3% to 68.2%) as the order is written, and the first team is still favoured, with 70.8% (67.3% to 74.4%). We played no whole games under the other readings.

= Limits

These results should be read with the following limits in mind.

- They are about the rules as we read them. We cannot check that this is what their author meant.

- In a single battle, each side plays only to win that battle. It does not retreat, or save units for later. An edge for the attacker is not a fault in itself, since it may be what keeps a game moving.

- What holds for the sizes of army that we tried need not hold for larger ones.

- The whole games were played by bots, which make no deals, bear no grudges and may use a rule less well than people would. Their results are for one map and one number of players at a time.

- Each 95% interval stands alone, so about one in twenty will miss the true figure.

- The boards are our own. A mean over the family says what to expect of a board that fits the text, but the real board may be unlike any of ours.

- In whole games the bots roll their strongest pieces and give up their cheapest. They start with five guys on each system, where the text lets a player spread the twenty freely, which might soften the first move.

= Advice

== Make up for moving second

Starting tanks will not even the game, because both teams get them. Extra credits for one team can. On the family, each extra credit in the droids' first turns cost the clones about 3.5 points. So we advise giving the droids #strong[up to 6 extra credits]; in their first turns: 3 for blue and 3 for grey.

We tested this on 30 new boards, which played no part in finding it (#ref(<evened>);). It lowers the clones' share with both styles of planner, and with the usual one it takes them from 64.2% (58.2% to 70.3%) to 39.9% (33.0% to 46.9%). That is nearer to even, but it overshoots, so treat it as the most to give. Single boards still lean one way or the other. A board's #emph[tilt]; is the distance of the clones' share from a half. With 40 games on each, even perfectly fair boards would show a mean tilt of about 6 points.

We also tried to fit the credits to each board, by the line in #ref(<room>);\. If $n$ more systems are nearer the clones than the droids, that gives the droids $8 + 0.3 n$ credits. It is not clearly better than the fixed number, since it changes the mean tilt by −0.7 (−3.2 to +1.8) points. So start with at most 6 credits, and adjust them after a few games on the real board.

#figure(
  ruled(words: 1, widths: auto,
    ([Rules], [Games], [The clones win], [Mean tilt, in points],),
    [As written], [1,200], [64.2% (58.2% to 70.3%)], [19.4],
    [6 extra credits], [1,200], [39.9% (33.0% to 46.9%)], [17.3],
    [Credits set by counting], [1,200], [40.4% (33.9% to 46.9%)], [16.6],
    [As written, cautious bots], [600], [65.5% (59.1% to 71.9%)], [19.2],
    [6 extra credits, cautious bots], [600], [42.3% (34.7% to 50.0%)], [18.3],
  ),
  caption: [Whole games on new boards, without and with extra credits for the droids.],
) <evened>

== The tank's price

The exchange rates of #ref(<rates>); are against guys, but a real opponent buys tanks too. So we gave both sides the same budget, let each buy in secret, and solved that as a game between the two buyers (#ref(<purchases>);). As written, the attacker is favoured, and clearly so at large budgets. It is tempting to end the screen, by removing the piece whose die lost, and to lower the price to match. That favours the attacker more at each budget, so we advise against it.

We searched prices from 2 to 5 and dice of 8 to 10 faces, at budgets of 10, 15 and 20. The change that helps most is a tank that costs 4 and rolls a nine-sided die, which is a ten-sided die with its 10 rolled again. It is near even at those three budgets. But we then tried three others, and it is no general cure: the largest distance from an even chance falls only from 19.1 points to 16.1, since a large battle between equal armies favours the attacker (#ref(<limit-law>);).

#figure(
  ruled(words: 1, widths: auto,
    ([The tank, and the budget], [10], [12], [15], [20], [25], [30],),
    [As written], [53.9%], [50.1%], [50.7%], [57.9%], [64.3%], [69.1%],
    [Costs 4, rolls a d9], [52.8%], [54.7%], [48.7%], [49.8%], [59.3%], [66.1%],
    [Costs 2, and the piece whose die lost dies], [60.4%], [62.1%], [64.4%], [67.4%], [69.9%], [72.1%],
  ),
  caption: [The attacker's chance when both sides buy as well as they can with the same budget, in floats.],
) <purchases>

In whole games this new tank changes the clones' share by −0.3 (−2.3 to +1.7) points, to 69.8% (64.7% to 74.8%). It is a refinement of single battles, and no cure for the first move. For a game with a child, we would leave the tank as it is.

= Conclusion

Between strong computer players, the team that moves first wins 77.5% (75.3% to 79.7%) of games. As written the clones move first. They have somewhat worse starts, but still win 70.1% (65.7% to 74.4%). With three starting tanks for each faction, the first team still wins 76.0% (73.6% to 78.3%). A tank is worth its price only behind a screen of guys, in an army of 8 credits or more.

On new boards, giving the second team 6 extra credits (the price of 6 guys) in its first turns brought the clones from 64.2% to 39.9% (33.0% to 46.9%). The tank's price can stay as it is.

= How to reproduce this paper

This paper was written by version 0.2.0 of the program exactrisk, from the rules #emph[clone-wars];\. Each result, in the prose too, is computed when the paper is built. The sampled figures use boards that are numbered from 1, and from 1001 where advice is tested on new ones. A board's number fixes the board and the seeds of its games, and the stand-in is number 0. This command builds it again:

#raw(block: true, "python -m analysis.papers clone-wars")

#references(
  [Star Wars Risk (v1.1). An unsigned blog post with house rules for Clone Wars Risk.],
  [J. A. Osborne (2003). Markov chains for the RISK board game revisited. Mathematics Magazine 76(2). Its introduction was consulted; its tables are known second-hand, through transcriptions.],
  [S. Hendel, C. Hoffman, C. Manack and A. Wagaman (2015). Taking the risk out of RISK: conquer odds in the board game RISK. arXiv:1512.04333. Its abstract and introduction were consulted.],
  [A. Isaksen, C. Holmgård, J. Togelius and A. Nealen (2016). Characterising score distributions in dice games. Game & Puzzle Design 2(1), 24–37. Its abstract and introduction were consulted.],
  [A. Jaffe, A. Miller, E. Andersen, Y.-E. Liu, A. Karlin and Z. Popović (2012). Evaluating competitive game balance with restricted play. Eighth AAAI Conference on Artificial Intelligence and Interactive Digital Entertainment. Its abstract and the start of its introduction were consulted.],
  [A calculator for battles and chains of battles. The README of github.com/sipolac/risk.],
)
