#import "layout.typ": *
#show: paper.with(
  title: "Did Elite Risk get less luck and more strategy?",
  subtitle: "What an eight-sided die changes, and what it should cost",
  byline: "The exactrisk project",
  abstract: [Elite Risk gives cavalry an eight-sided die in attack, and artillery one in defence. Its authors wanted less luck and more strategy than in classic Risk. We solve its battles exactly, and find that whether there is less luck depends on the measure. When cavalry attacks infantry, its losses vary less in units than in classic Risk. Relative to their mean, in large battles that kill equally many, they vary 17% more. Artillery does not cancel cavalry: 10 cavalry beat 10 artillery 65% of the time, where 10 infantry beat their like 57%. Choosing which units roll gains under one percentage point in battles of up to 10 a side, and 4.7 in one of 60 a side. We then sample whole games between versions of one strong computer player, which does not plan ahead to fortify. In games for two, 69⁠–⁠75% of its battles with five dice open with some d8 in attack, and none in defence. In a game for two, keeping to infantry costs a player 23⁠–⁠29 points. Buying only cavalry is nearly best: the best of three fixed mixes gained at most +0.7 (+0.2 to +1.2) points over it, and a bred challenger +1.3 (−0.5 to +3.3). Charging 3 units of income for 2 elites cuts the cost of keeping to infantry in such a game to about 2 points at worst, but our trained bots then buy no artillery.],
)

= Introduction

Kelly and Lannin thought that the board game Risk had a little too much luck and not quite enough strategy, so they made Elite Risk \[1\]\. It has two #emph[elite]; units beside the usual infantry. Cavalry attacks with an eight-sided die (a d8), and artillery defends with one. In return, elites may not #emph[fortify];, which is the free move between a player's own territories at the end of a turn. This paper asks whether the authors got what they wanted.

Osborne \[2\] gave the odds of a battle between plain armies. Hendel and others \[3\] varied the number of dice and their faces, and Isaksen and others \[4\] also mixed dice of different sizes in one throw. Elite Risk needs something more, because the unit whose die loses is the one that dies, and its owner chooses which units to risk. We solve that game exactly (#ref(<battles>);). Which battles matter depends on what players buy, so we then have computer players, or #emph[bots];, play whole games (#ref(<games>);).

= The verdicts

In #ref(<verdicts>);, a #emph[sampled]; figure comes from games between computer players, and the others involve no sampling. Brackets hold a 95% interval, and a range with a dash runs over the cases tried, such as ways to play. A #emph[point]; is a percentage point. Under “Basis”, the figure after “rival” is the most points that a rival strategy gained against our trained player.

#flowing[#figure(
  ruled(words: 5, widths: (20.4%, 29.5%, 26.1%, 13.9%, 10.1%, ),
    ([Question], [Answer], [Figure], [Basis], [Level],),
    [Does artillery cancel cavalry?], [No. Between elites, the attacker does better than in classic Risk.], [65.0% against 56.8%, at 10 a side], [exact], [battle],
    [Is there less luck in a battle?], [For cavalry, only when counted in units. Relative to their mean, cavalry's losses against infantry vary more.], [17% more, in large battles that kill equally many], [proved], [battle],
    [Is there more strategy in a battle?], [A little. Choosing which units roll now matters, and more so in a large battle.], [at most 0.85 points up to 10 a side, and 4.7 in one of 60], [exact], [battle],
    [Is the discount on cards a real price?], [No. The fewer elites do better, in their own role.], [against 10 infantry, 8 cavalry win 90%, and 10 infantry 57%], [exact], [battle],
    [Do the armies that our bots field have less luck?], [Not relative to their mean losses.], [the scatter of large battles, weighted by the dice that they field, is 1⁠–⁠11% higher], [sampled; rival +1.6], [whole game],
    [Is infantry worth buying?], [A few to defend with, at most, for bots that do not plan ahead to fortify.], [keeping to infantry costs 23⁠–⁠29 points with two players], [sampled; rival +1.3], [whole game],
    [Does buying add strategy?], [Little with two players, where buying only cavalry is nearly best.], [the best of three fixed mixes gains at most +0.7 (+0.2 to +1.2) points], [sampled; rival +1.3], [whole game],
    [What would make infantry worth buying?], [In a duel, charge 3 units of income for 2 elites.], [keeping to it then costs about 2 points at worst], [sampled; rival +0.4], [whole game],
  ),
  caption: [The questions and their answers.],
) <verdicts>]

