#import "layout.typ": *
#show: paper.with(
  title: "Rivers, trade and powers",
  subtitle: "What can be said about Risk of Thrones, and what cannot",
  byline: "The exactrisk project",
  abstract: [Risk of Thrones adds castles, rivers, trade and four magical powers to Risk. We solve its battles exactly. To beat 10 defenders nine times in ten takes 16 attackers in the open and 27 at a castle, but 65 across a river, if we ignore the caps on armies, and read a castle as defending with eight-sided dice and a river as giving the attacker three-sided ones. A full castle is nearly safe from one attack by a full city, but not from 3 such attacks, on that reading, unless it is reinforced. The game's map is not public, so we generated 12 of the real size. For each territory needed, trade pays more than land on most of them, unless the rules are read so that a region pays for cities that its holder need not own. We then had four computer players fight out whole games on those maps, with the fog and the cards. At the price that we assumed, making straight for a power gave no clear gain against our two strongest players, though it reached the power's second level early in only 27⁠–⁠64% of games. Among those players, the first won 33⁠–⁠36% of the games, and the last 18⁠–⁠22%. Giving the later players 2, 4 and 6 extra units narrowed that gap, with no new training.],
)

= Introduction

Risk of Thrones is a board for the game site WarGear \[1\]\. Its author added terrain, castles and rivers to classic Risk, and then two new ideas. One is #emph[trade];, which pays a player for cities that roads or seas connect. The other is a set of four magical #emph[powers];, each meant to bring different advantages at the price of a sacrifice. We ask what each kind of ground is worth, whether trade can compete with holding land, and whether the four powers are a fair choice.

Osborne \[2\] solved a Risk battle as a Markov chain, and Hendel and others \[3\] studied how its odds change with the number of faces on its dice. That is the right tool here, because ground on WarGear changes the size of a die. The other two questions need a map. The board's page gives its size but not its borders, so we generated maps of that size, and we say of each finding whether it needs one.

= The verdicts

In #ref(<verdicts>);, a #emph[sampled]; figure comes from games between computer players, and the others involve no sampling. Brackets hold a 95% interval, and a range with a dash runs over the cases tried, such as ways to play. A #emph[point]; is a percentage point. Under “Basis”, the figure after “rival” is the most points that a rival strategy gained against our trained player.

#flowing[#figure(
  ruled(words: 5, widths: (22.8%, 27.9%, 26.0%, 13.4%, 9.9%, ),
    ([Question], [Answer], [Figure], [Basis], [Level],),
    [Which ground defends best?], [A river, under each reading of its −3.], [ignoring caps, 65 attackers with d3s beat 10 nine times in ten, and 27 do at a castle], [exact], [battle],
    [Is a full castle impregnable?], [Nearly, to one attack from a city. Several take it, if it rolls d8s and is not reinforced.], [0.9% for one attack, and over 90% for 3], [exact], [battle],
    [Does trade pay more than land, for each territory needed?], [Usually, unless a region pays for cities that its holder need not own.], [on 12, 10 and 1 of 12 generated maps, under the three readings], [exact], [board],
    [Which power's income repays its cost first?], [Red Rhllor's, on 11 of 12 generated maps.], [in 0.9 turns on the median map, for a quarter of the map and a price that we assume, and without the walk], [exact], [board],
    [Is any power worth making straight for?], [We found no clear gain against our sound bots, at the price that we assume. They may use the powers badly.], [the best rush gains +0.7 (−3.1 to +4.5) points], [sampled; rival +3.3], [whole game],
    [Is the first of four favoured?], [Yes, for our two sound but similar bots, on average over the generated maps.], [it wins 33⁠–⁠36%], [sampled; rival +3.3], [whole game],
    [What would narrow that edge?], [0, 2, 4 and 6 extra units.], [the first then wins 26⁠–⁠29%], [sampled; rival +3.3], [whole game],
  ),
  caption: [The questions and their answers.],
) <verdicts>]

= The rules as modelled

