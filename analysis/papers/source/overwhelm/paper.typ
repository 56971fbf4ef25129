#import "layout.typ": *
#show: paper.with(
  title: "A lottery on the six",
  subtitle: "The die, the cards and the first move in Overwhelm",
  byline: "The exactrisk project",
  abstract: [Overwhelm is a race across a map, in which a die raises armies and a secret card helps to settle battles. We solve its recruiting and its battles exactly. In a first battle between players who have rolled equally often, with a 7 or an 8 rolled again, the cards can only break ties. Those are 11.8% of such battles after 4 rolls each. The 6 gives 81% of all recruits. We then had computer players race on 60 generated boards, each the same from all four corners. In games of four, a single 6 adds 9 to 12 percentage points to its roller's chance of winning. Winning a battle that the cards can swing adds roughly 14 to 22, but only 8.7⁠–⁠13.5% of the battles against soldiers are of that kind. On most boards, the opposite player can reach one of the first player's areas in at least three steps fewer than that player's whole route. There the median board gives the first of two players 59⁠–⁠63% of the wins, depending on how they play, and the first of four a fair 25⁠–⁠28%. On the other 10 boards the medians are 76⁠–⁠100% and 40⁠–⁠50%. The latter falls to 30% if all four block the leader, though a lone blocker loses by it.],
)

= Introduction

Overwhelm is an amateur board game with four colours, whose players race to take three areas each while keeping their rivals from doing the same \[1\]\. A die raises the armies, and cards that are played in secret help to settle battles. Its designer wanted a game of strategic placement and movement, met problems of probability and time, and believed that an eight-sided die and a limit on some actions had solved them. We ask whether the cards and that die matter, and whether the first player wins.

We know of no earlier study of this game. Isaksen and others \[2\] measured how the rules of a dice battle shape its bias and its closeness. We ask the same of a game whose dice are thrown before the battle and not in it. The rules do not give the board, so for whole games we generated boards that fit their description.

= The verdicts

In #ref(<verdicts>);, a #emph[sampled]; figure comes from games between computer players, and the others involve no sampling. Brackets hold a 95% interval, and a range with a dash runs over the cases tried, such as ways to play. A #emph[point]; is a percentage point. Under “Basis”, the figure after “rival” is the most points that a rival strategy gained against our trained player.

