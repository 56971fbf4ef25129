"""Small tables for the export tests. They are made here, so that they can hold awkward values."""

import pandas as pd

from exactrisk.base.chance import Exact
from exactrisk.base.display import Table
from exactrisk.base.result import Findings, figure, result

ABOUT = {"rules": "house, with castle", "play": "optimal", "count": "units that can fight", "exact": True}
TINY = Exact(1, 10**400)
NAMES = [
    "=SUM(A1:A9)",
    "+1+1",
    "-2+3",
    "@cmd",
    "'=quoted",
    "<script>alert(1)</script>",
    "*bold* _it_ `code` [link](x) | & ~a~",
    '#read("main.typ") $x$ \\',
    "\\input{x} % ^^41",
    "Île, de; “Ré”",
]


def grid(attackers=4, defenders=3):
    rows = pd.Index(range(1, attackers + 1), name="attackers")
    columns = pd.Index(range(1, defenders + 1), name="defenders")
    frame = pd.DataFrame(
        [[Exact(5 * a**4, 5 * a**4 + 7 * d**4) for d in columns] for a in rows], rows, columns
    )
    frame.attrs.update(ABOUT, title="Sample odds")
    return frame


def edges():
    """Chances that a float, or a rounded percentage, takes for 0 and 1."""
    frame = grid(2, 2)
    frame.iloc[:, :] = [[TINY, 1 - TINY], [Exact(1, 10**5), 1 - Exact(1, 10**5)]]
    return frame


@result
class Sample(Findings):
    win: Exact = figure(chance=True)


def findings(names=("Siam", "Peru")):
    rows = [(name, i, Exact(1, i + 2), Exact(-7, 3) * i, i % 2 == 0) for i, name in enumerate(names)]
    table = Table(names[0], ("name", "count", "chance", "gain", "held"), rows, ["chance"])
    return Sample(table, {**ABOUT, "board": names[-1]}, list(names), win=Exact(5, 12))
