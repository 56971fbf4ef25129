#import "layout.typ": *
#show: paper.with(
  title: "What moving first is worth in classic Risk",
  subtitle: "Exact odds for its battles, and sampled games for three official set-ups",
  byline: "The exactrisk project",
  abstract: [Is Risk fair to the player who does not go first? Its battles can be solved exactly, and they reward attack. An equal attacker is favoured from 5 units a side, or 12 if the unit that must stay at home is counted. In a fight to the end with up to 25 a side, rolling fewer dice gains nothing. Whole games cannot be solved, so we had a strong computer player and its best rivals play three official set-ups. In the boxed game for two, with its neutral army, the first player wins 67⁠–⁠72% of games between strong bots, and 55⁠–⁠58% between two weaker ones. Between drafters who search ahead and differ in judgement, the first of three wins 36⁠–⁠38% (28% in one trial in which all judged alike), and a draft for four to six is close to fair. With secret missions, the first of three wins 44.6% (43.3% to 45.8%), and the edge fades as players are added. Our 14 missions are unequal too, and “North America and Australia” wins over twice as often as “Asia and Africa”. Giving the second of two strong players 4 extra units in its first turn brings the first player's share to 49⁠–⁠57%. With missions, three players need 0, 2 and 6 extra units, and four need 0, 1, 3 and 4.],
)

= Introduction

In Risk, players fight with dice for the 42 territories of a map of the world. Two things are often said of it. A players' guide says that its battles are settled by dice and not by skill \[1\]\. Gelman says that whoever moves first has a large advantage, which a few extra units for the others would correct \[2\]\. We test both claims. The second turns out to depend on how the game is set up, so we take three official set-ups \[3\] one by one. We leave out the game for capitals.

The single battle is well studied. Osborne \[4\] and Blatt \[5\] solved it as a Markov chain, and corrected an earlier treatment by Tan, which took a throw's two comparisons as independent. Koole \[6\] found the best number of dice under the Dutch rules, Hendel and others \[7\] gave a rule of thumb for the attackers needed, and Norvig \[8\] simulated an attack along a chain of territories. Work on whole games has mostly aimed at a stronger computer player, as when Gibson and others \[9\] taught one to pick its territories. We use such players, or #emph[bots];, as instruments, and keep only the findings that hold for several ways of playing.

= The verdicts

In #ref(<verdicts>);, a #emph[sampled]; figure comes from games between computer players, and the others involve no sampling. Brackets hold a 95% interval, and a range with a dash runs over the cases tried, such as ways to play. A #emph[point]; is a percentage point. Under “Basis”, the figure after “rival” is the most points that a rival strategy gained against our trained player.

#flowing[#figure(
  ruled(words: 5, widths: (22.6%, 26.8%, 27.3%, 13.4%, 9.9%, ),
    ([Question], [Answer], [Figure], [Basis], [Level],),
    [Who wins between equal armies?], [An equal attacker is favoured from 5 units a side, or 12 if the unit that must stay at home is counted.], [56.8% at 10 a side], [exact], [battle],
    [Does skill matter within a battle?], [No. Rolling all your dice is best.], [no gain in 625 battles], [exact], [battle],
    [How should 15 units guard the last of 5 territories in a chain?], [Put two on each forward territory and the rest on the last, unless the attack is small.], [up to 4.0 points over an even spread], [exact], [battle],
    [Does a deal favour a seat's first income?], [Hardly.], [0.004 units of income], [exact], [board],
    [Are the bonuses in line with each other?], [In a model of their costs, Africa pays too little. Whole games do not confirm it.], [see #ref(<continents>);], [exact model], [board],
    [Is the first of two favoured?], [Yes, in the boxed game, and still more without its neutral army.], [it wins 67⁠–⁠72% between strong bots, and 55⁠–⁠58% between weak ones], [sampled; rival +3.4], [whole game],
    [Is the first seat favoured with missions?], [Yes with three players, a little with four, and hardly with more.], [the first of three wins 44.6% (43.3% to 45.8%)], [sampled; rival +6.7], [whole game],
    [Is a draft fair?], [Nearly, on average over drafters who differ in judgement. Players who all pick alike can favour any seat.], [the first of three wins 36⁠–⁠38%; with more players, edges are at most 2 points; the rival is a deeper drafter], [sampled; rival +6.3], [whole game],
    [Are the missions equal?], [No. “North America and Australia” wins far more often than “Asia and Africa”.], [with four, 50% against 16%], [sampled; rival +0.0], [whole game],
    [Does skill matter in a whole game?], [Yes. A strong bot nearly sweeps one that only attacks.], [it wins 95⁠–⁠97% of games for two], [sampled; rival +3.4], [whole game],
    [What evens out the boxed game for two?], [4 extra units in the second player's first turn, or half that for weak players.], [the first strong bot then wins 49⁠–⁠57%], [sampled; rival +2.7], [whole game],
    [What evens out a game with missions?], [Extra units by seat: 0, 2, 6 for three players, and 0, 1, 3, 4 for four.], [the first of three then wins 34.9% (33.8% to 36.1%)], [sampled; rival +6.7], [whole game],
  ),
  caption: [The questions and their answers.],
) <verdicts>]

= The rules as modelled

#strong[A battle.]; The attacker throws a die for each unit that can leave its territory, up to three, and the defender one for each unit, up to two. The highest dice are compared, and then the second highest. The lower of each pair loses a unit, and a tie goes to the defender. One attacker stays at home, and “10 v 10” does not count it.

#strong[A turn.]; A player gains a unit for each three territories, and at least three, plus a #emph[bonus]; for each whole continent (#ref(<board>);). It attacks as often as it likes, and may then make one move between two neighbouring territories of its own. If it took a territory, it draws a card. Sets of three cards pay 4, 6, 8, 10, 12 and 15 units, and then 5 more each time, plus 2 for a pictured territory that is held. Whoever puts a rival out takes its cards. A #emph[seat]; is a place in the order of play, and its #emph[edge]; is its share of the wins less an equal share. A #emph[round]; of a game is one turn for each seat.

#strong[The set-ups.]; Three, four, five or six players have 35, 30, 25 or 20 units each. They take turns to place them, once the territories are shared out in one of these ways.

- In the #emph[boxed game for two];, each player and a neutral army are dealt 14 territories and have 40 units. The neutral army only defends, and need not be beaten. The players place it between them. We spread it evenly in most of our games, and test that in #ref(<duels>);\.

- In the #emph[draft];, which is the standard game for three to six, the players pick territories in turn.

- With #emph[missions];, the territories are dealt, and each player wins by meeting a secret aim. Printings differ: the booklet that we cite has 12 mission cards, and we use the set of 14 in #ref(<missions>);\. In our games, another player's kill does not complete a mission.

- A #emph[plain deal]; has no neutral army and no missions. We include it for two, three and four players, because it is the simplest set-up, and shows what the others change.

#figure(image("board.svg", width: 98%), placement: auto,
  caption: [The classic board. A line joins territories that share a border, and Alaska borders Kamchatka.]) <board>

