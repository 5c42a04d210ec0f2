"""Numbers and users' words, written for the page."""

import math
import re

MISSING = "–"


def significant(value: float, digits: int = 3) -> str:
    """A number to `digits` significant digits; a dash if there is none."""
    if not math.isfinite(value):
        return MISSING
    size = _order(float(f"{value:.{digits - 1}e}"))
    if -5 < size < 9:
        return _signed(f"{value:z,.{max(0, digits - 1 - size)}f}" if value else "0")
    return _signed(f"{value:.{digits - 1}e}")


def roughly(value: float, digits: int) -> str:
    """As `significant`, with zeros for any further digits before the point."""
    return significant(float(f"{value:.{digits - 1}e}"), digits)


def estimate(value: float, error: float) -> str:
    """'value ± error', with the error to two digits and the value to the same place."""
    if error == math.inf:
        return f"{roughly(value, 2)} ± ∞"
    if not math.isfinite(value + error) or error <= 1e-13 * abs(value):
        return significant(value, 6)
    place = _order(float(f"{error:.1e}")) - 1
    if place < -9 or place > 6:
        return f"{significant(value, max(2, _order(value) - place + 1))} ± {significant(error, 2)}"
    decimals = max(0, -place)
    return _signed(f"{value:z,.{decimals}f} ± {error:,.{decimals}f}")


def percent(value: float) -> str:
    """A number of per cent, to a tenth."""
    return _signed(f"{value:z.1f}%") if math.isfinite(value) else MISSING


def whole(value: float) -> str:
    """A count."""
    return f"{value:,.0f}"


def shortened(name: str, length: int) -> str:
    """A user's name for something, cut in the middle, as names often differ at their ends."""
    name, tail = " ".join(name.split()), length // 3
    return name if len(name) <= length else f"{name[: length - tail - 1]}…{name[-tail:]}"


def tex(value: float, digits: int = 4) -> str:
    """A number for a typeset formula."""
    if not math.isfinite(value):
        return r"\text{undefined}"
    text = significant(value, digits).replace("−", "-").replace(",", "{,}")
    return re.sub(r"e\+?(-?)0*(\d+)", r"\\times10^{\1\2}", text)


def code(text: str) -> str:
    """Markdown that shows a user's text as it is, for widget labels."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {' '.join(text.split())} {fence}"


def _order(value: float) -> int:
    return math.floor(math.log10(abs(value))) if value else 0


def _signed(text: str) -> str:
    return text.replace("-", "−")
