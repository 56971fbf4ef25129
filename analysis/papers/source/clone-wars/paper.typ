#import "layout.typ": *
#show: paper.with(
  title: "Tanks, room and the first move",
  subtitle: "Battles and whole games under the Clone Wars house rules",
  byline: "The exactrisk project",
  abstract: [In these house rules for Clone Wars Risk, the #emph[clones]; and the #emph[droids]; spend #emph[credits]; on cheap #emph[guys]; and dear #emph[tanks];\. We read them as comparing two pairs of dice, and as letting guys die in a tank's place, which we call a #emph[screen];\. We solve the battles exactly, and prove that no one price suits a tank in battles of all sizes. Against an equal budget of guys, a tank is worth its price only behind a screen, in an army of 8 credits or more. We lack the retail board, so the rest is about three versions of one computer player, on boards that we generated. The best challenger to it gained 6 percentage points. Where the clones can claim at least as much income as the droids in the first round, they win 74% of games on the median board, with a range of 42⁠–⁠88%. Elsewhere they win 62%, with a range of 35⁠–⁠83%. On 24 boards, letting the droids move first lowered the clones' share by 49 percentage points on average. Three starting tanks for each faction did not reduce their edge. Leaving out the boards where the clones are 8 or more credits behind, 3 or 5 extra credits in the droids' first turns brought the median of 40 new boards from 69% to 49%.],
)

= Introduction

A parent who wanted to play the Clone Wars edition of Risk \[1\] with a five-year-old wrote a short set of house rules for it \[2\]\. They drop the cards, and keep two teams and two pieces: a #emph[guy];, and a #emph[tank]; that costs 3 times as much and rolls a larger die. After one close game, the author thought of giving each faction three tanks at the start. We ask whether the tank's price is right, which team is favoured, and whether those three tanks would change that.

Guys alone fight the classic battle, which Osborne \[3\] solved, and Isaksen and others \[4\] have measured throws of mixed dice. What is new here is that one piece may die in another's place, which makes a tank's worth depend on the army around it.

