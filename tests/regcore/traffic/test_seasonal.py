import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression

from regcore import InputError, forecast, lag_windows, rolling_forecasts
from regcore.traffic.processes import cyclic_traffic, fractional_noise
from regcore.traffic.seasonal.blend import Blend
from regcore.traffic.seasonal.cycles import find_cycles
from regcore.traffic.seasonal.inputs import Pairs
from regcore.traffic.seasonal.members import Autoregression

TRAFFIC = cyclic_traffic(2, 672, 1)


def noise(n, seed=0):
    return np.random.default_rng(seed).normal(size=n)


def weeks(n, day):
    t = np.arange(n)
    weekend = t % (7 * day) >= 5 * day
    return (
        100 + 50 * np.sin(2 * np.pi * t / day) * (1 - 0.6 * weekend) - 30 * weekend + 4 * noise(n)
    )


@pytest.mark.parametrize(
    ("values", "hints", "cycles"),
    [
        (TRAFFIC, [], (24, 168)),
        (TRAFFIC[:100], [24, 168], (24,)),
        (weeks(1200, 165 / 7), [24, 168], (24, 165)),
        (np.resize(noise(37), 400) + 0.5 * noise(400, 1), [24], (37,)),
        (np.arange(60) + 8 * np.sin(np.arange(60) * np.pi / 6) + noise(60), [], (12,)),
        (np.where(noise(672) > 1, np.nan, TRAFFIC), [], (24, 168)),
        (np.arange(50.0), [7], ()),
    ],
    ids=["two", "four days", "a short week", "odd", "trend", "gaps", "line"],
)
def test_cycles_come_from_the_values_whatever_the_calendar_says(values, hints, cycles):
    assert find_cycles(values, hints) == cycles


def test_noise_and_random_walks_seldom_show_a_cycle():
    series = [noise(400, seed) for seed in range(20)]
    series += [each.cumsum() for each in series] + [
        fractional_noise(0.9, 400, k) for k in range(20)
    ]
    assert sum(bool(find_cycles(each, [24, 168])) for each in series) <= 3


def test_an_exact_cycle_on_a_line_is_continued():
    values = np.resize(noise(7), 120) + 0.5 * np.arange(120)
    ahead = forecast(values[:100], 20)
    assert ahead["forecast"].to_numpy() == pytest.approx(values[100:], abs=0.01)
    assert ahead.index.tolist() == list(range(100, 120))


def test_a_noisy_cycle_is_forecast_nearly_as_well_as_by_the_truth():
    truth = 50 + 0.05 * np.arange(960) + 10 * np.sin(np.arange(960) * np.pi / 12)
    tested = rolling_forecasts(truth + noise(960), 24)
    ours, naive = ((tested["actual"] - tested[who]).abs().mean() for who in ("forecast", "naive"))
    assert ours < 1.1 * np.abs(noise(960)[tested.index]).mean() and ours < 0.7 * naive


@pytest.mark.parametrize("periods", [(), (24,), (48, 168)])
def test_no_forecast_sees_past_its_origin(periods):
    values = np.where(np.arange(672) % 17 == 5, np.nan, TRAFFIC)
    blend, pairs = Blend(values[:500], periods, 100), Pairs(np.full(100, 549), np.arange(1, 101))
    whole, cut = (blend.predict(each, pairs)[1] for each in (values, values[:550]))
    for member, forecasts in whole.items():
        assert forecasts == pytest.approx(cut[member]), member


def test_the_test_part_changes_nothing_fitted():
    other = np.r_[TRAFFIC[:504], 3 * TRAFFIC[504:][::-1]]
    one, two = (rolling_forecasts(each, 24) for each in (TRAFFIC, other))
    first = [each[each["origin"] == 503].drop(columns="actual") for each in (one, two)]
    pd.testing.assert_frame_equal(*first)
    assert one.attrs == two.attrs and set(one.index) == set(range(504, 672))


def test_the_baselines_are_what_their_names_say():
    tested = rolling_forecasts(TRAFFIC, 30)
    back = np.where(tested["step"] > 24, 48, 24)
    assert np.array_equal(tested["naive"], TRAFFIC[tested.index - back])
    assert np.array_equal(tested["naive_long"], TRAFFIC[tested.index - 168])
    assert np.array_equal(tested["persistence"], TRAFFIC[tested["origin"]])

    line, values = LinearRegression().fit(*lag_windows(TRAFFIC, window=5)), list(TRAFFIC)
    for _ in range(9):
        values.append(line.predict([values[-5:]])[0])
    ours = Autoregression.fit(TRAFFIC, np.arange(5, 672), 5)
    assert ours.predict(TRAFFIC, Pairs(np.full(9, 671), np.arange(1, 10))) == pytest.approx(
        values[-9:]
    )


