"""Written dates. pandas parses them; this settles the order of their parts and their century."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import pyarrow as pa

from regcore.tables.choices import Choices
from regcore.tables.clocks import in_own_zone, parse_clocks, parts_of
from regcore.tables.date_words import FORMATS, FORMATS_BY_ORDER, STAMP, split_day
from regcore.tables.table import Remedy, Table, quoted

ORDER_NAMES = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
_SHORT_YEARS = ("nnn", "nbn", "bnn", "bn")
_EVEN = 1.15  # the longest month is 1.11 times the shortest


def plain_dates(column: pd.Series) -> pd.Series | None:
    """The dates if all are in ISO's form and have no zone, which Arrow reads ten times as fast."""
    try:
        dates = pa.array(column.mask(column == "")).cast(pa.timestamp("us"))
    except pa.ArrowInvalid:
        return None
    return pd.Series(dates.to_numpy(zero_copy_only=False), column.index, name=column.name)


def parse_dates(
    texts: pd.Series, name: str, enough: Callable[[np.ndarray], bool], asked: Choices, table: Table
) -> pd.Series | None:
    """The date of each distinct text (NaT if none); None unless `enough` of them have one."""
    parts = parts_of(texts, STAMP)
    codes, written = pd.factorize(parts["day"] + parts["year"])
    days = pd.DataFrame(map(split_day, written), columns=["shape", "parts"]).assign(text=written)
    _drop_days_without_years(days)
    readings = {order: _read_days(days, order) for order in _possible_orders(days, asked)}
    readable = np.any([reading.notna() for reading in readings.values()], axis=0)
    if not enough(readable[codes]):
        return None

    short = days["shape"].isin(_SHORT_YEARS)
    last_year = asked.last_year_of(name)
    readings = {order: _in_century(read, short, last_year) for order, read in readings.items()}
    order = next(iter(readings))
    if len(readings) > 1 and not (order := _guess_order(readings, days, name, asked, table)):
        return None
    if days["shape"].isin(FORMATS_BY_ORDER).any():
        table.settings["date_order"] = order
    _note_century(readings[order][short].dropna(), name, last_year is None, table)
    clocks = parse_clocks(parts["clock"]).mask(parts["clock"] == "", pd.Timedelta(0))
    dates = readings[order].iloc[codes].set_axis(texts.index) + clocks
    return in_own_zone(dates.dt.as_unit("us"), parts["zone"], parts["offset"], name, table)


def _drop_days_without_years(days: pd.DataFrame) -> None:
    """Jan-24 is a month if the names change faster than the numbers, and otherwise a day."""
    if (found := days["shape"] == "bn").any():
        months, numbers = days["parts"][found].str.split(expand=True).nunique()
        if numbers > max(months, found.sum() / 4):
            days.loc[found, "shape"] = ""


def _possible_orders(days: pd.DataFrame, asked: Choices) -> list[str]:
    shapes = set(days["shape"]) & set(FORMATS_BY_ORDER)
    orders = [order for order in ORDER_NAMES if all(order in FORMATS_BY_ORDER[s] for s in shapes)]
    if asked.date_order in orders:
        return [asked.date_order]
    return ["dmy", "ymd"] if shapes == {"nbn"} else orders if shapes else ["dmy"]


def _read_days(days: pd.DataFrame, order: str) -> pd.Series:
    dates = pd.Series(pd.NaT, days.index, "M8[us]")
    for shape, parts in days["parts"].groupby(days["shape"]):
        if shape:
            form = FORMATS.get(shape) or FORMATS_BY_ORDER[shape][order]
            dates[parts.index] = pd.to_datetime(parts, format=form, errors="coerce")
    return dates


def _in_century(dates: pd.Series, short: pd.Series, last_year: int | None) -> pd.Series:
    """Unless told, two-digit years lie as close together as they can, and end before 2050."""
    years = dates[short].dropna().dt.year
    if years.empty:
        return dates
    if last_year is None:
        seen = np.unique(years % 100)
        latest = seen[np.diff(seen, append=seen[0] + 100).argmax()]
        last_year = latest + (2000 if latest < 50 else 1900)
    moved = dates.copy()
    for shift, part in dates[years.index].groupby((last_year - years) // 100 * 100):
        moved[part.index] = part + pd.DateOffset(years=int(shift))
    return moved


def _note_century(dates: pd.Series, name: str, guessed: bool, table: Table) -> None:
    if dates.empty:
        return
    first, last = dates.min().year, dates.max().year
    text = f"The two-digit years in {quoted(name)} were read as {first} to {last}."
    # These are the years on which spreadsheets and programming languages disagree.
    if guessed and (dates.dt.year % 100).between(30, 69).any():
        other = last + (100 if last < 2000 else -100)
        remedies = [Remedy(f"End in {y}", {"last_year": {name: y}}) for y in (other, last)]
        table._doubt(f"{text} The file does not settle the century.", *remedies, column=name)
    else:
        table._note(text)


def _guess_order(
    readings: dict[str, pd.Series], days: pd.DataFrame, name: str, asked: Choices, table: Table
) -> str:
    """The order that reads most days, and then the one that spaces them evenly. Empty if none."""
    most = max(reading.count() for reading in readings.values())
    valid = {order: read.dropna() for order, read in readings.items() if read.count() == most}
    if "mdy" in readings and (readings["dmy"].notna() | readings["mdy"].notna()).sum() > most:
        table._doubt(
            f"{quoted(name)} was kept as text: some of its dates put the day first and some the "
            "month. If you choose one way, the others become gaps.",
            *_order_remedies(["dmy", "mdy"]),
            column=name,
        )
        return ""
    example = days["text"][days["shape"].isin(FORMATS_BY_ORDER)].iloc[0]
    usual = "dmy" if "/" not in example or table.settings.get("decimal") == "," else "mdy"
    earlier = asked.like.settings.get("date_order")
    usual = table.settings.get("date_order", usual)
    likely = [earlier] if earlier in valid else _likely_orders(valid, usual)
    text = f"Dates in {quoted(name)}, such as {example}, were read {ORDER_NAMES[likely[0]]}."
    if len(likely) > 1:
        remedies = _order_remedies([*likely[1:], likely[0]])
        table._doubt(f"{text} The file does not settle this.", *remedies, column=name)
    else:
        table._note(text)
    return likely[0]


def _likely_orders(valid: dict[str, pd.Series], usual: str) -> list[str]:
    """The orders that a person might have meant, the likeliest first."""
    orders = sorted(set(valid) - {"ymd"}, key=lambda order: order != usual)
    if len(orders) == 2 and sum(even := [_is_even(valid[order]) for order in orders]) == 1:
        orders = [orders[even.index(True)]]
    if not orders or "ymd" not in valid:
        return orders or ["ymd"]
    # Read the wrong way round, days become years and the dates scatter over decades.
    ours, year_first = valid[orders[0]], valid["ymd"]
    if 2 * (year_first.max() - year_first.min()) < ours.max() - ours.min():
        return [*orders, "ymd"] if _marks_months(ours) else ["ymd", *orders]
    return [*orders, "ymd"] if _marks_months(year_first) else orders


def _is_even(dates: pd.Series) -> bool:
    steps = np.diff(np.unique(dates)).astype(float)
    return len(steps) > 1 and steps.max() <= _EVEN * steps.min()


def _marks_months(dates: pd.Series) -> bool:
    return len(dates) > 1 and bool((dates.dt.is_month_start | dates.dt.is_month_end).all())


def _order_remedies(orders: list[str]) -> list[Remedy]:
    return [Remedy(ORDER_NAMES[order].capitalize(), {"date_order": order}) for order in orders]
