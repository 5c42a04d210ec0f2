"""What follows a number: a unit, a multiplier such as the K of 1.2 K, or a footnote's flag."""

import re

import pandas as pd

_PREFIXES = {
    **{"p": 1e-12, "n": 1e-9, "µ": 1e-6, "μ": 1e-6, "u": 1e-6, "m": 1e-3, "c": 1e-2, "d": 0.1},
    **{"h": 1e2, "k": 1e3, "K": 1e3, "M": 1e6, "G": 1e9, "T": 1e12},
    **{"Ki": 2.0**10, "Mi": 2.0**20, "Gi": 2.0**30, "Ti": 2.0**40},
}
_MULTIPLIERS = {"k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9, "bn": 1e9, "G": 1e9, "T": 1e12}
_SECONDS = {"sec": 1, "min": 60, "h": 3600, "hr": 3600, "hrs": 3600, "day": 86_400, "days": 86_400}

_PREFIX = f"(?:{'|'.join(_PREFIXES)})"
_BASE = "(?:m|g|s|l|L|Pa|Nm?|J|Wh?|e?V|Hz|mol|bar|Ω|[Oo]hm|Ah|Bq|Gy|Sv|rad|cal|bits?|[bB]ps)"
# Alone and against a number, these letters are more often part of a label, as in seat 3A.
_LETTER = "[AbBCFHKMStT]"
_PER = "(?:/[A-Za-zµμ]{1,4}[²³23]?)"
_OTHER = (
    r"%|‰|°[CF]?|pp[mbt]|deg ?[CF]?|sec|min|hrs?|days?|years?|yr|ft|in|lbs?|oz|EUR|USD|GBP|CHF"
    r"|rpm|cp[sm]|psi|mph|dBm?|lx|lm|km/h"
)
_CLEAR = f"(?:(?:{_OTHER}|{_PREFIX}?{_BASE}[²³]?|{_PREFIX}{_LETTER}){_PER}?|{_LETTER}{_PER})"
UNIT = f"(?:{_CLEAR}|{_LETTER})"
SUFFIX = (
    rf"[ \xa0]?(?:{_CLEAR}|{'|'.join(_MULTIPLIERS)}|[*†‡]+)|[ \xa0](?:{_LETTER}|[a-z]{{1,3}})"
    r"|[ \xa0]?(?:\([a-z]\)|\[[a-z]\])"
).replace(r"\xa0", "\u00a0\u202f")


def scales(values: pd.Series, suffixes: pd.Series, wanted: str | None) -> tuple[dict, str] | None:
    """The factor of each suffix, and the one unit that results. None if they have none in common.

    `wanted` is the unit that an earlier table had, and a flag has the factor None.
    """
    found = set(suffixes) - {""}
    bare = values[(suffixes == "") & (values != 0)].abs()
    if found <= set(_MULTIPLIERS) and _multiplies(values, suffixes, bare, wanted):
        return {suffix: _MULTIPLIERS[suffix] for suffix in found}, ""
    flags = {suffix for suffix in found if suffix[0] in "*†‡"}
    if len(bare) and all(map(_may_flag, found - flags)):
        lone_unit = len(found) == 1 and re.fullmatch(UNIT, *found)
        flags = flags if lone_unit else found
    units = (found - flags) | ({wanted} if wanted else set())
    factors: dict[str, float | None] = dict.fromkeys(flags)
    if len(units) < 2:
        return factors | dict.fromkeys(units, 1.0), next(iter(units), "")
    readings = {unit: _readings(unit) for unit in units}
    if not (shared := set.intersection(*map(set, readings.values()))):
        return None
    sizes = {unit: reading[min(shared)] for unit, reading in readings.items()}
    unit = wanted or min(sorted(sizes), key=sizes.__getitem__)
    return factors | {name: size / sizes[unit] for name, size in sizes.items()}, unit


def _multiplies(
    values: pd.Series, suffixes: pd.Series, bare: pd.Series, wanted: str | None
) -> bool:
    """Beside 850, 1.2 K is 1,200. Beside 295, 300 K is a temperature."""
    marked = suffixes[suffixes != ""]
    if wanted is not None:
        return not wanted
    if marked.nunique() != 1 or bare.empty:
        return marked.nunique() > 1
    alike = values[marked.index].abs().between(bare.min() / 1.2, bare.max() * 1.2).all()
    return not (alike and marked.iloc[0] == "K" and bare.max() < 3 * bare.min())


def _may_flag(suffix: str) -> bool:
    return suffix.islower() and (len(suffix) == 1 or not re.fullmatch(UNIT, suffix))


def _readings(unit: str) -> dict[str, float]:
    """Each base that the unit may be a multiple of, and that multiple."""
    readings = {unit: 1.0} | ({"s": float(_SECONDS[unit])} if unit in _SECONDS else {})
    for prefix, factor in _PREFIXES.items():
        base = unit.removeprefix(prefix)
        if base != unit and re.fullmatch(f"(?:{_BASE}[²³]?|{_LETTER}){_PER}?", base):
            readings[base] = factor ** {"²": 2, "³": 3}.get(base.split("/")[0][-1], 1)
    return readings