#strong[Battles]; are those of classic Risk, with up to three attack dice against two. The two best on each side are compared in order, and the defender wins ties. “10 v 10” leaves out the attacker who must stay at home. Mountains, forests, swamps, ruins and archipelagos, which we call #emph[terrain];, defend at +1, and castles at +2. An attack across a river is at −3. WarGear's game logs show that a positive #emph[modifier]; adds faces to the die \[4\], so +2 turns a six-sided die (a d6) into a d8, and we take −3 to give a d3. Most territories have a #emph[cap]; on their units: 25 for a city, 30 for a castle or a sea, 20 for terrain on land, 15 for a power's site, and 10 for the top level of the Dragons or of Rhllor.

#strong[Income.]; The text gives no base income, so we use the classic one unit for each three territories, and at least three. The board's page gives sets of cards that pay 3, 5, 7, 9, 11 and 13, and then start again. #emph[Land]; pays for a whole region, held with its castle, one unit for each of its “territories”, and pays onto that castle. A region with no castle pays in hand, and needs “all territories plus all cities and ruins”, which suggests that those are not territories. On the #emph[narrow reading];, which our whole games use unless we say otherwise, cities, castles and ruins therefore add nothing to a region's bonus. On the #emph[full reading];, each adds one and must be held. On the #emph[generous reading]; each adds one, but a region with a castle does not need its cities or ruins. Trade pays a unit for each pair of cities that a road joins, and a sea that is held with all its cities pays one for each. Castles count as cities.

#strong[Powers.]; Each power has a #emph[site]; on the map and three #emph[levels]; above it (#ref(<powers>);). A player conquers them in order, like territories, and a level acts for as long as it is held. The text gives no figure for the sacrifice or for the levels' defence. #emph[Our price]; is a #emph[penalty]; of 2 units a turn for a site's holder, and 5 neutral units on each level. #emph[Artillery]; fights as usual, but can neither kill the last defender nor move in.

#figure(
  ruled(words: 4, widths: (13.1%, 18.1%, 38.5%, 30.3%, ),
    ([Power], [Level I], [Level II], [Level III],),
    [The Others], [3 units a turn on the site], [2 more; takes all land north of the Wall without dice; artillery on the North], [1 unit a turn on each ruin held; moves to ruins],
    [The Children], [Sight], [1 unit a turn on each forest held; moves to forests], [Attacks any forest],
    [Dragons], [Sight], [Artillery on cities, castles and ruins], [3 units a turn on level II; attacks any castle at +1],
    [Red Rhllor], [Sight], [1 unit a turn on each city and castle held], [Artillery at +1 on cities and castles],
  ),
  caption: [What each level of each power gives. Sight lets a player see further through the fog.],
) <powers>

#strong[A game]; has four players. The cities are dealt to them with four units on each, which is the middle of the text's range. The rest of the board is neutral, with 3 units on terrain and none elsewhere. The board's page sets a #emph[fog];, which hides all but a player's own territories and their neighbours. In a turn, a player places its income, attacks, and makes one move, which may follow a road. That limit of one is classic Risk's. A sea can be attacked only from a city, a castle or ruins on its shore. The last player left wins.

= Battles with unequal dice <dice>

Each kind of ground only sets the faces of the attack dice, $a$, and of the defence dice, $d$\. So one set of formulas covers them all. A castle has $d = 8$, a river has $a = 3$, and open ground has $a = d = 6$\.

