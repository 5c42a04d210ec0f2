"""Frames and options as a Python user has them, and new rows as a second file gives them."""

import numpy as np
import pandas as pd
import pytest

from regcore import InputError, prepare


def zoned(zones):
    frame = pd.DataFrame({"area": np.arange(12.0), "zone": np.resize(zones, 12)})
    return prepare(frame.assign(y=frame.area), "y")


def test_a_category_keeps_its_meaning_in_new_rows_that_were_read_as_numbers():
    design = zoned(["01", "B2", "A3"])
    alone = design.transform(pd.DataFrame({"area": [5, 5], "zone": [1, 7]}))
    among_words = design.transform(pd.DataFrame({"area": [5, 5], "zone": ["01", "7"]}))
    assert alone.tolist() == among_words.tolist() == [[5, 1, 0, 0], [5, 0, 0, 0]]


@pytest.mark.parametrize(
    ("zones", "new", "cause"),
    [(["01", "1", "x"], [1, 1], "look alike"), (["01", "B2"], [1, np.nan], "words became gaps")],
)
def test_new_rows_whose_category_was_lost_in_reading_are_refused(zones, new, cause):
    with pytest.raises(InputError, match=cause):
        zoned(zones).transform(pd.DataFrame({"area": [5, 5], "zone": new}))


def test_a_group_that_the_time_overrides_is_named_and_is_no_input():
    frame = pd.DataFrame({"day": range(12), "shop": [*"abc"] * 4, "x": np.sin(range(12)), "y": 1.0})
    design = prepare(frame.assign(y=np.arange(12.0)), "y", time="day", roles={"shop": "group"})
    assert "shop" not in design.inputs and "one “shop” may be on both sides" in design.notes[-1]


def test_a_named_index_does_not_number_the_rows_and_objects_can_be_numbers():
    frame = pd.DataFrame({"id": [7, 8, 9, 10], "x": [1, 2, 4, 8], "y": [1, None, 3, 5]})
    design = prepare(frame.astype({"x": object}).set_index("id"), "y")
    assert design.rows.tolist() == [1, 3, 4] and design.features == ["x"]


@pytest.mark.parametrize("option", [{"group": True}, {"roles": ["x"]}, {"classes": [1, 99]}])
def test_an_option_that_cannot_be_followed_is_refused(option):
    with pytest.raises(InputError):
        prepare(pd.DataFrame({"x": range(6), "y": range(6)}), "y", **option)
