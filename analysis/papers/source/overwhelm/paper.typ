#import "layout.typ": *
#show: paper.with(
  title: "A lottery on the six",
  subtitle: "The die, the cards and the first move in Overwhelm",
  byline: "The exactrisk project",
  abstract: [Overwhelm is a race across a map, in which a die raises armies and a secret card helps to settle battles. We solve its recruiting and its battles exactly. Its board is not public, so computer players played whole games on 60 generated boards that fit the rules; brackets give 95% intervals. Between players who have rolled equally often, the cards can only break ties, which are 11.8% of battles after 4 rolls each. The 6 gives 81% of all recruits. In whole games, the first of four players wins 31.6% (25.6% to 37.6%) of the time, and the first of two wins 71.9% (66.1% to 77.6%), though this varies much from board to board. The cards can swing only 11.9% (10.9% to 12.9%) of the battles in a game, while a single 6 adds +14.2 (+11.9 to +16.5) percentage points to its roller's chance of winning. The game's eight-sided die at best shortens it a little. On new boards, putting 2,000 neutral soldiers on each area that a player needs brought the first of two from 71.8% to 52.1% (48.4% to 55.7%).],
)

= Introduction

Overwhelm is an amateur board game for up to four players, who race to take three areas each while keeping their rivals from doing the same \[1\]\. A die raises the armies, and cards that are played in secret help to settle battles. Its designer wanted a game of strategic placement and movement, met problems of probability and time, and believed that an eight-sided die and a limit on some actions had solved them. We ask whether the cards and that die matter, and whether the first player wins.

We know of no earlier study of this game. The battles of classic Risk, with which we compare it, were solved as a Markov chain by Osborne \[2\], who corrected earlier work by Tan. Isaksen and others \[3\] treated the rules of dice battles as a space of designs that can be measured. We do the same for a game whose luck comes before the battle and not in it.

= The verdicts

#ref(<verdicts>); gives each question with its answer, and the later sections give the evidence. An #emph[exact]; figure is worked out as a fraction, and rounded only for print. A #emph[proved]; answer follows from a theorem. A #emph[sampled]; figure comes from games between computer players, and a range in brackets after it is its 95% interval. The last column says what a verdict is about, because what is true of one battle need not be true of a whole game.

#flowing[#figure(
  ruled(words: 5, widths: (25.8%, 24.3%, 29.2%, 10.2%, 10.5%, ),
    ([Question], [Answer], [Figure], [Basis], [Level],),
    [Does the first player win?], [Too often on average, and on some boards by far.], [31.6% (25.6% to 37.6%) with four players, and 71.9% (66.1% to 77.6%) with two], [sampled], [whole game],
    [Do the cards matter in a whole game?], [In few of its battles.], [11.9% (10.9% to 12.9%) are close], [sampled], [whole game],
    [Does the die decide games?], [One 6 is a large help.], [it adds +14.2 (+11.9 to +16.5) points], [sampled], [whole game],
    [Did the eight-sided die help?], [Hardly. At best it shortens a game a little.], [20 (16 to 23) rounds with nothing on 7 and 8, against 23 (19 to 27)], [sampled], [whole game],
    [Do the cards matter once both sides have recruited?], [They only break ties.], [11.8% of battles are close after 4 rolls each], [proved], [battle],
    [Is recruiting a lottery on the 6?], [Yes. The side with more 6s is sure to win.], [the 6 gives 81% of recruits], [exact], [battle],
    [When should a player stop recruiting?], [As soon as it leads its neighbour.], [it wins 61.8% against one who waits], [exact], [battle],
    [Does a battle's winner run away?], [Its lead lasts, but fades.], [it wins 79% of next battles], [exact], [battle],
    [What would make the seats fairer?], [2,000 neutral soldiers on each marked area.], [the first of two then wins 52.1% (48.4% to 55.7%)], [sampled], [whole game],
  ),
  caption: [The questions and their answers.],
) <verdicts>]

= The rules as modelled

The board is a set of #emph[areas]; joined by lines. Each player starts in a corner, with a #emph[marker]; and 1,000 soldiers. It wins by holding the three areas that are #emph[marked]; with its colour, or by being the last one on the board. On its turn, a player does one of two things.