= The rules as modelled

In each #emph[round]; of a battle, the attacker names up to three of its units to roll, and then the defender names up to two. Cavalry rolls a d8 in attack, artillery rolls a d8 in defence, and all other dice have six sides. The dice are ranked by the number shown, and the top two of each side meet in order. The unit whose die is lower dies, and a tie kills the attacker's. An owner may rank its own equal dice as it likes. Our armies do not count the unit that must stay at home.

The rest is classic Risk on its usual board, with three changes. The income for territories, which is a third of their number and at least three, may be taken in any kinds, while continents give infantry. The text does not say what the starting armies are, and we make them infantry too. From the second set of cards onwards, three cavalry or three artillery cards may pay the previous set's value in that elite, and we let a wild card count as either. And only infantry may make the one fortifying move. A #emph[duel]; is the boxed game for two, in which a neutral army holds a third of the board. For four players, the territories are dealt.

= A battle as a game

A #emph[state]; $u$ of a battle is six counts: the infantry, cavalry and artillery that each side has left. In a round, the attacker first commits a group $G$ of up to three units, and the defender answers with a group $H$ of up to two. Each roll $r$ of those dice then leaves a set $T( u \, G \, H \, r )$ of possible states. There is more than one only if a side has rolled equal numbers with unlike units, and may choose which of them is at risk. The attacker's chance under #emph[best play]; is #fit($ W( u ) = max_(G) min_(H) sum_(r) Pr ( r divides G \, H ) thin max min W( t ) \, $); where the last maximum is over the attacker's part in choosing $t$ from $T$, and the last minimum is over the defender's. $W$ is 1 when no defender is left, and 0 when no attacker is. Each round kills a unit, so $W$ can be filled in from the smallest states upwards.

#figure(
  ruled(words: 1, widths: auto,
    ([From], [I v I], [I v A], [C v I], [C v A], [Attacker wins], [Defender holds],),
    [I+C v I+A], [35/1152], [95/1152], [49/576], [161/1152], [35/144], [161/384],
    [I v I], [0], [0], [0], [0], [5/12], [7/12],
    [I v A], [0], [0], [0], [0], [5/16], [11/16],
    [C v I], [0], [0], [0], [0], [9/16], [7/16],
    [C v A], [0], [0], [0], [0], [7/16], [9/16],
  ),
  caption: [The chance that one round leads from the state of each row to that of each column, in a battle that starts at 1 infantry + 1 cavalry v 1 infantry + 1 artillery. We write I for one infantry, C for one cavalry and A for one artillery, with the attackers first. The states in which the battle is over have no rows, and their columns are merged by who has won.],
) <matrix>

Once the best choices are fixed, what remains is a Markov chain. #ref(<matrix>); has its transitions for the smallest battle with both elites, in which the attacker's chance is 2699/6912, or 39.0%. Two infantry against two would give 36.3%.

= Exact results <battles>

== Does artillery cancel cavalry?

One might expect a d8 on each side to give the classic battle back, but it does not. Larger dice tie less often, and ties are the defender's one advantage. So the attrition is lower (#ref(<round>);), and the attacker does better than in classic Risk at each size up to 30 (#ref(<equal>);). At 10 a side it wins 65.0% of battles instead of 56.8%. Where only one side has its elites, the effect is far greater: 10 cavalry beat 10 infantry 97.0% of the time, and 10 infantry beat 10 artillery only 14.9% of the time.