= The mathematics of a battle

Write $W( a \, d )$ for the chance that $a$ attackers beat $d$ defenders, so that $W( a \, 0 ) = 1$ and $W( 0 \, d ) = 0$\. A throw compares $m = min ( a \, d \, 2 )$ pairs of dice, and kills $k$ defenders and $m - k$ attackers with a chance $P_(k)$ that depends only on the numbers of dice (#ref(<round>);). The battle is therefore a Markov chain on the pairs $( a \, d )$, and #fit($ W( a \, d ) = sum_(k = 0)^(m) P_(k) thin W( a - m + k \, d - k ) . $); We solve this in fractions, from the smallest armies upwards. #ref(<matrix>); is the chain's #emph[transition matrix]; for 3 v 2, from which the recurrence gives 6610505/10077696, or 65.6%.

#figure(
  ruled(words: 2, widths: auto,
    ([Attack], [Defence], [Kills 0], [Kills 1], [Kills 2], [Attrition],),
    [3], [2], [2275/7776], [2611/7776], [1445/3888], [0.853],
    [3], [1], [49/144], [95/144], [0], [0.516],
    [2], [2], [581/1296], [35/108], [295/1296], [1.566],
    [2], [1], [91/216], [125/216], [0], [0.728],
    [1], [2], [161/216], [55/216], [0], [2.927],
    [1], [1], [7/12], [5/12], [0], [1.400],
  ),
  caption: [The chance that one throw, or round of dice, kills each number of defenders.],
) <round>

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

A throw's #emph[attrition]; is the mean number of attackers lost, divided by the mean number of defenders killed. A long battle is nearly all at three dice against two, where the attrition is 2387/2797, or 0.853. That is below 1, so large battles favour the attacker. A separate note \[10\] proves this, with a law for the spread of the losses and a closed form for $W$\.

= Exact results

== From what size is an equal attacker favoured?

The attacker has more dice, and the defender wins ties. A small attack soon runs short of dice, so the defender is favoured at first. #ref(<equal>); shows that the attacker is favoured from 5 units a side. Players at a table usually count the unit that must stay behind as well, and then the answer is 12, as Norvig also found \[8\]\. The lead grows with each further unit up to 30 a side. The attacker wins 56.8% of battles at 10 a side, 67.6% at 30, and 82.4% at 100.