def test_intervals_widen_like_a_random_walk_and_hold_it():
    held, growth = [], []
    for seed in range(12):
        tested = rolling_forecasts(noise(800, seed).cumsum() - 100, 16, level=0.8)
        held.append(tested["actual"].between(tested["low"], tested["high"]).mean())
        widths = (tested["high"] - tested["low"]).groupby(tested["step"]).mean()
        assert (widths.diff().dropna() > -1e-9).all()
        growth.append(widths[16] / widths[1])
    assert np.mean(held) == pytest.approx(0.8, abs=0.05)
    assert np.mean(growth) == pytest.approx(4, rel=0.25)


def test_counts_are_never_forecast_below_zero():
    counts = np.random.default_rng(0).poisson(1 + np.sin(np.arange(500) * np.pi / 12))
    ahead = forecast(counts, 48, level=0.99)
    assert ahead["low"].min() == 0 and (ahead.diff(axis=1)["low"] <= 0).all()
    assert forecast(np.arange(30.0, 0, -1), 10)["forecast"].min() == 0


def test_dates_and_their_zone_are_continued():
    times = pd.date_range("2025-03-02", periods=672, freq="h", tz="Europe/Berlin")
    ahead = forecast(pd.Series(TRAFFIC, times))
    assert ahead.index.equals(pd.date_range(times[-1], periods=25, freq="h")[1:])
    months = pd.Series(TRAFFIC[:48], pd.period_range("2020-01", periods=48, freq="M"))
    assert forecast(months, 1).index[0] == pd.Timestamp("2024-01-01")
    with pytest.raises(InputError, match="out of order"):
        forecast(pd.Series(TRAFFIC, times[::-1]))


def test_a_week_ahead_from_a_year_of_five_minute_values():
    truth = np.resize(np.repeat(cyclic_traffic(0, 168, 0), 12), 105_120 + 2016)
    ahead = forecast(np.random.default_rng(0).poisson(truth[:-2016]), 2016)
    assert ahead.attrs["periods"] == (288, 2016)
    assert np.abs(ahead["forecast"] / truth[-2016:] - 1).mean() < 0.04


@pytest.mark.parametrize("values", [np.zeros(20), np.full(12, -3.0), np.r_[np.nan, np.ones(20)]])
def test_a_constant_stays_as_it_is_far_beyond_its_length(values):
    assert forecast(values, 200).to_numpy() == pytest.approx(values[-1])


@pytest.mark.parametrize(
    "given",
    [
        {"values": [1.0] * 11},
        {"values": ["a"] * 20},
        {"values": np.ones((20, 2))},
        {"values": np.r_[TRAFFIC, np.inf]},
        {"horizon": 0},
        {"level": 90},
        {"period": "daily"},
        {"period": 2.5},
        {"period": 670},
        {"period": (2, 3, 4)},
    ],
)
def test_unusable_input_is_refused(given):
    with pytest.raises(InputError):
        forecast(**{"values": TRAFFIC} | given)


@pytest.mark.parametrize("seed", range(4))
def test_an_outage_hides_no_week_and_a_jump_makes_no_cycle(seed):
    t, start = np.arange(756), 200 + 90 * seed
    days = (400 + 250 * np.sin(t * np.pi / 12)) * np.exp(0.05 * noise(756, seed))
    weekly = days * np.where(t // 24 % 7 > 4, 0.7, 1)
    weekly[start : start + 30], weekly[start + 200 : start + 280] = 0, np.nan
    assert find_cycles(weekly, [24, 168]) == (24, 168)
    assert find_cycles((days * np.where(t < start, 1, 1.6))[:504], [24, 168]) == (24,)


@pytest.mark.parametrize("start", ["2025-03-10", "2025-10-06"])
def test_cycles_keep_to_the_wall_clock_through_summer_time(start):
    times = pd.date_range(start, periods=600, freq="h", tz="Europe/Berlin")
    load = pd.Series(50 + 10 * noise(24)[times.hour], times)
    for end in (470, 490, 570):  # before the change, just after it, and days later
        ahead = forecast(load[:end], 30, period=24)
        assert ahead.index.equals(times[end : end + 30])
        assert ahead["forecast"].to_numpy() == pytest.approx(load[ahead.index].to_numpy(), abs=0.1)
    tested = rolling_forecasts(load, 24, period=24)
    # Only the repeated hour, seen from its own first turn, has no earlier match.
    assert (tested["naive"] != tested["actual"]).sum() <= 1
