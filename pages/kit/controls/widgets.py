"""Controls whose values live in the scene.

A control's key is its link parameter. With `per_data` its value belongs to the current data set:
use that for anything whose default or meaning depends on the data, and for anything that names
or describes an upload's contents, which must stay out of links. `disabled` is the reason why.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from pages.kit.controls.scale import round_step, stops_of
from pages.kit.server.link_lists import parted
from pages.kit.server.output import at_rest, mount
from pages.kit.server.run import RUN

_MAX_SEED = 999_999


def slider(
    key: str,
    label: str,
    low: float,
    high: float,
    default: float,
    *,
    step: float | None = None,
    log: bool = False,
    with_zero: bool = False,
    stops: Sequence[float] | None = None,
    help: str = "",
    disabled: str = "",
    per_data: bool = False,
) -> Any:
    """A slider that reruns the page during the drag; an int if `low` and `high` both are.

    `with_zero` puts 0 before the start of a log scale. `stops` lists the only values allowed.
    """
    integer = isinstance(low, int) and isinstance(high, int)
    parse = partial(parse_number, low=low, high=high, stops=stops, with_zero=with_zero)

    def refit(value: float) -> float:
        return parse(value if with_zero and value == 0 else min(max(value, low), high))

    run = RUN.get()
    value = run.resolve(key, refit(default), parse, per_data, refit)
    run.record.setting(label, f"{value:.10g}", disabled)
    step = step or (1 if integer else round_step(high - low))
    usual = stops or stops_of(low, high, refit(default), None if log else step)
    props = {
        "key": key,
        "label": label,
        "value": value,
        "stops": [0, *usual] if with_zero and not stops else usual,
        "scale": {
            "low": low,
            "high": high,
            "step": step,
            "log": log,
            "zero": with_zero,
            "stops": stops,
            "integer": integer,
            "home": refit(default),
        },
        "help": help,
        "disabled": disabled or ("These data allow only this value." if low == high else ""),
    }
    _mount("slider", props)
    return value


def stepper(key: str, last: int, *, label: str = "Step", first: int = 0) -> int:
    """Play, pause, step and scrub through a history. It rests on the last step."""

    def parse(raw: Any) -> int:
        if not first <= int(raw) <= last:
            raise ValueError(raw)
        return int(raw)

    value = RUN.get().resolve(key, last, parse, per_data=True)
    scale = {"low": first, "high": last, "step": 1, "integer": True, "home": last}
    props = {"key": key, "label": f"{label} (of {last:,})", "value": value, "scale": scale}
    disabled = "There is only one step." if first == last else ""
    _mount("stepper", props | {"stops": stops_of(first, last, last, 1), "disabled": disabled})
    return value


def choice(
    key: str,
    label: str,
    options: Mapping[str, str] | Sequence[str],
    default: str | None = None,
    *,
    buttons: bool = False,
    help: str = "",
    disabled: str = "",
    per_data: bool = False,
    survives_reset: bool = False,
) -> str:
    """One of {link key: label}, or of plain names. `buttons` read their labels as Markdown."""
    if survives_reset:
        RUN.get().scene.surviving.add(key)
    labels = _labels(options)
    keys = list(labels)
    value = RUN.get().one_of(key, keys, default, per_data)
    RUN.get().record.setting(label, labels.get(value, ""), disabled)
    common = {"format_func": labels.get, **_state(help, disabled)}
    if buttons:
        widget(
            st.segmented_control, key, value, label, keys, required=True, width="stretch", **common
        )
    else:
        widget(st.selectbox, key, value, label, keys, **common)
    return value


def choices(
    key: str,
    label: str,
    options: Mapping[str, str] | Sequence[str],
    default: Sequence[str],
    *,
    help: str = "",
    disabled: str = "",
    per_data: bool = False,
) -> list[str]:
    """Any number of the options."""
    labels = _labels(options)

    def parse(raw: str | list[str]) -> list[str]:
        asked = parted(raw) if isinstance(raw, str) else raw
        if isinstance(raw, str) and raw in labels and not labels.keys() >= set(asked):
            return [raw]  # one name needs no quotes
        known = [part for part in dict.fromkeys(asked) if part in labels]
        if asked and not known:
            raise ValueError(raw)
        return known

    value = RUN.get().resolve(key, list(default), parse, per_data)
    between = "; " if any("," in labels[each] for each in value) else ", "
    RUN.get().record.setting(label, between.join(labels[each] for each in value), disabled)
    common = {"format_func": labels.get, "wrap": True, **_state(help, disabled)}
    widget(st.multiselect, key, value, label, list(labels), **common)
    return value


def toggle(
    key: str,
    label: str,
    default: bool = False,
    *,
    help: str = "",
    disabled: str = "",
    per_data: bool = False,
) -> bool:
    """A switch; 1 or 0 in links."""
    value = RUN.get().resolve(key, default, parse_switch, per_data)
    RUN.get().record.setting(label, "on" if value else "off", disabled)
    widget(st.toggle, key, value, label, **_state(help, disabled))
    return value


def new_sample(label: str = "New sample", *, key: str = "seed") -> int:
    """A button that moves on to the next random seed, which it returns."""

    def parse(raw: Any) -> int:
        if not 0 <= int(raw) <= _MAX_SEED:
            raise ValueError(raw)
        return int(raw)

    run = RUN.get()
    seed = run.resolve(key, 0, parse)
    run.record.setting(f"Seed ({label.lower()})", str(seed))
    change = {key: (seed + 1) % (_MAX_SEED + 1)}
    button(
        key, label, icon=":material/casino:", on_click=lambda: run.scene.requested.update(change)
    )
    return seed


@at_rest
def button(key: str, label: str, **options: Any) -> bool:
    """Streamlit's button, with its options. True if it has just been pressed."""
    return st.button(label, key=f"{RUN.get().page}.{key}", **options)


@at_rest
def widget(draw: Callable[..., Any], key: str, value: Any, /, *args: Any, **options: Any) -> None:
    """One of Streamlit's widgets, which shows `value` and reports its changes as `key`."""
    draw(*args, **options, **synced_widget(key, value))


def synced_widget(
    key: str, shown: Any, to_value: Callable[[Any], Any] = lambda shown: shown, widget: str = ""
) -> dict[str, Any]:
    """Arguments that make a Streamlit widget show `shown` and report its changes to the scene."""
    run = RUN.get()
    name = f"{run.page}.{widget or key}"
    if name not in st.session_state or st.session_state[name] != shown:
        st.session_state[name] = shown

    def report() -> None:
        run.scene.requested[key] = to_value(st.session_state[name])

    return {"key": name, "on_change": report}


def parse_number(
    raw: Any, low: float, high: float, stops: Sequence[float] | None, with_zero: bool
) -> float:
    value, integer = float(raw), isinstance(low, int) and isinstance(high, int)
    allowed = value in stops if stops else low <= value <= high or (with_zero and value == 0)
    if not allowed or (integer and not value.is_integer()):
        raise ValueError(raw)
    return int(value) if integer else value


def parse_switch(raw: Any) -> bool:
    return raw if isinstance(raw, bool) else bool(["0", "1"].index(raw))


def _mount(module: str, props: dict[str, Any]) -> None:
    RUN.get().sliders[props["key"]] = props
    mount(module, f"{RUN.get().page}-{props['key']}", props)


def _labels(options: Mapping[str, str] | Sequence[str]) -> dict[str, str]:
    return dict(options) if isinstance(options, Mapping) else {name: name for name in options}


def _state(help: str, disabled: str) -> dict[str, Any]:
    return {"help": disabled or help or None, "disabled": bool(disabled)}
