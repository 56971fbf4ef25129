"""From a preset's name, a file's path or a printed label to a `Rules`."""

from __future__ import annotations

import ast
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from exactrisk.base.errors import ExactRiskError, shown
from exactrisk.base.files import note_loaded
from exactrisk.base.literals import written_value
from exactrisk.rules import documents
from exactrisk.rules.blaming import add_later_faults
from exactrisk.rules.faults import every_error, located, refusal, refuse
from exactrisk.rules.model import Rules, RulesLike
from exactrisk.rules.parts import ROLES
from exactrisk.rules.phases import has_hands
from exactrisk.rules.resolving import flattened, resolve
from exactrisk.rules.respelling import known_as
from exactrisk.rules.shipped import is_preset, preset_names, preset_tables, shipped
from exactrisk.rules.tables import strategy
from exactrisk.rules.tables.turn import TURN

_MAX_LABEL = 20_000
_MAX_WITHS = 8
# A piece of a label ends at a comma that is outside all brackets and quotes.
_TOKEN = re.compile(r"""(?<=[\[{,: ])'(?:[^'\\]|\\.)*'|(?<=[\[{,: ])"(?:[^"\\]|\\.)*"|.""", re.DOTALL)
_comparing = ContextVar(
    "whether a file is being compared with the rules that it is named after", default=False
)


def presets(*, dice_only: bool = True) -> list[str]:
    """Which sets of rules come with exactrisk?

    Parameters
    ----------
    dice_only
        By default only the rules whose battles are fought in rounds of dice are listed, since every question
        about battles works on those. With False, rules such as "overwhelm", which use cards, are listed too.

    Returns
    -------
    list of str
        The names in alphabetical order. Each can be given wherever rules are asked for.

    Examples
    --------
    >>> import exactrisk as er
    >>> "elite" in er.presets(), "overwhelm" in er.presets(), "overwhelm" in er.presets(dice_only=False)
    (True, False, True)
    """
    return [name for name in preset_names() if not (dice_only and "showdown" in preset_tables(name))]


def load_rules(rules: RulesLike = "classic", *options: str, **settings: Any) -> Rules:
    """What are the rules of this variant, with these changes made?

    Parameters
    ----------
    rules
        A preset's name, the path of a rules file, rules that are already loaded, or a label as results print
        it, such as "thrones with castle".
    *options
        The named options to switch on, in any order. An option that is given twice counts once.
    **settings
        Single values to override, such as `ties="nobody"`, `attacker_dice=4` or `cavalry_attack=10`.
        docs/settings.md lists them.

    Returns
    -------
    Rules
        Give it to any question as `rules`. It prints as its label, and its `repr` describes it.

    Examples
    --------
    >>> import exactrisk as er
    >>> er.load_rules("thrones", "river", "castle", ties="nobody").label
    'thrones with castle, river, ties=nobody'
    """
    if isinstance(rules, Rules):
        return rules.adjusted(*options, **settings) if options or settings else rules
    if not isinstance(rules, str | os.PathLike):
        raise ExactRiskError(
            f"Rules are a preset's name, a file's path or a Rules object, not {shown(rules)}."
        )
    try:
        note_loaded("rules", rules, loaded := _named(rules))
        return loaded.adjusted(*options, **settings) if options or settings else loaded
    except ExactRiskError as error:
        # The mistakes in a file's option show only once it is on. A clash of two options is not the file's.
        if options and not (settings or error.settled_by) and os.path.isfile(os.path.expanduser(rules)):
            _refuse_faults(documents.read(rules), options)
        raise


def _pieces(text: str) -> Iterator[str]:
    depth, piece = 0, ""
    for token in _TOKEN.findall(text):
        depth += (token in "[{") - (token in "]}")
        if token == "," and depth <= 0:
            yield piece.strip()
            piece = ""
        else:
            piece += token
    yield piece.strip()


