"""Controls that the explorer's tabs share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import ipywidgets as widgets

from exactrisk.base.errors import ExactRiskError, whole
from exactrisk.rules.loading import changed, load_rules, presets
from exactrisk.rules.model import Rules

OnChange = Callable[[Any], None]
_LABEL = {"description_width": "96px"}


def look() -> dict[str, Any]:
    """The arguments that line a control up with the others."""
    return {"style": _LABEL, "layout": {"width": "auto"}}


def heading(text: str) -> widgets.HTML:
    """A title for the controls that follow."""
    return widgets.HTML(f"<p><b>{text}</b></p>")


def columns(controls: Iterable[widgets.Widget], *answers: widgets.Widget) -> tuple[widgets.VBox, ...]:
    """The two halves of a tab, which sit one above the other in a narrow window."""
    return (
        widgets.VBox(list(controls), layout={"flex": "0 1 370px", "margin": "0 20px 0 0"}),
        widgets.VBox(answers, layout={"flex": "1 1 420px", "min_width": "0"}),
    )


def refill(box: widgets.Box, controls: Iterable[widgets.Widget]) -> None:
    """Replace a box's controls, and free the old ones."""
    old, box.children = box.children, tuple(controls)
    for control in set(old) - set(box.children):
        if isinstance(control, widgets.Box):
            refill(control, ())
        control.close()


def inputs_in(controls: Iterable[widgets.Widget]) -> Iterator[widgets.Widget]:
    """Those of some controls, and of all that they hold, which a user can set."""
    for control in controls:
        if isinstance(control, widgets.Box):
            yield from inputs_in(control.children)
        elif not isinstance(control, widgets.HTML | widgets.Button):
            yield control


def typed(box: widgets.IntText, least: int = 0, most: int | None = None, where: str = "") -> int:
    """The number in a box, or a refusal that names the box."""
    return whole(box.value, f"The number in the box “{box.description}”{where}", least, most)


class Count(widgets.HBox):
    """A box that takes any number as it is typed, and a slider that stretches to follow it."""

    def __init__(self, name: str, value: int, usual: int, on_change: OnChange, step: int = 1) -> None:
        self._usual, self._following = usual, False
        self.box = widgets.IntText(
            value,
            description=name,
            step=step,
            continuous_update=True,
            style=_LABEL,
            layout={"width": "190px", "flex": "none"},
        )
        self._slider = widgets.IntSlider(
            max=usual,
            step=step,
            readout=False,
            continuous_update=False,
            tooltip=name,
            layout={"width": "auto", "flex": "1"},
        )
        super().__init__([self.box, self._slider])
        self._follow()
        self.box.observe(self._follow, "value")
        self.box.observe(on_change, "value")
        self._slider.observe(self._slide, "value")

    def become(self, name: str, value: int, usual: int, step: int) -> Count:
        """Count something else. It stays the same box, so it still gets what was typed while the kernel was busy."""
        self._usual, self._slider.tooltip = usual, name
        self.box.description, self.box.step, self._slider.step, self.box.value = name, step, step, value
        self._follow(stretch=True)
        return self

    def _follow(self, _: Any = None, stretch: bool = False) -> None:
        self._following = True  # stretching the slider may move it, which is not the user's doing
        if stretch or self._slider.value != self.box.value:
            self._slider.max = max(self._usual, 2 * self.box.value)
            self._slider.value = self.box.value
        self._following = False

    def _slide(self, change: Any) -> None:
        if not self._following:
            self.box.value = change["new"]


class RulesPicker(widgets.VBox):
    """A list of rules, a tick box for each of their options, and a line for any other changes.

    `first` names an entry at the head of the list that stands for no rules in particular.
    """

    def __init__(self, start: Rules | None, on_rules: OnChange, on_change: OnChange, first: str = "") -> None:
        self._on_change = on_change
        names = presets(dice_only=False)
        self._others: dict[str, Rules | None] = {first: None} if first else {}
        chosen = first if start is None else start.label
        if start is not None and not (chosen in names and load_rules(chosen) == start):
            if chosen in names:  # a file may share a preset's name
                chosen += " (yours)"
            self._others[chosen] = start
        self._list = widgets.Dropdown(
            options=[*self._others, *names], value=chosen, description="Rules", **look()
        )
        self._options = widgets.Box(layout={"flex_flow": "row wrap"})
        self._changes = widgets.Text(
            description="Changes", placeholder="such as ties=attacker", continuous_update=False, **look()
        )
        super().__init__([self._list, self._options, self._changes])
        self._lay_out()
        self._list.observe(self._lay_out, "value")
        self._list.observe(on_rules, "value")
        self._changes.observe(on_change, "value")

    @property
    def base(self) -> Rules | None:
        """The rules in the list, before any option or change."""
        name = self._list.value
        return self._others[name] if name in self._others else load_rules(name)

    @property
    def has_changes(self) -> bool:
        """Whether anything is typed under Changes."""
        return bool(self._changes.value.strip())

    def applied_to(self, base: Rules) -> Rules:
        """`base` with the options that are ticked and the changes that are typed."""
        ticked = [box.description for box in self._options.children if box.value and not box.disabled]
        rules = base.adjusted(*ticked) if ticked else base
        try:
            return changed(rules, self._changes.value.strip()) if self.has_changes else rules
        except ExactRiskError as error:
            raise ExactRiskError(
                f"The text under Changes cannot be used. {error.cause}", error.way_out
            ) from error

    def _lay_out(self, _: Any = None) -> None:
        base = self.base
        effects, fixed = (base.available_options, base.options) if base else ({}, ())
        boxes = [
            widgets.Checkbox(
                name in fixed,
                description=name,
                tooltip=effect,
                disabled=name in fixed,
                indent=False,
                layout={"width": "auto", "min_width": "175px", "height": "22px"},
            )
            for name, effect in effects.items()
        ]
        refill(self._options, boxes)
        for box in boxes:
            box.observe(self._on_change, "value")
