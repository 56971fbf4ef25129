"""An attack under `[reshape]`, by the four steps of docs/settings.md, with far more digits than a float has."""

from collections import defaultdict
from functools import cache, partial

import gmpy2
from gmpy2 import mpfr, mpq

from tests.combat.phases.plain_attack import PlainAttack, settled


def raised(chance, power):
    with gmpy2.context(precision=120):
        return mpq(mpfr(chance) ** mpfr(mpq(str(power))))


def with_win(endings, win):
    """Each (ending, won, chance), with the wins and the losses rescaled to this chance to win."""
    now, wanted = {w: sum(p for _, won, p in endings if won == w) for w in (True, False)}, [1 - win, win]
    return [(end, won, p * wanted[won] / now[won]) for end, won, p in endings if p and wanted[won]]


def reshaped(endings, snap=0, win_power=1, trim=0, outcome_power=1):
    """`endings` has each (ending, won, chance), from the best to the worst for the attacker."""
    win, snap, trim = sum(p for _, won, p in endings if won), mpq(str(snap)), mpq(str(trim))
    win = mpq(0) if win <= snap else mpq(1) if 1 - win <= snap else win
    ours, theirs = raised(win, win_power), raised(1 - win, win_power)
    kept, start = [], 0
    for end, won, chance in with_win(endings, ours / (ours + theirs)):
        kept.append((end, won, max(0, min(start + chance, 1 - trim) - max(start, trim))))
        start += chance
    win = sum(p for _, won, p in kept if won) / (1 - 2 * trim)
    return with_win([(end, won, raised(p, outcome_power)) for end, won, p in kept], win)


class PlainReshaped(PlainAttack):
    """The ending is picked at once, so both sides play a battle for its own chance to win."""

    def __init__(self, file, modifiers=(0, 0)):
        super().__init__(file, modifiers)
        self.fought = cache(self.fought)

    def is_won(self, armies):
        return bool(armies[0]) and len(armies[1]) <= self.goal

    def values(self, side, group):
        return sorted((self.worth(name, side) for name, _ in group), reverse=True)

    def ranked(self, side, groups, best_first):
        """The larger groups first, and then by the value of their units."""

        by_value = sorted(groups, key=partial(self.values, side), reverse=best_first)
        return sorted(by_value, key=len, reverse=True)

    def fought(self, armies):
        """(the chance to win, {ending: chance}). Of equal choices, a side rolls more dice and keeps better units."""
        stalemate = mpq(self.is_won(armies)), {armies: mpq(1)}
        if self.is_over(armies, 1, 0):
            return stalemate

        def win(play):
            return play[0]

        def after(hits):
            ours, theirs = (self.ranked(s, self.left(s, armies[s], hits[s], 0), keeps) for s in (0, 1))
            grid = [[self.fought((a, d)) for d in theirs] for a in ours]
            rows = grid if keeps else zip(*grid, strict=True)
            return max((min(row, key=win) for row in rows), key=win)

        def joined(plays):
            """A throw with no hit is thrown again."""
            endings, whole = defaultdict(mpq), sum(p for _, p in plays)
            for (_, later), p in plays:
                for end, q in later.items():
                    endings[end] += p * q / whole
            return (sum(win(play) * p for play, p in plays) / whole, endings) if plays else stalemate

        def thrown(attack, replies):
            """The defender picks among its `replies` for each roll that it can tell apart."""
            results = [self.results(armies, 1, 0, (attack, reply)) for reply in replies]
            rolls = [[each[roll] for each in results] for roll in results[0]]

            def worth(again, throws):
                return sum(p * (win(after(hits)) if any(hits) else again) for hits, p in throws.items())

            again = settled(lambda v: sum(min(worth(v, way) for way in ways) for ways in rolls), mpq(0))
            picked = (min(ways, key=partial(worth, again)) for ways in rolls)
            return joined([(after(hits), p) for way in picked for hits, p in way.items() if any(hits)])

        keeps, bold = self.casualties(0) != "winner", not self.tied(0)
        attacks, defences = (self.ranked(s, self.commitments(s, armies, 1, 0), bold) for s in (0, 1))
        if self.file.get("commits_first") == "defender":
            return min((max((thrown(a, [d]) for a in attacks), key=win) for d in defences), key=win)
        return max((thrown(a, defences) for a in attacks), key=win)

    def once(self, start, after):
        endings = [(end, self.is_won(end), p) for end, p in self.fought(start)[1].items()]
        endings.sort(key=lambda each: self.values(1, each[0][1]))
        endings.sort(key=lambda each: self.values(0, each[0][0]), reverse=True)
        endings.sort(key=lambda each: (not each[1], len(each[0][1]) - len(each[0][0]), len(each[0][0])))
        return sum(
            p * after(*(tuple(name for name, _ in army) for army in end), self.file["attacker"]["dice"])
            for end, _, p in reshaped(endings, **self.file["reshape"])
        )