#figure(
  ruled(words: 2, widths: auto,
    ([Attack], [Defence], [Kills 0], [Kills 1], [Kills 2], [Attrition],),
    [3 infantry], [2 infantry], [2275/7776], [2611/7776], [1445/3888], [0.853],
    [3 infantry], [2 artillery], [6163/13824], [4771/13824], [1445/6912], [1.620],
    [3 cavalry], [2 infantry], [2275/18432], [4417/18432], [2935/4608], [0.321],
    [3 cavalry], [2 artillery], [2193/8192], [21/64], [3311/8192], [0.760],
  ),
  caption: [How many defenders a round kills, with five dice thrown. The attrition is the attackers lost for each defender killed.],
) <round>

#figure(image("equal.svg", width: 100%), placement: auto,
  caption: [The attacker's chance between equal armies, each of one kind. The attacker is named first, and infantry against infantry is classic Risk.]) <equal>

== Is there less luck in a battle? <battle-luck>

A player who plans an attack wants to know how far its losses may stray from those that it expects. In a large battle nearly all rounds have five dice and kill two units, and that gives a simple answer.

#theorem[The scatter][Let the rounds be independent, and let each cost the attacker $X$ units and the defender $Y = 2 - X$, where $X$ has the standard deviation $sigma$\. Let one side have ample units, and destroy the other in a battle that is expected to kill $n$ units in all. The standard deviation of its losses, divided by their mean and multiplied by $sqrt(n)$, tends to #fit($ L = frac(sqrt(8) thin sigma, E [ X ] thin E [ Y ]) . $);] <scatter>

#proof[By the limit law \[5\], killing $D$ defenders costs $s D$ attackers with the variance $v D$, where $s = E [ X ] \/ E [ Y ]$ and $v = op("Var") ( X - s Y ) \/ E [ Y ]$\. Here $1 + s = 2 \/ E [ Y ]$ and $X - s Y = ( 1 + s ) X - 2 s$, so $v = 4 sigma^(2) \/ E [ Y ]^(3)$\. Put $n = ( 1 + s ) D$ into $sqrt(v D) \/ ( s D )$\. The result is the same with $X$ and $Y$ exchanged, so it holds whichever side wins.]

We call $L$ the #emph[scatter];, and #ref(<luck>); gives it for each pairing. It agrees with the solver's limit law. Between elites it is within a fiftieth of the classic one. But in our bots' games, cavalry seldom meets artillery (#ref(<fielded>);). It meets infantry, and there the scatter is 17% #emph[greater]; than in classic Risk. For small battles we use the #emph[doubt];\. It is the number of extra attackers that lift the chance against 10 defenders from one in ten to nine in ten, divided by the number that give an even chance. It rises slightly for cavalry, and falls for infantry that attacks artillery.

Both measures are relative, and a count in units tells another story. Against the same large defence, the standard deviation of cavalry's losses is smaller than infantry's, by 48%. But its mean loss is smaller by still more, by 62%. Relative to the mean, the deviation is thus 39% greater, which is more than the scatter shows because that compares battles with equal deaths. So a given army is surer of its result if it is cavalry. An army that is only as large as its task requires is not.

#figure(
  ruled(words: 2, widths: auto,
    ([Attack], [Defence], [Deviation, σ], [Scatter, L], [Doubt],),
    [infantry], [infantry], [0.81], [2.31], [1.20],
    [infantry], [artillery], [0.77], [2.32], [1.10],
    [cavalry], [infantry], [0.70], [2.71], [1.23],
    [cavalry], [artillery], [0.81], [2.33], [1.21],
  ),
  caption: [Luck in each pairing, where a larger figure means more. The doubt is read from straight lines between exact chances.],
) <luck>

== Is there more strategy in a battle?

