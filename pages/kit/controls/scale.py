"""The values at which a slider stops."""

import math
from functools import lru_cache

_MOST_STOPS = 10_000


def round_step(span: float) -> float:
    """1, 2 or 5 times a power of ten, giving 50 to 125 stops."""
    power = 10 ** math.floor(math.log10((span or 1) / 50))
    return max(factor * power for factor in (1, 2, 5) if factor * power <= (span or 1) / 49.9)


@lru_cache(maxsize=200, typed=True)
def stops_of(low: float, high: float, home: float, step: float | None) -> tuple[float, ...]:
    """The ends, the default, and multiples of `step` between; with no step, a log scale."""
    if step:
        stride = step * max(1, math.ceil((high - low) / step / _MOST_STOPS))
        multiples = range(math.ceil(low / stride), math.ceil(high / stride))
        inner = [float(f"{k * stride:.12g}") for k in multiples]
    else:
        first, last = math.log10(low), math.log10(high)
        a_decade = 20 if last - first > 2.5 else 50
        powers = range(math.ceil(first * a_decade), math.ceil(last * a_decade))
        inner = [float(f"{10 ** (k / a_decade):.2g}") for k in powers]
    if isinstance(low, int) and isinstance(high, int):
        inner = [math.floor(value + 0.5) for value in inner]
    return tuple(sorted({low, high, *(value for value in [home, *inner] if low < value < high)}))
