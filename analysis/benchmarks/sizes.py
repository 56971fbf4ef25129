"""Time and memory at ten times the size that a game usually brings."""

from __future__ import annotations

from analysis.benchmarks.timing import Row, python, within_memory

_JOBS = {
    "Exact 300 v 300 with its endings and rounds": "b = er.battle(300, 300); b.outcomes; b.rounds",
    "Exact 300 × 300 table": "er.win_table(300, 300)",
    "Float Elite 70 + 30 v 40 + 20 with its endings": (
        "er.battle('70 inf + 30 cav', '40 inf + 20 art', 'elite', exact=False).outcomes"
    ),
    "Exact 30 v 30 with d60": "er.battle(30, 30, er.load_rules(attacker_sides=60, defender_sides=60))",
    "Exact 30 v 30 with ten dice a side": "er.battle(30, 30, er.load_rules(attacker_dice=10, defender_dice=10))",
    "Transition matrix of 100 v 100": "er.transition_matrix(100, 100).to_scipy()",
}


def measure() -> list[Row]:
    """Each is a whole process."""
    for code in _JOBS.values():
        if "exact=False" in code:  # compiling is measured apart
            python("-c", f"import exactrisk as er; {code}")
    return [within_memory(job, f"import exactrisk as er; {code}", None) for job, code in _JOBS.items()]