Let the attacker roll 3 fair dice with $a$ faces, and the defender 2 with $d$ faces. Summing over the orders in which the dice can fall gives the chance $P_(k)$ that the defender loses $k$ units in that round, for all positive whole $a$ and $d$: #fit($ P_(0) = cases(gap: #0.5em, display(frac(( d + 1 ) ( 2 d + 1 ) ( 3 d^(2) + 3 d - 1 ), 30 a^(3) d)) quad & "if " a >= d , display(frac(6 a^(4) - 30 a^(3) d - 15 a^(3) + 30 a^(2) d^(2) + 30 a^(2) d + 10 a^(2) - 1, 30 a^(2) d^(2))) quad & "if " a < d) $); #fit($ P_(1) = cases(gap: #0.5em, display(frac(( d + 1 ) ( 30 a d^(2) + 30 a d + 30 a - 12 d^(3) - 33 d^(2) - 37 d - 8 ), 60 a^(3) d)) quad & "if " a >= d , - display(frac(( a - 1 ) ( 42 a^(3) - 60 a^(2) d - 33 a^(2) - 23 a - 8 ), 60 a^(2) d^(2))) quad & "if " a < d) $); #fit($ P_(2) = cases(gap: #0.5em, display(frac(12 a^(3) d - 6 a d^(3) - 12 a d^(2) - 12 a d - 6 a + 3 d^(3) + 10 d^(2) + 9 d + 2, 12 a^(3) d)) quad & "if " a >= d , display(frac(( a - 1 ) ( 6 a^(3) - 3 a^(2) - 5 a - 2 ), 12 a^(2) d^(2))) quad & "if " a < d) $);

#figure(
  ruled(words: 1, widths: auto,
    ([From], [2 v 1], [1 v 2], [1 v 1], [3 v 0], [2 v 0], [1 v 0], [0 v 1], [0 v 2],),
    [3 v 2], [4771/13824], [6163/13824], [0], [1445/6912], [0], [0], [0], [0],
    [2 v 1], [0], [0], [163/288], [0], [125/288], [0], [0], [0],
    [1 v 2], [0], [0], [55/384], [0], [0], [0], [0], [329/384],
    [1 v 1], [0], [0], [0], [0], [0], [5/16], [11/16], [0],
  ),
  caption: [The chance that one round leads from the state of each row to that of each column, in a battle that starts at 3 v 2. The rows of the states in which the battle is over are left out.],
) <matrix>

With the like formulas for fewer dice, these are the entries of a Markov chain on the numbers $( m \, n )$ of attackers and defenders. While all five dice are thrown, the chance $W$ of taking the territory obeys #fit($ W( m \, n ) = P_(0) thin W( m - 2 \, n ) + P_(1) thin W( m - 1 \, n - 1 ) + P_(2) thin W( m \, n - 2 ) . $); #ref(<matrix>); is the whole chain for a small attack on a castle, which succeeds with the chance 112074415/254803968, or 44.0%. A long siege costs $s = ( P_(1) + 2 P_(0) ) \/ ( P_(1) + 2 P_(2) )$ attackers for each defender, by the limit law \[5\]\. For a castle that is 5699/3517, or 1.62, and the variance for each defender is 5.39.

#theorem[A floor on attrition, however many dice attack][Let the attack dice have $a$ faces and the two defence dice $d >= a$, and put $q = ( a - 1 ) \/ d$\. However many dice the attacker may throw, a long battle costs it at least $( 1 - q ) \/ q$ units for each defender.] <river>

#proof[A defence die loses only if it shows less than $a$, which has the chance $q$\. So a round kills at most $2 q$ defenders on average, and the other of its two deaths, at least $2 ( 1 - q )$, are attackers.]

Across a river the bound is 2, which is more than a castle costs. The true figure is 4.31 with three dice, and would still be 2.53 with six.

= Exact results

== What is each kind of ground worth?

