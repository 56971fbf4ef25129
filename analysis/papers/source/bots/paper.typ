#import "layout.typ": *
#show: paper.with(
  title: "The computer players behind the exactrisk papers",
  subtitle: "How they choose their moves, how they are trained, and how their games become verdicts",
  byline: "The exactrisk project",
  abstract: [A figure from games between computer players depends on those players. We describe the ones behind five studies of Risk and its variants, so that a reader can rebuild them. The few procedures that we shorten name their source file, and the trained factors are in the data files. One program plays all five games. It searches routes and campaigns where armies conquer, assigns pieces greedily where they march, and imagines short games where a marker races. We give its formulas and weights, the evolution strategy that trains it and looks for ways to beat it, the rules by which a study picks unlike strong players and tests its advice, and the players' known weaknesses. We end with figures to check a rebuild by.],
)

= Introduction

Five papers measure the fairness of classic Risk, Elite Risk, Clone Wars, Risk of Thrones and Overwhelm by letting computer players, or #emph[bots];, play them many times. Those papers state the rules, and this one defines the bots. Their strong bots are all one program, the #emph[planner];, which has an evaluation function, a short search, and named #emph[weights];\. It counts every value in #emph[plain units];, such as infantry, so a value of 2 is worth losing two of them for. A #emph[style]; changes the weights, and may add a #emph[taste]; for a special kind of unit or a #emph[prize]; for a territory (#ref(<styles>);). The planner has no memory, and does not see its rivals' cards or missions. We leave out its code for what none of the five games has: victory points, capitals and the garrisons that guard them, bought powers, and round limits.

A #emph[seat]; is a place in the order of play, a #emph[round]; is one turn for each seat, and a #emph[side]; is a team or a seat with no ally. The planner's #emph[rivals]; are the seats of other sides. A #emph[neutral]; territory belongs to no seat, a #emph[target]; is a neighbour that may be attacked, and a #emph[cap]; is the most units that a territory holds. A #emph[point]; is one percent of the games. In a formula, a weight appears under its name, and #ref(<weights>); has the values. We write $x^(+)$ for $max ( 0 \, x )$, $op("clip") ( x \, a \, b )$ for $x$ held between $a$ and $b$, and $[ dots.h ]$ for 1 if the statement inside is true and 0 if not. Where we shorten a procedure, we name the file of the #raw("exactrisk"); package that defines it in full. The planner is in #raw("play/compiled/bots/planner");, training is in #raw("play/training");, and studies are in #raw("fairness/whole_games");\.

= How the planner values a position <values>

== Battles and force <force>

For each kind of battle on the board, the planner has an exact table of $a$ plain attackers against $d$ plain defenders, up to 40 a side, fought to the end. It holds the chance of winning $P$, the mean attackers lost $L$ and defenders killed $K$, and the mean survivors $S$ of a win. Other sizes are interpolated bilinearly. A larger battle is shrunk in proportion until it fits, and $L$, $K$ and $S$ are scaled back up. The #emph[ease]; of a battle is $e = ( K + 0.01 ) \/ ( L + 0.01 )$ at $a = d = 12$, and $macron(e)$ is that of the board's commonest battle. These estimates only guide decisions; the games themselves use the true odds.

A mixed army is replaced by its #emph[force];, a number of plain units. To find it, we take the ratio of kills to losses in one throw with full dice. A kind's #emph[rating]; in attack is the factor by which that ratio rises when the attackers are of that kind, and its rating in defence is the factor by which it falls when the defenders are. An army's force is the sum of its units' ratings. Where owners choose their casualties, as in Clone Wars, cheap units shield the rest, so the force is the army's size times the geometric mean of the ratings of the best units, one for each die. We write $D_(t)$ for the defending force on a territory $t$\. Its attacking force $A_(t)$ is cut in proportion for the #emph[guard]; of $g$ units that must stay, where $g = 1$, or $g = 0$ in Clone Wars.

Longer plans use rougher figures. The #emph[price]; of a territory is $p_(t) = 0.9 D_(t) + g + 0.2$, and beating a force $u$ that is spread over $n$ territories costs $C( u \, n ) = 0.95 u \/ macron(e) + g n$\. A large army expects to lose $ell$ units against a force $d$, with variance $v$, and an army that expects to have $x$ units to spare succeeds with chance $Phi$: #fit($ ell = frac(d, m) L( 2 m + 4 \, m ) \, quad v = 1.2 ell ( 1 + frac(ell, max ( 1 \, d )) ) \, quad Phi ( x \, v ) = frac(1, 1 + exp ( - 1.7 x \/ sqrt(v + 0.1) )) \, $); where $m$ is the whole number from 1 to 18 that is nearest to $d$\.

== Rivals, patience and danger <rivals>

Let seat $i$ have $n_(i)$ territories, an income $I_(i)$ with bonuses, $h_(i)$ cards, and a total force $F_(i)$, taken as the mean of attack and defence. Let $M_(i)$ be its attacking force beyond its guards, and $q$ a third of what the next set of cards pays. A symbol with no index is the planner's own. A seat's #emph[strength]; $s_(i)$, and the new units $U_(i)$ that it can expect, are as follows; in set-up, both also count the units yet to be placed. #fit($ s_(i) = 1 + F_(i) + "income" dot.op I_(i) + q h_(i) \, wide U_(i) = I_(i) + 3 q op("clip") ( 0.36 ( h_(i) - 2 ) \, 0 \, 1 ) . $); The planner loses patience, so that stand-offs end. In round $r$, let $eta = op("clip") ( ( r - "patience" ) \/ "patience" \, 0 \, 1 )$, and let $zeta$ be the same with twice the patience. Put $f = min ( "focus" \, 8 )$ and $phi = ( f + 30 eta ) ( 1 - zeta ) - zeta$\. Killing a unit of the rival $i$ is worth $H_(i)$, and one of the planner's own units is worth $theta$: #fit($ H_(i) & = ( "hate" + eta thin ( 3 dot.op "thrift" - "hate" )^(+) ) dot.op s_(i)^(phi) \/ Sigma_("rivals") s_(j)^(phi) \, \ theta & = "thrift" dot.op op("clip") ( Gamma^("press" \/ f) \, 0.3 \, 1.2 ) dot.op ( 1 + "careful" dot.op delta ) \, wide Gamma = Sigma_("rivals") s_(j)^(f) \/ Sigma_("own side") s_(j)^(f) . $); For neutrals and allies, $H = 0$\. So an impatient planner first turns on the leader, and later, as $phi$ falls below zero, on the weak. It also gathers its units: #raw("mass"); and #raw("rally"); are raised to at least $0.33 eta$ and $1.3 eta$\. The planner is #emph[dominant]; if $Gamma < 2^(- f)$, and then searches less.

The #emph[danger]; $delta$ guards against the strongest reply. It is the chance that a rival will want to put the planner out for its cards, and will succeed. With $k$ units in hand to place, and $c = C( F + k \, n )$, #fit($ delta = min ( 1 \, "wary" dot.op ( h + 1 ) q \/ c )^(2) dot.op max_(i) Phi ( M_(i) + floor.l "dread" dot.op U_(i) floor.r - 1.3 c \, 2.5 c ) . $); It is zero in set-up, with one rival left, or if the first factor is at most 0.1. When the question is whether to cash a set, $Phi$ is replaced by the chance of the rival's own campaign (#ref(<campaigns>); and #raw("guarding.py");).