The game is played on a retail board that we do not have. We know its systems, their regions and the starts, but not which systems touch. Our exact results need no board. For whole games we drew many boards, and show the result against a number that an owner of the real one can work out (#ref(<owners>);).

= The verdicts

In #ref(<verdicts>);, a #emph[sampled]; figure comes from games between computer players, and the others involve no sampling. Brackets hold a 95% interval, and a range with a dash runs over the cases tried, such as ways to play. A #emph[point]; is a percentage point. Under “Basis”, the figure after “rival” is the most points that a rival strategy gained against our trained player.

#flowing[#figure(
  ruled(words: 5, widths: (20.3%, 31.8%, 23.7%, 14.0%, 10.2%, ),
    ([Question], [Answer], [Figure], [Basis], [Level],),
    [Does any one price suit a tank in all battles?], [No. What three screened tanks save grows with the battle.], [0.53 credits for each defending guy, in the limit], [proved], [battle],
    [Is a tank worth 3 guys?], [Only behind a screen of guys.], [it pays from a budget of 8], [exact], [battle],
    [Would another price even a battle?], [None from 2 to 5 evens each budget.], [the attacker wins 51⁠–⁠69% at the written price, by the budget], [floats], [battle],
    [What is the right to retreat worth?], [Less, the more the system is worth.], [at most 0.41 credits in 10 v 10, in the cases where attacking pays], [exact], [battle],
    [Does striking first help?], [Yes, between touching starts with five guys each.], [an attack wins 88% before the enemy has bought, and 53% after], [exact], [battle],
    [Which team is favoured?], [The clones on most of our boards, and more so if they can claim as much income as the droids.], [on the median board they win 74% if so, and 62% if not], [sampled; rival +5.9], [whole game],
    [Does moving first help?], [Yes, on each board that we tried.], [the swing between the two orders is 49 (44 to 54) points], [sampled; rival +5.9], [whole game],
    [Would three starting tanks even the game?], [No.], [the clones' share changes by +2.2 (−0.8 to +5.2) points], [sampled; rival +5.9], [whole game],
    [Should a team buy tanks?], [Not at each chance. We could not measure what a few well-chosen ones are worth.], [buying all that it can costs a team 10 to 21 points], [sampled; rival +5.9], [whole game],
    [What would even the game?], [3 or 5 extra credits in the droids' first turns (#ref(<credits>);), or none if the clones are far behind in income.], [the median board goes from 69% to 49%], [sampled; rival +5.9], [whole game],
  ),
  caption: [The questions and their answers.],
) <verdicts>]

= The rules as modelled

The board's 42 territories are called #emph[systems];\. Four factions play in two teams: red and yellow are the #emph[clones];, and blue and grey are the #emph[droids];\. Each faction spreads 20 guys over four #emph[starts]; that the text names. The order of play is red, blue, yellow, grey, so the clones move first. The last team with a piece wins. A turn has three steps.

- #strong[Buy.]; The faction gets one #emph[credit]; for each system in which it has a piece, and cannot save them. A guy costs 1, and rolls a six-sided die. A tank costs 3, rolls an eight-sided die, and still dies to one hit. The text calls credits points, but we keep that word for percentage points.

- #strong[Move.]; Each piece may cross one border, or jump along one hyperspace line. Nobody has to stay behind, and allies may share a system, which we take to pay them both.

- #strong[Fight.]; Pieces that have entered an enemy's system attack it as one army. Those that came across a border may retreat after any round of dice.

In each round of a battle, the attacker picks three pieces to roll and the defender two, or all that they have. The best die meets the best and the second the second, with ties to the defender. The loser of a pair gives up any one of its pieces in the system. We write “10 v 10” for ten guys that attack ten. Two of these rules depart from the letter of the text, which compares only the highest dice, and has the winner of a pair remove a piece. We take both as slips, and try them in #ref(<readings>);\.

= The mathematics of a screen

A battle's state is the pair of armies, each with $g$ guys and $t$ tanks. The attacker picks the pieces $r$ that roll, and the defender answers with $r'$\. The dice decide that the attacker loses $x$ pieces and the defender $y$, and each then picks which go. With $a$ and $d$ for the armies, and $a'$ and $d'$ for what each keeps, the chance of winning a fight to the end is #fit($ W( a \, d ) = max_(r) thin min_(r') thin sum_(x \, y) Pr ( x \, y divides r \, r' ) thin max_(a') thin min_(d') W( a' \, d' ) \, $); where $W$ is 1 if $d$ is empty, and 0 if $a$ is. Who rolls and who dies are separate choices, and this is what sets these rules apart. In #ref(<matrix>);, the attacker's tank rolls in each round and dies last, and its side wins 7069/13824, or 51.1%. We say that guys #emph[screen]; a tank.

#figure(
  ruled(words: 1, widths: auto,
    ([From], [T v G], [G+T v 0], [T v 0], [0 v G], [0 v 2G],),
    [G+T v 2G], [301/864], [545/1728], [0], [0], [581/1728],
    [T v G], [0], [0], [9/16], [7/16], [0],
  ),
  caption: [The chance that one round leads from the state of each row to that of each column, in a battle that starts at 1 guy + 1 tank v 2 guys. We write G for one guy and T for one tank, with the attackers first. The rows of the states in which the battle is over are left out.],
) <matrix>

#figure(
  ruled(words: 2, widths: auto,
    ([Attack], [Defence], [Kills 0], [Kills 1], [Kills 2], [Attrition],),
    [3 guys], [2 guys], [2275/7776], [2611/7776], [1445/3888], [0.853],
    [2 guys + 1 tank], [2 guys], [2275/10368], [119/384], [305/648], [0.598],
    [3 tanks], [2 guys], [2275/18432], [4417/18432], [2935/4608], [0.321],
    [3 guys], [2 tanks], [6163/13824], [4771/13824], [1445/6912], [1.620],
  ),
  caption: [The defenders that one round kills, by who rolls. The attrition is the ratio of the attacker's mean losses to the defender's.],
) <round>

