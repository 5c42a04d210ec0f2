import numpy as np
import pandas as pd

from pages.kit import significant
from regcore.traffic.processes import cyclic_traffic
from tests.pages.test_compare import job_of, score

LOAD = pd.Series(cyclic_traffic(0, 672, 5).round())
EXPORT = pd.DataFrame({"when": pd.date_range("2025-05-05", periods=672, freq="h"), "load": LOAD})


def test_no_win_is_announced_that_repeating_the_cycle_would_beat(visit):
    page = score(visit("compare").upload(EXPORT.to_csv(index=False)), "last_value")
    study, misses = job_of(page).shared, (LOAD - LOAD.shift(168)).to_numpy()[14:]
    error = np.mean([np.sqrt(np.mean(misses[test] ** 2)) for _, test in study.folds])
    assert f"168 steps earlier, beats every entry below: {significant(error)} on" in page.text
    assert "has the lowest" not in page.text


def test_stacked_series_are_sent_to_the_page_that_can_choose_one(visit):
    stacked = pd.concat([EXPORT.assign(port=port, load=k * LOAD) for k, port in enumerate("ab", 1)])
    page = visit("compare").upload(stacked.to_csv(index=False)).set(series="load", task="series")
    assert "a series for each “port”, and this page averages them" in page.text
    page.click("seasonal")
    assert "This is “a” of “port”" in page.text and "Seasonal blend" in page.text
