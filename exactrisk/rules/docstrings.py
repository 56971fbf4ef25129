"""The parameters that many questions share, described once."""

from __future__ import annotations

import inspect
import re
import textwrap
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

_USUAL = {
    "attackers": 'The attacking army: a count, or text such as `"7 infantry + 3 cavalry"`.',
    "defenders": "The defending army: a count, or text.",
    "attacking": "The kind of unit that attacks. The default is the rules' first unit.",
    "defending": "The kind of unit that defends. The default is the rules' first unit.",
    "rules": 'A preset\'s name, a rules file, a label such as `"thrones with castle"`, or a `Rules`.',
    "board": "The name of a board that comes with exactrisk, the path of a map file, or a `Board`.",
    "chance": 'The chance to reach, such as `0.9` or `"90%"`. It is compared exactly, so 79.98% is not 80%.',
    "play": 'How the sides choose their dice and casualties: `"optimal"`, `"strongest"` or `"weakest"`. In a pair, '
    "the attacker's comes first.",
    "exact": "Fractions are the default. `False` gives floats, which are quicker and reach much larger armies.",
    "on_territory": "Whether the attackers as given include the unit that must stay behind.",
    "stop_at": "The attack ends once this many attackers, or fewer, are left.",
    "players": "The number of seats, or their names in the order of play, as for `simulate`.",
    "workers": "The number of processes to play in. By default a long run uses every core. 0 plays in this process.",
    "cluster": "A Dask client, or the address of a scheduler, to play the games on.",
}


def documented(function: F, also: Mapping[str, str] | None = None, /, **meanings: str) -> F:
    """Complete a docstring: a parameter that it does not describe has one of these `meanings`, or its usual one.

    `also` has a further line for some parameters, however they are described.
    """
    if not function.__doc__:
        return function
    found = re.fullmatch(
        r"(?s)(.*?\n\n)(?:Parameters\n-+\n(.*?)\n\n)?(Returns\n.*)", inspect.cleandoc(function.__doc__)
    )
    assert found, f"The docstring of {function.__name__} needs a section called Returns."
    own = {
        re.findall(r"\w+", entry)[0]: entry for entry in re.findall(r"(?m)^\S.*(?:\n .*)*", found[2] or "")
    }
    named = {name for entry in own.values() for name in re.findall(r"\w+", entry.partition("\n")[0])}
    entries = []
    for name in inspect.signature(function).parameters:
        if name in own:
            entries.append(own[name])
        elif name not in named:
            entries += [name, textwrap.indent(textwrap.fill((_USUAL | meanings)[name], 100), "    ")]
        if also and name in also:
            entries.append(f"    {also[name]}")
    function.__doc__ = "\n".join([f"{found[1]}Parameters\n----------", *entries, "", found[3]])
    return function