#flowing[#figure(
  ruled(words: 5, widths: (23.6%, 24.5%, 28.3%, 13.6%, 10.0%, ),
    ([Question], [Answer], [Figure], [Basis], [Level],),
    [Do the cards matter in a first battle, after equally many rolls?], [They only break ties, if a 7 or an 8 is rolled again.], [11.8% of such battles are tied after 4 rolls each], [proved], [battle],
    [Is recruiting a lottery on the 6?], [Yes. After 4 rolls each, the side with more 6s is sure to win a first battle.], [the 6 gives 81% of recruits], [exact], [battle],
    [Did the eight-sided die reduce the luck?], [The text gives a 7 and an 8 no value. On our two readings of them, no.], [the 6 still gives 81% of recruits], [exact], [battle],
    [When should a player stop recruiting?], [As soon as it leads its neighbour.], [it wins 61.8% against one who waits], [exact], [battle],
    [Does a battle's winner run away?], [Its lead lasts, but fades.], [it wins 79% of next battles], [exact], [battle],
    [Do the cards matter in a game of four?], [In few of its battles.], [they can swing 8.7⁠–⁠13.5% of battles against soldiers], [sampled; rival +3.0], [whole game],
    [Does the die matter in a game of four?], [Yes, greatly.], [one 6 adds 9 to 12 points], [sampled; rival +3.0], [whole game],
    [Is the first of two favoured?], [Yes, on most of our generated boards.], [the median board gives 59⁠–⁠63% with three or more steps to spare (#ref(<first>);), and 76⁠–⁠100% with fewer], [sampled; rival +4.4], [whole game],
    [Is the first of four favoured?], [Not on most of our generated boards. On the rest it depends on who blocks.], [the median board gives 25⁠–⁠28% with three or more steps to spare, and 40⁠–⁠50% with fewer], [sampled; rival +3.0], [whole game],
    [What would make the order of play fairer?], [2,000 neutral soldiers on each marked area.], [the first of two goes from 64⁠–⁠75% to 54⁠–⁠55%], [sampled; rival +4.1], [whole game],
    [What would make the cards matter?], [Make both the 6 and the winning card worth 2,000.], [they then swing 67⁠–⁠77% of battles], [sampled; rival +6.6], [whole game],
  ),
  caption: [The questions and their answers.],
) <verdicts>]

= The rules as modelled

The board is a set of #emph[areas]; joined by lines. Each player starts in a corner, with a #emph[marker]; and 1,000 soldiers. It wins by holding the three areas that are #emph[marked]; with its colour, or by being the last one on the board. On its turn, a player does one of two things.

- #strong[Recruit.]; It rolls the die, and adds soldiers to its marker's #emph[stack];: 100 for a 1, 2 or 3, 1,000 for a 4 or 5, and 10,000 for a 6. It may do so at most 4 times between moves.

- #strong[Move.]; It takes its marker along one line, with any part of the stack. A blank area is taken at once, and a rival's area is fought for, even if it is #emph[empty]; of soldiers.

In a battle, each side plays one of three cards in secret. The winning card adds a #emph[bonus]; of 500 to its side's soldiers, and the greater total wins. The winner loses 1/10 of its soldiers, and the loser 1/2. A beaten defender flees to another area that it holds.

The text leaves some gaps, which we fill as follows. The die has eight sides but the table of recruits stops at 6, so we roll a 7 or an 8 again. The text does not say which card beats which, so we use a cycle with draws, as in rock, paper, scissors, and let the cards be used again. Equal totals go to the defender, a beaten attacker goes back, and losses are rounded to the nearest hundred, with a 50 going down. More broadly, the text says only that soldiers move from a player's “marked area”. That the marker travels with them, that recruits join it, and that an emptied area stays owned are our reading, and all the whole games rest on it.

= The mathematics of a battle <mathematics>

A battle has no rounds here, so there is no chain to follow. It is instead a #emph[matrix game];\. Let $C_(i j)$ be 1 if the attacker's card $i$ beats the defender's card $j$, $- 1$ if it loses, and 0 for a draw: #fit($ C = mat(row-gap: #0.5em, column-gap: #0.9em, 0 , 1 , - 1 ; - 1 , 0 , 1 ; 1 , - 1 , 0) . $); Let the attacker lead by $L$ soldiers, and let $b = 500$ be the bonus for the better card. Then the attacker wins with these cards if $L + b C_(i j) > 0$\. Write $A_(i j) = 1$ if so, and $A_(i j) = 0$ if not. Neither side sees the other's card, so each should pick at random, with chances $x_(i)$ and $y_(j)$\. The attacker's chance under best play is then #fit($ W( L ) = max_(x) min_(y) sum_(i \, j) x_(i) A_(i j) y_(j) \, $); which we solve in exact fractions. Between equal armies it is 1/3 or 33.3%.

With our cards, each side does best to play each card a third of the time, and the solution is #fit($ W( L ) = cases(gap: #0.5em, 1 quad & "if " L > b , 2 \/ 3 quad & "if " 0 < L <= b , 1 \/ 3 quad & "if " - b < L <= 0 , 0 quad & "otherwise.") $); We call a battle #emph[close]; if the cards can swing it, which is when $- b < L <= b$\.

Recruiting is a chain whose state is the size of the stack, and which adds 100, 1000 or 10000 with the chances 1/2, 1/3 and 1/6. In $n$ rolls, the chance of $i$ small, $j$ middling and $k$ large results is the multinomial #fit($ frac(n!, i! thin j! thin k!) ( 1 \/ 2 )^(i) ( 1 \/ 3 )^(j) ( 1 \/ 6 )^(k) \, $); and they bring $100 i + 1000 j + 10000 k$ soldiers.

#theorem[Cards only break ties][Let two players start level, roll equally often, and fight with all their soldiers. If the bonus is less than 900, the battle is close only when the two stacks are equal.] <ties>

#proof[The three results of a roll are 100, 100 + 900 and 100 + 11 × 900. Each leaves the same remainder when divided by 900. After equally many rolls, the lead $L$ is therefore a multiple of 900, and the only such multiple within the bonus of zero is zero itself.]

= Exact results

== Do the cards matter after recruiting?

In this section and the next two, both players start level, roll 4 times and then fight with all that they have. The bonus is 500, so by #ref(<ties>); the cards only break ties, and the solver agrees. Only 11.8% of these battles are close. The bonus would have to be 900 to do more than break ties. To make half of the battles close it would have to be 9,000, which is nearly as much as a 6 brings (#ref(<bonus>);).

#figure(image("bonus.svg", width: 100%), placement: auto,
  caption: [The share of battles that the cards can swing, after 4 rolls each. The dashed line is at a half.]) <bonus>

