"""Numbers written with decimal commas, grouped thousands, signs of all sorts and units."""

import re
from collections.abc import Iterable
from itertools import islice

import numpy as np
import pandas as pd

from regcore.tables import cells
from regcore.tables.choices import Choices
from regcore.tables.table import Remedy, Table, listed, quoted, retyped
from regcore.tables.units import scales

MARK_NAMES = {".": "point", ",": "comma"}
_VOTERS = 5000
_OTHER = {".": ",", ",": "."}


def _written_with(mark: str) -> str:
    """Digits that are well formed if `mark` is the decimal mark."""
    point, group = re.escape(mark), f"(?:{re.escape(_OTHER[mark])}|{cells.GROUPING})"
    whole = rf"(?:\d*|[1-9]\d{{0,2}}(?:{group}\d{{3}})+|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}})"
    return rf"{whole}(?:{point}\d*)?(?:[eEdD][-+−]?\d+)?"


def guess_decimal(texts: Iterable[str], separator: str | None, table: Table) -> str:
    """The decimal mark that the sampled cells point to."""
    votes, unclear = {".": 0, ",": 0}, {}
    number, forms = re.compile(cells.NUMBER), {m: re.compile(_written_with(m)) for m in votes}
    marked = (text for text in texts if "." in text or "," in text)
    for text in islice(marked, _VOTERS):
        if cells.kind_of(text) == "number" and (parts := number.fullmatch(text)):
            digits = parts["digits"]
            fits = [mark for mark in votes if forms[mark].fullmatch(digits)]
            if len(fits) == 1:
                votes[fits[0]] += 1
            elif fits and parts["currency"] not in ("$", "£", "¥", "₹"):
                unclear.update({mark: text for mark in votes if mark in digits})
    if any(votes.values()):
        return "," if votes[","] > votes["."] else "."
    mark = "," if list(unclear) == [","] and separator != "," else "."
    remedies = [
        Remedy(f"The decimal mark is a {MARK_NAMES[option]}", {"decimal": option})
        for option in (_OTHER[mark], mark)
    ]
    if mark in unclear and separator != ",":
        table._doubt(
            f"{quoted(unclear[mark])} was read as a decimal, but its {MARK_NAMES[mark]} may group "
            "thousands.",
            *remedies,
        )
    elif "," in unclear:
        table._doubt(
            f"The comma in {quoted(unclear[','])} was read as grouping thousands, but it may mark "
            "decimals.",
            *remedies,
        )
    return mark


def parse_numbers(texts: pd.Series, name: str, asked: Choices, table: Table) -> pd.Series:
    """The value of each distinct text of a column, in one unit. NaN where there is none.

    Unless the decimal mark was given, a column or a cell that needs the other one is read with it.
    """
    mark, strict = table.settings.get("decimal", "."), bool(asked.decimal)
    plain = texts.str.fullmatch(rf"-?\d+(?:{re.escape(mark)}\d+)?(?:[eE][-+]?\d+)?")
    values = texts[plain].str.replace(",", ".").astype(float).reindex(texts.index)
    dressed = texts[~plain & (texts.str.len() <= 60)]
    dressed = dressed[dressed.str.fullmatch(cells.NUMBER)]
    if dressed.empty:
        return values
    parts = dressed.str.extract(f"^{cells.NUMBER}$").fillna("")
    parts = parts[(parts["open"] == "") == (parts["close"] == "")]
    digits, repairs = parts["digits"], []

    fits = {option: digits.str.fullmatch(_written_with(option)) for option in MARK_NAMES}
    other = _OTHER[mark]
    foreign = fits[other] & ~fits[mark] & (not strict)
    if foreign.any():
        repairs.append(f"{quoted(dressed[foreign.idxmax()])} has a decimal {MARK_NAMES[other]}")
        if (
            not (fits[mark] & ~fits[other]).any()
            and not texts[plain].str.contains(mark, regex=False).any()
        ):
            foreign = fits[other]
    for option, chosen in ((mark, fits[mark] & ~foreign), (other, foreign)):
        bare = digits[chosen].str.replace(f"[{_OTHER[option]}]|{cells.GROUPING}", "", regex=True)
        bare = bare.str.replace(",", ".").str.replace("−", "-").str.replace("[dD]", "e", regex=True)
        values[bare.index] = bare.astype(float)

    signs = parts["open"] + parts["sign"] + parts["late_sign"] + parts["last_sign"]
    values[parts.index] *= np.where(signs.str.contains("[-−–(]"), -1, 1)
    units = parts["unit"].str.strip()
    money = units.str.fullmatch(cells.CURRENCY)
    currencies = set(parts["currency"]) | set(units[money])
    suffixes = units.mask(money, "").reindex(values.dropna().index, fill_value="")
    scaled = _in_one_unit(values, suffixes, currencies - {""}, name, asked, table)
    example = scaled[parts.index].dropna()
    for group in (signs != "", parts["currency"] + units != "", (signs == "") & ~foreign):
        for at in example.index[group[example.index]][:1]:
            repairs.append(f"{quoted(texts[at])} was read as {scaled[at]:.15g}")
    if repairs:
        table._note(f"{quoted(name)}: {'; '.join(dict.fromkeys(repairs))}.")
    return scaled


def _in_one_unit(
    values: pd.Series,
    suffixes: pd.Series,
    currencies: set[str],
    name: str,
    asked: Choices,
    table: Table,
) -> pd.Series:
    wanted, told = asked.unit_of(name), asked.types.get(name) == "number"
    found = scales(values.dropna(), suffixes, wanted) if len(currencies) < 2 else None
    if found is None:
        units = listed(sorted({*suffixes, *currencies, wanted or ""} - {""}))
        if told:
            table._note(f"{quoted(name)} mixes the units {units}, which were ignored.")
            return values
        table._doubt(
            f"{quoted(name)} was kept as text: it mixes the units {units}.",
            Remedy("Ignore the units", {"types": {name: "number"}}),
            retyped(name, "text"),
            column=name,
        )
        return values * np.nan
    factors, unit = found
    if factors:
        table.settings.setdefault("units", {})[name] = unit
    if flags := sorted(flag for flag, factor in factors.items() if factor is None):
        text = f"In {quoted(name)}, flags after the numbers were dropped: {listed(flags)}."
        if told:
            table._note(text)
        else:
            table._doubt(text, retyped(name, "text"), retyped(name, "number"), column=name)
    factor = suffixes.map({key: size for key, size in factors.items() if size not in (None, 1)})
    if factor.count():
        converted = listed(sorted(set(suffixes[factor.notna()])))
        # Rounded, or else 1.1 K would be 1100.0000000000002.
        exact = (values * factor).dropna().map("{:.15g}".format).astype(float)
        text = (
            f"In {quoted(name)}, values in {converted} were converted to {unit or 'plain numbers'}."
        )
        # Among 1, 2 and 4, 3B is more likely a label than three billion.
        if not (unit or told) and exact.abs().min() > 100 * values.drop(exact.index).abs().max():
            table._doubt(text, retyped(name, "text"), retyped(name, "number"), column=name)
        else:
            table._note(text)
        return exact.reindex(values.index).fillna(values)
    return values
