"""The boosted regressor of the traffic paper."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from regcore.base.errors import InputError
from regcore.base.progress import CallbackMixin, reporting, with_callbacks
from regcore.base.validation import (
    Array,
    check_choice,
    check_magnitude,
    check_number,
    finite_answer,
    random_source,
    validated,
)
from regcore.traffic import coupling
from regcore.traffic.learners import fit_line, fit_steps
from regcore.traffic.nets import fit_net
from regcore.traffic.rounds import Learner, boost, weighted_median


class BoostedRegressor(CallbackMixin, RegressorMixin, BaseEstimator):
    """AdaBoost.R2 by reweighting, with an adaptive rate and optional weights for each lag.

    Each round fits a weak learner under sample weights D. With l = |error| / largest |error| and
    e = sum(D l), the learner gets the vote log((1 - e) / e), and D is multiplied by
    (e / (1 - e)) ** (rate (1 - l)). The prediction is the learners' weighted median. Boosting
    ends when e reaches 0.5 or after `n_estimators` rounds; both are regular ends, so neither warns.

    Parameters
    ----------
    learner : {"linear", "net", "steps"}, default="linear"
        Weighted least squares; a net of 10 sigmoid units; or a staircase in the one best column.
        The last two cannot follow a trend beyond the training range.
    n_estimators : int, default=20
        The most rounds to run, up to 100,000.
    learning_rate : float or "adaptive", default="adaptive"
        The paper's Rate. 1 is classical boosting, and 0 leaves the weights equal. "adaptive" is
        the previous round's e over this round's.
    lag_weights : {"shared", "autocorrelation", "kl"}, default="shared"
        For "steps" only. Unless "shared", each column keeps its own sample weights (the paper's
        BMR), and takes over the chosen column's as far as the two are correlated, or as far as
        their histograms agree.
    n_bins : int, default=8
        Steps in a staircase, and bins in those histograms.
    decay : float, default=1.0
        A net's penalty on its squared weights. Nets see standardised inputs and targets.
    net_steps : int, default=8
        Levenberg-Marquardt steps for each net.
    random_state : int, RandomState or None, default=None
        Draws the nets' starting weights.

    Attributes
    ----------
    n_estimators_ : int
        The number of learners kept.
    stop_reason_ : {"rounds", "weak", "perfect", "callback"}
        "weak" means that e reached 0.5; that learner is discarded unless it is the first. A
        perfect learner is kept alone.
    history_ : History
        Arrays ``loss`` (e), ``vote``, ``rate`` and ``weights`` (D), with one row per round tried.

    References
    ----------
    Drucker (1997), Improving regressors using boosting techniques.

    Examples
    --------
    >>> from regcore import lag_windows
    >>> series = [0.3]
    >>> for _ in range(400):
    ...     series.append(3.9 * series[-1] * (1 - series[-1]))
    >>> X, y = lag_windows(series, window=2)
    >>> nets = BoostedRegressor(learner="net", random_state=0).fit(X[:300], y[:300])
    >>> nets.score(X[300:], y[300:]) > 0.9
    True
    """

    def __init__(
        self,
        *,
        learner: str = "linear",
        n_estimators: int = 20,
        learning_rate: float | str = "adaptive",
        lag_weights: str = "shared",
        n_bins: int = 8,
        decay: float = 1.0,
        net_steps: int = 8,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.learner = learner
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.lag_weights = lag_weights
        self.n_bins = n_bins
        self.decay = decay
        self.net_steps = net_steps
        self.random_state = random_state

    @with_callbacks
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to X of shape (n_samples, n_features) and y of shape (n_samples,)."""
        self._check_parameters()
        inputs, target = validated(self, X, y, y_numeric=True)
        self._x_mean, x_sd = _mean_and_sd(inputs)
        self._y_mean, self._y_sd = _mean_and_sd(target)
        self._x_scale = np.divide(1, x_sd, out=np.zeros_like(x_sd), where=x_sd > 0)
        Z = (inputs - self._x_mean) * self._x_scale
        t = (target - self._y_mean) / (self._y_sd or 1.0)

        alpha = None
        if self.lag_weights == "autocorrelation":
            alpha = coupling.by_autocorrelation(Z)
        elif self.lag_weights == "kl":
            alpha = coupling.by_divergence(inputs, self.n_bins)
        # A net only approaches a constant target, which a line meets exactly.
        train = self._trainer() if t.any() or alpha is not None else fit_line
        with reporting(self, self.n_estimators) as report:
            tried, self.history_, self.stop_reason_ = boost(
                train, Z, t, self.n_estimators, self.learning_rate, alpha, report
            )
        kept = np.flatnonzero(self.history_.vote)
        self._learners, self._votes = [tried[k] for k in kept], self.history_.vote[kept]
        self.n_estimators_ = len(kept)
        return self

    def predict(self, X: ArrayLike) -> Array:
        """The weighted median of the learners' predictions for each row of X."""
        return weighted_median(self._each_prediction(X), self._votes)

    def staged_predict(self, X: ArrayLike) -> Iterator[Array]:
        """Yield the prediction of the first learner kept, of the first two, and so on."""
        each = self._each_prediction(X)
        for count in range(1, self.n_estimators_ + 1):
            yield weighted_median(each[:, :count], self._votes[:count])

    @finite_answer
    def _each_prediction(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        Z = (validated(self, X, reset=False) - self._x_mean) * self._x_scale
        each = np.column_stack([learner.predict(Z) for learner in self._learners])
        return self._y_mean + self._y_sd * each

    def _trainer(self) -> Callable[[Array, Array, Array], Learner]:
        if self.learner == "net":
            rng = random_source(self.random_state)
            return partial(fit_net, decay=float(self.decay), n_steps=self.net_steps, rng=rng)
        return partial(fit_steps, n_bins=self.n_bins) if self.learner == "steps" else fit_line

    def _check_parameters(self) -> None:
        check_choice("learner", self.learner, ("linear", "net", "steps"))
        check_choice("lag_weights", self.lag_weights, ("shared", "autocorrelation", "kl"))
        check_number("n_estimators", self.n_estimators, at_least=1, at_most=100_000, integer=True)
        check_number("n_bins", self.n_bins, at_least=2, at_most=100_000, integer=True)
        check_number("decay", self.decay, at_least=0, at_most=1e12)
        check_number("net_steps", self.net_steps, at_least=1, integer=True)
        if not (isinstance(self.learning_rate, str) and self.learning_rate == "adaptive"):
            check_number("learning_rate, unless 'adaptive',", self.learning_rate, at_least=0)
        if self.lag_weights != "shared" and self.learner != "steps":
            raise InputError(
                "Weights for each lag need a learner that picks one lag. "
                "Use learner='steps', or lag_weights='shared'."
            )


def _mean_and_sd(values: Array) -> tuple[Array, Array]:
    check_magnitude(values)
    # Going through the first row gives a constant column an sd of exactly zero.
    shifted = values - values[0]
    return values[0] + shifted.mean(axis=0), shifted.std(axis=0)
