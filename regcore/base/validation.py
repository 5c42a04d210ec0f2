"""Checks on arrays and parameters, all of which raise `InputError`."""

import reprlib
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager
from functools import wraps
from numbers import Integral, Real
from typing import Any, ParamSpec

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import check_random_state
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.validation import validate_data

from regcore.base.errors import InputError

Array = NDArray[Any]
_Arguments = ParamSpec("_Arguments")

# Within these limits, products of two squares stay in a float's range.
LARGEST, SMALLEST = 1e75, 1e-75
# For a number that is squared only once, as a parameter is.
LARGEST_SQUARE, SMALLEST_SQUARE = 1e150, 1e-150


class _InputTypeError(InputError, TypeError):
    """scikit-learn's contract asks for a TypeError when a cell is of the wrong kind."""


@contextmanager
def refusing(message: str = "") -> Iterator[None]:
    """Raise a failed conversion as an `InputError`, with `message` or else the library's words."""
    try:
        with np.errstate(all="ignore"):
            yield
    except TypeError as error:
        raise _InputTypeError(message or str(error)) from error
    except (ValueError, OverflowError) as error:
        raise InputError(message or str(error)) from error


def as_floats(values: Any, message: str) -> Array:
    """`values` as an array of float64, or an `InputError` with `message`."""
    with refusing(message):
        if not np.iscomplexobj(values):
            return np.asarray(values, float)
    raise InputError(message)


def validated(estimator: Any, *arrays: Any, **options: Any) -> Any:
    """Run scikit-learn's `validate_data`, in float64 unless `dtype` is given."""
    with refusing():
        checked = validate_data(estimator, *arrays, **{"dtype": np.float64, **options})
    if not options.get("y_numeric"):
        return checked
    # scikit-learn lets text through in y, and turns None into NaN after looking for NaN.
    X, y = checked
    if not isinstance(y, np.ndarray) or y.dtype.kind not in "biuf":
        raise InputError("y must hold numbers, in a dense array. For labels, use a classifier.")
    if not np.isfinite(y).all():
        raise InputError("y has a missing value. Remove or fill that row.")
    return X, y.astype(float, copy=False)


def check_magnitude(
    values: Array,
    name: str = "a column",
    *,
    axis: int | None = 0,
    largest: float = LARGEST,
    smallest: float = SMALLEST,
) -> None:
    """Refuse a column, or with `axis=None` an array, whose size is neither 0 nor within limits."""
    high, low = (end.reduce(values, axis=axis, initial=0) for end in (np.fmax, np.fmin))
    sizes = np.ravel(np.maximum(high, -low.astype(float)))
    if len(outside := sizes[(sizes > largest) | ((sizes < smallest) & (sizes > 0))]):
        limit = f"beyond {largest:.0e}" if outside[0] > largest else f"all below {smallest:.0e}"
        raise InputError(
            f"The values of {name} are {limit} in size, too extreme to compute with. "
            "Rescale them, or change their unit."
        )


def finite_answer(method: Callable[_Arguments, Array]) -> Callable[_Arguments, Array]:
    """Make a fitted model's method refuse rows so far out that its answer overflows."""

    @wraps(method)
    def checked(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> Array:
        with np.errstate(over="ignore", invalid="ignore"):
            answer = method(*arguments, **options)
        if not np.isfinite(answer).all():
            raise InputError(
                "A row lies so far from the training rows that its result is too large for a "
                "number. Check its values and their units."
            )
        return answer

    return checked


def random_source(random_state: Any) -> np.random.RandomState:
    """Run scikit-learn's `check_random_state`."""
    wanted = "a whole number from 0 to 2**32 - 1, a RandomState or None"
    with refusing(f"random_state must be {wanted}; got {reprlib.repr(random_state)}."):
        return check_random_state(random_state)


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    """Refuse a parameter that is not one of `choices`."""
    if not isinstance(value, Hashable) or value not in list(choices):
        wanted = ", ".join(map(repr, choices))
        raise InputError(f"{name} must be one of {wanted}; got {reprlib.repr(value)}.")


def check_number(
    name: str,
    value: Any,
    *,
    at_least: float | None = None,
    above: float | None = None,
    at_most: float | None = None,
    below: float | None = None,
    integer: bool = False,
) -> None:
    """Refuse a parameter that is not a number within the given limits, and safe to square."""
    if isinstance(value, Integral if integer else Real) and not (integer and type(value) is bool):
        number: Any = value.item() if isinstance(value, np.generic) else value
        if above == 0 and 0 < number < SMALLEST_SQUARE:
            above = SMALLEST_SQUARE
        if at_most is None and below is None and number > LARGEST_SQUARE:
            at_most = LARGEST_SQUARE
        if (
            number >= (-LARGEST_SQUARE if at_least is None else at_least)
            and (above is None or number > above)
            and (at_most is None or number <= at_most)
            and (below is None or number < below)
        ):
            return
    limits = {"at least": at_least, "above": above, "at most": at_most, "below": below}
    wanted = [f"{word} {limit:g}" for word, limit in limits.items() if limit is not None]
    kind = "a whole number" if integer else "a finite number"
    raise InputError(f"{name} must be {', '.join([kind, *wanted])}; got {reprlib.repr(value)}.")


def class_weights(class_weight: Any, classes: Array, labels: Array) -> Array:
    """The weight of each of `classes`, as scikit-learn reads `class_weight`."""
    with refusing():
        weights = compute_class_weight(class_weight, classes=classes, y=labels)
    for weight in weights:
        check_number("Each class_weight", weight, above=0)
    return weights
