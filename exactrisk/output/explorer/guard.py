"""Hiding an answer as soon as its inputs change. Only the browser knows of that while the kernel is busy."""

from __future__ import annotations

from collections.abc import Iterable

import anywidget
import ipywidgets as widgets
import traitlets

_SCRIPT = """
function differs(control, [value, step]) {
  const handle = control.querySelector("[aria-valuenow]"), box = control.querySelector("input, select");
  if (handle) return Math.abs(handle.getAttribute("aria-valuenow") - value) >= step;
  if (!box) return false;
  const shown = { "select-one": box.selectedIndex, checkbox: box.checked, number: box.valueAsNumber }[box.type];
  return (shown ?? box.value) !== value;
}

function render({ model, el }) {
  const check = () => {
    const panel = el.closest(".exactrisk-explorer");
    const isOld = Object.entries(model.get("inputs")).some(
      ([name, asked]) => [...panel?.getElementsByClassName(name) ?? []].some((each) => differs(each, asked)));
    el.closest(".exactrisk-answer")?.classList.toggle("exactrisk-old", isOld);
  };
  const timer = setInterval(check, 50); // a slider sends no event that could be listened for
  document.addEventListener("input", check, true);
  return () => { clearInterval(timer); document.removeEventListener("input", check, true); };
}
export default { render };
"""


class Guard(anywidget.AnyWidget):
    """It marks the answer that it is in as old, for as long as the controls do not show that answer's `inputs`."""

    _esm = _SCRIPT
    inputs = traitlets.Dict().tag(sync=True)

    def note(self, controls: Iterable[widgets.Widget]) -> None:
        """Take the present values of some controls as the inputs."""
        inputs = {}
        for control in controls:
            control.add_class(name := f"exactrisk-{control.model_id}")
            inputs[name] = [getattr(control, "index", control.value), getattr(control, "step", 1)]
        self.inputs = inputs