== Is it a lottery on the 6?

It is. The 6 gives 81% of all recruits, yet 48% of players roll none in 4 tries. Two players have different numbers of 6s 60% of the time. The one with more then always wins, whatever the other rolls and the cards may be.

Classic Risk has a fixed income and random battles, and Overwhelm is the other way round. In #ref(<classic>);, a Risk army at half strength still wins 11.8% of its attacks, while each of the table's unequal battles in Overwhelm is settled before it starts. So nothing in a battle softens the luck of recruiting.

#figure(
  ruled(words: 1, widths: auto,
    ([Attackers (in thousands for Overwhelm)], [5], [8], [10], [12], [15],),
    [Classic Risk], [11.8%], [38.0%], [56.8%], [72.3%], [87.7%],
    [Overwhelm], [0%], [0%], [33.3%], [100%], [100%],
  ),
  caption: [The attacker's chance against 10 units in classic Risk, and against 10 thousand in Overwhelm.],
) <classic>

== Did the eight-sided die help?

The designer brought in an eight-sided die (a d8) to mend problems of probability and time, but the table of recruits may be older than that change. If a 7 or an 8 is rolled again, it is exactly a six-sided die that takes 1.33 throws a turn. If those faces give nothing, armies grow more slowly, but the 6 keeps the same share of the recruits, and lopsided battles are no rarer (#ref(<dice>);). That reading has one merit. Stacks can then differ by 100, so #ref(<ties>); no longer applies, and more battles are close.

#figure(
  ruled(words: 1, widths: (28.6%, 16.9%, 37.7%, 16.8%, ),
    ([Die], [Mean recruits], [One stack is at least twice the other], [Close battles],),
    [A d6], [8,200], [55.1%], [11.8%],
    [A d8, rolling 7 and 8 again], [8,200], [55.1%], [11.8%],
    [A d8, with nothing on 7 and 8], [6,150], [56.2%], [14.8%],
  ),
  caption: [The recruits from 4 turns, and the battle that follows.],
) <dice>

== When should a player attack, and does the winner run away?

Take two neighbours who start level, and suppose that the defender recruits while it may and does not strike first. With the lead $L$ and $k$ rolls left, the attacker's chance is #fit($ V( L \, k ) = max ( W( L ) \, E [ V( L + X - Y \, k - 1 ) ] ) \, $); where $X$ and $Y$ are the two rolls and $V( L \, 0 ) = W( L )$\. Solving that shows that the attacker should attack as soon as it leads at the start of its turn, and otherwise roll while it may. This wins 61.8% of the time, against 48.0% for using all 4 rolls and 33.3% for attacking at once. A real neighbour would pick its moment too, so timing is worth less than this in play.

Now let the two recruit and fight three times, with either as likely to attack. The winner of the first battle wins the second 79.4% of the time, and the third 74.3%. So a lead lasts, but it fades. Rounding also gives the loser an odd weapon. A beaten stack of 100 loses nothing, while the winner loses its tenth, so 7 raids by that one token halve a stack of 10,000 that stands still. Rounding losses up ends this.

= Whole games

== The boards and the bots

Each of our 60 boards is a square grid of 16 to 49 areas, as in #ref(<board>);\. It keeps at least three quarters of the grid's lines on average, adds a few diagonals, and marks areas at random. Each looks the same from all four corners, so only the order of play can favour a colour. Two players take opposite corners. A #emph[round]; is a turn for each player, and we stop a game after 200 of them.