- #strong[Recruit.]; It rolls the die, and adds soldiers to its marker's #emph[stack];: 100 for a 1, 2 or 3, 1,000 for a 4 or 5, and 10,000 for a 6. It may do so at most 4 times between moves.

- #strong[Move.]; It takes its marker along one line, with any part of the stack. A blank area is taken at once, and a rival's area is fought for, even if no soldier is there.

In a battle, each side plays one of three cards in secret. The winning card adds a #emph[bonus]; of 500 to its side's soldiers, and the greater total wins. The winner loses 1/10 of its soldiers, and the loser 1/2. A beaten defender flees to another area that it holds.

The text leaves some gaps, which we fill as follows. The die has eight sides but the table of recruits stops at 6, so we roll a 7 or an 8 again. The text does not say which card beats which, so we use a cycle with draws, as in rock, paper, scissors, and let the cards be used again. Equal totals go to the defender, a beaten attacker goes back, and losses are rounded to the nearest hundred. In this paper a #emph[point]; is a percentage point.

= The mathematics of a battle <mathematics>

A battle has no rounds here, so there is no chain to follow. It is instead a #emph[matrix game];\. Let $C_(i j)$ be 1 if the attacker's card $i$ beats the defender's card $j$, $- 1$ if it loses, and 0 for a draw: #fit($ C = mat(row-gap: #0.5em, column-gap: #0.9em, 0 , 1 , - 1 ; - 1 , 0 , 1 ; 1 , - 1 , 0) . $); Let the attacker lead by $L$ soldiers, and let $b = 500$ be the bonus for the better card. Then the attacker wins with these cards if $L + b C_(i j) > 0$\. Write $A_(i j) = 1$ if so, and $A_(i j) = 0$ if not. Neither side sees the other's card, so each should pick at random, with chances $x_(i)$ and $y_(j)$\. The attacker's chance under best play is then #fit($ W( L ) = max_(x) min_(y) sum_(i \, j) x_(i) A_(i j) y_(j) \, $); which we solve in exact fractions. Between equal armies it is 1/3 or 33.3%.

With our cards, each side does best to play each card a third of the time, and the solution is #fit($ W( L ) = cases(gap: #0.5em, 1 quad & "if " L > b , 2 \/ 3 quad & "if " 0 < L <= b , 1 \/ 3 quad & "if " - b < L <= 0 , 0 quad & "otherwise.") $); We call a battle #emph[close]; if the cards can swing it, which is when $- b < L <= b$\.

Recruiting is a chain whose state is the size of the stack. In $n$ rolls, the chance of $i$ small, $j$ middling and $k$ large results is the multinomial #fit($ frac(n!, i! thin j! thin k!) ( 1 \/ 2 )^(i) ( 1 \/ 3 )^(j) ( 1 \/ 6 )^(k) \, $); and they bring $100 i + 1000 j + 10000 k$ soldiers.

#theorem[Cards only break ties][Let two players start level, roll equally often, and fight with all their soldiers. If the bonus is less than 900, the battle is close only when the two stacks are equal.] <ties>

#proof[The three results of a roll are 100, 100 + 900 and 100 + 11 × 900. Each leaves the same remainder when divided by 900. After equally many rolls, the lead $L$ is therefore a multiple of 900, and the only such multiple within the bonus of zero is zero itself.]

= Do the cards matter after recruiting?

In this section and the next two, both players start level, roll 4 times and then fight with all that they have. The bonus is 500, so by #ref(<ties>); the cards only break ties, and the solver agrees. Only 11.8% of these battles are close. The bonus would have to be 900 to do more than break ties. To make half of the battles close it would have to be 9,000, which is nearly as much as a 6 brings (#ref(<bonus>);).

#figure(image("bonus.svg", width: 100%), placement: auto,
  caption: [The share of battles that the cards can swing, after 4 rolls each.]) <bonus>

= Is it a lottery on the 6?

It is. The 6 gives 81% of all recruits, yet 48% of players roll none in 4 tries. Two players have different numbers of 6s 60% of the time. The one with more then always wins, whatever the other rolls and the cards may be.

Classic Risk has a fixed income and random battles, and Overwhelm is the other way round. In #ref(<classic>);, a Risk army at half strength still wins 11.8% of its attacks, while each unequal battle in Overwhelm is settled before it starts. So nothing in a battle softens the luck of recruiting.