In classic Risk no choice within a battle gains anything, with up to 10 units a side. Elite Risk has a real choice, which is whether to roll an elite or to keep it safe. The obvious rule is to roll all the dice that you can, best units first. Best play beats that rule in 62% of the pairings of armies with up to 10 units a side, but against a perfect opponent it gains under one point in each of them. The gain grows with the armies. With 40 infantry a side, and 20 cavalry against 20 artillery, it is 4.7 points for the attacker and 2.7 for the defender.

The choice of army matters far more. Against 10 infantry, the best 10 units for attack are 10 cavalry, which win 97.0% of the time. The best for defence are 10 artillery, which hold 85.1% of the time. An army that is as likely to attack as to defend does best with 4 cavalry + 6 artillery, which beats the best army of one kind by 9.6 points. None of these armies has any infantry.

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

== The bots

Our bots are versions of one program, which plans its attacks from the odds of each battle \[6\]\. To buy, it works out how much each kind would add to an army's force, for attack or for defence according to what that army is for. It adds a #emph[taste]; for each elite, and takes the best. We trained its weights and tastes by self-play, separately for duels and for four players.

We then looked for ways to beat it, among fixed strategies and by breeding a #emph[challenger];\. None in this search clearly gained (#ref(<fields>);), though its intervals allow gains of about five points. A #emph[field]; is a game in which all the players are the same bot. We used the trained bot as one, and as others the rivals that came near it while playing least like it. A finding counts only if each field bears it out. Among four, one such rival takes artillery for all its income, and gains −3.4 (−7.0 to +0.7) points. The “planner” is the program before training, and gains −7.6 (−12.1 to −3.0) in a duel. Brackets hold 95% intervals.

#figure(
  ruled(words: 3, widths: (9.1%, 36.9%, 24.1%, 19.6%, 10.2%, ),
    ([Set-up], [Fields besides the trained], [Best rival], [Its gain, in points], [Fields' games],),
    [Duel], [planner], [challenger], [+0.7 (−3.9 to +5.3)], [4,480],
    [Four], [always buy artillery, keep one stack], [gang up on the leader], [+1.6 (−2.3 to +5.9)], [5,696],
  ),
  caption: [The fields, and the most that any lone rival added to an equal share against the trained one. The games are those that the fields played among themselves.],
) <fields>

== Which armies are really fielded? <fielded>

We followed each player's first 15 turns in 100 duels and 40 games of four, for each field. #ref(<armies>); counts the units bought with income, and the battles that began with all five dice. No field buys any infantry. In duels, nearly all purchases are cavalry, and cavalry meets a defence with no artillery in 69⁠–⁠75% of those battles. Elite meets elite in under a fifth of them in each field. A game has 2.3 to 15.7 sets of cards in those turns, and 9⁠–⁠39% of them are taken as elites. The bots do use their starting infantry to fortify, in 20⁠–⁠88% of their turns.

The last column takes the exact scatter of #ref(<scatter>); for the dice with which each battle began, and averages it. It is above the classic figure in each field, by 1⁠–⁠11%. That only weights the exact figures by how often each pairing occurs, and the theorem says little of a small battle.

#figure(
  ruled(words: 1, widths: (30.9%, 10.2%, 12.3%, 10.2%, 9.1%, 10.2%, 7.0%, 10.2%, ),
    ([Field], [Buys cavalry], [Buys artillery], [Battles], [d8 in attack], [d8 in defence], [d8 in both], [Scatter],),
    [Duel: trained], [100%], [0%], [677], [75%], [0%], [0%], [1.11],
    [Duel: planner], [95%], [5%], [751], [69%], [0%], [1%], [1.10],
    [Four: trained], [73%], [27%], [1,660], [59%], [6%], [16%], [1.08],
    [Four: always buy artillery], [0%], [100%], [1,138], [5%], [32%], [12%], [1.01],
    [Four: keep one stack], [99%], [1%], [671], [68%], [1%], [3%], [1.09],
  ),
  caption: [What each field buys, and the share of its battles in which only the attack, only the defence or both roll a d8 in the first round. The scatter is a multiple of the classic one.],
) <armies>

== Is there more strategy in a whole game? <buying>

