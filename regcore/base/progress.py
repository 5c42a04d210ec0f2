"""Progress and cancelling, through scikit-learn's callbacks.

An iterative estimator inherits `CallbackMixin` and runs its solver inside `reporting`.
The solver itself sees only a `Report`: it calls it after each step, and stops if it returns True.
scikit-learn's interface is experimental, so only this module imports it.
"""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Self

from sklearn.callback import CallbackSupportMixin, FitCallback, with_callbacks

__all__ = ["CallbackMixin", "FitCallback", "Report", "never_stop", "reporting", "with_callbacks"]

Report = Callable[[], bool]
_HOOKS = ("setup", "teardown", "on_fit_task_begin", "on_fit_task_end")


class CallbackMixin(CallbackSupportMixin):
    """scikit-learn's callback support, taking the same callbacks on every supported version."""

    def set_callbacks(self, *callbacks: Any) -> Self:
        """Set the callbacks: instances of `FitCallback`, or any objects with its four hooks."""
        return super().set_callbacks(*map(_as_fit_callback, callbacks))


def _as_fit_callback(callback: Any) -> Any:
    # scikit-learn 1.9 takes any object with the hooks, and 1.10 insists on the subclass.
    has_hooks = not isinstance(callback, type) and all(hasattr(callback, h) for h in _HOOKS)
    return _Adapter(callback) if has_hooks and not isinstance(callback, FitCallback) else callback


class _Adapter(FitCallback):
    def __init__(self, callback: Any) -> None:
        self.callback = callback

    def setup(self, estimator: Any, context: Any) -> None:
        self.callback.setup(estimator=estimator, context=context)

    def teardown(self, estimator: Any, context: Any) -> None:
        self.callback.teardown(estimator=estimator, context=context)

    def on_fit_task_begin(self, estimator: Any, context: Any) -> None:
        _call(self.callback.on_fit_task_begin, estimator, context)

    def on_fit_task_end(self, estimator: Any, context: Any) -> Any:
        return _call(self.callback.on_fit_task_end, estimator, context)


def _call(hook: Callable[..., Any], estimator: Any, context: Any) -> Any:
    """A hook may ask for X, y and more by keyword, which `reporting` leaves at None."""
    wanted = inspect.signature(hook).parameters.values()
    return hook(estimator, context, **{p.name: None for p in wanted if p.kind is p.KEYWORD_ONLY})


def never_stop() -> bool:
    """The `Report` of a solver that nobody watches."""
    return False


@contextmanager
def reporting(estimator: Any, max_steps: int | None) -> Iterator[Report]:
    """Open the callbacks of `estimator`, whose `fit` is decorated with `with_callbacks`."""
    fit = estimator._init_callback_context(max_subtasks=max_steps)
    fit.call_on_fit_task_begin(estimator=estimator)

    def report() -> bool:
        step = fit.subcontext(task_name="step")
        step.call_on_fit_task_begin(estimator=estimator)
        return bool(step.call_on_fit_task_end(estimator=estimator))

    yield report
    fit.call_on_fit_task_end(estimator=estimator)