We measure each kind of ground by the attackers that are needed to beat 10 defenders nine times in ten (#ref(<sites>);). For now we ignore the caps. A battle in the open is that of classic Risk, and needs 16 attackers. Terrain raises this to 22, and a castle to 27. A river raises it to 65, so it is a far better defence than a castle.

The table also gives the $s$ of #ref(<dice>);, which we call the #emph[attrition];\. It is above 1 everywhere but in the open. So a large battle between equal armies favours the defender there, while in classic Risk it favours the attacker.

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

== Do the caps make castles impregnable?

A castle holds 30 units and a city only 25, so one attack from a full city takes a full castle just 0.9% of the time. No capped neighbour does better than 3.6%. But there are three ways round the caps, and each of the following takes the castle nine times in ten.

- Open countryside has no cap, and an army of 67 can attack from there.

- The defender's losses carry over, so 3 #emph[waves]; are enough, each an attack from a full city. If the defender adds eight units after each wave, it takes 6.

- One wave is enough after 4 strikes by Red Rhllor's artillery, each of which starts with 10 fresh units.

== Does trade pay more than land? <trade>

This needs a map. The real one has 268 territories, and so does each of our 12. They follow the outline of the novels' world, with its regions, castles, seas and sites. Their cities, ruins, terrain, inland borders, rivers and roads are drawn at random. The median map has 76 \[66 to 96\] cities and castles, 21 \[14 to 29\] ruins and 19 \[10 to 33\] forests, with the ranges in square brackets.

We add up all that a map's trade pays, and divide by the territories that it needs. We do the same for its regions. Regions do not overlap. So land pays a little under one unit for each territory on the narrow reading, where it needs castles that add nothing. It pays exactly one on the full reading, and more on the generous one. A city can trade along several roads and seas, so trade's rate depends on how many routes share each city. #ref(<rates>); shows that the answer turns on the reading. Trade pays more on 12 of the 12 maps under the narrow one and on 10 under the full one, but on 1 under the generous one.

#figure(image("rates.svg", width: 100%), placement: auto,
  caption: [What trade and land pay on each map. The dashed line is equal pay, and land pays more above it.]) <rates>

== Which power repays its climb first? <payback>

Let a player who stands next to a site lose $C$ units, on average, in a #emph[climb]; that takes it and some of its levels. We put 5 neutrals on the site as on each level, give the player an ample army, and count the unit that it leaves on each. All three levels then cost a median of 20.1 units. If the levels pay $I$ units a turn and the penalty is $p$, the climb is repaid after $C \/ ( I - p )$ turns. We take the player to hold a random quarter of the map, so Red Rhllor pays a quarter of the map's cities and castles, the Children a quarter of its forests, and so on. The Others also earn from the land that they take without dice. An owner of the real map can therefore count the answer. Rhllor is the quickest on 11 of our 12 maps (#ref(<payback-table>);). On the first, it stays so with 1 to 10 neutrals on a level, and any penalty up to 5. This counts income alone. It gives no value to sight, reach or artillery, which are most of what the Dragons offer, and it charges nothing for the walk to the site.

#figure(
  ruled(words: 1, widths: (13.4%, 28.8%, 31.1%, 26.7%, ),
    ([Power], [Income from all three levels], [Turns to repay its quickest climb], [Penalty that ends all profit],),
    [The Others], [14.7 \[13.5 to 18.9\]], [1.6 \[1.2 to 1.7\]], [15 \[14 to 19\]],
    [The Children], [4.8 \[2.5 to 8.2\]], [5.5 \[2.4 to 30.2\]], [5 \[3 to 9\]],
    [Dragons], [3.0], [20.1], [3],
    [Red Rhllor], [19.1 \[16.5 to 24.0\]], [0.9 \[0.7 to 1.8\]], [20 \[17 to 24\]],
  ),
  caption: [What each power pays on the median map, at our price and with neutrals on the site too. Square brackets give the range over the maps.],
) <payback-table>

== How uneven is the deal of cities? <deal>

On the first map, the 71 cities do not go evenly into four hands, so the last player gets 17 where the others get 18. That costs it over a unit a turn, since its mean first income is 8.6 against 10.0. The luck of the deal matters more. One deal in ten pays the first player 8 or less, and one in ten pays 12 or more.

= Whole games

== The bots, and how far they can be beaten <bots>

Our computer player, or #emph[bot];, prices each territory by the income, trade and regions that it would bring, and guesses at what the fog hides. It values a level by its income, plus a #emph[prize]; that training sets, and will gather an army and march to a site if that repays the walk. Its formulas are in \[6\]\. We trained it for 20,000 games on the first map, and then spent 10,000 more on breeding a #emph[challenger]; to beat it.