The variant's new decision is what to buy, and it adds strategy only if no simple habit does as well as a free choice. So we tied one player to a habit, for its cards as well as its income. We gave it each place in the order of play, and left its rivals free. Jaffe and others \[7\] call this #emph[restricted play];\. A player who keeps to infantry loses in each field, by 23⁠–⁠29 points in a duel (#ref(<habits>);). One who keeps to cavalry loses nothing in a duel, and at most a few points among four. Keeping to artillery is a blunder in a duel, but among four it costs 1⁠–⁠11 points, depending on the field.

#figure(
  ruled(words: 1, widths: auto,
    ([Field], [Only infantry], [Only artillery], [Only cavalry],),
    [Duel: trained], [−23.0 (−24.6 to −21.4)], [−19.6 (−21.2 to −18.0)], [+0.0 (+0.0 to +0.0)],
    [Duel: planner], [−29.0 (−30.6 to −27.4)], [−24.3 (−26.0 to −22.7)], [+0.1 (−0.4 to +0.7)],
    [Four: trained], [−17.2 (−18.8 to −15.5)], [−10.7 (−13.4 to −7.9)], [−3.1 (−6.1 to −0.1)],
    [Four: always buy artillery], [−14.0 (−15.8 to −12.2)], [−3.9 (−6.9 to −0.9)], [−1.5 (−4.0 to +1.0)],
    [Four: keep one stack], [−8.2 (−10.3 to −6.2)], [−1.3 (−3.8 to +1.1)], [+0.4 (−1.4 to +2.2)],
  ),
  caption: [The points that one player gains by a habit. Each figure is from 2,000 duels or 1,200 games of four. The trained bot buys only cavalry in a duel anyway. The field that buys artillery still cashes cards for cavalry, which that habit may not.],
) <habits>

That cavalry does as well as a free choice proves little, since the free bots take no infantry. So we also set buyers who do take it against one who buys only cavalry (#ref(<mixes>);). Buying infantry just for the few units that are placed to defend gains about half a point. Neither heavier mix gains. Those two buyers plan each move anew, unlike our other bots, but a control shows that this by itself makes no clear difference. Last, we bred a challenger against the cavalry buyer, with any tastes allowed. It gained +1.3 (−0.5 to +3.3) points, and 98% of its own purchases were cavalry.

#figure(
  ruled(words: 1, widths: auto,
    ([Mix], [Infantry bought], [Trained], [Planner],),
    [Infantry to defend, cavalry to attack], [5⁠–⁠6%], [+0.5 (+0.0 to +1.1)], [+0.7 (+0.2 to +1.2)],
    [Each unit is infantry one time in four], [25⁠–⁠26%], [−3.0 (−5.6 to −0.4)], [−5.6 (−8.5 to −2.7)],
    [Infantry once a territory has three cavalry], [32⁠–⁠33%], [−0.8 (−2.7 to +1.1)], [−1.8 (−4.7 to +1.1)],
  ),
  caption: [The points that a mix gains in duels against a buyer of cavalry, in each field. The first row is from 2,000 games for each figure, and the others from 500.],
) <mixes>

== Is there less luck in a whole game?

If the dice mattered less, an early lead would be safer, and the deal would count for more. #ref(<signs>); compares both with classic Risk, whose fields are those of \[8\]\. The leader is the player with the most territories. We measure the deal by playing each one several times, and finding how much of the variance in who wins it explains. On each sign, the ranges of the two games overlap, so we find no consistent change. That is weak evidence, and the deal may well count for more in a duel. The first player's edge in a duel remains in each field. It is far larger than in classic Risk with the trained bot, and about the same with the untrained one, so elites may make the first strike matter more.