#figure(image("equal.svg", width: 100%), placement: auto,
  caption: [The attacker's chance between equal armies, under each way of counting.]) <equal>

== Is a battle all dice, and no skill?

In a battle that is fought to the end, the only choice is how many dice to roll. We let both sides roll fewer than they may, and solved all 625 battles with up to 25 units a side. Rolling fewer never helps either side, so such a battle is indeed all dice. That changes under the Dutch rules, which Koole solved \[6\]\. There the defender sees the attack roll before it chooses one die or two, and choosing well cuts the attacker's chance in 10 v 10 from 56.8% to 45.3%.

The skill lies in choosing which battle to fight, and with how many units. One more attacker in 10 v 10 adds 8.6 points. Numbers do not remove luck, though: 20 attackers still fail against 10 defenders 2.5% of the time. #ref(<decides>); measures what such choices add up to in a whole game.

== How should a garrison be spread?

Glass and Neller ask how to spread a defence along a chain of territories so that the last one survives \[11\]\. We solve that problem for 15 defenders on 5 territories, where the attacker must leave one unit in each conquest (#ref(<garrison>);). Against each attack of 7 to 30 units, the best plan puts two on each forward territory and the rest on the last. Two is the fewest that roll both defence dice. Against a smaller attack, one on each is better. This plan guards only the last territory. It would not suit a continent, whose bonus is lost with the first.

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

== How uneven is a deal?

The territories do not go evenly into four or five hands, so the early seats get one more. That is worth almost nothing: with three to six players, no seat's mean first income exceeds another's by more than 0.004 units. The first seat is dealt a whole continent at most 1.9% of the time. What the order of play adds to this, only whole games can measure.

== Which continents repay their cost?

A bonus should repay what its continent costs. The cost #emph[to take]; is the mean number of units spent in conquering it, with 3 defenders on each territory that the map does not give a neutral army. An #emph[entrance]; is one of its territories that can be attacked from outside, by an enemy territory that #emph[faces]; it. The #emph[guards]; are the extra units with which each entrance beats off 3 raiders 75% of the time. The cost #emph[to hold]; is those guards, and their losses over 10 turns if each facing territory raids with chance 25% a turn.

#strong[Against each other.]; #ref(<continents>); shares out the map's own total of 24 in proportion to the two costs together. We call a bonus wrong if it is more than 15% from its share, and the share rounds to another whole number. For what they cost beside the other continents, North America pays too much, and Africa pays too little. The arithmetic is exact, but the defenders and the raids are assumptions, and no games were played for it.

#figure(
  ruled(words: 1, widths: auto,
    ([Continent], [Size], [Entrances], [Facing], [Guards], [To take], [To hold], [Bonus], [Share], [Verdict],),
    [North America], [9], [3], [3], [12], [29.8], [28.7], [5], [4.2], [too much],
    [South America], [4], [2], [2], [8], [13.2], [19.1], [2], [2.3], [fair],
    [Africa], [6], [3], [4], [12], [19.8], [34.3], [3], [3.9], [too little],
    [Europe], [7], [4], [6], [16], [23.1], [49.4], [5], [5.2], [fair],
    [Asia], [12], [5], [6], [20], [39.7], [53.4], [7], [6.7], [fair],
    [Australia], [4], [1], [1], [4], [13.2], [9.6], [2], [1.6], [fair],
  ),
  caption: [What each continent costs to take and to hold, in units, and the share of the present total of 24 that those costs earn it.],
) <continents>

#strong[Against the income.]; The whole board pays 14 units for its territories, and 24 for its continents. So continents are the larger prize. Whether that is too much is a matter of taste.

= Whole games <games>

== The bots, and how far they can be beaten

All our strong bots are one program, the #emph[planner];, with different weights. It first looks for a turn that wins the game, meets its mission, or puts a rival out for its cards. Failing that, it searches short routes of attack, and weighs the income, bonuses and card that each would bring against its losses and the likely reply. After 20 rounds it grows ever readier to attack the leader. A companion paper \[12\] has its formulas.

A #emph[field]; is a table at which each seat plays in one way. For each set-up we trained the planner by self-play, which gave the first field. We then sent #emph[rivals]; against it, one at a time and in each seat: fixed strategies such as “hunt for cards”, and a #emph[challenger]; that was bred to beat it. A rival's #emph[gain]; is the share of the games that it wins, less what a trained bot wins in its place. We give gains in percentage #emph[points];\. The strong rivals that played least like the trained bot became further fields. With three or more players we also looked for a #emph[dissenter];, which is a strong bot whose games contradict the others'.

#ref(<fields>); gives the best rival's gain, which leans high, being the best of about six. Only in the draft for three does it pass ten points, and #ref(<draft>); replaces those bots' picks. The next largest is +6.7 (+2.3 to +11.3). We state an edge only if it is over 2 points, its interval leaves out zero, and it shows in each field. A game with no winner after 500 rounds is left out of the shares.

#flowing[#figure(
  ruled(words: 3, widths: (15.4%, 32.8%, 20.2%, 21.4%, 10.2%, ),
    ([Set-up], [Fields besides the trained], [Best rival], [Its gain, in points], [Fields' games],),
    [Boxed game, 2], [go for bonuses], [challenger], [+3.4 (−0.4 to +7.3)], [8,500],
    [Draft, 3], [challenger, sit tight], [challenger], [+11.6 (+7.1 to +16.3)], [4,604],
    [Draft, 4], [challenger], [play cautiously], [+2.7 (−1.4 to +7.3)], [1,888],
    [Draft, 5], [gang up on the leader, dissenter], [outwait the rivals], [+1.1 (−2.8 to +5.6)], [3,418],
    [Draft, 6], [keep one stack, challenger], [go for bonuses], [+2.2 (−1.7 to +6.9)], [4,279],
    [Missions, 3], [challenger, play cautiously], [challenger], [+6.7 (+2.3 to +11.3)], [6,720],
    [Missions, 4], [hunt for cards, play cautiously], [challenger], [+0.0 (−3.8 to +4.2)], [6,720],
    [Missions, 5], [hunt for cards, outwait the rivals], [challenger], [+2.2 (−1.4 to +6.3)], [6,720],
    [Missions, 6], [go for bonuses, cash at once], [challenger], [+1.4 (−1.9 to +5.2)], [6,219],
    [Plain deal, 2], [challenger], [play cautiously], [−0.9 (−5.5 to +3.7)], [4,480],
    [Plain deal, 3], [challenger, dissenter], [grab land], [+3.1 (−1.2 to +7.7)], [6,720],
    [Plain deal, 4], [go for bonuses, play cautiously], [go for bonuses], [+4.3 (−0.2 to +9.3)], [5,774],
  ),
  caption: [The studies. The number after a set-up is that of its players, and the games are those from which its seats' shares come. In the rows for the draft, the bots pick by a rule of thumb.],
) <fields>]

== Two players <duels>

In the boxed game for two, the first seat wins about two games in three, in each field, and 68.7% (67.6% to 69.7%) over both. Bots that we trained again from another seed agree within a few points, and give it 72%. The first seat attacks first, with more dice, and each territory that it takes from its only rival cuts that rival's income. Half of the games are over by round 7, and a set of cards is cashed in 94% of them.

The neutral army softens this edge a good deal. With a plain deal, the first of two wins 81.3% (80.0% to 82.5%). That is the game that a program plays if it simply shares the board between two seats, but it is not the one in the box, and the two need different remedies (#ref(<advice>);).

In the boxed games above, the neutral army is spread evenly. The box has each player place half of it, so we also gave each a choice of 5 ways to do that, before it places its own units. It may spread its half evenly. It may put it on the two or the four neutral territories in whose continents its rival leads most. Or it may put it on the one or the four among whose neighbours its rival leads most. We played each pair of ways 600 times, and solved that table as a game. The choice hardly matters: the first seat wins 64⁠–⁠71% throughout the table, and 67⁠–⁠72% in new games in which both players follow that solution.

All these bots are close relatives, so we also tried two weaker bots that share no code with the planner. #emph[Hunter]; keeps one large army, takes a card each turn, and strikes when it can put a rival out. #emph[Greedy]; piles its new units on its largest border army, and attacks wherever it is furthest ahead. The first seat is favoured with both, though by less: it wins 54.8% (50.3% to 59.3%) of games between Hunters, and 58.2% (53.8% to 62.4%) between greedy bots.

== Three to six players, with missions

#ref(<seats>); has each set-up. With missions, games are short, and half of those for three are over by round 4. A head start counts for much in so short a race. The first of three is favoured in each field, and wins 44.6% (43.3% to 45.8%). With bots from another seed it wins 39⁠–⁠48%. The first of four is favoured too, with 29.4% (28.3% to 30.6%), though by little. With five or six, no seat is as much as five points from its share in any field.

#flowing[#figure(
  ruled(words: 1, widths: auto,
    ([Set-up], [Seat 1], [Seat 2], [Seat 3], [Seat 4], [Seat 5], [Seat 6], [Rounds], [Cards],),
    [Boxed game, 2], [68⁠–⁠69%], [31⁠–⁠32%], [], [], [], [], [7], [94%],
    [Draft, 3], [36⁠–⁠38%], [32⁠–⁠34%], [30%], [], [], [], [14], [–],
    [Draft, 4], [26⁠–⁠28%], [25⁠–⁠26%], [24⁠–⁠25%], [23%], [], [], [14], [–],
    [Draft, 5], [17⁠–⁠23%], [18⁠–⁠20%], [21⁠–⁠23%], [19⁠–⁠21%], [17⁠–⁠20%], [], [15], [–],
    [Draft, 6], [15⁠–⁠20%], [14⁠–⁠16%], [16⁠–⁠17%], [16⁠–⁠18%], [17⁠–⁠19%], [15⁠–⁠18%], [11], [–],
    [Missions, 3], [44⁠–⁠46%], [29⁠–⁠32%], [22⁠–⁠26%], [], [], [], [4], [49%],
    [Missions, 4], [28⁠–⁠30%], [26⁠–⁠28%], [23⁠–⁠24%], [20⁠–⁠21%], [], [], [6], [88%],
    [Missions, 5], [20⁠–⁠21%], [19⁠–⁠21%], [20⁠–⁠22%], [19⁠–⁠21%], [18%], [], [7], [97%],
    [Missions, 6], [14⁠–⁠20%], [16⁠–⁠17%], [18%], [15⁠–⁠18%], [15⁠–⁠18%], [13⁠–⁠16%], [8], [99%],
    [Plain deal, 2], [81%], [19%], [], [], [], [], [6], [93%],
    [Plain deal, 3], [32⁠–⁠38%], [32⁠–⁠33%], [29⁠–⁠37%], [], [], [], [12], [100%],
    [Plain deal, 4], [24⁠–⁠29%], [25⁠–⁠26%], [24⁠–⁠26%], [21⁠–⁠26%], [], [], [17], [100%],
  ),
  caption: [Each seat's share of the wins, from the lowest field to the highest, and the middle field's median number of rounds. The last column is the share of the games in which a set of cards is cashed. The drafts are those of #ref(<draft>);, in which we did not count the sets.],
) <seats>]

== The draft <draft>

The planner picks its territories by a rule of thumb, and that tells us nothing about the draft. Each field falls into a few openings of its own, so that the fields contradict each other: the second of three wins 34⁠–⁠62%. So we built a drafter that searches, after Gibson and others \[9\]\. We left out the one field that had stalled in over a tenth of its games. For each of the others, we fitted a model of who wins to 12,000 games, from the number of each continent's territories that each seat had picked. The drafter imagines 300 ways for the draft to go on, and makes the pick that the model likes best. People differ in what they think a continent is worth, so each drafter adds its own small errors to the model in each game. The companion paper \[12\] has the details.

This drafter clearly beats the rule of thumb among three and among four (#ref(<drafts>);). Among five or six it does no better, and perhaps a little worse, so there it is only a second opinion. With it, the first of three is favoured in each field, and wins 36⁠–⁠38%, while the last wins 30%. With four to six, no seat is more than 2 points from its share over all the fields. A single field can put one 4 points from it, but no such edge shows in each field (#ref(<seats>);). At most 13% of a field's games did not end.

The edge with three is small, and we would not stake much on it. A drafter that searches further, and makes no errors, gains +6.3 (+3.4 to +9.2) points there, which is more than the edge itself. And if all three drafters drop their errors, they fall into a few openings again, which favour the last seat, with 38% against the first seat's 28%. So the seat that a draft favours at any one table may depend more on that table's habits than on the order of play.

#figure(
  ruled(words: 0, widths: (10.2%, 9.1%, 24.8%, 25.4%, 11.8%, 18.7%, ),
    ([Players], [Fields], [Gain over the rule of thumb], [Gain of a deeper search, with no errors], [Largest edge], [Largest edge, with no errors],),
    [3], [2], [+20.8 (+16.8 to +24.8)], [+6.3 (+3.4 to +9.2)], [3.4], [5.2],
    [4], [2], [+7.8 (+4.1 to +11.6)], [+0.7 (−2.0 to +3.3)], [2.0], [4.8],
    [5], [3], [−2.2 (−5.5 to +1.2)], [+0.4 (−2.0 to +2.8)], [1.9], [1.4],
    [6], [3], [−3.0 (−6.0 to +0.0)], [+3.2 (+0.6 to +5.7)], [1.7], [3.5],
  ),
  caption: [The searching drafter, in points. Each field played 3,000 games. The gains and the last column are for the trained field, and the deeper search imagines 2,000 drafts for each pick.],
) <drafts>

== Are the missions equal?

They are not (#ref(<missions>);). “North America and Australia” wins more often than “Asia and Africa” in each field, with any number of players, by more than chance would explain among so many missions. It wins 2.3 to 3.9 times as often, depending on the number of players. The bots do not guess and block each other's missions, which might narrow the gap. With four players that gap is larger than the one between the first seat and the last, so the card that a player draws matters more than where it sits.

#flowing[#figure(
  ruled(words: 1, widths: auto,
    ([Mission], [3 players], [4 players], [5 players], [6 players],),
    [North America and Australia], [53⁠–⁠57%], [44⁠–⁠58%], [37⁠–⁠49%], [20⁠–⁠23%],
    [Europe, South America and one more], [38⁠–⁠44%], [36⁠–⁠38%], [27⁠–⁠29%], [16⁠–⁠17%],
    [Europe, Australia and one more], [33⁠–⁠39%], [32⁠–⁠33%], [25⁠–⁠29%], [15⁠–⁠18%],
    [North America and Africa], [39⁠–⁠43%], [26⁠–⁠44%], [19⁠–⁠27%], [11⁠–⁠14%],
    [24 territories], [34⁠–⁠40%], [17⁠–⁠33%], [18⁠–⁠24%], [17⁠–⁠23%],
    [Asia and South America], [24⁠–⁠29%], [17⁠–⁠31%], [11⁠–⁠17%], [9⁠–⁠10%],
    [18 territories with two units each], [29⁠–⁠32%], [13⁠–⁠21%], [10⁠–⁠13%], [9⁠–⁠12%],
    [Asia and Africa], [23⁠–⁠25%], [13⁠–⁠21%], [9⁠–⁠12%], [6⁠–⁠8%],
    [Destroy seat 1], [26⁠–⁠28%], [13⁠–⁠19%], [14⁠–⁠19%], [20⁠–⁠21%],
    [Destroy seat 2], [23⁠–⁠26%], [14⁠–⁠21%], [17⁠–⁠20%], [18⁠–⁠19%],
    [Destroy seat 3], [23⁠–⁠25%], [10⁠–⁠20%], [13⁠–⁠20%], [20⁠–⁠21%],
    [Destroy seat 4], [], [10⁠–⁠19%], [14⁠–⁠18%], [19⁠–⁠22%],
    [Destroy seat 5], [], [], [14⁠–⁠18%], [17⁠–⁠19%],
    [Destroy seat 6], [], [], [], [18⁠–⁠22%],
  ),
  caption: [The share of the games that a player wins when it is dealt each mission, from the lowest field to the highest. Each field played 2,000 games, and each figure is good to 5 points. A mission to destroy a seat becomes one for 24 territories if its holder is that seat, or if another player does it.],
) <missions>]

== Is a whole game dice, or skill?

Between very unequal players, skill decides nearly all games (#ref(<decides>);). In the boxed game for two, a bot from any field beats greedy at least 95% of the time, with the seats taken in turn.

Between equals, chance has to pick the winner. To see which chance, we played each deal 8 times with new dice. If the deal settled a game, those plays would have the same winner. In fact it explains less than a quarter of the variance in who wins, and the dice and cards explain the rest. An early lead in territories is nearly decisive with two players, but not with four.

#figure(
  ruled(words: 1, widths: auto,
    ([], [Boxed game for two], [Plain deal for four],),
    [One strong bot wins among greedy ones], [95.0⁠–⁠96.7%, ±2.0], [99.5⁠–⁠99.8%, ±1.3],
    [Variance in who wins that the deal explains], [1.0⁠–⁠3.8%, ±3.2], [8.2⁠–⁠15.6%, ±6.6],
    [The leader after round 3 wins], [90.4⁠–⁠91.7%, ±1.0], [37.9⁠–⁠44.0%, ±3.0],
  ),
  caption: [What decides a game, from the lowest field to the highest, with the widest margin in points. The second row is from 400 deals in each field for two players, and 100 for four.],
) <decides>

== What is a continent worth in play?

Winners hold continents because they are winning, so we changed the deal instead of watching. One of four seats got a whole continent in exchange for other territories, and we compared its wins with those from the unchanged deals (#ref(<worth>);). The gain is clear for each of the six. For its size, Asia is worse than Australia, North America and Europe in each field, once we allow for the number of pairs compared. Australia leads the pooled figures, but in some field it trails another continent. So no continent is clearly the best or the worst, these games do not confirm the ranking of #ref(<continents>);, and we advise no change to the bonuses.

#figure(
  ruled(words: 1, widths: auto,
    ([Continent], [Size], [Bonus], [Gain], [For each territory],),
    [Australia], [4], [2], [+25.0 (+19.8 to +30.2)], [6.2],
    [North America], [9], [5], [+33.2 (+26.9 to +39.4)], [3.7],
    [Europe], [7], [5], [+25.3 (+19.1 to +31.5)], [3.6],
    [South America], [4], [2], [+14.2 (+8.5 to +19.7)], [3.5],
    [Africa], [6], [3], [+20.9 (+15.2 to +26.6)], [3.5],
    [Asia], [12], [7], [+24.1 (+17.5 to +30.6)], [2.0],
  ),
  caption: [The points that being dealt a continent adds to a seat's share of the wins, over all the fields.],
) <worth>

= Advice: the price of each seat <advice>

A set-up's #emph[price]; is the list of extra units, one figure for each seat's first turn, that brings the seats closest to even. We searched for it in one set of games, and tested it in new ones in each field. There the players could also switch to any fixed strategy that now paid. We kept a price only if it took a third off the edge and harmed no field. #ref(<prices>); has the results. We give none for a plain deal among three or four, where the fields disagree. With missions for five or six, the edges are too slight to need one, and the draft is priced below.

#figure(
  ruled(words: 2, widths: auto,
    ([Set-up], [Extra units], [First seat, without], [First seat, with], [Any seat],),
    [Boxed game, 2], [0, 4], [68.7% (67.6% to 69.7%)], [50.6% (49.5% to 51.7%)], [48⁠–⁠52%],
    [Missions, 3], [0, 2, 6], [44.6% (43.3% to 45.8%)], [34.9% (33.8% to 36.1%)], [30⁠–⁠36%],
    [Missions, 4], [0, 1, 3, 4], [29.4% (28.3% to 30.6%)], [25.0% (23.9% to 26.1%)], [23⁠–⁠27%],
    [Plain deal, 2], [0, 7], [81.3% (80.0% to 82.5%)], [50.7% (49.3% to 52.2%)], [48⁠–⁠52%],
  ),
  caption: [The prices that passed this test. The last column runs over all the seats and fields, with the extra units.],
) <prices>

#strong[Between strong players of the boxed game for two, give the second 4 extra units.]; The first seat then wins about half of the games in each field, and 50.6% (49.5% to 51.7%) over all of them. It does so too where the players place the neutral army, with 49⁠–⁠52%. #ref(<ladder>); shows how its share falls with each unit. A plain deal needs 7, and so many would tip the boxed game the other way, where they leave the first seat with 38⁠–⁠39%.

The price still removes most of the edge after new training. Bots that learnt the game with those units in force give the first seat 55⁠–⁠57%, so a slight edge remains. Their best rival gains +2.7 (−1.9 to +7.3) points. But weaker players need less. Between Hunters or greedy bots, 4 units overshoot, and leave the first seat with 39⁠–⁠42%. Half as many suit them, and leave it with 48⁠–⁠51%.

#figure(image("ladder.svg", width: 100%), placement: auto,
  caption: [The boxed game for two, in each field. Each point after the first is from 2,000 new games.]) <ladder>