#figure(
  ruled(words: 1, widths: auto,
    ([Attackers (in thousands for Overwhelm)], [5], [8], [10], [12], [15],),
    [Classic Risk], [11.8%], [38.0%], [56.8%], [72.3%], [87.7%],
    [Overwhelm], [0%], [0%], [33.3%], [100%], [100%],
  ),
  caption: [The attacker's chance against 10 units in classic Risk, and against 10 thousand in Overwhelm.],
) <classic>

= Did the eight-sided die help?

The designer brought in an eight-sided die (a d8) to mend problems of probability and time. If a 7 or an 8 is rolled again, it is exactly a six-sided die that takes 1.33 throws a turn. If those faces give nothing, armies grow more slowly, but the 6 keeps the same share of the recruits, and lopsided battles are no rarer (#ref(<dice>);). That reading has one merit. Stacks can then differ by 100, so #ref(<ties>); no longer applies, and more battles are close.

#figure(
  ruled(words: 1, widths: (28.6%, 16.9%, 37.7%, 16.8%, ),
    ([Die], [Mean recruits], [One stack is at least twice the other], [Close battles],),
    [A d6], [8,200], [55.1%], [11.8%],
    [A d8, rolling 7 and 8 again], [8,200], [55.1%], [11.8%],
    [A d8, with nothing on 7 and 8], [6,150], [56.2%], [14.8%],
  ),
  caption: [The recruits from 4 turns, and the battle that follows.],
) <dice>

= When should a player attack, and does the winner run away?

Take two neighbours who start level, and suppose that the defender recruits while it may and does not strike first. Working back from the last roll shows that the attacker should attack as soon as it leads at the start of its turn, and otherwise roll while it may. This wins 61.8% of the time, against 48.0% for using all 4 rolls and 33.3% for attacking at once. A real neighbour would pick its moment too, so timing is worth less than this in play.

Now let the two recruit and fight three times, with either as likely to attack. The winner of the first battle wins the second 79.4% of the time, and the third 74.3%. So a lead lasts, but it fades. Rounding also gives the loser an odd weapon. A beaten stack of 100 loses nothing, while the winner loses its tenth, so 7 raids by that one token halve a stack of 10,000 that stands still. Rounding losses up ends this.

= Whole games

A whole game needs a board, and we do not have the real one. Any single board that we drew would give answers about our drawing. So we generated a #emph[family]; of boards that all fit the text. Each of its 60 boards is a square of 16 to 49 areas, with random lines and random marked areas (#ref(<board>);). Each looks the same from all four corners, so only the order of play can favour a colour. We also give a few figures for one fixed board that comes with our program, the #emph[stand-in];\.

A whole game has far too many positions to solve, so computer players, or #emph[bots];, played it many times. The #emph[planner]; tries each move, imagines several ways in which the game might go on, and keeps the move that does best. It will block a rival who is about to win. The simple bot #emph[greedy]; recruits whenever it may, and otherwise walks towards the nearest area that it needs. The same bot plays for everyone in a game, and the figures are the planner's unless we name another. Bots break ties by the order of the territories, so we drew new orders as the games went on. A #emph[round]; of a game is one turn for each player.

Each sampled figure has its 95% interval in brackets. For the family, it is Student's interval for the mean of the boards' own figures, so it allows both for the dice and for the choice of boards. We call a difference real only if its interval leaves out zero. A game with no winner after 200 rounds is stopped, and counted as shared equally.

#figure(image("board.svg", width: 98%), placement: auto,
  caption: [The stand-in board. A ring marks an area that the player of that colour needs.]) <board>

== Does the first player win?

Start with the simplest case, in which the players keep out of each other's way.

#theorem[The first player wins a pure race][On a board that looks the same from each corner, suppose that no player takes an area that another needs or has to cross. Then the first player can win without rolling the die.] <race>

#proof[Blank areas are taken at once, so a player needs no recruits, and only has to walk a shortest route through its three areas. By symmetry all those routes take the same number of turns. The first player is the first to have had that many.]

So the others must spend turns on getting in the leader's way, and the question is how well that works. Not well enough: the first player wins more than its share (#ref(<seats>);). It takes 31.6% (25.6% to 37.6%) of games between four, where a quarter would be fair, and 71.9% (66.1% to 77.6%) of games between two in opposite corners. The edge depends much on the board. On 4 of the 60 boards the first of four won at least three games in four, and on 36 it won no more than its share.