#figure(
  ruled(words: 1, widths: auto,
    ([], [Classic duel], [Elite duel], [Classic four], [Elite four],),
    [The leader after 3 turns each wins], [90⁠–⁠92%], [89⁠–⁠94%], [38⁠–⁠44%], [29⁠–⁠47%],
    [Variance that the deal explains], [1⁠–⁠4%], [3⁠–⁠12%], [8⁠–⁠16%], [1⁠–⁠17%],
    [The first player wins], [68⁠–⁠69%], [68⁠–⁠84%], [24⁠–⁠29%], [24⁠–⁠26%],
  ),
  caption: [Two signs of less luck, and the first move. Each range runs over the fields, and each figure in it is good to 7 points.],
) <signs>

= Advice: what should an elite cost? <advice>

For buying to be a real decision, infantry must be worth considering. So we raised the price of both elites. A new price changes how to play, so at each one we trained and challenged the bots afresh (#ref(<prices>);). Single battles value an elite at 1.55 to 1.96 infantry, in its own role. At a price of 5/4, keeping to infantry still clearly loses in a duel, by 4⁠–⁠6 points, so we went on to 3/2.

#strong[In a duel, charge 3 units of income for 2 elites.]; Change is paid in infantry, and any fraction is lost, so incomes of 3 to 7 buy 2, 2, 3, 4 and 4 elites. Cards pay as before. Keeping to infantry then costs about 2 points in the worst field, instead of 23⁠–⁠29. Change makes up 6⁠–⁠11% of the units of a player who buys all the cavalry it can. The untrained bot takes no more infantry than that, but the trained ones take 31⁠–⁠80%, with two players or four.

The price makes the choice close, and does not make it deep, since buying all the cavalry that one can loses under five points in each field. It also has a cost, since only the untrained bot then buys any artillery. We did not try pricing artillery by itself. Among four, 5/4 does about as much for infantry as 3/2, and keeps artillery in use in each field.

The price does no harm to the order of play. When the bots that were trained for it play without it, the first player wins more in each field: 68⁠–⁠94% of duels instead of 63⁠–⁠76%, and 26⁠–⁠32% of games of four instead of 24⁠–⁠30%.

#figure(
  ruled(words: 1, widths: (15.8%, 14.0%, 16.0%, 19.9%, 14.6%, 19.6%, ),
    ([An elite's price], [Infantry bought], [Only infantry: gain], [All the cavalry it can: gain], [First player wins], [Best rival gains],),
    [Duel, at 1], [0%], [−29 to −23], [0], [68⁠–⁠84%], [+0.7 (−3.9 to +5.3)],
    [Duel, at 5/4], [3⁠–⁠15%], [−6 to −4], [0], [65⁠–⁠81%], [+3.1 (−1.5 to +7.7)],
    [Duel, at 3/2], [9⁠–⁠63%], [−2 to 2], [−2 to 0], [63⁠–⁠76%], [+0.4 (−4.2 to +5.1)],
    [Four, at 1], [0%], [−17 to −8], [−3 to 0], [24⁠–⁠26%], [+1.6 (−2.3 to +5.9)],
    [Four, at 5/4], [1⁠–⁠22%], [−8 to −1], [−3 to 4], [26⁠–⁠31%], [+2.5 (−1.5 to +6.8)],
    [Four, at 3/2], [7⁠–⁠80%], [−7 to −2], [−4 to 0], [24⁠–⁠30%], [+2.7 (−1.3 to +7.0)],
  ),
  caption: [Each price has two or three fields of its own, found as in #ref(<fields>);, and a range runs over them. Gains are in points, and those of the two habits are each good to three.],
) <prices>

= A check against published values

Nobody seems to have published odds for Elite Risk. But infantry alone is classic Risk, and artillery is a defence with d8s, and one calculator prints odds for both \[9\]\. Under the Elite rules we reproduce the 6 that we took from it. For example, 4 infantry take a territory of 3 infantry and then one of 2 artillery with the chance 0.158341864798. For cavalry and for mixed armies, the program's tests compare its solver with a separate one that lists each throw.

= Sensitivity

The text does not say who commits units first. It does not state that the unit whose die lost is the one that dies either, though its examples imply it. #ref(<readings>); tries the other readings. The casualty rule matters: if the owner may give up any unit, infantry shields the elites, and a few of them are enough. Only one conclusion flips: under that rule, best play can gain more than one point.

#figure(
  ruled(words: 1, widths: (27.7%, 24.1%, 19.8%, 28.4%, ),
    ([Reading], [10 cavalry v 10 artillery (over classic?)], [Points for best play (under one?)], [7 infantry + 3 cavalry v 10 infantry (over half?)],),
    [Our reading], [65.0%], [0.85], [82.2%],
    [The defender commits first], [65.0%], [0.91], [82.2%],
    [The owner picks any casualty], [65.0%], [#strong[1.55];†], [97.0%],
  ),
  caption: [Three findings on battles, under the two other readings of the text. A dagger (†) marks a conclusion that flips.],
) <readings>

In duels between the same bots, keeping to infantry costs 22⁠–⁠27 points if infantry may fortify without limit, and 25⁠–⁠33 points if the owner may give up any unit. So neither a far stronger right to fortify nor the other casualty rule redeems buying only infantry. We did not try mixes under them.

= Limits

Our bots buy whatever makes an army strongest at once, and do not plan their purchases around later fortifying. A player who did might get more from infantry. In whole games they also roll their best units first, which #ref(<battles>); shows to be a little short of best play. Both fields for duels buy nearly all cavalry, so they say little of a duel against someone who defends with artillery, beyond that such a player loses. We did not try elite starting armies, and we studied two and four players only. The authors also wanted one game to differ more from the next, and we have not measured that.

= Conclusion

The authors got a surer attack, but we found no consistent sign of less luck. Each round still stakes two units on one throw. They got a little more strategy, and less than they might have. The smaller payout for cards does not make up for the better die. For our bots, neither does the ban on fortifying, so they hardly have a reason to take infantry. With four players, keeping to artillery costs much less than in a duel. A price on elites makes infantry a close rival to cavalry, though our trained bots then buy no artillery.

= Data and code

The sampled results and the bots are in #raw("analysis/papers/results/elite.json");, and the seeds in #raw("analysis/studies/");\. In exactrisk 0.2.0, this builds the paper, and #raw("--replay"); plays its games again:

#raw(block: true, "python -m analysis.papers elite")

#references(
  [M. Kelly and T. Lannin (2009). Elite Risk: a Risk variant. Forum post, 28 January.],
  [J. A. Osborne (2003). Markov chains for the RISK board game revisited. Mathematics Magazine 76(2), 129–135. #link("https://doi.org/10.1080/0025570X.2003.11953165")],
  [S. Hendel, C. Hoffman, C. Manack and A. Wagaman (2015). Taking the risk out of RISK: conquer odds in the board game RISK. Preprint. arXiv:1512.04333],
  [A. Isaksen, C. Holmgård, J. Togelius and A. Nealen (2016). Characterising score distributions in dice games. Game & Puzzle Design 2(1), 24–37. #link("http://julian.togelius.com/Isaksen2016Characterising.pdf")],
  [The exactrisk project. Three theorems on the battles of Risk. Companion paper, version 0.2.0 of exactrisk. analysis/papers/theorems.pdf],
  [The exactrisk project. The computer players behind the exactrisk papers. Companion paper, version 0.2.0 of exactrisk. analysis/papers/bots.pdf],
  [A. Jaffe, A. Miller, E. Andersen, Y.-E. Liu, A. Karlin and Z. Popović (2012). Evaluating competitive game balance with restricted play. Proceedings of the AAAI Conference on Artificial Intelligence and Interactive Digital Entertainment 8(1), 26–31. #link("https://doi.org/10.1609/aiide.v8i1.12513")],
  [The exactrisk project. What moving first is worth in classic Risk. Companion paper, version 0.2.0 of exactrisk. analysis/papers/classic.pdf],
  [sipolac. risk. The README of a calculator for battles and chains of battles. #link("https://github.com/sipolac/risk")],
)