def setting_value(name: str, text: str) -> Any:
    """A setting's value as it is typed. A label writes lists and tables as Python does, and people as TOML."""
    if name.replace("-", "_").casefold() in TURN and text.strip().casefold() == "none":
        return "none"  # the word switches a rule off, where None leaves it to its default
    if text.strip().startswith(("[", "{")):
        with suppress(SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
            return ast.literal_eval(text.strip())
    return written_value(text)


def changed(rules: Rules, text: str) -> Rules:
    """`rules` with options and settings written as in a label: "castle, ties=nobody"."""
    options, settings = [], {}
    # The name of an option may itself hold a comma or an equals sign.
    while known := [name for name in rules.available_options if f"{text},".startswith(f"{name},")]:
        options.append(max(known, key=len))
        text = text[len(options[-1]) + 1 :].strip()
    for piece in _pieces(text) if text or not options else ():
        key, equals, value = piece.partition("=")
        if equals:
            settings[key.strip().replace("-", "_")] = setting_value(key.strip(), value)
        else:
            options.append(piece)
    # A label also lists the options that its file switches on.
    return rules.adjusted(*(name for name in options if name not in rules.options), **settings)


def _named(name: str | os.PathLike[str]) -> Rules:
    if not isinstance(name, str) or len(name) > _MAX_LABEL:
        return _from_file(name)
    if _is_preset_or_path(name):
        return _preset(name) if is_preset(name) else _from_file(name)
    try:
        found = _changed_rules(name)
    except ExactRiskError:
        if not (found := _called(name)):
            raise
    return found or _called(name) or _from_file(name)


def _is_preset_or_path(name: str) -> bool:
    return is_preset(name) or os.path.isfile(os.path.expanduser(name))


def _called(name: str) -> Rules | None:
    """What a name in a label means: a preset, a path, or NAME.toml in the working folder."""
    if _is_preset_or_path(name):
        return _named(name)
    path = f"{name}.toml"
    return _from_file(path) if os.path.basename(path) == path and os.path.isfile(path) else None


def _as_if_saved(label: str) -> Rules | None:
    """The label "A with x with y" comes from a file in which "A with x" was saved. That file need not be here."""
    with suppress(ExactRiskError):
        if rules := _changed_rules(label):
            return _built(flattened(rules))
    return None


def _changed_rules(label: str) -> Rules | None:
    """The rules that a label of the form "NAME with CHANGES" stands for; None where no such name is known."""
    parts, faults = label.split(" with "), []
    if label.casefold().endswith(".toml") or len(parts) > _MAX_WITHS:
        return None
    for cut in range(len(parts) - 1, 0, -1):  # a name may have the word too
        name = " with ".join(parts[:cut]).strip()
        try:
            if base := _as_if_saved(name) or _called(name):
                return changed(base, " with ".join(parts[cut:]))
        except ExactRiskError as fault:
            faults.append(fault)
    if faults:
        raise faults[0]
    return None


@cache
def _preset(name: str) -> Rules:
    return _built(documents.read(name)[0].tables)


def _built(document: dict[str, Any], asked: Sequence[str] = ()) -> Rules:
    """The rules of a merged file, with those of the options `asked` for that it has."""
    common, own = shipped("common.toml")["options"], document.get("options", {})
    if "showdown" in document:
        common = {}
    elif not has_hands(document):  # a leader needs a highest die to add to
        common = {key: option for key, option in common.items() if not set(option) & set(ROLES)}
    options = own | {key: option for key, option in common.items() if known_as(key, own) not in own}
    tables = document | {"options": options}
    always, preset = tables.pop("with", []), tables.pop("extends", "")
    on = [*always, *(name for name in asked if known_as(str(name), options) in options)]
    return Rules(**resolve(tables, on, {}), _preset=preset)


def _is_misnamed(rules: Rules, document: dict[str, Any]) -> bool:
    """Whether a file bears the label of other rules, as a saved preset does once it has been edited."""
    if _comparing.get():  # the label may name this very file
        return False
    token, name = _comparing.set(True), rules.name
    try:
        other = _named(name) if _is_preset_or_path(name) else _changed_rules(name)
    except ExactRiskError:
        return False
    finally:
        _comparing.reset(token)
    if not other:
        return False
    try:
        theirs, plain = flattened(other), _built({**document, "with": []})
    except ExactRiskError:  # it is sound only with its own options on, and the other rules need none
        return True
    # A table that the file leaves out is no edit: it may have been saved before there was such a table.
    tables = [key for key in ("turn", "kinds", "income", *strategy.TABLES) if key in document]
    unset: dict[str, Any] = {"name": "", "description": "", "source": "", "options": (), "settings": ()}
    unset |= {"_document": "", "turn": None, "terrain": None, "strategy": None}
    return replace(plain, **unset) != replace(other, **unset) or any(
        document[k] != theirs.get(k) for k in tables
    )


def _try_option(name: str, document: dict[str, Any]) -> None:
    """Report the errors that an option brings, unless it only clashes with another, or needs another."""
    if not (errors := every_error(partial(_built, document, [name]))):
        return
    anyway = {error.cause for error in every_error(partial(_built, document))}
    errors = [error for error in errors if not error.settled_by and error.cause not in anyway]
    for other in document.get("options", ()) if errors else ():
        together = every_error(partial(_built, document, [name, other]))
        if not any(error.settled_by for error in together):
            errors = [error for error in errors if any(each.cause == error.cause for each in together)]
    for error in errors:
        refuse(f"With the option {name}: {error.cause}", error.way_out)


def _errors(layers: Sequence[documents.Layer], options: Sequence[str] = ()) -> list[ExactRiskError]:
    every = dict.fromkeys(
        name for layer in layers if layer.source for name in layer.tables.get("options", ())
    )
    own = [name for name in every if known_as(name, [*map(str, options)]) not in options]
    add_later_faults(layers, [partial(_built, asked=options), *(partial(_try_option, name) for name in own)])
    return [error for layer in layers for error in located(layer.faults, layer.source, layer.text)]


def latent_errors(name: str) -> list[ExactRiskError]:
    """The mistakes in a file that opens. They show only once an option is on, or a question needs that rule."""
    return _errors(documents.read(name)) if os.path.isfile(os.path.expanduser(name)) else []


def _refuse_faults(layers: Sequence[documents.Layer], options: Sequence[str] = ()) -> None:
    if errors := _errors(layers, options):
        raise refusal(errors, layers[-1].source) from None


def _from_file(name: str | os.PathLike[str]) -> Rules:
    layers = documents.read(name)
    if any(layer.faults for layer in layers):
        _refuse_faults(layers)
    document = documents.merged([layer.tables for layer in layers])
    try:
        rules = _built(document)
    except ExactRiskError as error:
        _refuse_faults(layers)
        raise type(error)(f"{name}: {error.cause}", error.way_out) from None
    rules = replace(rules, _files=tuple(layer for layer in layers if layer.source))
    return replace(rules, _called=Path(name).name) if _is_misnamed(rules, document) else rules
