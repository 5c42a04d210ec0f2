import numpy as np
import pandas as pd
import pytest

from regcore import InputError, prepare, regular_series
from regcore.data.series import series_labels

RISES = np.random.default_rng(0).integers(2e8, 4e8, 80)


def series_of(times, values=None, name="v", **options):
    values = np.arange(len(times)) % 11 if values is None else values
    return regular_series(pd.DataFrame({"t": times, name: values}), name, "t", **options)


def next_time(series):
    return series.clock.index([len(series.values)])[0]


def test_a_wrapping_counter_gives_its_increases():
    series = series_of(range(80), RISES.cumsum() % 2**32)
    assert np.array_equal(series.values, RISES[1:]) and series.clock.at(0) == 1
    assert series_of(range(80), RISES.cumsum() % 2**32, counter=False).values.max() > 4e9


def test_a_restart_is_a_gap_and_a_mere_trend_is_no_counter():
    totals = np.r_[RISES[:50].cumsum(), RISES[50:].cumsum()]
    series = series_of(range(80), totals, "rx_bytes")
    np.testing.assert_array_equal(series.values, np.r_[RISES[1:50], np.nan, RISES[51:]])
    assert not series_of(range(80), RISES.cumsum(), "population").from_counter
    assert not series_of(range(80), 3_000_000_000 + RISES, "ifInOctets").from_counter


def test_weekends_and_nights_with_no_rows_are_not_steps():
    days = pd.bdate_range("2025-01-08", periods=23)
    assert next_time(series_of(days)) == pd.Timestamp("2025-02-10")
    assert (
        len(prepare(pd.DataFrame({"t": days, "v": range(23)}), "v", task="series", window=7).y)
        == 16
    )
    holiday = series_of(days.delete(4))
    assert np.flatnonzero(np.isnan(holiday.values)).tolist() == [4]

    hours = pd.date_range("2025-01-06 09:00", periods=80, freq="bh")
    series = series_of(hours)
    assert series.clock.index(np.arange(80)).equals(hours) and np.isfinite(series.values).all()
    assert {8: "day", 40: "week"}.items() <= series.clock.cycles.items()


def test_chance_gaps_stay_gaps():
    days = pd.date_range("2025-01-01", periods=200)
    kept = np.r_[True, np.random.default_rng(0).random(198) < 0.6, True]
    assert np.array_equal(np.isfinite(series_of(days[kept]).values), kept)


def test_late_polls_keep_their_round_step_across_a_long_outage():
    due = pd.date_range("2025-01-01", periods=3000, freq="5min").delete(slice(1000, 1900))
    series = series_of(due + pd.to_timedelta(np.random.default_rng(0).integers(0, 9, 2100), "s"))
    assert series.clock.index(np.flatnonzero(np.isfinite(series.values))).equals(due)


@pytest.mark.parametrize("step", ["h", "D", "MS"])
def test_local_times_run_through_a_change_of_the_clocks(step):
    times = pd.date_range("2024-03-29", periods=101, freq=step, tz="Europe/Paris")
    series = series_of(times[:-1])
    assert not series.notes and next_time(series).tz_localize(None) == times[-1].tz_localize(None)


@pytest.mark.parametrize("how", ["mean", "sum", "max"])
def test_resampling_leaves_out_the_periods_that_it_would_understate(how):
    times = pd.date_range("2025-01-01 20:00", periods=4 + 72 + 18, freq="h")
    series = series_of(times, RISES.repeat(2)[:94], every="day", how=how)
    days = [RISES.repeat(2)[start : min(start + 24, 94)] for start in (4, 28, 52, 76)]
    expected = [getattr(day, how)() for day in days[: 3 if how == "sum" else 4]]
    assert series.values == pytest.approx(expected) and series.clock.written([0]) == ["2025-01-02"]
    with pytest.raises(InputError, match="longer step"):
        series_of(times, every="hour")


def test_the_columns_that_tell_series_apart_are_found():
    rows = [(t, host, port, t + port / 7) for t in range(30) for host in "ab" for port in (1, 2)]
    frame = pd.DataFrame(rows, columns=["t", "host", "port", "v"]).assign(site="x")
    assert series_labels(frame, "v", "t") == ["host", "port"]
    assert "“host”" in regular_series(frame, "v", "t").notes[-1]
    assert not series_labels(frame[::4], "v", "t")


def test_a_counter_that_wraps_at_most_steps_is_found_and_its_limit_told():
    rises = (2.5e9 + 1.5e9 * np.sin(np.arange(200) / 9)).astype(np.int64)
    series = series_of(range(200), rises.cumsum() % 2**32)
    assert np.array_equal(series.values, rises[1:]) and "nearly fill it" in series.notes[0]
    assert not series_of(range(200), rises).from_counter
