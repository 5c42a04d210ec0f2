"""A table with both a time and a subject."""

import numpy as np
import pandas as pd
import pytest

from regcore import InputError, compare_methods, prepare


def visits(spacing, stagger):
    """Forty patients' five visits. Their height tells them apart, and says nothing else."""
    rng = np.random.default_rng(0)
    patient, visit = np.divmod(np.arange(200), 5)
    days = pd.to_timedelta(stagger * patient + spacing * visit, "D")
    frame = pd.DataFrame({"patient": patient.astype(str), "date": pd.Timestamp(2020, 1, 1) + days})
    height, level = rng.normal(size=(2, 40))
    frame = frame.assign(height=height[patient], y=level[patient] + rng.normal(0, 0.05, 200))
    return frame.sample(frac=1, random_state=0, ignore_index=True)


def sides(frame, design):
    rows = frame.iloc[design.rows - 1]
    return [(rows.iloc[train], rows.iloc[test]) for train, test in design.folds()]


def test_subjects_who_recur_throughout_are_held_out_whole():
    design = prepare(frame := visits(spacing=60, stagger=1), "y")
    assert not design.ordered and "scores are for a new “patient”" in design.notes[-1]
    for train, test in sides(frame, design):
        assert not set(train.patient) & set(test.patient) and len(train) + len(test) == 200


def test_recognising_a_subject_is_rewarded_only_when_forecasts_are_asked_for():
    frame = visits(spacing=60, stagger=1)
    new, same = (
        compare_methods(frame, "y", methods=["boosted_trees"], time=time)["model"][0]
        for time in (None, "date")
    )
    spread = frame["y"].std()
    assert new.held_out_rows()["residual"].std() > 0.9 * spread
    assert same.held_out_rows()["residual"].std() < 0.9 * spread
    assert "may be on both sides" in same.design.notes[-1]


def test_subjects_who_come_and_go_are_tested_on_the_past_of_others():
    design = prepare(frame := visits(spacing=7, stagger=10), "y")
    for train, test in sides(frame, design):
        assert train.date.max() <= test.date.min() and not set(train.patient) & set(test.patient)
        others = frame[(frame.date < test.date.min()) & ~frame.patient.isin(test.patient)]
        assert set(others.index) <= set(train.index)
    assert prepare(frame, **design.arguments).arguments == design.arguments


def test_a_stretch_with_no_other_group_before_it_is_refused():
    design = prepare(visits(spacing=1, stagger=10), "y")
    with pytest.raises(InputError, match="too few to test later ones"):
        design.take(np.arange(6)).folds(2)