== Territories and bonuses <territory>

Let $rho$ be the income for holding the whole board, without bonuses, divided by its number of territories. Any territory is worth $lambda = "land" + "horizon" dot.op rho$\. A #emph[bonus]; $b$ is a set of territories that pays $y_(b)$ a turn, such as a continent. If $w_(b)$ of them can be entered from outside it, holding it is worth $V_(b) = "horizon" dot.op y_(b) \/ ( 1 + "entrances" dot.op w_(b) )$\. Let $c_(b)$ be the sum of the prices of those that the planner lacks, cut in proportion if the bonus needs only some. Taking its member $t$ from the owner $o$ brings #fit($ B_(b) = V_(b) thin ( kappa ( c_(b) - p_(t) ) - kappa ( c_(b) ) ) + H_(o) dot.op "horizon" dot.op y_(b) thin beta \, wide kappa ( c ) = frac("progress", ( 1 + c^(+) \/ ( "closeness" dot.op ( I + 1 ) ) )^(2)) . $); If $t$ completes the bonus, 1 replaces $kappa ( c_(b) - p_(t) )$\. If $o$ holds the bonus then $beta = "breaking"$, and if it holds a share $x$ of what the bonus needs then $beta = "denying" dot.op x^(3)$; a plan counts this harm only for the first member that it takes. A #emph[penalty]; is a bonus with $y_(b) < 0$, such as the units that a power site in Thrones costs its holder each turn. It has $B_(b) = theta V_(b)$ for the conquest that incurs it, and a dominant planner ignores it. In all, taking $t$ brings #fit($ G( t ) = thick & ( lambda + sigma_(t) ) ( 1 + H_(o) ) + Sigma_(b) B_(b) + "card" dot.op q' thin [ "it earns a card" ] - "stranding" dot.op theta g \ & + "steps" dot.op "horizon" dot.op ( Delta ( n + 1 ) + H_(o) Delta ( n_(o) ) ) + ( "kill" + q h_(o) ) [ n_(o) = 1 ] + J_(t) . $); Here $q'$ is a third of the set after next, and $Delta ( k )$ is what a $k$th territory adds to the income, less $rho$\. The term with #raw("kill"); is only for a rival, and for the last rival it is twice #raw("kill"); alone. Only the first conquest of a turn earns a card. The terms $sigma_(t)$ and $J_(t)$ come from missions, prizes and journeys (#ref(<journeys>);), and are otherwise zero.

An attack on $t$ with a force $a$ has the value $W$, with the table read at $( a \, D_(t) )$\. Holding $t$ with a force $x$ has the #emph[risk]; $R$, with the table read at the entry nearest to $( T \, x )$: #fit($ W( t \, a ) = P thin G( t ) + H_(o) K - theta L \, wide R( t \, x ) = ( "fear" dot.op P X_(t) + "trade" dot.op theta thin ( K - L ) )^(+) . $); The #emph[threat]; $T$ is $A_(u) + "boost" dot.op U_(i)$, where $u$ is a neighbour that a rival $i$ holds, chosen so that $e T$ is greatest; with no such neighbour there is no risk. The stake $X_(t)$ is $2 lambda + sigma_(t)$, plus $V_(b)$ for each held bonus that includes $t$, plus #raw("goal"); if $t$ is the planner's last territory. The term $P G$ is dropped if $P <= 0.02$\. A #emph[bombardment]; is an attack that cannot occupy, so it has $P = 0$, and is reckoned against $D_(t) - 1$\.

#strong[An example.]; In the first turn of a classic game for two, each seat has 21 territories, as many units as the other, and no continent. So $Gamma = 1$, and the Duel column of #ref(<weights>); gives $H = 0.499$ and $theta = 0.585$\. The planner holds all of Australia ($y = 2$, $w = 1$) but Indonesia, which has 2 defenders, and it can attack with 5 units. Its income is $I = 7$, and the set after next pays 6 units, so $q' = 2$\. Then $rho = 1 \/ 3$, $lambda = 0.667$, $p = 3$ and $V = 0.584$\. Term by term, $G = 0.9998 + 0.5366 + 0.1014 - 0.0231 - 0.0001 = 1.6147$\. The table gives $P = 0.890$, $K = 1.826$ and $L = 1.511$, so $W = 1.464$ units, and the attack pays by itself.

= A turn of conquest <conquest>

In classic Risk, Elite Risk and Thrones, a turn has four phases, in this order.

#strong[1\. Cash.]; The planner cashes its best set of cards, or keeps it (#ref(<placing>);).

#strong[2\. Place.]; It puts down its new units in batches, and buys their kinds if it may (#ref(<placing>);).

#strong[3\. Attack.]; It fights and moves in, until no campaign or route is worth following (#ref(<routes>);).

#strong[4\. Fortify.]; It moves spare units to where they are worth most (#ref(<fortifying>);).

Before each decision, and so after each battle, the planner fills in any fog, works out the values of #ref(<values>);, and looks for a #emph[campaign];, a plan to win or to put a rival out in this turn. If it finds one, the campaign says where to place, what to attack and how many units move in. If not, it looks for a #emph[journey]; to something distant, which adds to some values, and then follows the rule for the phase. It does neither in set-up, and has no campaign when it fortifies.

== Routes, attacking and moving in <routes>

A #emph[route]; is a run of conquests by one army. It is followed as if each battle were won with $S$ survivors, of which $a' = min ( S \, "cap" ) - g$ go on, and the owners and bonuses are updated at each step. Stopping on $t$ with a free force $a$ is worth $E( t \, a ) = - R( t \, a + g ) - "idle" dot.op a thin [ "no target" ]$\. A step from $u$ to $t$ adds #fit($ pi dot.op ( W( t \, a ) + P dot.op ( E( t \, a' ) - R( u \, g' ) + Lambda - "exposure" dot.op Omega ) - ( 1 - P ) thin R( u \, g ) thin [ P < 0.9 ] - E( u \, a ) ) . $); The chance $pi$ starts at 1, and each step multiplies it by $"discount" dot.op P$\. The garrison $g'$ is the guard and any survivors that do not fit on $t$\. The relief $Lambda$ is the fall in the risk of the planner's other territories whose threat came from $t$\. For each bonus that $t$ completes, $Omega$ counts $V_(b)$ times the chance that some other member falls to its threat. The bracket after $P$ is zero once the last rival is out. A route is worth the greatest of its partial sums, and at least zero.

A step is considered only if $W > 0$ or $P > 0.5$, and a route ends when $pi <= 0.15$ or less than a unit is left. The #emph[best-first route]; takes the step of greatest $W$ each time. A territory's #emph[prospect]; $Q( t \, a )$ is the worth of its best-first route plus $E( t \, a )$\. When several armies are valued in turn, each #emph[claims]; the territories that it reaches with $pi > 0.6$, and the others leave those alone.