Greedy, which does not try to block, agrees for two players. With four, its first player's edge is real too. On the stand-in alone, the first of four wins 27.7% (21.8% to 34.5%) of 300 games, which shows how little one board can tell.

#figure(
  ruled(words: 1, widths: auto,
    ([Bot and players], [Games], [Stopped], [First player wins], [Last player wins], [Mean rounds],),
    [Planner, four], [720], [3], [31.6% (25.6% to 37.6%)], [25.1% (21.1% to 29.1%)], [23 (19 to 27)],
    [Greedy, four], [720], [31], [40.2% (32.3% to 48.2%)], [13.3% (9.6% to 17.0%)], [50 (44 to 56)],
    [Planner, two], [720], [49], [71.9% (66.1% to 77.6%)], [28.1% (22.4% to 33.9%)], [31 (22 to 41)],
    [Greedy, two], [720], [22], [85.0% (79.9% to 90.1%)], [15.0% (9.9% to 20.1%)], [45 (39 to 52)],
  ),
  caption: [Whole games over the family.],
) <seats>

== Do the cards or the die decide games?

We followed those games of four move by move. A game has 20 (16 to 25) rolls and 34 (26 to 43) battles. Players do not roll equally often, and they split their stacks and leave areas empty, so #ref(<ties>); need not apply. Even so, most battles are settled before the cards are played: only 11.9% (10.9% to 12.9%) are close. 73.3% (66.8% to 79.9%) of games have at least one.

What is each piece of luck worth? Let an event have the known chance $p$, let $I$ be 1 if it happens and 0 if not, and let $S$ be the player's final share of the win. Then the mean of #fit($ frac(( I - p ) ( S - 1 \/ 4 ), p( 1 - p )) $); is the player's chance of winning if the event happens, minus its chance if not. The event is random, so this is cause and not mere correlation. Averaged over all rolls, a 6 raises its roller's chance of winning the game, by +14.2 (+11.9 to +16.5) points. Averaged over all close battles, winning one changes the attacker's chance by +7.8 (+4.5 to +11.2) points. A game has 5 rolls for each close battle, so the die has many more chances to settle it than the cards have.

== Does the eight-sided die change the game?

If a 7 or an 8 is rolled again, the game is exactly that of a six-sided die. If they give nothing, the first player's share in games of four changes by +0.7 (−3.6 to +5.1) points, which is no clear change, and the mean length goes from 23 (19 to 27) rounds to 20 (16 to 23). That change of length is real, and it is less than a quarter of a game. So on neither reading does the eight-sided die do much for the designer's problems.

= A check against published values

We know of no published odds for Overwhelm, so #ref(<published>); checks only the classic odds with which we compared it. The formulas of #ref(<mathematics>); are checked against the listed rolls and the solved card games each time that this paper is built.

#figure(
  ruled(words: 2, widths: auto,
    ([Quantity], [Source], [Published], [Computed],),
    [Classic Risk, 1 v 1], [\[2\]], [0.417], [0.417],
    [Classic Risk, 5 v 5], [\[2\]], [0.506], [0.506],
    [Classic Risk, 10 v 10], [\[2\]], [0.568], [0.568],
  ),
  caption: [Published figures, and ours. The figures from \[2\] are second-hand, from transcriptions.],
) <published>

= Sensitivity to each reading

#ref(<readings>); repeats the findings on battles under other readings of the text. Only one of them changes: if a 7 or an 8 gives nothing, the cards do more than break ties. The table of which card beats which changes none, because no card can bridge a gap that is larger than the bonus.

#figure(
  ruled(words: 1, widths: (23.2%, 22.2%, 18.8%, 17.1%, 18.8%, ),
    ([Reading], [Cards decide between unequal stacks], [Recruits that come from the 6], [The side with more 6s wins], [A winner wins the next battle],),
    [Our reading], [0%], [81.3%], [100%], [79.4%],
    [Nothing on 7 and 8], [#strong[9.7%]; †], [81.3%], [100%], [78.5%],
    [Ties go to the attacker], [0%], [81.3%], [100%], [79.4%],
    [Losses are rounded down], [0%], [81.3%], [100%], [79.4%],
    [Cards with no draws], [0%], [81.3%], [100%], [79.4%],
  ),
  caption: [The findings on battles under each reading. A dagger (†) marks a conclusion that flips.],
) <readings>

