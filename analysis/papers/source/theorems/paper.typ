#import "layout.typ": *
#show: paper.with(
  title: "Three theorems on the battles of Risk",
  subtitle: "A limit law, a closed form, and dice that are even",
  byline: "The exactrisk project",
  abstract: [The chance of winning a battle in the board game Risk is usually read from a table that a computer has filled in. We give three results that need no table. The attacker's losses in a large battle are close to normal, with a mean and a variance that come from a single throw. The classic chance of winning is a finite sum of multinomial terms. And when both sides throw equally many dice, one extra face on each attack die makes a throw exactly even.],
)

= Introduction

A battle in Risk is a series of #emph[rounds];\. The attacker throws a six-sided die for each of its units, up to three, and the defender does so up to two. Each side sorts its dice, and they are paired from the top. The lower die of a pair costs its owner one unit, and the attacker loses a tie. The attacker wins if it kills the last defender. We count only units that can fight, and not the one that has to stay at home.

Osborne \[1\] and Blatt \[2\] solved such battles as Markov chains, one size of army at a time. Hendel and others \[3\] found a rule of thumb for the attackers needed. The results below have short proofs, and we checked each against an exact solver of the chain.

= How many attackers does a large battle take?

While both armies are large, each side rolls all the dice that it may, and every round is the same gamble. Say that such a round costs the attacker $X$ units and the defender $Y$\.

#theorem[The limit law][Let an attacker with no shortage of units lose $L$ of them in killing $D$ defenders. Suppose that $E [ Y ]$ is positive, and put #fit($ s = frac(E [ X ], E [ Y ]) quad "and" quad v = frac(op("Var") ( X - s Y ), E [ Y ]) . $); As $D$ grows, $( L - s D ) \/ sqrt(D)$ tends to a normal distribution with mean 0 and variance $v$\.] <limit-law>

#proof[Let $N$ be the number of rounds with full dice. The defender's losses over those rounds fall short of $D$ by a bounded amount, and the cost of killing the rest does not grow with $D$\. So $L - s D$ is the sum of $X - s Y$ over the $N$ rounds, plus a remainder that is bounded in probability. The terms of that sum are independent, and have mean 0. By the law of large numbers, $N \/ D$ tends to $1 \/ E [ Y ]$\. The central limit theorem for a random number of terms (Anscombe's theorem) therefore applies, and gives the variance $v D$\. Wald's identities show that the mean and the variance of $L$ themselves are $s D$ and $v D$, to first order.]

Hendel and others \[3\] use a normal approximation for classic dice. Under our rules, #fit($ s = frac(2387, 2797) quad "and" quad v = frac(45832106880, 21881515573) \, $); or about 0.853 and 2.095. The attacker wins if its losses are fewer than its army. It therefore needs about $s D + z sqrt(v D) + c$ units, where $z$ is the normal quantile of the chance that it wants: 0 for 50%, and 1.28 for 90%.

The constant $c$ stands for the last few rounds, which have fewer dice, and for the skew of the losses. We fitted it to the solver's answers in #ref(<thumb>);, and found 1.7. On those same rows, the rule's largest error is 1 attacker. For chances outside that range it is less accurate.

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

Berti and others \[4\] discuss Anscombe's theorem and its extensions. Ours asks only that each round at full dice be the same gamble, so it holds for other dice too. #ref(<constants>); has two more cases. In both, a large battle between equal armies favours the defender.

#figure(
  ruled(words: 1, widths: auto,
    ([Rules], [s], [v], [s, rounded],),
    [Classic Risk], [2387/2797], [45832106880/21881515573], [0.853],
    [Risiko, with three defence dice], [4907/2869], [178157405664/23615200909], [1.710],
    [Eight-sided defence dice], [5699/3517], [234365220864/43502789413], [1.620],
  ),
  caption: [The constants of the limit law.],
) <constants>

= Is there a formula for the chance of winning?

