"""The two things that can be tapped: a picture with places on it, and a gallery of pictures."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

import streamlit as st

from puzzlelens.page.backdrop import Backdrop, data_url
from vision.draw.overlay import Layer, transparency

ASSETS = Path(__file__).parent / "assets"
NO_PICTURE = "data:,"
MARKUP = {
    "viewer": '<div class="frame"><img><img><svg><g></g><g></g></svg></div>',
    "gallery": '<div class="gallery" role="group"></div>',
}


@dataclass(frozen=True)
class Target:
    label: str
    points: list[list[float]]
    on_tap: Callable[[], None]
    selected: bool = False
    badge: str = ""
    """A target with a badge is outlined all the time."""


@dataclass(frozen=True)
class Tile:
    label: str
    picture: str
    caption: str = ""
    selected: bool = False


def viewer(
    key: str,
    label: str,
    backdrop: Backdrop,
    layers: Sequence[Layer] = (),
    *,
    overlay_label: str = "",
    opacity: float = 1.0,
    targets: Sequence[Target] = (),
    on_point: Callable[[float, float], None] | None = None,
    pins: Sequence[Sequence[float]] = (),
    tallest: int = 72,
) -> None:
    """Places are in the backdrop's pixels, and `tallest` is in hundredths of the window's height."""

    def tapped(tap: dict[str, Any]) -> None:
        if on_point and "x" in tap:
            on_point(float(tap["x"]) * backdrop.width, float(tap["y"]) * backdrop.height)
        elif tap.get("id") in range(len(targets)):
            targets[tap["id"]].on_tap()

    drawn = any(layer.figures for layer in layers)
    data = {
        "label": label,
        "picture": backdrop.url,
        "width": backdrop.width,
        "height": backdrop.height,
        "tallest": tallest,
        "overlay": data_url(transparency(layers, backdrop.width, backdrop.height), "PNG") if drawn else None,
        "overlayLabel": overlay_label,
        "opacity": opacity,
        "targets": [
            {"id": index, "label": t.label, "points": t.points, "selected": t.selected, "badge": t.badge}
            for index, t in enumerate(targets)
        ],
        "freeTaps": on_point is not None,
        "pins": [list(pin) for pin in pins],
    }
    _mount("viewer", key, data, tapped)


def gallery(
    key: str,
    label: str,
    kind: Literal["cards", "strip", "palette"],
    tiles: Sequence[Tile],
    on_pick: Callable[[int], None],
) -> None:
    def tapped(tap: dict[str, Any]) -> None:
        if tap.get("id") in range(len(tiles)):
            on_pick(tap["id"])

    _mount("gallery", key, {"label": label, "kind": kind, "tiles": [asdict(tile) for tile in tiles]}, tapped)


def take_missed_taps() -> None:
    """A newer run can stop one before its callbacks, and Streamlit then sees no change to call them for."""
    for take in list(st.session_state.get("tap_takers", {}).values()):
        take()


def _mount(name: str, key: str, data: dict[str, Any], on_tap: Callable[[dict[str, Any]], None]) -> None:
    def changed() -> None:
        seen = st.session_state.setdefault("last_taps", {})
        for tap in st.session_state.get(key, {}).get("taps") or ():
            if tap["serial"] > seen.get(key, 0):
                seen[key] = tap["serial"]
                on_tap(tap)

    st.session_state.setdefault("tap_takers", {})[key] = changed
    _component(name)(key=key, data=data, on_taps_change=changed)


@cache
def _component(name: str) -> Any:
    taps, script, style = (asset(file) for file in ("taps.js", f"{name}.js", f"{name}.css"))
    return st.components.v2.component(f"puzzlelens_{name}", html=MARKUP[name], css=style, js=taps + script)


@cache
def asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")