Alone among trained bots, the challenger wins +1.4 (−0.6 to +3.6) points more than an equal share on that map, and +3.3 (−0.5 to +7.1) over all 12. Neither gain is clear. The training carries over to the other maps, since the untrained bot gains −4.1 (−6.6 to −1.5) there. A #emph[field]; is a table of like players, and our two #emph[sound]; fields are those of the trained bot and of its challenger. They play much alike, so we add two that play very differently. In one, each player #emph[rushes]; to the Others' site at once, and in the other to Red Rhllor's. Both are easily beaten (#ref(<worth>);), but they show what happens when a power is contested. From here on, a range in round brackets is the 95% interval for a mean over the maps.

== Which rules come into play?

We followed 72 games in each field, move by move (#ref(<in-play>);). Castles are fought over all the time, but a full one is attacked in under one game in ten, so the caps of a siege seldom bind. Rivers are crossed in about one battle in a hundred, and artillery is rarer still. In the first 10 rounds of turns, Red Rhllor is taken in most games, and the Children and the Dragons in under one in ten. Later the winner takes nearly everything, so we do not count that.

#flowing[#figure(
  ruled(words: 1, widths: auto,
    ([], [Trained], [Challenger], [All rush the Others], [All rush Rhllor],),
    [Battles in a game], [1,236], [1,358], [1,182], [1,171],
    [For a castle], [11.5%], [10.6%], [10.9%], [11.8%],
    [Across a river], [0.9%], [0.9%], [0.9%], [1.0%],
    [By artillery], [0.1%], [0.1%], [0.1%], [0.1%],
    [Sets of cards in a game], [23], [28], [23], [23],
    [Early income from trade], [41%], [39%], [39%], [39%],
    [Early income from land], [15%], [15%], [18%], [16%],
    [Level II held early: The Others], [21%], [28%], [94%], [36%],
    [Level II held early: The Children], [4%], [3%], [1%], [6%],
    [Level II held early: Dragons], [1%], [0%], [0%], [0%],
    [Level II held early: Red Rhllor], [88%], [90%], [85%], [99%],
  ),
  caption: [What happens in ordinary games. Early means each player's first 10 turns, and a level counts if any player held it. The income leaves out cards and powers, and the rest of it is the base.],
) <in-play>]

== Does any power win games?

Winners end up holding powers because they are winning, so we changed what one player does instead. It either rushes a power, or is barred from it, as in the restricted play of Jaffe and others \[7\]\. A ban says nothing of a power that nobody takes, so we barred only the two that are in use. A barred player cannot finish off a rival who hides in those levels, so these games go to the leader in territories after 30 rounds.

The rusher holds level II within 10 rounds in 27⁠–⁠64% of the openings that we followed, depending on the power. No rush clearly gains in either sound field (#ref(<worth>);), and the best gains +0.7 (−3.1 to +4.5) points. Nor does a ban clearly cost or gain anything there, and the intervals allow a cost of at most 3 points. Either the powers are worth about what they cost at our price, or our bots use them badly, and we cannot tell which.

When the other three rush a power, a player who is barred from it wins more than an equal share, by +19.3 (+15.8 to +22.7) points for the Others and +8.0 (+3.7 to +12.3) for Rhllor. Each site has room for one holder, and those who fight over it seem to wear each other out. That is a fault of those two fields. The one rush that clearly pays is to Rhllor's site while the rest fight over the Others'.

#figure(
  ruled(words: 1, widths: auto,
    ([], [Trained], [Challenger], [All rush the Others], [All rush Rhllor],),
    [Rush the Others], [+0.0 ± 3.9], [+0.7 ± 3.8], [–], [−5.2 ± 3.4],
    [Rush the Children], [−1.0 ± 2.0], [−2.9 ± 4.9], [−8.9 ± 3.0], [−6.1 ± 2.4],
    [Rush Dragons], [−1.6 ± 3.9], [−0.9 ± 3.3], [−5.6 ± 4.4], [−4.0 ± 3.0],
    [Rush Red Rhllor], [−3.3 ± 3.9], [−2.4 ± 3.3], [+12.2 ± 4.1], [–],
    [Barred from the Others], [+0.5 ± 1.8], [+0.5 ± 3.1], [+19.3 ± 3.4], [−0.7 ± 1.4],
    [Barred from Red Rhllor], [+0.9 ± 3.0], [+2.4 ± 3.1], [−5.7 ± 2.3], [+8.0 ± 4.3],
  ),
  caption: [The points that one player gains over an equal share at our price, with the margins of their 95% intervals. It takes each place in the order of play, and each figure is from 576 games. In a rushing field, the lone player adds its rush to that of the field.],
) <worth>

