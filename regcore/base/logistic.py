"""scikit-learn's logistic regression, whose penalty is C in 1.9 and alpha = 1 / C from 1.10."""

from typing import Any

from sklearn.linear_model import LogisticRegression

_TAKES_ALPHA = "alpha" in LogisticRegression().get_params()


def logistic_regression(C: float = 1.0, class_weight: Any = None) -> LogisticRegression:
    """With an L2 penalty, and the one solver that reports to callbacks."""
    penalty = {"alpha": 1 / C} if _TAKES_ALPHA else {"C": C}
    return LogisticRegression(solver="lbfgs", max_iter=1000, class_weight=class_weight, **penalty)