#theorem[Three attacking tanks outgrow any price][Fix a chance strictly between 0 and 1, and any price for a tank. To beat $D$ guys with that chance, guys alone need $s_(g) D + O( sqrt(D) )$ credits, and guys with three tanks need at most $s_(t) D + O( sqrt(D) )$\. Here $s_(g)$ and $s_(t)$ are the attritions of three guys and of three tanks in #ref(<round>);, 0.853 and 0.321. So what the tanks save grows without bound.] <screen>

#proof[Let the attacker roll its three tanks and give up guys. Until the guys run out, each round at full dice is the third row of #ref(<round>);\. By the limit law for such rounds \[5\], it loses $s_(t) D + O( sqrt(D) )$ guys with the chance wanted, and the tanks add only a constant to the bill. The same law with the first row gives the cost of guys alone.]

= Exact results

== Is a tank worth 3 guys?

Battles between guys are those of classic Risk, so an army of guys is our classic baseline. We gave both sides the same budget. One bought only guys, and for the other we tried each army that it could afford (#ref(<budgets>);).

Up to 20 credits, an army of tanks alone never does as well as one of guys, because a tank still dies to one hit. A mix is another matter. Its owner gives up guys first, so the tanks go on rolling their larger dice behind their screen. A mix first beats guys alone at a budget of 8 credits, both in attack and in defence, and its lead then grows. With 12 credits, 6 guys + 2 tanks take a system 71.5% of the time, where 12 guys manage 58.4%. A player can keep to a simple rule, since no best army of these sizes has more tanks than it can roll at once: three in attack, and two in defence.

#figure(image("budgets.svg", width: 100%), placement: auto,
  caption: [The attacker's chance against the same budget spent on guys.]) <budgets>

So what would a fair price be? A tank's #emph[exchange rate]; is the number of guys that would give the same chance in its place, against as many guys as its army has pieces. #ref(<rates>); shows that the rate rises with the screen. A screened tank rolls in each round and dies last, so the longer the battle, the more it adds. As #ref(<screen>); foretells, a price that suits a skirmish is too low for a large battle.

#figure(
  ruled(words: 1, widths: auto,
    ([Guys in the screen], [0], [2], [4], [9], [19],),
    [As attacker], [1.4], [2.0], [2.6], [4.4], [8.0],
    [As defender], [1.3], [1.9], [2.7], [4.6], [8.4],
  ),
  caption: [One tank's exchange rate, in guys. Each rate is interpolated between two exact chances.],
) <rates>

== What if both sides buy tanks?

The rates of #ref(<rates>); are against guys, but a real opponent buys tanks too. So we gave both sides the same budget, let each buy in secret, and solved that as a game, in which a buyer may pick its army at random (#ref(<purchases>);). At the written price the attacker is favoured at each budget. So it is in classic Risk. No whole price from 2 to 5 keeps each of these battles within five points of even. A price of 5 has the least uneven worst case, but the written one is as close to even, or closer, up to a budget of 15, and most battles are small. So we advise no change.

#figure(
  ruled(words: 0, widths: auto,
    ([A tank's price], [Budget 6], [Budget 10], [Budget 15], [Budget 20], [Budget 30],),
    [2], [49.6%], [51.9%], [61.3%], [67.3%], [75.2%],
    [3], [52.1%], [53.9%], [50.7%], [57.9%], [69.1%],
    [4], [52.1%], [56.8%], [56.3%], [51.7%], [62.0%],
    [5], [52.1%], [56.8%], [58.7%], [57.1%], [53.5%],
  ),
  caption: [The attacker's chance when both sides spend the same budget as well as they can, computed in floating point.],
) <purchases>

== What is the right to retreat worth?

An attacker who walks in may retreat, and one who jumps through hyperspace may not. The difference depends on how much the system is worth beside the survivors. We let 10 guys attack 10, count each survivor as one credit, and have them retreat whenever that raises their expected worth (#ref(<retreat>);). The right to retreat is worth less as the system is worth more, and it is worth most where staying at home would keep more. A system pays one credit a turn in a game of a few rounds, so the first rows are the likelier ones. In those it is better not to attack at all.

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

== What does striking first give?

Suppose that two enemy systems touch at the start, with five guys on each, and that both factions spend their four credits there. The one that moves first attacks before the other has bought anything, and wins 87.9% of the time. The one that moves second meets an enemy that has already bought, and its attack wins only 52.8%. In each case both buy the best that they can. So the first attack is better than the second by 35 points. Three starting tanks hardly change that if they are spread one to a system. If both sides mass them at this border, the gap falls to 22 points. Whether such a battle decides the game is a question for #ref(<games>);\.

= Whole games <games>

== The boards, the bots and their openings

We generated 140 flat maps of the real systems. Each keeps its regions in one piece, and has 4 to 12 hyperspace lines between distant systems. A #emph[contact]; is a border or a line that joins a clone start to a droid start, and we gave about equally many boards each number of contacts from 0 to 7. We also use the #emph[stand-in];, a board that we drew for our program before this study.

Our computer player, or #emph[bot];, values each system by its income and by the enemy pieces that could reach it next turn. It then makes the single move or joint attack that adds most, again and again, and retreats when a battle stops paying. Section 4 of \[6\] defines it. We trained its weights on the stand-in, and let a search breed a #emph[challenger]; to beat it. No strategy won more than +1.7 (−2.2 to +5.6) points above an even share there. On four of the generated boards, the best that a new challenger gained was +5.9 (+2.1 to +9.6).

Each result is measured in three #emph[fields];, which are sets of games in which all four factions play alike. One has the trained bot. The others have its two strong rivals that differ most from it: “planner” and “gang up on the leader”. The first is the same program before training, which buys more tanks, and the second attacks more often.

Watching the games showed a weakness that no challenger had found. The bot spreads its 20 guys in the same way in each game on a board, and often badly. So we let each team pick one of four #emph[openings]; (#ref(<openings>);). Apart from the bot's own, each shares out a faction's guys in proportion to weights. #emph[Even]; gives each start the weight 1. #emph[Towards room]; adds 1 for each of its empty neighbours, and #emph[towards the enemy]; also adds 6 for each contact. On average the last is best for both teams, and gains the droids 8 points over the bot's own, which is more than any challenger gained. The “rival” of #ref(<verdicts>); is the challenger's gain.

On each board we played each pair of openings 60 times, and solved that table as a game between the teams. Each field then played 120 new games, with openings drawn from the solution. A board's share is thus good to about 5 points. An interval in round brackets is for a mean over boards, and square brackets give a range.

#figure(
  ruled(words: 1, widths: auto,
    ([], [The bot's own], [Even], [Towards room], [Towards the enemy],),
    [The bot's own], [69%], [63%], [63%], [60%],
    [Even], [72%], [67%], [67%], [63%],
    [Towards room], [71%], [67%], [67%], [63%],
    [Towards the enemy], [73%], [69%], [69%], [67%],
  ),
  caption: [The clones' mean share of the wins for each pair of openings. Their own is the row, and the droids' the column.],
) <openings>

== Which team is favoured?

It depends on the board. The clones win 67% \[35⁠–⁠88%\] of the games on the median board, and each faction gets about 7 turns. All 50,400 games ended. Most systems start empty, and each pays as soon as one guy walks in, so the game is a race for room. Let each faction in turn spread into as many systems as it can without a battle. The clones' next income, less the droids', is the board's #emph[income lead];\. It takes no dice and no bot to find it.

#ref(<room>); shows the result against that lead. We sort the boards into three #emph[bands]; by it. In each field, the clones do best in the top band (#ref(<bands>);). But the lead is far from deciding the game. It did as well as any of some forty features that we tried on the first 80 boards, where it accounts for 31% of the variance. On the other 60 it accounts for 22%, and there only the top band stands apart. The number of contacts accounts for almost none. The stand-in's lead is −8, and its 50% for the clones lies within the range of its band.

#figure(image("room.svg", width: 100%), placement: auto,
  caption: [The clones' share of the wins on each board, from 360 games.]) <room>

#figure(
  ruled(words: 1, widths: auto,
    ([Income lead], [Boards], [All fields], [Trained], [Planner], [Gang up on the leader],),
    [−8 or less], [28], [60% \[35⁠–⁠82%\]], [59%], [58%], [59%],
    [−7 to −1], [60], [63% \[40⁠–⁠83%\]], [64%], [62%], [62%],
    [0 or more], [52], [74% \[42⁠–⁠88%\]], [74%], [75%], [71%],
  ),
  caption: [The clones' share on the median board of each band, with its range, and then in each field alone.],
) <bands>

== What does moving first give? <order>

We reversed the teams' places, so that play went blue, red, grey, yellow, on 24 of the boards. The clones' share fell from 67% \[42⁠–⁠87%\] to 16% \[2⁠–⁠28%\]. It fell on each board, and in each field, by 49 (44 to 54) points on average. So on our boards the order of play is the larger force, and it works for the clones. Our borders leave them the worse starts: over both orders they win only 41.7% (38.4% to 45.0%).

== Do tanks matter in a whole game?

They hardly come into play. We followed 144 games move by move. Only 1.3% of the credits went on tanks, and only 8% of the 9,824 attacks had 8 or more pieces. The attacker retreated from 0.9% of them. Training gave tanks up altogether, so only the untrained bot bought any. Three guys can take three empty systems, and one tank cannot.

That might be the bot's blindness, so we made one team buy a tank wherever it could, against one that bought none. This is the #emph[restricted play]; of Jaffe and others \[7\]\. The team spent 47% of its credits on tanks, and lost by it in each field, by 10 to 21 points. A team that bought them only where they made its army stronger gained under a point, on so few tanks that we put no worth on them. All these games used the bot's own opening.

The author's three starting tanks do take part, since each faction has them. On the 24 boards of #ref(<order>);, they changed the clones' share by +2.2 (−0.8 to +5.2) points, and lowered it clearly in no field.

= Advice for an owner of the board <owners>

The folder #raw("docs/games/clone-wars-board"); of our program has a sheet of the 42 systems with their starts, and an empty sheet for the borders and hyperspace lines. Once those are typed in, the first of these commands checks them, and the second gives the board's income lead. The third has bots play on that very board, though with their own opening only.

#raw(block: true, "exactrisk board docs/games/clone-wars-board --rules clone-wars" + 
  "\n" + "exactrisk ask clone-wars.opening docs/games/clone-wars-board" + 
  "\n" + "exactrisk balance docs/games/clone-wars-board --rules clone-wars")

On 24 boards, 4 extra credits in the droids' first turns changed the clones' share by −3.7 (−4.3 to −3.1) points for each credit. From that and the medians of our first 80 boards, we guessed 0, 3 and 6 credits for the three bands. Blue and grey share them, and blue takes an odd one. On the other 60 boards, the top band's guess overshot, and left the clones with 44%, so we took one credit off. We then generated 60 more boards to test the advice, and there both teams solved their openings again (#ref(<credits>);).

On the 40 boards that got credits, the clones' mean distance from an even share fell in each field, and overall from 19 points to 10. But 7 of them became more than five points less even, so the table is a first guess, to be adjusted after a few games. We give nothing in the lowest band, although the clones lead on most of its new boards. It also has boards like the stand-in, which is even already, and we cannot tell the two kinds apart.

#figure(
  ruled(words: 1, widths: auto,
    ([Income lead], [Credits for the droids], [New boards], [Clones win, without], [Clones win, with],),
    [−8 or less], [0], [20], [65% \[33⁠–⁠79%\]], [–],
    [−7 to −1], [3], [23], [63% \[41⁠–⁠88%\]], [48% \[29⁠–⁠80%\]],
    [0 or more], [5], [17], [74% \[52⁠–⁠86%\]], [52% \[35⁠–⁠88%\]],
  ),
  caption: [The advice and its test. Each share is that of the median board, with the range.],
) <credits>

= A check against published values

The house rules have no published odds. A calculator for classic Risk \[8\] covers the battles between guys, and also a defence by two tanks. We match 6 of its figures to their last digit, such as 0.245189971994 for 4 guys beating 3 without a loss. It cannot check a screen. Our tests do that, against a second solver that was written from the rule text.

= Sensitivity to each reading

Both of our departures from the text matter (#ref(<readings>);). First, the text describes comparing only the highest dice, where we compare two pairs, as in Risk. Its letter makes the defender the favourite: the attacker wins only 36.9% of battles of 10 v 10. Second, it has the winner of a pair remove a piece, which we take as a slip for the loser. If the winner does pick the casualty, guys shield nothing, and a tank is no longer worth its price.

#figure(
  ruled(words: 1, widths: (39.7%, 13.2%, 16.5%, 13.7%, 16.9%, ),
    ([Reading], [Attacker wins 10 v 10 guys], [Tank's mean rate behind nine guys], [Budget from which tanks pay], [The first attack's edge, in points],),
    [Our reading], [56.8%], [4.50], [8], [35.1],
    [Only the highest pair counts], [#strong[36.9%];†], [6.29], [6], [51.4],
    [The winner picks the casualty], [56.8%], [#strong[1.56];†], [–], [31.5],
    [A side may roll fewer dice], [56.8%], [4.53], [8], [35.2],
    [The defender picks its rollers first], [56.8%], [4.50], [8], [35.1],
  ),
  caption: [Guys, tanks and the first strike under four other readings. A dash means that tanks pay at no budget up to 20. A dagger (†) marks a conclusion that flips.],
) <readings>

We also played whole games on 12 boards with only the highest pair compared, and without training the bots again. The clones' share goes from 71% \[47⁠–⁠83%\] to 68% \[53⁠–⁠88%\], so they are still favoured on the median board. We played none under the other readings, so the verdict on starting tanks assumes that the loser picks the casualty.

= Limits

The boards are our own, and the real one may be unlike all of them. The income lead accounts for only part of the differences between them, so it narrows the answer and does not settle it. Each team chose among just four openings, and a better one may exist. All three fields are one program with different weights, and the challengers met it on only five boards, so their gain is a lower bound. The bots do not plan together with an ally, as one person who runs both factions would, and they expand far faster than a young child is likely to. Slower games would have larger battles, in which tanks matter more.

= Conclusion

The tank is a good piece for a large battle, but our bots' games are races for empty systems, and are over before many such battles are fought. Moving first, the clones usually win on our boards, even when they claim less room, and starting tanks do not mend that. A few credits in the droids' first turns bring the median board close to even. Where the clones are 8 or more credits behind, they still win more often than not, and we have no tested remedy.

= Data and code

The sampled results and the bots are in #raw("analysis/papers/results/clone-wars.json");, and the seeds in #raw("analysis/studies/");\. In exactrisk 0.2.0, this builds the paper, and #raw("--replay"); plays its games again:

#raw(block: true, "python -m analysis.papers clone-wars")

#references(
  [Star Wars Risk: The Clone Wars Edition. Wikipedia. #link("https://en.wikipedia.org/wiki/Star_Wars_Risk:_The_Clone_Wars_Edition")],
  [Star Wars Risk (v1.1). An unsigned blog post, 24 November 2006. #link("http://mrpoodyspeaks.blogspot.com/2006/11/star-wars-risk.html")],
  [J. A. Osborne (2003). Markov chains for the RISK board game revisited. Mathematics Magazine 76(2), 129–135. #link("https://doi.org/10.1080/0025570X.2003.11953165")],
  [A. Isaksen, C. Holmgård, J. Togelius and A. Nealen (2016). Characterising score distributions in dice games. Game & Puzzle Design 2(1), 24–37. #link("http://julian.togelius.com/Isaksen2016Characterising.pdf")],
  [The exactrisk project. Three theorems on the battles of Risk. Companion paper, version 0.2.0 of exactrisk. analysis/papers/theorems.pdf],
  [The exactrisk project. The computer players behind the exactrisk papers. Companion paper, version 0.2.0 of exactrisk. analysis/papers/bots.pdf],
  [A. Jaffe, A. Miller, E. Andersen, Y.-E. Liu, A. Karlin and Z. Popović (2012). Evaluating competitive game balance with restricted play. Proceedings of the AAAI Conference on Artificial Intelligence and Interactive Digital Entertainment 8(1), 26–31. #link("https://doi.org/10.1609/aiide.v8i1.12513")],
  [sipolac. risk. The README of a calculator for battles and chains of battles. #link("https://github.com/sipolac/risk")],
)
