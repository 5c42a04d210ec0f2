"""Whatever a visitor does to the controls or the link, a page gives numbers or a sentence."""

import random
import re
from contextlib import contextmanager
from unittest import mock
from urllib.parse import parse_qsl

import pytest
import streamlit as st

from pages.kit.controls import widgets
from pages.kit.data import source
from pages.kit.server.run import Run
from pages.methods import METHODS

STEMS = [method.stem for method in METHODS]
NOT_FINITE = re.compile(r"\b(nan|inf|None(?! of))\b")


@contextmanager
def noting_options():
    """Collects the values that each control other than a slider offers, by its key."""
    offered = {}

    def noting(draw, key, value, label, options=(False, True), **more):
        if draw is st.multiselect:
            offered[key] = [[], *([option] for option in options)]
        elif key != "data":
            offered[key] = list(options)
        widget(draw, key, value, label, *([] if draw is st.toggle else [options]), **more)

    def noting_seed(key, label, **options):
        if key == "seed":
            offered[key] = range(1000)
        return button(key, label, **options)

    def noting_data(kinds, key):
        offered["data"] = [name for name in kinds if name != "upload"]
        kind_buttons(kinds, key)

    def noting_tabs(run, key, allowed, *more):
        if key in ("tab", "beside"):
            offered[key] = allowed
        return one_of(run, key, allowed, *more)

    widget, button = widgets.widget, widgets.button
    kind_buttons, one_of = source._kind_buttons, Run.one_of
    with (
        mock.patch.multiple(widgets, widget=noting, button=noting_seed),
        mock.patch.object(source, "_kind_buttons", noting_data),
        mock.patch.object(Run, "one_of", noting_tabs),
    ):
        yield offered


def value_at(scale, place):
    """A slider's value at this share of its track."""
    low, high = scale["low"], scale["high"]
    if scale["stops"]:
        return scale["stops"][round(place * (len(scale["stops"]) - 1))]
    if place in (0, 1):
        return high if place else 0 if scale["zero"] else low
    value = low * (high / low) ** place if scale["log"] else low + place * (high - low)
    return round(value) if scale["integer"] else min(max(float(f"{value:.3g}"), low), high)


def assert_answered(page):
    assert page.results or "role='alert'" in page.markup.replace('"', "'"), page.query
    assert not NOT_FINITE.search(page.text), (page.query, page.text)


def wander(visit, stem, seed, moves):
    """Yields the page after each random move of a few controls."""
    chance = random.Random(f"{stem} {seed}")
    with noting_options() as offered:
        page = visit(stem)
        for _ in range(moves):
            places = [0, 1, chance.random(), chance.random()]
            values = {
                key: [value_at(slider["scale"], place) for place in places]
                for key, slider in page.sliders.items()
            } | {key: options for key, options in offered.items() if options}
            keys = chance.sample(sorted(values), min(3, len(values)))
            keys += [key for key in ("data", "tab") if key in values and chance.random() < 0.4]
            offered.clear()
            yield page.set({key: chance.choice(values[key]) for key in keys})


@pytest.mark.parametrize("stem", STEMS)
def test_random_controls_get_an_answer_that_the_link_brings_back(visit, stem):
    for page in wander(visit, stem, seed=0, moves=6):
        assert_answered(page)
    again = visit(stem, **dict(parse_qsl(page.query, keep_blank_values=True)))
    untimed = [key for key in again.written | page.written if not key.startswith("time.")]
    assert [again.written[key] for key in untimed] == [page.written[key] for key in untimed]


@pytest.mark.parametrize("stem", STEMS)
def test_bad_link_values_fall_back_and_the_rest_of_the_link_holds(visit, stem):
    chance = random.Random(stem)
    junk = ["nan", "inf", "-1e9", "1000000000", "words", "<b>", "1,5", "%", "٣e999"]
    with noting_options() as offered:
        usual = visit(stem)
    keys = {*offered, *usual.sliders, "points", "lesson", "guess", "present"} - {"tab"}
    for _ in range(3):
        page = visit(stem, **{key: chance.choice(junk) for key in sorted(keys)}, tab="maths")
        assert dict(parse_qsl(page.query)).keys() - page.unused_link.keys() == {"tab"}
        assert page.sliders.items() <= usual.sliders.items()
        assert_answered(page)


@pytest.mark.parametrize("stem", STEMS)
def test_every_slider_changes_something_between_its_ends(visit, stem):
    page = visit(stem)
    for key, slider in page.sliders.items():
        if slider["disabled"] or key.startswith("next_"):  # those wait for a Train button
            continue
        shown = []
        for place in (0, 1):
            assert_answered(page.set({key: value_at(slider["scale"], place)}))
            shown.append((page.charts, page.text))
        assert shown[0] != shown[1], key
        page.set(reset=True)