Level stacks are common early in a whole game, so the rule for ties might matter there. If ties go to the attacker, the first of two players is still favoured, and wins 71.7% (66.3% to 77.1%).

= Limits

These results should be read with the following limits in mind.

- They are about the rules as we read them. We cannot check that this is what their author meant.

- In a single battle, each side plays only to win that battle. It does not retreat, or save units for later. An edge for the attacker is not a fault in itself, since it may be what keeps a game moving.

- What holds for the sizes of army that we tried need not hold for larger ones.

- The whole games were played by bots, which make no deals, bear no grudges and may use a rule less well than people would. Their results are for one map and one number of players at a time.

- Each 95% interval stands alone, so about one in twenty will miss the true figure.

- The boards are our own. A mean over the family says what to expect of a board that fits the text, but the real board may be unlike any of ours.

- Our boards look the same from each corner. If the real one does not, that may outweigh the order of play.

- The bots play their cards perfectly, by picking at random. A person who reads a rival well would gain more.

= Advice

#strong[Put 2,000 neutral soldiers on each marked area.]; #ref(<race>); holds because the areas are free. Guards that outnumber a starting stack make each player recruit, so the race no longer goes to whoever sets off first. We chose this number on the family, and tested it on 60 new boards (#ref(<advised>);). With two players it lowers the first player's share, and the change is −19.7 (−25.2 to −14.3) points. With four the change is −5.8 (−13.0 to +1.4) points, which is not clear. The price is that the die matters in each game, and a game of four lasts 25 (21 to 30) rounds in place of 25 (20 to 30).

#figure(
  ruled(words: 1, widths: auto,
    ([Rules], [Four players (fair is a quarter)], [Two players (fair is a half)],),
    [As written], [36.7% (30.1% to 43.4%)], [71.8% (66.3% to 77.4%)],
    [With guards], [31.0% (26.7% to 35.2%)], [52.1% (48.4% to 55.7%)],
  ),
  caption: [The first player's share of the wins on new boards. Each figure is from 720 games.],
) <advised>

#strong[To make the cards matter, let both the 6 and the winning card be worth 2,000.]; After four rolls each, 75.2% of battles are then close, in place of 11.8%, and the 6 gives 47% of the recruits. In whole games of four on the new boards, the share of close battles rises from 10.5% (8.5% to 12.4%) to 68.2% (64.3% to 72.1%). This moves luck and does not remove it, since against a sound opponent a card is a guess. We tested the two changes separately, and not together.

= Conclusion

Between players who have rolled equally often, the cards can only break ties, which are 11.8% of battles after 4 rolls each. The 6 gives 81% of all recruits. In whole games, the first of four players wins 31.6% (25.6% to 37.6%) of the time, and the first of two wins 71.9% (66.1% to 77.6%), though this varies much from board to board. The cards can swing only 11.9% (10.9% to 12.9%) of the battles in a game, while a single 6 adds +14.2 (+11.9 to +16.5) percentage points to its roller's chance of winning. The game's eight-sided die at best shortens it a little.

On new boards, putting 2,000 neutral soldiers on each area that a player needs brought the first of two from 71.8% to 52.1% (48.4% to 55.7%). Making both the 6 and the winning card worth 2,000 lets the cards swing 68.2% (64.3% to 72.1%) of battles.

= How to reproduce this paper

This paper was written by version 0.2.0 of the program exactrisk, from the rules #emph[overwhelm];\. Each result, in the prose too, is computed when the paper is built. The sampled figures use boards that are numbered from 1, and from 1001 where advice is tested on new ones. A board's number fixes the board and the seeds of its games, and the stand-in is number 0. This command builds it again:

#raw(block: true, "python -m analysis.papers overwhelm")

#references(
  [Overwhelm. The unsigned rules and design notes for a board game.],
  [J. A. Osborne (2003). Markov chains for the RISK board game revisited. Mathematics Magazine 76(2). Its introduction was consulted; its tables are known second-hand, through transcriptions.],
  [A. Isaksen, C. Holmgård, J. Togelius and A. Nealen (2016). Characterising score distributions in dice games. Game & Puzzle Design 2(1), 24–37. Its abstract and introduction were consulted.],
)