To attack, the planner ranks its armies by their best $W$ plus $0.2 A_(t)$\. For each in turn it searches #raw("depth"); steps deep. It tries the best-first route, and also routes that depart from it at just one step. At the first step, such a route may take the attack that ranks second or third by $W$\. At the second or the third step, it may take the attack that ranks second. A dominant planner tries only two steps of the best-first route. The first army whose best route is worth at least 0.02 starts on it, and if there is none, the attacks end. A battle of $a$ units against $d$ is broken off, and everything is decided afresh, when the attackers have fallen to $min ( max ( 2 \, d ) \, a - max ( 1 \, floor.l a \/ 4 floor.r ) )$\.

After a conquest, the planner moves in as many units as it can, best attackers first. But if the old territory still has a target or a threat, it compares four numbers to move: the most allowed, a fifth fewer, half, and the fewest allowed. It maximises the two territories' prospects, 3 steps deep and the larger army first, plus #raw("rally"); times the larger army.

== Campaigns <campaigns>

A campaign has one #emph[aim];, which is a set of territories: those that the mission lacks, those of all the rivals, or those of one rival among several. It is a forest of attacks, with one tree for each army. A step costs $ell + g$ units, and splitting an army costs 2. The forest grows by one territory of the aim at a time, along the way of least rank in Dijkstra's search. A step outside the aim adds its cost to the rank. A step into the aim adds only 0.02 for each untaken territory of the aim beside it, and a dead end counts as having 9, so that it is taken last. An army can spare its force, less 1.15 times its tree's cost, less 1.5. Each unit that a way needs beyond that adds 0.3 to its rank, and 3 more if the units in hand cannot supply it. A step on from the last territory taken is preferred whenever it can be afforded (#raw("paths.py"); and #raw("campaigns.py");).

The units in hand go in 12 lots, each to the army whose chance it raises by the largest factor. An army's chance is $Phi ( "force" - "cost" \, Sigma v )$, but at most 0.1 above $P$ for its hardest battle, and the campaign's chance $chi$ is the product over the armies. The least likely army attacks first, along its cheapest branch.

Aims are compared by the #emph[outlook]; $O$, a guess at the chance of winning the game. Let $hat(s)_(i)$ be $s_(i)$ with $"cards" dot.op q h_(i)$ in place of $q h_(i)$\. The planner's own $F$ here counts the units in hand, and in the outlook after a kill its $hat(s)$ is multiplied by #raw("daring");\. With $c = 1 + C( F \, n )$, #fit($ O = frac(hat(s)^("sharpness"), Sigma_(j) hat(s)_(j)^("sharpness")) dot.op ( 1 - min ( 1 \, "wary" dot.op q h \/ c ) dot.op Phi ( max_(i) ( M_(i) + U_(i) ) - 1.3 c \, 2.5 c ) ) \, $); where the sum is over the seats that are left, and the second factor applies only while two or more rivals are. If $O$ is the outlook now and $O'$ that after success, a campaign is worth $chi O' + ( 1 - chi ) min ( "setback" \, 0.95 ) thin O$\. An aim that wins the game has $O' = 1$\. The best campaign is followed if it is worth more than $O$ and $chi > 0.15$\.

