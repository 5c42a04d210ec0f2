import pandas as pd
import pytest

from regcore import InputError, read_table, regular_series
from regcore.data.roles import Columns
from regcore.tables.timestamps import from_epoch


def read(cells, name="when", **keywords):
    rows = "".join(f"{cell};{k}.5\n" for k, cell in enumerate(cells))
    return read_table(f"{name};v\n{rows}".encode(), **keywords)


def times(table):
    return table.frame.iloc[:, 0].tolist()


HOURS = pd.date_range("2023-06-30 10:00", periods=16, freq="h")
MONTHS = pd.date_range("2021-01-01", periods=20, freq="MS")
DAYS = pd.date_range("2023-11-20", periods=20)


@pytest.mark.parametrize(
    ("dates", "form"),
    [
        (HOURS, "%a %b %d %H:%M:%S %Y"),
        (HOURS, "%d/%b/%Y:%H:%M:%S"),
        (HOURS, "%B %d, %Y %I:%M %p"),
        (HOURS, "%Y%m%dT%H%M"),
        (HOURS, "%Y%m%d%H"),
        (HOURS, "%Y-%m-%d %H:%M CST"),
        (MONTHS, "%Y年%m月"),
        (MONTHS, "%YM%m"),
        (MONTHS, "%b-%y"),
        (MONTHS, "%Y%m"),
        (MONTHS, "%d/%m/%Y"),
        (MONTHS, "%m/%d/%Y"),
        (DAYS, "%Y%m%d"),
        (DAYS, "%d.%m.%y"),
        (pd.date_range("2020-12-21", periods=4, freq="7D"), "%G-W%V"),
    ],
)
def test_written_times_come_back_with_no_doubt(dates, form):
    table = read(dates.strftime(form), "date")
    assert times(table) == list(dates) and not table.doubts


@pytest.mark.parametrize(
    ("cell", "time"),
    [
        ("2018-Q3", "2018-07-01"),
        ("Q2 2018", "2018-04-01"),
        ("3. Okt. 2018", "2018-10-03"),
        ("2018/3/9 下午 02:05:00", "2018-03-09 14:05"),
        ("2018/3/9 上午 12:05:00", "2018-03-09 00:05"),
        ("2018-12-31 24:00", "2019-01-01"),
    ],
)
def test_periods_and_clocks(cell, time):
    assert times(read([cell])) == [pd.Timestamp(time)]


@pytest.mark.parametrize(("zone", "hours"), [(" UTC", 0), ("Z", 0), ("+02", 2), ("-03:30", -3.5)])
def test_a_time_keeps_its_own_zone(zone, hours):
    (time,) = times(read([f"2022-02-03 04:05:06{zone}"]))
    assert time.hour == 4 and time.utcoffset() == pd.Timedelta(hours=hours)


@pytest.mark.parametrize("zone", ["Europe/Lisbon", "America/Halifax"])
def test_summer_time_keeps_both_the_clock_and_the_moment(zone):
    stamps = MONTHS.tz_localize(zone).astype(str)
    assert [str(time) for time in times(read(stamps))] == list(stamps)


def test_offsets_that_no_zone_explains_become_utc():
    assert [time.hour for time in times(read(["2022-02-03 12:00+08", "2022-02-03 12:00-05"]))] == [
        4,
        17,
    ]


@pytest.mark.parametrize("unit", ["s", "ms"])
def test_counts_since_1970(unit):
    counts = HOURS.as_unit(unit).astype("int64")[::-1]
    named, unnamed = read(counts, "ts"), read(counts, "a")
    dates = list(HOURS.tz_localize("UTC")[::-1])
    assert times(named) == times(unnamed) == list(counts) and not named.doubts
    assert list(from_epoch(named.frame["ts"])) == list(from_epoch(unnamed.frame["a"])) == dates
    series = regular_series(named.frame, named.frame.columns[-1], "ts")
    assert list(series.clock.index(range(len(dates)))) == dates[::-1]
    assert Columns(named.frame).time == "ts" and Columns(unnamed.frame).time == "a"
    assert times(read(counts, "a", **unnamed.doubts[0].remedies[0].keywords)) == dates


@pytest.mark.parametrize("form", ["%H.%M.%S", "%Hh%M"])
def test_a_clock_without_colons_is_joined(form):
    rows = "".join(f"{hour:%Y-%m-%d};{hour:{form}};1\n" for hour in HOURS)
    assert times(read_table(f"Date;Time;v\n{rows}".encode())) == list(HOURS)


@pytest.mark.parametrize("cells", [[1.6e9, 1.2e9, 1.9e9, 1.3e9], [20240098, 20240099, 20240100]])
def test_other_large_numbers_stay_numbers(cells):
    table = read([f"{cell:.0f}" for cell in cells], "revenue")
    assert times(table) == cells and not table.doubts


def test_a_spreadsheets_count_of_days_is_a_doubt():
    remedy = read([45292, 45293], "date").doubts[0].remedies[0]
    assert times(read([45292, 45293], "date", **remedy.keywords))[0] == pd.Timestamp(2024, 1, 1)


@pytest.mark.parametrize("form", ["%m/%d/%y", "%d-%b-%y", "%d.%m.%y", "%b %d, %y"])
def test_one_rule_gives_the_century_of_every_spelling(form):
    dates = pd.date_range("1941-12-31", "2003-12-31", freq="YE")
    table = read(dates.strftime(form))
    assert times(table) == list(dates)
    assert times(read(dates.strftime(form), **table.doubts[0].remedies[0].keywords))[0].year == 1841


def test_year_first_is_a_doubt_and_an_override():
    table = read(DAYS.strftime("%y/%m/%d"))
    assert times(table) == list(DAYS) and "year first" in table.doubts[0]
    assert times(read(["03/04/05"], date_order="ymd")) == [pd.Timestamp(2003, 4, 5)]


def test_a_date_is_joined_to_the_clock_beside_it():
    data = "Day,Uhr,v\n" + "".join(f"{t:%d.%m.%Y},{t:%H:%M},1\n" for t in HOURS)
    table = read_table(data.encode())
    assert times(table) == list(HOURS) and list(table.frame) == ["Day", "v"]
    assert list(read_table(data.encode(), join={}).frame) == ["Day", "Uhr", "v"]
    assert times(read_table(b"day,uhr\n01.02.2024,06:30", like=table)) == [
        pd.Timestamp(2024, 2, 1, 6, 30)
    ]
    with pytest.raises(InputError, match="holds no dates"):
        read_table(data.encode(), join={"v": "Uhr"})


@pytest.mark.parametrize("form", ["%H", "%H%M"])
def test_a_column_of_hours_is_offered(form):
    data = ("date,hour,v\n" + "".join(f"{t:%F},{t:{form}},1\n" for t in HOURS)).encode()
    (doubt,) = (doubt for doubt in read_table(data).doubts if doubt.column == "date")
    assert times(read_table(data, **doubt.remedies[0].keywords)) == list(HOURS)


def test_a_date_can_be_a_missing_code():
    assert (
        read(["13.01.2024", "01.01.1900"], missing={"when": ["1900-01-01"]}).frame["when"].count()
        == 1
    )
    never = read(["2024-01-05T10:00-05:00", "2024-01-06T10:00Z", "9999-12-31T23:59:59-05:00"])
    assert never.frame["when"].count() == 2 and "9999" in never.doubts[0]
