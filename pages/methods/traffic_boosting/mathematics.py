"""The Mathematics tab, with the current run's numbers in it."""

import numpy as np

from pages import kit
from pages.methods.traffic_boosting.problem import Problem
from regcore.traffic.forecasts import Backtest
from regcore.traffic.processes import best_predictor

_LEARNERS = {
    "linear": "Each learner is a weighted least-squares fit, so the first round alone is "
    "autoregression.",
    "net": r"Each learner is a small net: $h=c+\sum_{k=1}^{10}c_k\,(s(a_k\cdot x+b_k)-\frac12)$, "
    "where $s$ is the S-shaped logistic curve. It is fitted by weighted least squares.",
    "steps": "Each learner is a staircase in the one past value, or lag, that fits best. With "
    "weights per lag (the paper's BMR), the chosen lag $i$ is reweighted as above, and each other "
    r"follows it part of the way: $D_j\leftarrow\alpha_{ij}D_i+(1-\alpha_{ij})D_j$. Here "
    r"$\alpha_{ij}$ says how alike the two lags are.",
}
_LOSS = r"""
A learner $h$ forecasts $y_i=x_{t+@q}$ from the @p values up to $x_t$. Its loss averages its errors
under the weights $D$. In round @round:
$$\ell_i=\frac{|h_i-y_i|}{\max_j|h_j-y_j|},\qquad e=\sum_i D_i\,\ell_i=@e$$
"""
_VOTE = r"""
A lower loss earns a larger vote, and well fitted examples lose weight:
$$\beta=\frac e{1-e}=@beta,\qquad\text{vote}=\ln\frac1\beta=@vote$$
$$D_i\leftarrow D_i\,\beta^{\,\text{Rate}\,(1-\ell_i)},\qquad\text{Rate}=@rule@rate$$
"""
_SCORE = r"""
Boosting ends once $e\ge0.5$. The forecast is the learners' median, counted by votes.
Its relative squared error, the paper's inverse signal-to-noise ratio (ISNR),
is 0 if perfect, and 1 if no better than the test part's mean:
$$\text{ISNR}=\frac{\text{mean squared error}}{\text{variance}}=\frac{@mse}{@variance}=@isnr$$
"""
_OPTIMUM = r"""
This traffic's autocorrelation $r(k)=\frac12(|k+1|^{2H}-2|k|^{2H}+|k-1|^{2H})$ fixes the best
weights $a$, and so the least ISNR in the long run:
$$\sum_j r(i-j)\,a_j=r(q+i),\qquad 1-\sum_i a_i\,r(q+i)=@best$$
"""


def show(problem: Problem, trial: Backtest) -> None:
    """One round's arithmetic, and the score."""
    booster, recipe = trial.fitted.booster, problem.recipe
    history = booster.history_
    k = int(np.flatnonzero(history.vote)[-1])
    e, score = history.loss[k], trial.scores("boosted")
    kit.derivation(_LOSS, 3, q=str(recipe.horizon), p=str(recipe.span), round=str(k + 1), e=e)
    if 0 < e < 0.5:
        adapted = booster.learning_rate == "adaptive" and k > 0
        rule = r"\frac{\text{previous }e}{e}=" if adapted else ""
        terms = {"beta": e / (1 - e), "vote": history.vote[k], "rate": history.rate[k]}
        kit.derivation(_VOTE, 3, rule=rule, **terms)
    kit.prose(_LEARNERS[booster.learner])
    kit.derivation(_SCORE, 3, mse=score.mse, variance=trial.test.y.var(), isnr=score.isnr)
    if problem.hurst is not None:
        best = best_predictor(problem.hurst, recipe.span, recipe.horizon)[1]
        kit.derivation(_OPTIMUM, 3, best=best)
