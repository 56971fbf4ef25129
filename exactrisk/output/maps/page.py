"""The map view as HTML that loads nothing, and so needs no network and no kernel."""

from __future__ import annotations

import json
from html import escape
from importlib.resources import files
from typing import Any

from exactrisk.base.errors import TooLarge
from exactrisk.output.maps.scene import Scene, scene_of

NOTEBOOK_HEIGHT = "clamp(380px, 100vh - 220px, 760px)"


def script() -> str:
    """The JavaScript that defines `showScene`."""
    read = files(__package__).joinpath
    style, *parts = (read(name).read_text("utf-8") for name in ("view.css", "map.js", "replay.js", "view.js"))
    return "\n".join([f"const STYLE = {json.dumps(style)};", *parts])


def embedded(scene: Scene, height: str) -> str:
    """The view, for a page. No name can end the script, since each `<` in the scene is escaped."""
    data = json.dumps(scene, separators=(",", ":")).replace("<", r"\u003c")
    return (
        f'<div class="map" style="height:{height}"><noscript>Turn JavaScript on to see the map.</noscript></div>'
        f"<script>(() => {{{script()}\nshowScene(document.currentScript.previousSibling, {data})}})()</script>"
    )


def framed(result: Any) -> str:
    """The view of a result, for the output of a notebook's cell, with which it is saved."""
    try:
        scene = scene_of(result)
    except TooLarge as error:
        return f"<p>{escape(str(error))}</p>"
    assert scene
    page = f'<!DOCTYPE html><meta charset="utf-8"><body style="margin:0">{embedded(scene, "100vh")}'
    look = f"width:100%;height:{NOTEBOOK_HEIGHT};border:0"
    return f'<iframe title="The map" sandbox="allow-scripts" style="{look}" srcdoc="{escape(page)}"></iframe>'
