"""What a link shows, as bare numbers. Only this file knows how a page lays them out.

`python -m tests.released.reading "stem?query"` prints all that a link's entry could hold.
"""

import html
import json
import re
import sys
import time
from decimal import Decimal
from urllib.parse import parse_qsl

import numpy as np
from scipy.optimize import linear_sum_assignment

from tests.visitor import NUMBER, Visitor

_WHAT_IS_OPEN = ("guess", "lesson", "paper", "present", "tab", "view")


def numbers_in(text):
    return [number.replace(",", "") for number in re.findall(NUMBER, text.replace("−", "-"))]


def opened(stem, query):
    page = Visitor(stem, **dict(parse_qsl(query, keep_blank_values=True)))
    if stem == "compare":
        page.click("start")
        give_up = time.monotonic() + 600
        while any(button.key == "compare.stop" for button in page.run().app.button):
            assert time.monotonic() < give_up
            time.sleep(0.5)
    # The release showed a page's first view under its fit. It is now a click away.
    elif (tabs := page.tabs) and tabs["open"] == "fit":
        page.set(tab=tabs["views"][0])
    return page


def shown_by(page):
    """The parts that README.md describes, and the link's keys that nothing took."""
    shown = {"method": [], "others": [], "peaks": [], "text": numbers_in(page.text)}
    for role, value in re.findall(
        r"<div class='rl-(\w+)'[^>]*><dt>.*?</dt><dd>(.*?)</dd>", page.markup
    ):
        shown["method" if role == "method" else "others"] += numbers_in(html.unescape(value))
    for cell in re.findall(r"<td><b>(.*?)</b>", page.markup):  # the claims' tables
        shown["others"] += numbers_in(cell)
    for figure in page.charts.values():
        for trace in figure["data"]:
            shown["peaks"] += peak_of(trace)
            if page.stem == "compare" and trace["type"] != "heatmap":
                shown["others"] += numbers_in(" ".join(trace.get("text", ())))
    shown["opens"] = [f"{k}={v}" for k, v in parse_qsl(page.query) if k in _WHAT_IS_OPEN]
    scales = {key: slider["scale"] for key, slider in page.sliders.items()}
    shown["allows"] = [f"{key}={s['low']:.15g}..{s['high']:.15g}" for key, s in scales.items()]
    shown["ignored"] = list(page.unused_link)
    return shown


def peak_of(trace):
    """The largest value of a curve, of dots or of bars, if it has one."""
    values = trace.get("x" if trace.get("orientation") == "h" else "y") or ()
    values = [value for value in values if isinstance(value, int | float)]
    return [f"{max(values):#.4g}".rstrip(".")] if values else []


def missing(released, shown, share=0.001, slack=1e-6):
    """The released numbers that have no shown number of their own.

    Two agree within `share` of the released one, `slack`, or a unit of its last decimal.
    """
    old, new = np.array(released, float), np.array(shown, float)
    unit = np.array([10.0 ** Decimal(number).as_tuple().exponent for number in released])
    rounding = np.where(unit == 1, 0.5, 1.001 * unit)  # a rank or a count must be exact
    allowed = np.maximum(np.maximum(rounding, share * abs(old)), slack)
    agree = abs(old[:, None] - new) <= allowed[:, None]
    rows, columns = linear_sum_assignment(agree, maximize=True)
    found = set(rows[agree[rows, columns]])
    return [number for k, number in enumerate(released) if k not in found]


def narrowed(released, shown):
    """The released ranges, each `key=low..high`, that a slider no longer spans."""

    def ends(ranges):
        pairs = (each.split("=") for each in ranges)
        return {key: [float(end) for end in span.split("..")] for key, span in pairs}

    now = ends(shown)
    return [
        key
        for key, (low, high) in ends(released).items()
        if key not in now or now[key][0] > low or now[key][1] < high
    ]


if __name__ == "__main__":
    stem, _, query = sys.argv[1].partition("?")
    entry = {part: " ".join(words) for part, words in shown_by(opened(stem, query)).items()}
    print(f"{json.dumps(query)}: {json.dumps(entry)}")