#strong[With missions for three, give 0, 2 and 6.]; That leaves each seat within four points of its share, in each field. Gelman \[2\] suggested 0, 2 and 4 for three players. On a plain deal, where the first seat wins 32⁠–⁠38% without them, his units leave it with 29⁠–⁠32%, so they give a little too much.

#strong[The draft for three has the price 0, 2 and 3];, on average over drafters who differ in judgement. We worked it out from the seats' shares and from the models' worth of a unit. In new games, in which the drafters allowed for the units, the largest edge fell in each field, and over all the fields it went from 3.4 points to 0.8. The first seat then wins 32⁠–⁠35%. But we do not advise it for any one table. Among drafters who all judge alike it does nothing to help, and leaves the seats with 27%, 34% and 38%. With four to six the edges are too slight to need a price. We tried 0, 0, 1 and 2 for four, and it helped only one of the two fields.

= A check against published values

Each figure in #ref(<published>); agrees with ours to the digits shown. Norvig counts the unit that stays behind, so we have taken one from each of his attacks, and we have rounded his longest figures. He estimated the last row by simulation, for a game that he and his friends had left unfinished. Its exact value is 81.055%.

#figure(
  ruled(words: 2, widths: auto,
    ([Quantity], [Source], [Published], [Computed],),
    [Three dice kill both of two], [\[8\]], [2890/7776], [2890/7776],
    [Three dice kill one of two], [\[8\]], [2611/7776], [2611/7776],
    [7 v 4], [\[13\]], [0.83], [0.83],
    [4 v 3, with no attacker lost], [\[13\]], [0.245189971994], [0.245189971994],
    [4 v 3, with no defender lost], [\[13\]], [0.131158451297], [0.131158451297],
    [11 v 10], [\[8\]], [0.653826054770], [0.653826054770],
    [31 v 30], [\[8\]], [0.719433937074], [0.719433937074],
    [71 attackers take a chain of 14 territories], [\[8\]], [81%], [81%],
  ),
  caption: [Published figures, and ours. We leave out the attacker that stays behind, which \[13\] counts.],
) <published>