#figure(image("board.svg", width: 37%), placement: auto,
  caption: [One of the generated boards. A square is a player's corner, and a disc of the same colour is an area that it needs. This board's time to spare, which #ref(<first>); defines, is 6.]) <board>

Our #emph[bot]; tries each of its moves in several imagined games of five rounds, and makes the one that does best. In those games each player follows a rule of thumb: walk towards your next area, recruit if the way is barred, and take a rival's area in passing (Section 5 of \[3\]). We tuned it by self-play on one small board. The best weights that a search then found there gained +0.4 (−4.2 to +5.1) points with two players, and +1.7 (−2.2 to +6.1) with four.

Watching its games showed a gap in that rule of thumb. It did not leave its own route to stop a rival who would finish first, so on some boards each game was the same walk. We therefore added a rule that #emph[heads off]; the leader, with a weight that training and the fixed strategies can turn on. It makes for the leader's nearest area, either at once or with at most two steps to spare, and recruits there. #ref(<strategies>); sets it and the other fixed strategies against trained players. With two players, no strategy clearly gains, and heading off is as good as any. With four it loses, presumably because the two who do not block get the benefit.

#figure(
  ruled(words: 1, widths: auto,
    ([Strategy], [Two players], [Four players],),
    [Recruit first], [−6.8 (−11.1 to −2.5)], [+3.0 (−0.3 to +6.3)],
    [Race for the goal], [−1.0 (−3.2 to +1.1)], [−1.0 (−3.7 to +1.6)],
    [Get in the way], [+4.0 (−0.0 to +7.9)], [+0.0 (−2.3 to +2.3)],
    [Head off the leader late], [+4.4 (−0.3 to +9.0)], [−6.7 (−9.7 to −3.6)],
    [Head off the leader at once], [+3.1 (−1.4 to +7.7)], [−6.5 (−9.9 to −3.0)],
    [Avoid battles], [−1.4 (−3.3 to +0.6)], [+1.6 (−0.9 to +4.0)],
    [Look at more games], [−0.9 (−3.8 to +1.9)], [+0.9 (−1.7 to +3.6)],
  ),
  caption: [The points that one player gains by each strategy, as the mean over the boards and the places in the order of play. Round brackets hold the 95% interval of such a mean. To recruit first is to mind a lost turn less, and to race is to mind it more. Getting in the way values a rival's areas more highly, avoiding battles fears a defeat more, and looking at more games imagines four times as many.],
) <strategies>

A #emph[field]; is a game in which everyone plays the same way. We use three for each number of players: the trained bot and the two strategies that gain most. Those are “head off the leader late” and “get in the way” for two players, and “recruit first” and “avoid battles” for four.

== Do the cards or the die decide games?

We followed 480 games of four in each field, move by move (#ref(<luck>);). Of the attacks, 81% fall on an empty area. Over nine in ten of those are sure wins, being made with more than 500 soldiers, so we count them apart, and call only the attacks on soldiers #emph[battles];\. Players do not roll equally often, so #ref(<ties>); need not apply to them. Even so, most battles are settled before the cards are played, and only 8.7⁠–⁠13.5% are close.

What is each piece of luck worth? Let an event have the known chance $p$, let $I$ be 1 if it happens and 0 if not, and let $S$ be the player's final share of the win. Then the mean of #fit($ frac(( I - p ) ( S - 1 \/ 4 ), p( 1 - p )) $); is the player's chance of winning if the event happens, minus its chance if not. The event is random, so this is cause and not mere correlation. In each field, a 6 raises its roller's chance of winning the game, by 9 to 12 points. Winning a close battle may be worth as much or more. But even with the close attacks on empty areas, a game has over eight rolls for each attack that the cards can swing. About 4 to 7 of a game's rolls are sixes.

#figure(
  ruled(words: 1, widths: auto,
    ([], [Trained], [Recruit first], [Avoid battles],),
    [Rolls in a game], [28.4], [40.4], [26.7],
    [Battles in a game], [8.1], [7.9], [8.0],
    [Close attacks on empty areas], [2.1], [0.8], [0.7],
    [Battles that are close], [13.5% (11.1% to 15.8%)], [8.7% (6.8% to 10.6%)], [11.5% (8.9% to 14.2%)],
    [Points for rolling a 6], [+12.2 (+9.1 to +15.3)], [+8.7 (+6.7 to +10.7)], [+11.0 (+8.9 to +13.1)],
    [Points for winning a close battle], [+14.2 (+6.0 to +22.3)], [+18.6 (+8.2 to +28.9)], [+22.3 (+12.0 to +32.6)],
  ),
  caption: [The die and the cards in games of four, in each field.],
) <luck>

== Does the first player win? <first>

Start with the simplest case, in which the players keep out of each other's way.

#theorem[The first player wins a pure race][On a board that looks the same from each corner, suppose that the rivals keep off one of the first player's shortest routes through its three areas. Then the first player can win without rolling the die.] <race>

#proof[Blank areas are taken at once, so a player needs no recruits, and only has to walk a shortest route through its three areas. By symmetry all those routes take the same number of turns. The first player is the first to have had that many.]

So the others must get in the way, and what counts is whether they can do so in time. Count the steps of the first player's shortest route through its three areas. Take away the steps from the opposite corner to the nearest of those areas. We call the result the board's #emph[time to spare];, and #ref(<spare>); and #ref(<seats>); show the first player's share against it.

#strong[With four players];, the first wins 32.8% (27.3% to 38.2%) of the trained bot's games, but that mean misleads. It comes from a few boards, on 4 of which the first player wins nine games in ten. Given three or more steps to spare, the median board is fair in each field, at 25⁠–⁠28%. Given fewer, it favours the first player in each field, with 40⁠–⁠50%. The same split shows on 40 new boards, with 25⁠–⁠26% and 38⁠–⁠42%. But the time to spare does not settle any one board, as the ranges show, and the edge is not forced by the rules. If all four head off the leader, against their own interest, no board gives the first player half of the games.

#strong[With two players];, the first is favoured in each field, but the size of the edge depends on the play. The median board gives it 59⁠–⁠63% with three or more steps to spare, and 76⁠–⁠100% with fewer. On the new boards these are 57⁠–⁠73% and 71⁠–⁠96%. The trained bot lets it win nine games in ten on 20 boards, and heading off cuts that to under half as many. Most routes are longer than the five rounds that our bots look ahead, which probably explains the runaway boards at the right of #ref(<spare>);\. We keep them in, and the medians are little moved by them.

#figure(image("spare.svg", width: 100%), placement: auto,
  caption: [The first player's share on each board, as the mean of the three fields. The dashed lines are the equal shares.]) <spare>

#figure(
  ruled(words: 1, widths: auto,
    ([Players and field], [2 or less], [3 or more], [Stopped],),
    [2: trained], [100% \[54⁠–⁠100%\]], [63% \[18⁠–⁠100%\]], [8%],
    [2: head off the leader late], [76% \[32⁠–⁠100%\]], [59% \[37⁠–⁠100%\]], [8%],
    [2: get in the way], [95% \[5⁠–⁠100%\]], [62% \[27⁠–⁠100%\]], [2%],
    [4: trained], [50% \[12⁠–⁠100%\]], [25% \[12⁠–⁠100%\]], [1%],
    [4: recruit first], [50% \[15⁠–⁠100%\]], [25% \[12⁠–⁠72%\]], [2%],
    [4: avoid battles], [40% \[18⁠–⁠100%\]], [28% \[12⁠–⁠100%\]], [\<1%],
  ),
  caption: [The first player's share on the median board, with the range in square brackets, by the time to spare. The bands have 10 and 50 boards, with 40 games on each. Stopped games are left out of the shares, and a board on which none ended counts as even.],
) <seats>

= Advice

#strong[Put 2,000 neutral soldiers on each marked area.]; #ref(<race>); holds because the areas are free. These guards fight as a player's soldiers do, with a card. They outnumber a starting stack, and so make each player recruit, so the race no longer goes to whoever sets off first. We tested this on 40 new boards (#ref(<advised>);). With two players it clearly lowers the first player's share in each field, from a mean of 64⁠–⁠75% to 54⁠–⁠55%. With four, the mean falls in each field, from 33⁠–⁠35% to 25⁠–⁠26%, but clearly so in only one, and the median board goes only from 25⁠–⁠29% to 23⁠–⁠26%. No board is left on which the first player wins nine games in ten.

We did not train the bots again for the guards, but we tried each strategy of #ref(<strategies>); against those bots. None clearly gained, and the most was +4.1 (−0.1 to +8.2) points. The fix gives the die a part in each game, since a player must now roll before it can take a marked area.

#figure(
  ruled(words: 1, widths: auto,
    ([Players and field], [As written], [With guards], [Change, in points], [Rounds],),
    [2: trained], [74.9%], [55.0%], [−19.9 (−27.5 to −12.4)], [10 → 12],
    [2: head off the leader late], [63.8%], [54.3%], [−9.5 (−15.9 to −3.1)], [20 → 16],
    [2: get in the way], [68.2%], [55.2%], [−13.0 (−21.6 to −4.5)], [12 → 14],
    [4: trained], [33.2%], [25.9%], [−7.3 (−15.1 to +0.5)], [16 → 17],
    [4: recruit first], [33.1%], [25.9%], [−7.2 (−15.2 to +0.8)], [19 → 18],
    [4: avoid battles], [35.2%], [25.4%], [−9.8 (−17.2 to −2.4)], [15 → 16],
  ),
  caption: [The first player's mean share over the new boards, with 24 games on each, and the median length.],
) <advised>

#strong[To make the cards matter, let both the 6 and the winning card be worth 2,000.]; After four rolls each, exactly 75.2% of battles are then close, in place of 11.8%, and the 6 gives 47% of the recruits. In games of four on the new boards, the share of close battles rises in each field, from 10% to 67⁠–⁠77%. The first player's share does not clearly rise in any field, with two players or with four. This moves luck and does not remove it, since against a sound opponent a card is a guess. We did not train the bots again, and in games of four one fixed strategy then clearly gains. A bot that looks at more games wins +6.6 (+1.8 to +11.4) points more, so the change may reward thought. We did not test this change together with the guards.

= A check against the rule text

The game has no published odds, and its text has no worked battle. It does say that a loss that ends in 50 is rounded down, and our model does so: a beaten stack of 300 loses 100, and a winning stack of 1,500 loses 100. The formulas of #ref(<mathematics>); are compared with the listed rolls and the solved card games each time that this paper is built.

= Sensitivity to each reading

#ref(<readings>); repeats the findings on battles under other readings of the text. Only one of them changes: if a 7 or an 8 gives nothing, the cards do more than break ties. The table of which card beats which changes none, because no card can bridge a gap that is larger than the bonus.

#figure(
  ruled(words: 1, widths: (23.2%, 22.2%, 18.8%, 17.1%, 18.8%, ),
    ([Reading], [Cards decide between unequal stacks], [Recruits that come from the 6], [The side with more 6s wins], [A winner wins the next battle],),
    [Our reading], [0%], [81.3%], [100%], [79.4%],
    [Nothing on 7 and 8], [#strong[9.7%];†], [81.3%], [100%], [78.5%],
    [Ties go to the attacker], [0%], [81.3%], [100%], [79.4%],
    [Losses are rounded down], [0%], [81.3%], [100%], [79.4%],
    [Cards with no draws], [0%], [81.3%], [100%], [79.4%],
  ),
  caption: [Four exact findings, as each gap in the text is filled another way. A dagger (†) marks a conclusion that flips.],
) <readings>

We tested two of the gaps in whole games, but not our reading of the marker, on which they all rest. As a mean over the boards, the first of two players wins 63⁠–⁠71% under our reading, 63⁠–⁠72% if an empty area falls with no battle and 63⁠–⁠71% if a 7 or an 8 gives nothing. Neither reading moves any field by three points. With nothing on 7 and 8, most battles in games of four are still not close, and 14⁠–⁠23% are.

= Limits

Our boards look the same from each corner. If the real one does not, that may outweigh the order of play. All our fields are one program with different weights. It leaves soldiers behind only on its own marked areas, which is one reason why so many areas are empty. It looks only five rounds ahead, and one new idea was enough to change what they say about the first player, so another might change it again. People can also ask each other to block a leader, which bots cannot. Our bots pick their cards at random, which no opponent can exploit, but a person who reads a rival well would get more from the cards than we found. We did not try cards that are used up.

= Conclusion

The designer hoped that a larger die had solved the problems of probability. As the numbers stand, a game of four has several sixes, and only about one battle that the cards can swing. Making both the 6 and the winning card worth 2,000 lets the cards swing 67⁠–⁠77% of battles. On our generated boards, the first move matters with two players, and with four it seldom does. With two, putting 2,000 neutral soldiers on each marked area removes most of the edge.

= Data and code

The sampled results and the bots are in #raw("analysis/papers/results/overwhelm.json");, and the seeds in #raw("analysis/studies/");\. In exactrisk 0.2.0, this builds the paper, and #raw("--replay"); plays its games again:

#raw(block: true, "python -m analysis.papers overwhelm")

#references(
  [Overwhelm. Rules and design notes, RISD Portfolios. #link("http://portfolios.risd.edu/gallery/45680201/overwhelm")],
  [A. Isaksen, C. Holmgård, J. Togelius and A. Nealen (2016). Characterising score distributions in dice games. Game & Puzzle Design 2(1), 24–37. #link("http://julian.togelius.com/Isaksen2016Characterising.pdf")],
  [The exactrisk project. The computer players behind the exactrisk papers. Companion paper, version 0.2.0 of exactrisk. analysis/papers/bots.pdf],
)