After a kill, $O'$ counts the units lost and the land and cards taken. Sets that must then be cashed may pay for a chain of kills. The force $a$ for the next is what those sets pay, plus half of the force that is left over. A rival costs $c_(i) = 1.15 C( F_(i) \, n_(i) ) + 2$, and among those with $c_(i) < a$ the next has the least $c_(i) - q h_(i)$\. That kill succeeds with chance $Phi ( a - c_(i) \, 2.5 c_(i) )$, and a failure leaves #raw("setback"); times the outlook before it. Then $O'$ is the greatest mean outlook over the lengths of the chain (#raw("aims.py");).

== Missions, powers and journeys <journeys>

If a mission names continents or a rival, and $k$ territories are lacking, each of its territories has $sigma_(t) = "mission" dot.op min ( 1 \, 4 \/ k )$\. A continent of its choice is the one of least price. If it asks for any $m$ territories, $lambda$ rises by $"mission" dot.op min ( 1 \, n \/ m )^(6)$, and the conquest that reaches $m$ gains $4 dot.op "goal"$\. If it also asks for two units on each, it has no campaign, and the planner keeps those units back once $n >= 0.8 m$ (#raw("goals.py");). It does not guess at its rivals' missions.

In Thrones, a #emph[track]; of powers is a chain of territories, its #emph[levels];\. Whatever a level pays onto a territory is a bonus that needs both of them, and a capture without dice is a bonus that counts as paying half a unit. The planner puts no value of its own on the sight or the borders that a level gives, but a style's prize is added to $sigma_(t)$\. A journey seeks what is too far for a route. A territory's #emph[trophy]; is $sigma_(t)$\. If some bonus is paid for that territory alone, as for a level, the trophy also has each $V_(b)$ that it would complete. A positive trophy is multiplied by #raw("travel");\. If some trophy is at least 4, the planner finds the cheapest ways from its armies. A way is worth the sum of its trophies, less $theta ( ell + 0.3 g )$ for each step. When placing or fortifying, the army may first save up to 4 turns of income, each of which multiplies that worth by 0.8. If the best way is worth $j$ and costs $c$, each unit that joins its army earns $mu = "muster" dot.op min ( 1 \, j \/ ( c + 1 ) )$\. Once $Phi ( "force" - c \, 2 c ) > 0.7$, each territory before its end gets $J_(t) = theta ell + j( ell + 1 ) \/ ( c + 1 )$\. If a penalty (#ref(<territory>);) or a prize makes that territory's trophy negative, $J_(t)$ also makes up that loss (#raw("travelling.py");).

== Cashing, placing, buying and drafting <placing>

A set of cards scores the units that it pays, each at its mean rating plus the style's taste. It scores 1.5 less for each wild card, and 0.4 of the territory bonus more for each card of a held territory. The best set is cashed if the rules demand it, if $delta > "alarm"$, or if it allows a campaign with a better outlook than any plan without it. Otherwise it is kept if sets keep rising in value and it scores less than $"hoard" dot.op F$\.

New units go down in batches. The planner shortlists the 3 territories that would rank highest as attackers with the whole hand, and finds their prospects 8 steps deep; for the rest, $Q$ is just $- R$\. A batch of $k$ units on $t$ has the rate #fit($ frac(Q( t \, A_(t) + k ) - Q( t \, A_(t) ), k) + "mass" dot.op frac(A_(t) + k, A_(t) + k + 8) + mu thin [ "a journey starts here" ] - ( "idle" + 0.1 ) [ "no target" ] . $); Two sizes of batch are tried. One is all the units that are left. The other is a sixth of the units that the planner had to place at first; on a shortlisted territory, it is a third of those left if that is more. The batch with the best rate is placed and claims its route, and this is repeated until no units are left. A dominant planner shortlists 2 and looks 4 steps ahead. In set-up, the planner shortlists 2, looks 3 steps ahead, adds $"outlets" dot.op 8 \/ ( 8 + A_(t) )$ to the rate for each target of $t$, and places one unit of the best batch.

Where kinds of unit are bought, the planner tries one of each kind, with the rest of the batch spent on plain units. The stack scores $alpha$ times its attacking force and $1 - alpha$ times its defending force. A special kind adds its cost times $( "taste" - "numbers" )$, and a kind that may fortify adds 0.01. Less than one plain unit's cost may be left over for, or borrowed from, the later batches, and it scores as that part of a unit. The planner buys an eighth as many of the best kind as it can afford, but at least one, and then chooses again. Here $alpha$ is 1 in a campaign, $min ( 1 \, "offence" )$ for a shortlisted stack with a route of some worth, and otherwise 0.2.

In a draft, a bonus of $k$ members, of which the planner has $m$ and others have $x$, gives each free member $V_(b) ( m + 1 ) \/ ( k^(2) ( 1 + x ) )$, and $"breaking" dot.op V_(b)$ more if a rival lacks only that one. A territory also gets $0.3 sigma_(t)$, 0.05 for each neighbour that the planner holds, and −0.01 for each other. If a territory's total is $xi$, the planner adds a uniform random amount of up to $0.6 ( op("abs") ( xi ) + 0.05 )$, and it picks the territory with the greatest result.

== Fortifying <fortifying>

A territory at the front has a #emph[pull]; $z_(t)$ on spare units, which is the greatest over its targets $u$ of #fit($ min ( 1 \, e ) dot.op ( "front" + "lure" dot.op ( op("clip") ( G( u ) \/ ( 2 + p_(u) ) \, 0 \, 4 ) + H_(o) ) ) \, $); where $G$ counts no card. The start of a journey has $mu$ more. Pull spreads inwards breadth first, and is multiplied by 0.6 at each step. A garrison of $x$ units is worth $N( t \, x ) - R( t \, x )$, where $N( t \, x ) = z_(t) x thin ( 1 + "mass" dot.op x \/ ( x + 8 ) )$\. The planner tries each legal move of all or half of a territory's movable units, and makes the one that adds most, if that is over 0.01.

== Fog <fog>

In fog the planner makes one guess at the board, and plays as if it were true. Each rival spreads breadth first into the fog from where it is seen, until it has as many territories as the planner. Each other hidden territory goes to the smallest rival if it was dealt, and otherwise keeps its starting neutrals. Rival $i$ is taken to have $"unseen" dot.op min ( 1 \, n_(i) \/ n )$ times the planner's units, and those not in sight are spread evenly over its hidden territories, with at least one on each (#raw("guessing.py");).

= Marching, in Clone Wars <marching>

Here every piece may move one step, and then the battles are fought. The planner sets up as in #ref(<placing>);, but in play it has no routes or campaigns, and $delta = 0$\. A territory's worth $X_(t)$ is now $lambda$ if it is held, and otherwise $G( t )$\. Its threat $T$ is #raw("pooling"); times the sum of $A_(u)$ over the rivals' neighbouring stacks, plus the greatest $"boost" dot.op U_(i)$ among their owners. Its pull $z_(t)$ is #raw("front"); if it borders a rival, plus #raw("lure"); for each neutral neighbour, and is raised to 0.7 of any neighbour's pull. Ending the turn there with an attacking force $x > 0$ is worth #fit($ Y( t \, x ) = X_(t) - ( "fear" dot.op P X_(t) + "trade" dot.op theta thin ( K - L ) )^(+) + N( t \, x ) \, $); with the table read at $( T \, x )$, and an empty territory is worth nothing. An ally's pieces add to the defence, and add $X_(t)$ to what could be lost. If $t$ must first be fought for, the worth is $H_(o) K - theta L + P thin Y( t \, max ( 1 \, S ) )$, with the table read at $( x \, D_(t) )$\.

A #emph[march]; sends one piece, half, all but one or all from a territory to a neighbour. In a #emph[joint attack];, the held neighbours of a target all send pieces, in one of three ways. Each sends all its pieces, or each sends all but one, or each sends all but one only until the attack has $2 D_(t) + 2$ pieces. A march or a joint attack is rated by the change in the territories' total worth, divided by the square root of the pieces moved. The planner makes the move with the best rating, and then rates the moves again. It stops when the best rating is below 0.01. Once it has sent pieces against a stack, it multiplies the threat from that stack by $1 - P$\. Where retreat is allowed and $P < 0.95$, it fights one throw at a time. After the first throw, it retreats unless $P lambda ( 1 + H_(o) ) + K > theta L$, where $K$ leaves out any neutrals that are killed.

New pieces go down all at once or a sixth at a time, where they add most for each piece. What they add is the greatest of three figures: the rise in $Y$ where they stand, the rise in the worth of an attack next door by all but one of the pieces on each held neighbour, and the worth of the empty neighbours that they could fill (#raw("marching.py");). They are bought with $alpha = 0.75 dot.op "offence"$\.

= Racing, in Overwhelm <racing>

Here a turn is one recruiting roll or one step of a marker, and a seat wins by holding its three #emph[goal areas];\. The planner's options are to recruit, to take its whole stack to a neighbour, or, from one of its goal areas, to take half. It judges them by #emph[rollouts];, which are imagined games of 5 rounds in which every seat follows a rule of thumb, and losses are not rounded.

No bot chooses the card for a battle. The game draws the winner with the chance $P$ that results when both sides play as well as they can, which is to play each card a third of the time. Let the #emph[lead]; be the attackers less the defenders. Then $P$ is 0 for a lead of −500 or less, a third for any other lead up to 0, two thirds for a lead up to 500, and 1 for more. Rollouts use the same chance. An empty neutral area is entered with no battle, so $P = 1$\. Neutral guards defend like any other stack, but they do not move or recruit, and they leave the board when beaten.

Let $m_(i)$ be the fewest steps in which seat $i$ can visit the goal areas that it lacks, whatever guards or armies are in the way. The seat's #emph[destination]; is the first area of that tour. The rule of thumb scores recruiting, where it is allowed, as $- "hurry"$\. Suppose that a step with the whole stack succeeds with chance $P$, and shortens the distance from the marker to the destination by $k$, which is negative for a step away. That step scores #fit($ P dot.op ( k + psi ) - "shyness" dot.op ( 1 - P ) - 0.4 . $); The harm $psi$ is zero unless the target is a rival's, and is then 0.2. If the target has that rival's marker or is one of its goal areas, $psi$ rises by #raw("spoiling");, or by #raw("blocking"); if the rival's $m_(i)$ is at most 2 and less than the mover's. Each score gets a uniform random addition of up to 0.3, and the highest is played.

The rule of thumb may #emph[head off]; a rival whose $m_(i)$ is less than the mover's. Take each goal area of such a rival that the mover stands on or does not hold, and let $d$ be the mover's steps to it. If $1 <= m_(i) - d + 1 <= "leeway"$ for any, the nearest such area becomes the mover's destination, unless the mover is there already and may not recruit. The untrained planner's #raw("leeway"); is below 1, so it heads nobody off.

Let $gamma = 0.985^(j)$ after $j$ of the planner's turns. A rollout is worth $gamma$ if the planner wins it, and $0.1 ( 1 - gamma )$ if a rival does. Otherwise it is worth $gamma$ times the planner's share of the sum of $( 1 + x_(i) )^("soldiers") \/ ( 1 + "nearness" )^(m_(i))$, where $x_(i)$ is the number of soldiers under the marker of seat $i$\. It counts single soldiers, so a starting stack has $x_(i) = 1000$\. The options are compared in two stages. First, each is played #raw("rollouts"); times, on the same imagined dice. The better half of them, but at least two, are then each played $2 dot.op "rollouts"$ more times. The planner takes the one with the best mean over both stages. In each comparison, #raw("trust"); is added to the mean of the move that the rule of thumb would make. A beaten army flees to the marker, or else to the largest stack. The weights are #raw("hurry"); 0.3, #raw("shyness"); 1.2, #raw("spoiling"); 0.5, #raw("blocking"); 3, #raw("leeway"); 0.5, #raw("soldiers"); 0.4, #raw("nearness"); 0.43, #raw("trust"); 0.1 and #raw("rollouts"); 3\.

= Weights and styles <weights-and-styles>

== The tuned weights <tuned>

The planner has one set of weights for each #emph[stage];, which is a kind of game with two sides left or with more (#ref(<weights>);). Classic and Elite Risk use Duel and Crowd, and the boxed game for two uses Duel. With missions, Mission replaces Crowd. Thrones, with its fog and cards, uses Fog, and then Slow once two sides are left. Clone Wars uses March, and Overwhelm uses only the weights of racing (#ref(<racing>);). In every stage, #raw("patience"); is 20, #raw("depth"); is 5 and #raw("discount"); is 0.97. A column of #ref(<weights>); was tuned with the evolution strategy of #ref(<challenger>);, in games against the planner, the fixed strategies and the greedy bot (#raw("analysis/planner/tune.py");). It has a value even for a weight that its games do not use.

#flowing[#figure(
  ruled(words: 3, widths: auto,
    ([Weight], [What it weighs], [Used in], [Duel], [Crowd], [Mission], [Fog], [Slow], [March],),
    [#raw("income");], [income, in strength], [#ref(<rivals>);], [2.24], [2.08], [1.82], [2.13], [6.58], [2.43],
    [#raw("focus");], [aim at the strongest], [#ref(<rivals>);], [1.21], [1.98], [2.1], [1.21], [2.73], [0.624],
    [#raw("hate");], [a rival's unit], [#ref(<rivals>);], [0.499], [0.116], [0.119], [0.314], [0.5], [5.56],
    [#raw("thrift");], [one's own unit], [#ref(<rivals>);], [0.585], [0.699], [0.736], [1.37], [0.703], [1.44],
    [#raw("press");], [cheaper units when ahead], [#ref(<rivals>);], [0.301], [0.301], [0.308], [0.374], [0.122], [0.288],
    [#raw("careful");], [dearer units in danger], [#ref(<rivals>);], [1.62], [1.43], [1.32], [0.786], [0.801], [1],
    [#raw("wary");], [cards that tempt a rival], [#ref(<rivals>);], [1.84], [4.01], [4.5], [2.03], [1.19], [1],
    [#raw("dread");], [new units in a kill], [#ref(<rivals>);], [0.304], [1.1], [0.55], [0.811], [0.39], [1],
    [#raw("land");], [a bare territory], [#ref(<territory>);], [0.217], [0.153], [0.153], [0.233], [0.109], [0.249],
    [#raw("horizon");], [an income of one unit], [#ref(<territory>);], [1.35], [4.95], [6.5], [8.09], [3.22], [29.1],
    [#raw("entrances");], [a bonus's borders], [#ref(<territory>);], [3.62], [0.14], [0.161], [0.328], [0.614], [0.238],
    [#raw("progress");], [nearness to a bonus], [#ref(<territory>);], [0.181], [0.521], [0.442], [0.186], [0.173], [0.591],
    [#raw("closeness");], [turns that count as near], [#ref(<territory>);], [0.774], [0.775], [0.711], [0.822], [0.624], [1.12],
    [#raw("breaking");], [a rival's bonus], [#ref(<territory>);], [4.32], [0.934], [1.07], [1.03], [4.76], [0.668],
    [#raw("denying");], [a rival's part of a bonus], [#ref(<territory>);], [0.00839], [0.226], [0.17], [0.0921], [0.0147], [0.177],
    [#raw("card");], [earning a card], [#ref(<territory>);], [0.0507], [3.27], [4.14], [0.386], [0.127], [0.584],
    [#raw("stranding");], [a unit left as a guard], [#ref(<territory>);], [0.0395], [0.335], [0.286], [0.29], [0.175], [0.436],
    [#raw("steps");], [the steps of the income], [#ref(<territory>);], [0.0642], [0.217], [0.186], [0.234], [0.323], [0.442],
    [#raw("kill");], [putting a rival out], [#ref(<territory>);], [2.45], [7.09], [5.67], [2.25], [1.11], [3.52],
    [#raw("goal");], [a last or winning place], [#ref(<territory>);], [11.1], [8.75], [8.81], [2.99], [17.9], [12],
    [#raw("fear");], [losing a territory], [#ref(<territory>);], [0.0144], [0.733], [0.839], [0.186], [0.144], [0.098],
    [#raw("trade");], [units lost in defence], [#ref(<territory>);], [0.0495], [0.313], [0.307], [0.368], [0.207], [0.597],
    [#raw("boost");], [new units at a border], [#ref(<territory>);], [1.16], [0.159], [0.304], [0.531], [0.782], [0.269],
    [#raw("idle");], [a unit with no target], [#ref(<routes>);], [0.0303], [0.109], [0.0985], [0.196], [0.0916], [0.102],
    [#raw("exposure");], [a new bonus that may fall], [#ref(<routes>);], [0.106], [0.206], [0.164], [0.25], [0.0906], [0.179],
    [#raw("rally");], [one stack, on moving in], [#ref(<routes>);], [2.61], [0.161], [0.18], [0.108], [0.117], [0.045],
    [#raw("daring");], [strength after a kill], [#ref(<campaigns>);], [1.49], [1.57], [1.45], [0.623], [0.522], [1],
    [#raw("cards");], [a card in hand], [#ref(<campaigns>);], [2.99], [1.04], [1.21], [1.7], [0.98], [1],
    [#raw("sharpness");], [how far strength tells], [#ref(<campaigns>);], [1.96], [1.76], [0.986], [1.54], [0.668], [2],
    [#raw("setback");], [what a failure leaves], [#ref(<campaigns>);], [0.594], [0.239], [0.211], [0.524], [0.457], [0.6],
    [#raw("mission");], [a mission's territory], [#ref(<journeys>);], [12], [12], [10.2], [12], [12], [12],
    [#raw("travel");], [a distant prize], [#ref(<journeys>);], [0.692], [1], [0.997], [1.04], [0.448], [1.17],
    [#raw("muster");], [a unit for a journey], [#ref(<journeys>);], [0.407], [0.157], [0.209], [0.266], [0.44], [0.3],
    [#raw("alarm");], [danger that cashes a set], [#ref(<placing>);], [0.192], [0.306], [0.391], [0.147], [0.153], [0.2],
    [#raw("hoard");], [saving a small set], [#ref(<placing>);], [0.0732], [1.07], [1.26], [1.23], [0.116], [0.157],
    [#raw("mass");], [a unit in a large stack], [#ref(<placing>);], [0.385], [0.041], [0.0483], [0.0618], [0.0834], [0.054],
    [#raw("outlets");], [a starting unit's targets], [#ref(<placing>);], [0.0452], [0.047], [0.0366], [0.0587], [0.161], [0.1],
    [#raw("numbers");], [plain units over special], [#ref(<placing>);], [0.0412], [0.129], [0.117], [0.303], [0.742], [0.585],
    [#raw("offence");], [buying for attack], [#ref(<placing>);], [2.92], [0.778], [0.682], [0.497], [0.389], [0.584],
    [#raw("front");], [a unit at the front], [#ref(<fortifying>);], [0.241], [0.53], [0.442], [0.342], [0.281], [0.146],
    [#raw("lure");], [a unit beside a prize], [#ref(<fortifying>);], [0.0359], [0.055], [0.0474], [0.0483], [0.113], [0.059],
    [#raw("unseen");], [a rival's units in fog], [#ref(<fog>);], [0.5], [0.5], [0.5], [0.314], [0.5], [0.5],
    [#raw("pooling");], [rivals' pieces that join], [#ref(<marching>);], [0.292], [0.808], [0.95], [1.24], [0.642], [0.522],
  ),
  caption: [The tuned weights. In #raw("weights.toml"); the columns are called “duel”, “crowd”, “mission crowd”, “slow fog crowd”, “slow duel” and “marching”.],
) <weights>]

== Styles and fixed strategies <styles>

A #emph[style]; is the planner with other priorities. It has a #emph[factor]; that multiplies each weight, a #emph[taste]; for each special kind of unit, and a #emph[prize];, in units, for each level of a power. The plain planner has factors of one, and tastes and prizes of zero. The factors act only on the stage in which the game starts, so the duel that ends a larger game is played with the tuned weights. In a game of two sides, a style has a separate #emph[part]; for the side that moves last, and each part may be a #emph[mixture];, which secretly draws one of several styles for each game.

The #emph[fixed strategies]; are simple ideas that a player might try first (#ref(<strategies>);). Each is laid on top of another style, by multiplying the factors. For each special kind of unit there is also one that buys it whenever it can and one that refuses it, with tastes of ±1,000, and Elite Risk has one that refuses both kinds. For each track of powers, one gives every level a prize of 30 and doubles #raw("muster");, and one gives every level a prize of −30.

#flowing[#figure(
  ruled(words: 3, widths: (14.6%, 28.3%, 57.1%, ),
    ([Games], [Strategy], [Factors],),
    [with dice], [play boldly], [fear×0.4, trade×0.4, hate×1.44],
    [], [play cautiously], [fear×2, trade×2, hate×0.758],
    [], [sit tight], [patience×100, hate×0.1, thrift×1.5, fear×3, trade×2, card×0.2],
    [], [outwait the rivals], [patience×100],
    [], [attack at every chance], [thrift×0.4, hate×2, fear×0.3],
    [], [go for bonuses], [horizon×3, closeness×2, entrances×0.4],
    [], [grab land], [land×6],
    [], [gang up on the leader], [focus×3, hate×2.5, breaking×2],
    [], [keep one stack], [mass×8, rally×8, fear×0.3, trade×0.3],
    [with cards], [take one card a turn], [patience×100, hate×0.1, thrift×1.5, horizon×0.05, land×0.1, card×3, daring×0.3],
    [], [hunt for cards], [patience×100, hate×0.1, thrift×1.5, horizon×0.05, land×0.1, card×3, hoard×20, mass×6, daring×1.2],
    [], [cash at once], [hoard×0.001],
    [with missions], [rush the mission], [mission×4, muster×3, setback×1.5],
    [], [play on as if there were no mission], [mission×0.01],
    [Overwhelm], [recruit first], [hurry×0.1, soldiers×2.5],
    [], [race for the goal], [hurry×4, spoiling×0.2, nearness×2],
    [], [get in the way], [spoiling×4, blocking×2],
    [], [head off the leader late], [leeway×6],
    [], [head off the leader at once], [leeway×100],
    [], [avoid battles], [shyness×3, spoiling×0.2],
    [], [look at more games], [rollouts×4, trust×0.5],
  ),
  caption: [The fixed strategies.],
) <strategies>]

== Three other bots <outsiders>

Two bots share no code with the planner, and serve as yardsticks. The #emph[greedy]; bot cashes every set, and puts all its units on its largest stack at the front. While some stack can send at least two units and outnumber a neighbour, it fights to the end where its lead is greatest, and moves in all that it can. It does not fortify (#raw("play/bots/simple.py");).

#emph[Hunter]; plays classic Risk, and none of its numbers was tuned. In round $r$ it values a card at $q = max ( 4 \, 2.5 ( r - 3 ) ) \/ 3$, and it prices a territory at $0.9 D_(t) + 0.8$\. It looks for routes that take all of a rival's land, where a route of price $c$ needs $1.15 c + 2.5$ units. It follows them if the rival has fewer units than itself and their price is under $4 + 1.5 q h_(i)$\. The last term is multiplied by 1.5 if the two hands hold six cards or more. It ignores the price if one rival is left, or if two are left and it has over 0.9 of their units. If it cannot put its last rival out, it tries to break one of that rival's continents.

With no such plan, Hunter places on its largest stack at the front. It then takes one territory for a card: the weakest that has at most $2 + r \/ 2$ units and borders a stack of over twice its size. It #emph[sweeps]; once one rival is left, or once its units exceed all its rivals' by over half the number of territories that it lacks. It then attacks wherever it leads by two units or more. It keeps its cards until it must cash them, or sweeps, or a set makes a plan possible. It fortifies towards the front (#raw("analysis/benchmarks/hunter.py");).

In Elite Risk, when the kinds cost the same, the planner's tastes make it buy nearly all of one kind. The #emph[mixing buyer]; makes the moves of a style that buys only cavalry, but swaps some of the cavalry that it buys for infantry. Under one rule, it swaps each unit with a fixed chance. Under the other, it swaps those that would take a territory above a fixed number of cavalry. It plays against that style without the swaps, for at most 100 rounds (#raw("Mixer"); in #raw("analysis/studies/elite.py");).

== A drafter that searches <drafter>

The paper on classic Risk replaces the planner's picks by a search, after Gibson and others \[1\]\. A seat's chance of winning is taken to be in proportion to $e^(u)$\. Here $u$ adds up a term for the seat, one for each extra unit of its first turn, and one for its first, second and each further territory of each continent. The terms maximise the likelihood of a field's games, less 2 times the sum of their squares. They are fitted anew after each of 5 stages of 2,400 games, in which each seat has from 0 to 4 extra units at random. The first stage has random drafts, in which each seat favours some continents. The others have searches of 60 trials.

At the start of a game, a drafter adds normal noise with the deviation 0.1 to each territory's term. For each pick it makes 300 trials of the tree search UCT, with the constant 0.15, in which a move is a continent and each seat seeks its own chance of winning. Beyond the tree, a seat takes the continent with the greatest sum of three parts. These are its own next term there, the greatest positive next term of a rival divided by the number of rivals, and a uniform random amount of up to 0.3. The drafter picks the continent that was tried most, and in it the territory that leaves it the fewest neighbours (#raw("analysis/studies/drafts.py");).

= Challengers and training <search>

== The search for a challenger <challenger>

A #emph[field]; is a table at which every seat plays one style. A #emph[challenger]; replaces one side of it, and plays each deal once on every side. Its #emph[gain]; is its share of the wins, less the share of the style that it replaces. The best gain that a search finds estimates a lower bound on how far the field can be exploited. In a search, a game is given up after 100 rounds, and is nobody's win.

The search is an evolution strategy \[2\]\. Its coordinates are the logarithms of the factors, the tastes and the prizes of each part, measured in #emph[spreads]; of 0.45, 0.25 and 5. A change to #raw("thrift"); is also made to #raw("hate");, since their ratio decides most fights. It leaves #raw("patience");, #raw("depth");, #raw("discount"); and #raw("rollouts"); alone. In a #emph[generation];, trial $i$ plays one deal with each coordinate $j$ moved by $epsilon_(i j)$\. This is normal, with a standard deviation of 3 spreads with chance 0.08, and otherwise of 0.8. If $y_(i)$ is the trial's share of the wins less the mean of all trials, coordinate $j$ then moves by #fit($ op("sign") ( z_(j) ) dot.op min ( 1.2 \, 0.4 thin ( op("abs") ( z_(j) ) - 1 )^(+) ) thick "spreads" \, wide z_(j) = Sigma_(i) y_(i) epsilon_(i j) \/ sqrt(Sigma_(i) ( y_(i) epsilon_(i j) )^(2)) . $); Each time that a coordinate turns back, that step and all its later ones are halved.

A search spends its games in three parts. The first 35% screens three groups of styles. They are the fixed strategies, laid both on the field and on the plain planner; any styles met earlier; and up to 100 random styles, whose coordinates are normal about the plain planner's with a deviation of 2.8 spreads. They play the same deals, and the worse half is dropped again and again until one is left. The next 50% evolves that one for 6 generations. The last 15% chooses, again by halving, among the first, middle and last styles of that line and the field's own. The gain is then measured in new games.

== Training <training>

The #emph[trained]; bot is a style fitted to one board, one set of rules and one number of seats. We describe the training within a study (#ref(<fields>);). It starts from the plain planner and goes in cycles, each of which takes fixed shares of a nominal budget of games. Cycle $k$ searches for a challenger, with 10% of the budget and 3 generations, and tests it with 2%. Where the challenger is #emph[clearly]; better, which here means by 2 standard errors, the field's coordinates move $1 \/ min ( k \, 3 )$ of the way to it. The field then evolves for 3 generations, with 12%. In those games each other side also tries a change, with chance 0.7, and otherwise plays a fixed strategy or an earlier field or challenger. In a game of two sides, the changes that they try are opposite. After every 3 cycles the newest field is challenged too, and the field that has conceded least is picked out. That field is the result, unless it clearly concedes over 2 points and some games are left. In that case training goes on, for at most 12 cycles in all (#raw("fitting.py");).

Between two sides, every fixed plan may have an answer. So if a challenger clearly gains over 10 points there, training turns to the double oracle \[3\], with searched replies and sampled payoffs as in policy-space response oracles \[4\]\. It plays all the styles met so far against each other, finds each side's maximin mixture by linear programming, and adds a challenger to that mixture. It stops when none clearly gains, when its games run out, or after 16 challengers. Last, either kind of training gives up each special kind of unit that adds less than 0.3 points on the same deals, unless the best known reply would then gain over 2 points more.

= From games to verdicts <studies>

== Strong fields and dissenters <fields>

A #emph[study]; measures one game for one number of players. Its unit of work is an #emph[experiment];, the games that measure the shares in one field, whose number is either stated or set by a count of turns and territories (#raw("budget.py");). A study that cannot afford 200 games in each has no training and no dissenters. A game is stopped after 500 rounds, and shares are of the games that end. A field counts only if at least half of its games end. The fields are found in five steps.

#strong[1\. Train.]; The first field is the planner, trained for 4.5 experiments, or up to twice that where games are short. If that comes to fewer than 1,500 games, it is left untrained.

#strong[2\. Challenge.]; A search of 2 experiments finds a challenger to the first field.

#strong[3\. Test.]; The challenger, the 4 best fixed strategies and the plain planner each play alone against the first field, for 0.2 of an experiment. A style is #emph[strong]; if it wins at least 80% of an equal share there.

#strong[4\. Choose.]; Up to 2 of these styles make further fields. First come any that gain clearly, and by over 5 points. Next come the strong styles, and last those that fell short but whose intervals allow that they are strong. A style in the last two groups must differ from the first field in counted habits, such as battles in a turn, and the one that differs most comes first (#raw("habits.py");). If no style qualifies, the challenger or the plain planner is used.

#strong[5\. Look for dissent.]; Among more than two sides, strong ways of playing need not give the same shares, and fields that descend from one training tend to agree. So the study then tries to overturn its own verdict. The tested styles and the 20 best of the screening each play 0.08 of an experiment as a field. The 3 whose shares go most against the verdict are then tested as in step 3. If one is strong, and a full experiment confirms that its shares go against the verdict, it makes a further field, called a #emph[dissenter];\. A planner trained with another seed is also tried, with no test of strength, if the first field was beaten or the plain planner disagrees with it. There are at most 3 dissenters (#raw("dissent.py");).

== Intervals and verdicts <intervals>

Bots break ties by the order of the territories, which could favour a seat. So that order is shuffled, once for each #emph[block]; of games. Game $k$ is in block $floor.l sqrt(2 k) floor.r + floor.l k \/ 40 floor.r$, and only games in different blocks are independent. Let $n$ games, with results $x_(k)$, fall into blocks of $n_(b)$\. A share's 95% interval is Wilson's for an #emph[effective]; number of games $n'$: #fit($ n' = frac(n, max ( 1 \, d thin t_(nu)^(2) \/ z^(2) )) \, wide d = frac(Sigma_(b) ( Sigma_(k in b) ( x_(k) - macron(x) ) \/ ( 1 - n_(b) \/ n ) )^(2), Sigma_(k) ( x_(k) - macron(x) )^(2)) \, wide nu = frac(( Sigma_(b) n_(b)^(2) )^(2), Sigma_(b) n_(b)^(4)) - 1 \, $); where $z$ and $t_(nu)$ are the normal and Student quantiles for such an interval. A difference between separate games has Newcombe's interval. It is #emph[clear]; if that leaves out zero, after Bonferroni's widening for the number of comparisons. The tests inside a search, and the gains of #ref(<fields>);, are simpler: each contest has one order, and its games are taken to be independent.

Unless their number is stated, a field's games go on until each share is known to 1.5 points or the budget ends. A side's #emph[edge]; is its share less an equal share. The seats are #emph[uneven]; if some side's edge, over all fields together, is above 2 points and clear by an exact binomial bound, and each field shows it. Two fields #emph[differ]; if the gap between their figures is clear and over 4 points. A field shows the edge if its own is over 1 point in the same direction. But it does not count as showing it if its interval includes zero and it differs from another field. If no edge passes this test, the verdict #emph[depends on how people play]; when two fields differ and one of them is uneven. If only the pooled games are uneven, the seats #emph[may be uneven];\. Otherwise they are #emph[even];, to within the widest interval of any field (#raw("fields.py");).

== Finding and testing extra units <extra-units>

A side's share grows about geometrically with its extra units. Let $y$ hold, for each side, the median over the fields of the logarithm of its wins plus a half, centred on zero. A probe gives the weakest side the most units allowed, which in a first turn is 1.5 turns of income, and so measures the slope of $y$\. Up to 3 steps of Newton's method towards $y = 0$ follow, on the same deals and dice. After each step, the same number is taken from every side's units so that some side gets none, and the units are rounded. The search stops once the squared median edges sum to at most 2 times what chance alone would give. Otherwise it takes the fewest units that did about as well as the best (#raw("extra_units.py");).

The answer is tested on new seeds in every field. The bots are not trained again, but a fixed strategy that now clearly beats the first field makes one more field. The units are advised only if the largest pooled edge clearly falls, to under 67% of what it was, and if no field's largest edge both grows and ends above 4 points. Nor may the first field's unfinished games clearly rise by over 3 points. If the units make games stall in this way, or make an uneven field markedly worse, three quarters and then half of them are tried. None are advised among more than two sides if the verdict depends on how people play (#raw("trial.py"); and #raw("fixing.py");).

== How the papers depart from this study <departures>

The command #raw("balance"); makes the study above, and the papers on classic and Elite Risk make one for each set-up. The other three papers use families of generated boards (#raw("analysis/studies");). They find their styles on one board, and carry them to the rest with no more training. Their main figures are means over the boards, with intervals that come from the spread between boards. A game's #emph[stand-in]; is the board that #raw("exactrisk"); ships for it.

- #strong[Clone Wars]; takes its fields from the stand-in. On each board, a team chooses among 4 openings. One is the planner's own. The others spread its pieces over its starting systems in proportion to a weight. This is 1; or 1 plus the number of neighbours on which nobody starts; or that plus 6 for each neighbour on which the enemy starts. The trained bot plays each pair of openings, and the table of shares is solved as a zero-sum game. Each field then plays new games, in which the teams draw their openings from that solution.

- #strong[Thrones]; has games too slow for a study. On the first generated map, it trains for 20,000 games, and then makes a challenge of 10,000. Its fields are those two bots, and the trained one with each of the fixed strategies that covet the Others' track and Red Rhllor's. Their games are stopped after 100 rounds. A game in which one player has a strategy of its own, or is barred from a track, goes to the leader after 30 rounds.

- #strong[Overwhelm]; trains on the stand-in, once for two players and once for four. Its fields are not those of #ref(<fields>);\. They are the trained bot and the two fixed strategies that gain most against it, as a mean over the boards. On those boards, a game is stopped after 200 rounds.

= Known weaknesses <weaknesses>

- Every challenger is a style of the planner, so a plan that no weights express is not found, and a person may gain more. An effect that is smaller than the challenger's gain may belong to the bot. Training with another seed gives another bot.

- Outside Overwhelm, the planner looks no further than its rivals' next turn. It makes no deals, does not plan with an ally, and forgets what it saw before fog hid it. No bot chooses its own dice or casualties. With one kind of unit, both sides roll as would be best in a fight to the end. With several, each rolls its strongest units, and gives up its least valuable ones where it has the choice.

- Its patience is a setting and not a finding. Stand-offs tend to end near round 40, and those that last longer tend to end near round 80. Such lengths do not show how long people would keep one up. Where cards do not rise in value and three or more sides play, a rival that sits tight can outlast it.

- Until it is trained, it plays a short duel for neutral land poorly, may misjudge an unusual unit, and can only guess what a power is worth.

= Rebuilding the bots <rebuilding>

The trained factors, tastes and prizes of every field are kept in #raw("analysis/papers/results/");, in one JSON file for each game, such as #raw("classic.json");\. With #ref(<weights>);, they define each bot without any training. A program written from this paper will break ties and draw random numbers in its own way, so it should be compared with ours by its shares of many games, and not move by move. #ref(<checks>); gives figures that it should match, within the intervals. This command builds the paper, and takes its weights and named constants from the code:

#raw(block: true, "python -m analysis.papers bots")

#figure(
  ruled(words: 1, widths: auto,
    ([Set-up], [Games], [First seat wins], [Rounds], [Against greedy],),
    [Classic, the boxed game for two], [4,100], [69.2% (67.7% to 70.6%)], [7 (7 to 8)], [95.0% (93.0% to 96.5%)],
    [Classic, dealt to four], [1,397], [23.8% (21.4% to 26.4%)], [17 (17 to 18)], [99.8% (98.5% to \>99.9%)],
    [Classic, missions for four], [2,240], [27.7% (25.7% to 29.8%)], [6 (6 to 6)], [–],
    [Elite, the boxed game for two], [2,240], [84.1% (82.5% to 85.6%)], [6 (6 to 6)], [–],
    [Clone Wars, the stand-in], [7,640], [46.6% (45.1% to 48.1%)], [7 (7 to 8)], [–],
    [Thrones, the first map, for four], [600], [32.3% (28.7% to 36.2%)], [20 (20 to 21)], [–],
    [Overwhelm, the stand-in, for two], [2,240], [55.3% (52.8% to 57.7%)], [14 (13 to 15)], [–],
  ),
  caption: [Figures that a rebuilt bot should reproduce, with 95% intervals. Each seat has the trained style of that set-up, and makes its own opening. Rounds are medians. In Clone Wars the share is the first seat's team's. The last column is what one trained seat wins among greedy bots, as the mean over the seats, in 600 games for two and 400 for four.],
) <checks>

#references(
  [R. Gibson, N. Desai and R. Zhao (2010). An automated technique for drafting territories in the board game Risk. Proceedings of the AAAI Conference on Artificial Intelligence and Interactive Digital Entertainment 6(1), 15–20. #link("https://doi.org/10.1609/aiide.v6i1.12388")],
  [T. Salimans, J. Ho, X. Chen, S. Sidor and I. Sutskever (2017). Evolution strategies as a scalable alternative to reinforcement learning. Preprint. arXiv:1703.03864],
  [H. B. McMahan, G. J. Gordon and A. Blum (2003). Planning in the presence of cost functions controlled by an adversary. Proceedings of the Twentieth International Conference on Machine Learning, 536–543. #link("https://www.cs.cmu.edu/~ggordon/mcmahan-ggordon-blum.icml2003.pdf")],
  [M. Lanctot, V. Zambaldi, A. Gruslys, A. Lazaridou, K. Tuyls, J. Pérolat, D. Silver and T. Graepel (2017). A unified game-theoretic approach to multiagent reinforcement learning. Advances in Neural Information Processing Systems 30, 4190–4203. arXiv:1711.00832],
)