== Does the order of play matter?

For our bots it does (#ref(<seats>);). With the trained bot and the challenger, the first player wins 32.6% (29.2% to 35.9%) and 36.2% (33.3% to 39.1%) of the games, and the last 18⁠–⁠22%. The first is clearly ahead of the last in each field. Over the four fields, the median map gives the first player 32% \[27⁠–⁠39%\]. With 256 games on a map, chance would give nearly as wide a range, so we did not look for a feature of the maps that explains it. The spare cities of #ref(<deal>); are one likely cause, and the race for empty land is another. A game lasts about 20 rounds of turns, and we stopped 3 of the 3,072 after 100.

#figure(
  ruled(words: 1, widths: auto,
    ([Field], [First], [Second], [Third], [Last], [First less last, in points],),
    [Trained], [33%], [26%], [19%], [22%], [+10.5 (+5.4 to +15.7)],
    [Challenger], [36%], [25%], [20%], [18%], [+18.1 (+12.1 to +24.1)],
    [All rush the Others], [30%], [24%], [23%], [23%], [+6.8 (+0.1 to +13.4)],
    [All rush Rhllor], [31%], [26%], [23%], [20%], [+10.7 (+3.7 to +17.7)],
    [Trained, with extra units], [26%], [27%], [23%], [23%], [+2.9 (−1.5 to +7.3)],
    [Challenger, with extra units], [29%], [26%], [22%], [23%], [+6.2 (+1.0 to +11.5)],
    [All rush the Others, with extra units], [27%], [24%], [24%], [25%], [+1.7 (−4.3 to +7.7)],
    [All rush Rhllor, with extra units], [26%], [26%], [23%], [25%], [+1.4 (−4.9 to +7.8)],
  ),
  caption: [Each player's share of the wins, from 768 games a row, without and with the units of #ref(<advice>);\.],
) <seats>

= Advice <advice>

#strong[Give the four players 0, 2, 4 and 6 extra units in their first turns.]; We tried this one list, with no search, so we could use the same deals again. The bots were not trained anew, but a challenger that we bred with the units in force had no clear gain, at +1.5 (−1.3 to +4.6) points. The gap between the first player and the last shrinks by more than half in each field (#ref(<seats>);), and it stays clear only in the challenger's field.

#strong[We advise no price for the powers.]; The price does govern how much they are used. With one neutral unit on a level and no penalty, each power is taken early in most games. But our bots were not trained for that price, and there a ban helps a player by as much as 43 points in a rushing field, and by 11 in a sound one. Bots that play so badly cannot tell us which price is fair.

#strong[If a river is meant to be crossed, make it −1.]; At −3, a full city's 24 attackers beat 10 defenders across a river only 9.8% of the time, so a river with such a garrison is nearly a wall. At −2 they win 53.4%, and at −1 they win 90.5%. A river at −1 needs 24 attackers for nine wins in ten, which ranks it between terrain and a castle. This advice is about single battles, where it is exact. We have not tried it in whole games.

= A check against published values

WarGear's page for the board gives no odds. One public calculator \[8\] does let a territory defend with eight-sided dice, which is a castle. It gives 0.065073490139 as the chance that 4 attackers take three territories in a row, with 3, 2 and 1 defenders and a castle in the middle. We get the same, and agree on all 6 figures that we compared.

= Sensitivity to each reading

Players at a table might add a modifier to the roll, and not change the die (#ref(<readings>);). The order of the kinds of ground stays the same under each reading. But if the modifier is added to each roll, a siege takes 8 waves in place of 3, and a castle across a river can never be taken by any army.

#figure(
  ruled(words: 1, widths: (26.8%, 20.5%, 21.4%, 31.3%, ),
    ([Ground], [More sides (ours)], [Added to each roll], [Added to the highest die only],),
    [Open], [16], [16], [16],
    [Terrain], [22], [31], [22],
    [Castle], [27], [66], [28],
    [River], [65], [172], [36],
    [River and castle], [92], [–], [58],
    [Waves to take a full castle], [3], [8], [3],
  ),
  caption: [The attackers that are needed for 90% against 10, and the waves of a siege, under each reading of a modifier. A dash means that no army is enough.],
) <readings>

The reading of a region also changes what the players earn. In the first 10 rounds, trade brings them 2.1 to 2.8 times as much as land under the narrow reading, and 1.4 to 1.5 times as much under the generous one. We played no games under the full reading. Trade has a head start, because the deal hands out cities. This is total income, and not the rate for each territory that #ref(<trade>); compares. That trade pays sooner does not show that it wins more games.

= Limits

We know neither the real map nor the real price of a power. Our maps share one outline and put the four sites in the same places, so they cannot show how a site's position matters. Our bots are one program with different weights, and were trained and challenged on one map, so the gains of #ref(<bots>); are lower bounds. They put no value of their own on sight or on artillery, and forget what the fog has covered, so they are likely to underrate the Children and the Dragons. In the exact sieges, the defender does not strike back.

= Conclusion

What we can say exactly is about the ground. On our reading, a well-held river is nearly a wall, and a castle is a strong place but not a safe one. A river of −1 would rank between terrain and a castle, though we have not tried that in whole games. The game's two new ideas are harder to judge, because each turns on a figure or a word that the text leaves open. The designer could settle both in a sentence, and our program can then repeat this study on the real map.

= Data and code

The sampled results and the bots are in #raw("analysis/papers/results/thrones.json");, and the seeds in #raw("analysis/studies/");\. In exactrisk 0.2.0, this builds the paper, and #raw("--replay"); plays its games again:

#raw(block: true, "python -m analysis.papers thrones")

#references(
  [psilofyr (2015). Risk of Thrones: Fire and Ice. WarGear, board 6347, version 0.1. #link("http://www.wargear.net/boards/view/6347")],
  [J. A. Osborne (2003). Markov chains for the RISK board game revisited. Mathematics Magazine 76(2), 129–135. #link("https://doi.org/10.1080/0025570X.2003.11953165")],
  [S. Hendel, C. Hoffman, C. Manack and A. Wagaman (2015). Taking the risk out of RISK: conquer odds in the board game RISK. Preprint. arXiv:1512.04333],
  [mclazarus (2026). WarGear API notes. The file docs/wargear-api.md of the program Joshua. #link("https://github.com/mclazarus/joshua")],
  [The exactrisk project. Three theorems on the battles of Risk. Companion paper, version 0.2.0 of exactrisk. analysis/papers/theorems.pdf],
  [The exactrisk project. The computer players behind the exactrisk papers. Companion paper, version 0.2.0 of exactrisk. analysis/papers/bots.pdf],
  [A. Jaffe, A. Miller, E. Andersen, Y.-E. Liu, A. Karlin and Z. Popović (2012). Evaluating competitive game balance with restricted play. Proceedings of the AAAI Conference on Artificial Intelligence and Interactive Digital Entertainment 8(1), 26–31. #link("https://doi.org/10.1609/aiide.v8i1.12513")],
  [sipolac. risk. The README of a calculator for battles and chains of battles. #link("https://github.com/sipolac/risk")],
)