Hendel and others \[7\] say that 2 units more than 86% of the defence give a better than even chance. We confirm that so many fighting units are enough against each defence up to 100.

We know of one count among people. On the site Conquer Club, where players take turns and the starting units are placed for them, the first mover won 31% more games than an equal share \[14\]\. In a game for two, that would be a share of 65.5%. Our boxed game gives 68.7% (67.6% to 69.7%), and our plain deal is far above both. But the site's figure pools all its maps and all sizes of game, and comes with no sample size, so this is a comparison and not a check. On the site's scale, our first seat wins 37% more than its share in the boxed game, and 34% more with missions for three. But it wins only 18% more with missions for four, and 3⁠–⁠6% more for five or six. Since the edge is smaller in our games for five or six, the site's figure for two players alone may well be higher.

= Sensitivity

Editions of Risk differ, and #ref(<readings>); tries three other readings of a battle. The attacker's lead is fragile: it disappears under either rule that helps the defender. The finding that a battle needs no skill fails only where the defender sees the attack roll.

#figure(
  ruled(words: 1, widths: (37.5%, 26.2%, 16.8%, 19.5%, ),
    ([Reading], [Attacker wins 10 v 10 (over half?)], [30 v 30 (over half?)], [Points for skill (none?)],),
    [Our reading], [56.8%], [67.6%], [0],
    [A side may roll fewer dice], [56.8%], [67.6%], [0],
    [The defender sees the attack roll], [#strong[45.3%];†], [#strong[47.3%];†], [#strong[11.7];†],
    [The defender rolls three, and keeps two], [#strong[14.5%];†], [#strong[4.4%];†], [0],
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
  caption: [The continents whose bonuses are most out of line with the others, under other assumptions.],
) <pricings>

Editions also differ in the turn, so we played the boxed game for two under three other rules, with the same bots and 1,500 games in each field. The first seat wins 64⁠–⁠71% with sets of cards that keep a fixed value, 63⁠–⁠69% with no cards and 64⁠–⁠71% where the last move of a turn may cross any chain of one's own territories. Its edge holds in each case.

= Limits

Our bots make no deals and bear no grudges. People do both, and may well join forces against a first player whom they know to be ahead, so our figures for three or more are those of a table where nobody talks. The bots do not guess each other's missions from their moves. Their drafter's model takes each continent by itself, and they place the neutral army in only a few ways, and all at once. Every strong bot that we tried is a variation on one program, so another kind of player might gain more than #ref(<fields>); shows. The exact results treat a battle as a fight to the end, and hold for the sizes that we name.

= Conclusion

The guide is right about a battle. In a fight to the end with up to 25 a side, rolling fewer dice gains nothing. Which battles to fight is another matter. In whole games for two, a strong bot beats a simple one 95⁠–⁠97% of the time. To keep the last of 5 territories in a chain, 15 defenders do best with two on each forward one, unless the attack is small.

Gelman's view holds in the game for two and with missions for three, where the first seat's edge is large and a few units repay it. Missions for four give it a smaller edge. In a draft, the favoured seat depends on how the table picks. No one list of extra units suits every set-up.

= Data and code

The sampled results and the bots are in #raw("analysis/papers/results/classic.json");, and the seeds in #raw("analysis/studies/");\. In exactrisk 0.2.0, this builds the paper, and #raw("--replay"); plays its games again:

#raw(block: true, "python -m analysis.papers classic")

#references(
  [Introduction to battles. An unsigned players' guide to Risk. #link("http://www.geocities.ws/moavland/attacking.html")],
  [A. Gelman (2009). Correcting for the first-player advantage in Risk. Blog post, 20 August. #link("http://andrewgelman.com/2009/08/20/correcting_for/")],
  [Parker Brothers (1993). Risk: the world conquest game. Instructions. #link("https://www.manualslib.com/manual/120382/Parker-Brothers-Risk-The-World-Conquest-Game-Games.html")],
  [J. A. Osborne (2003). Markov chains for the RISK board game revisited. Mathematics Magazine 76(2), 129–135. #link("https://doi.org/10.1080/0025570X.2003.11953165")],
  [S. Blatt (2002). RISKy business: an in-depth look at the game RISK. Rose-Hulman Undergraduate Mathematics Journal 3(2), article 3. #link("https://scholar.rose-hulman.edu/rhumj/vol3/iss2/3")],
  [G. Koole (1994). An optimal dice rolling policy for Risk. Nieuw Archief voor Wiskunde 12, 49–52. #link("https://paperzz.com/doc/7086902/an-optimal-dice-rolling-policy-for-risk")],
  [S. Hendel, C. Hoffman, C. Manack and A. Wagaman (2015). Taking the risk out of RISK: conquer odds in the board game RISK. Preprint. arXiv:1512.04333],
  [P. Norvig (2020). The unfinished game … of Risk. The notebook ipynb/risk.ipynb of pytudes. #link("https://github.com/norvig/pytudes")],
  [R. Gibson, N. Desai and R. Zhao (2010). An automated technique for drafting territories in the board game Risk. Proceedings of the AAAI Conference on Artificial Intelligence and Interactive Digital Entertainment 6(1), 15–20. #link("https://doi.org/10.1609/aiide.v6i1.12388")],
  [The exactrisk project. Three theorems on the battles of Risk. Companion paper, version 0.2.0 of exactrisk. analysis/papers/theorems.pdf],
  [D. Glass and T. Neller (2015). Optimal defensive strategies in one-dimensional RISK. Mathematics Magazine 88(3), 217–230. #link("https://cupola.gettysburg.edu/mathfac/44")],
  [The exactrisk project. The computer players behind the exactrisk papers. Companion paper, version 0.2.0 of exactrisk. analysis/papers/bots.pdf],
  [sipolac. risk. The README of a calculator for battles and chains of battles. #link("https://github.com/sipolac/risk")],
  [lackattack. Untitled post on how often the first player wins. Conquer Club forum, topic 97009. #link("https://www.conquerclub.com/forum/viewtopic.php?f=6&t=97009")],
)
