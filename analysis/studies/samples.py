"""A small case of each experiment. The tests play these again, to show that the kept results are still true.

The studies need none, since each keeps the lengths of its first games. Training is not repeated.
"""

from analysis.studies import classic, clone_wars, drafts, elite, fields, neutrals, overwhelm, thrones

_BOARDS = range(1, 3)
SAMPLES = (
    (fields.played, classic.BOXED, 8),
    (fields.deal_share, elite.setup(2), 30),
    (fields.skill, classic.BOXED, "greedy", 8),
    (classic.outsider, classic.BOXED, "hunter", 2),
    (classic.missions, classic.MISSIONS[3], 10),
    (drafts.values, classic.DRAFTED[3], "trained", 10),
    (drafts.searched, classic.DRAFTED[3], "trained", 10, drafts.USUAL, 4),
    (drafts.gained, classic.DRAFTED[3], 10, drafts.QUICK, drafts.BY_RULE, 9),
    (neutrals.placed, classic.BOXED, 2, 4),
    (elite.fielded, elite.setup(4), 1),
    (elite.habit, elite.setup(2), elite.INFANTRY, None, 4),
    (clone_wars.features, clone_wars.on(201)),
    (clone_wars.solved, clone_wars.on(201), 120),
    (clone_wars.events, clone_wars.on(201), 2),
    (clone_wars.with_tanks, clone_wars.on(201), 0, 2),
    (thrones.events, thrones.on(1), 1),
    (thrones.played, thrones.on(1), 1),
    (thrones.gained, thrones.on(1), "challenger", 2),
    (thrones.barred, thrones.on(1), "rhllor", 1),
    (overwhelm.played, overwhelm.on(0, 2), _BOARDS, "head off the leader late", 4),
    (overwhelm.gained, overwhelm.on(0, 2), _BOARDS, "head off the leader late", 2),
    (overwhelm.events, overwhelm.on(0, 4), _BOARDS, "trained", 1),
)
