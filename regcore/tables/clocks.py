"""Times of day, and the zones that they are told in."""

import zoneinfo
from datetime import UTC, timedelta, timezone, tzinfo

import numpy as np
import pandas as pd

from regcore.tables.date_words import AFTERNOON, MORNING
from regcore.tables.table import Table, listed, quoted

_CLOCK_PARTS = (
    r"^\D*(?P<hours>\d{1,2})(?:[:.h]?(?P<minutes>[0-5]\d))?"
    r"(?:[:.]?(?P<seconds>[0-6]\d(?:[.,]\d+)?))?\D*$"
)
_OFFSET_PARTS = r"(?P<sign>[-+])(?P<hours>[01]?\d):?(?P<minutes>[0-5]\d)?$"
# Hours ahead of UTC. CST, IST and BST are left out, as each names several zones.
_ZONES = {
    **{"Z": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2},
    **{"EET": 2, "EEST": 3, "MSK": 3, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11},
    **{"EST": -5, "EDT": -4, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7},
}
# Many places share each set of rules. These are tried first, so that the name is a familiar one.
_FAMILIAR = (
    *("Europe/Berlin", "Europe/London", "Europe/Athens", "Australia/Sydney", "America/New_York"),
    *("America/Chicago", "America/Denver", "America/Los_Angeles"),
)


def parts_of(texts: pd.Series, pattern: str) -> pd.DataFrame:
    """The pattern's named groups, empty where they are absent. Arrow finds them fastest."""
    return texts.astype("large_string[pyarrow]").str.extract(pattern).fillna("").astype("str")


def parse_clocks(texts: pd.Series) -> pd.Series:
    """The time since midnight, for 9:30 pm, 24:00, 9h30, 0930 or 9. NaT for anything else."""
    codes, distinct = pd.factorize(texts.fillna(""))
    distinct = pd.Series(distinct)
    parts = parts_of(distinct, _CLOCK_PARTS)
    hours, minutes, seconds = (_numbers(parts[name]) for name in parts)
    hours = hours.mask(distinct.str.contains(MORNING) & (hours == 12), 0)
    hours = hours.mask(distinct.str.contains(AFTERNOON) & (hours < 12), hours + 12)
    total = 3600 * hours + 60 * minutes.fillna(0) + seconds.fillna(0)
    clocks = pd.to_timedelta((total.where(total <= 86_400) * 1e6).round(), unit="us")
    return clocks.dt.as_unit("us").iloc[codes].set_axis(texts.index)


def in_own_zone(
    clocks: pd.Series, zones: pd.Series, offsets: pd.Series, name: str, table: Table
) -> pd.Series:
    """Times that know their zone, if they were written with one, and that still read as typed."""
    # Databases write 9999-12-31 for "never", and a zone can push that past the calendar's end.
    edge = (clocks.dt.year > 9999) | (~clocks.dt.year.between(2, 9998) & (zones + offsets != ""))
    clocks = clocks.mask(edge)
    known = clocks.notna()
    codes, labels = pd.factorize((zones + offsets)[known].str.strip())
    labels = pd.Series(labels)
    if (labels == "").all():
        return clocks
    parts = parts_of(labels, _OFFSET_PARTS)
    minutes = 60 * _numbers(parts["hours"]) + _numbers(parts["minutes"]).fillna(0)
    minutes = minutes.mask(parts["sign"] == "-", -minutes).fillna(60 * labels.map(_ZONES))
    if minutes.isna().any():
        found = listed([quoted(label or "none") for label in labels])
        table._note(f"Times in {quoted(name)} are kept as written, without their zone ({found}).")
        return clocks
    ahead = pd.to_timedelta(minutes.to_numpy(float)[codes], unit="min").as_unit("us")
    moments = (clocks[known] - ahead).dt.tz_localize(UTC)
    zone: tzinfo | None = timezone(timedelta(minutes=float(minutes[0])))
    if minutes.nunique() > 1:
        zone = _zone_giving(clocks[known], moments)
    table._note(
        f"Times in {quoted(name)} are in the zone {zone}, which gives the file's own clock."
        if zone
        else f"Times in {quoted(name)} come from several zones, and were converted to UTC."
    )
    return moments.dt.tz_convert(zone or UTC).reindex(clocks.index)


def _zone_giving(clocks: pd.Series, moments: pd.Series) -> tzinfo | None:
    """A zone whose summer time explains every offset."""
    few = np.unique(np.linspace(0, len(clocks) - 1, 50).astype(int))
    utc, local = pd.DatetimeIndex(moments), pd.DatetimeIndex(clocks)
    every = zoneinfo.available_timezones()
    for zone in map(zoneinfo.ZoneInfo, [*(z for z in _FAMILIAR if z in every), *sorted(every)]):
        if all(
            (utc[rows].tz_convert(zone).tz_localize(None) == local[rows]).all()
            for rows in (few, slice(None))
        ):
            return zone
    return None


def _numbers(digits: pd.Series) -> pd.Series:
    return digits.mask(digits == "").str.replace(",", ".").astype(float)