Classic Risk also has a formula with no recursion. Write $W( a \, d )$ for the chance that $a$ attackers beat $d$ defenders, so that $W( a \, 0 ) = 1$ and $W( 0 \, d ) = 0$\. When a side is short of dice, the battle is a run of identical rounds. For $a >= 2$, and with $h = floor.l d \/ 2 floor.r$ and $q = frac(295, 1296)$, that gives #fit($ W( 1 \, d ) = frac(5, 12) ( frac(55, 216) )^(d - 1) \, wide W( a \, 1 ) = 1 - frac(7, 12) dot.op frac(91, 216) ( frac(49, 144) )^(a - 2) \, $); #fit($ W( 2 \, d ) = q^(h) thin W( 2 \, d - 2 h ) + frac(35, 108) sum_(j = 0)^(h - 1) q^(j) thin W( 1 \, d - 2 j - 1 ) . $); With three dice against two, a round costs the attacker $x$ units and the defender $2 - x$ with chance $p_(x)$, where $p_(0) = frac(1445, 3888)$, $p_(1) = frac(2611, 7776)$ and $p_(2) = frac(2275, 7776)$\.

#theorem[A closed form for classic Risk][For $A >= 3$ attackers and $D >= 2$ defenders, #fit($ W( A \, D ) = sum_(a \, d \, x) R( a \, d ) thin p_(x) thin W( a - x \, d - 2 + x ) \, $); over all $3 <= a <= A$, $2 <= d <= D$ and $0 <= x <= 2$ for which $a - x < 3$ or $d - 2 + x < 2$\. With $i = A - a$ and $k = ( A - a + D - d ) \/ 2$, the term $R( a \, d )$ is 0 unless $k$ is whole, and is then #fit($ R( a \, d ) = sum_(m) frac(k!, m! thin ( i - 2 m )! thin ( k - i + m )!) thin p_(2)^(m) thin p_(1)^(i - 2 m) thin p_(0)^(k - i + m) \, $); over all $m$ for which no factorial is of a negative number.] <closed-form>

#proof[Armies only shrink, so each path from $( A \, D )$ to $( a \, d )$ has full dice all the way. It has $k$ rounds, in which the attacker loses $i$ units. If $m$ of those rounds cost the attacker two units, then $i - 2 m$ cost it one, and the rest none. So $R( a \, d )$ is the chance of passing through $( a \, d )$\. Each battle has exactly one last round with full dice, and the sum runs over where that round starts and what it costs. After it a side is short of dice, so each $W$ on the right is one of those above.]

These formulas give the same fractions as the solver in each battle of up to 8 a side.

= Which dice would make a round even?

Classic Risk makes up for the defender's ties with a third attack die, and overshoots. A designer who wants an even round can give the attacker one more face instead, such as two dice of seven faces against two of six.

#theorem[An even round][Let $k$ dice of $n + 1$ faces attack $k$ dice of $n$ faces, with all pairs compared and ties going to the defender. Then the attacker's losses and the defender's have the same distribution.] <even-round>

#proof[Add a half to each defence die. That changes no result, since the defender wins ties, and now no pair ties. The faces of both kinds of die are now symmetric about $n \/ 2 + 1$\. Reflect each die in that middle. The reflected roll is just as likely. Reflection reverses the order of each side's dice, and the sides have equally many, so the same dice are paired, and each pair has the opposite winner.]

Listing the rolls confirms this for $k$ up to 4 and $n$ from 2 to 6.

The command #raw("python -m analysis.papers theorems"); repeats these checks, and builds the note.

#references(
  [J. A. Osborne (2003). Markov chains for the RISK board game revisited. Mathematics Magazine 76(2), 129–135. #link("https://doi.org/10.1080/0025570X.2003.11953165")],
  [S. Blatt (2002). RISKy business: an in-depth look at the game RISK. Rose-Hulman Undergraduate Mathematics Journal 3(2), article 3. #link("https://scholar.rose-hulman.edu/rhumj/vol3/iss2/3")],
  [S. Hendel, C. Hoffman, C. Manack and A. Wagaman (2015). Taking the risk out of RISK: conquer odds in the board game RISK. Preprint. arXiv:1512.04333],
  [P. Berti, I. Crimaldi, L. Pratelli and P. Rigo (2014). An Anscombe-type theorem. Journal of Mathematical Sciences 196(1), 15–22. #link("https://doi.org/10.1007/s10958-013-1629-6")],
)
