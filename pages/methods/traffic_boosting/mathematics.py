"""The Mathematics tab, with the current run's numbers in it."""

import numpy as np

from pages import kit
from pages.methods.traffic_boosting.problem import Problem
from regcore.traffic.forecasts import Backtest
from regcore.traffic.processes import best_predictor

_LEARNERS = {
    "linear": "Each learner is a weighted least-squares fit, so the first round alone is AR.",
    "net": r"Each learner is a small net: $h=c+\sum_{k=1}^{10}c_k\,(s(a_k\cdot x+b_k)-\frac12)$, "
    "where $s$ is the S-shaped logistic curve. It is fitted by weighted least squares.",
    "steps": "Each learner is a staircase in the one past value, or lag, that fits best. With "
    "weights per lag (the paper's BMR), the chosen lag $i$ is reweighted as above, and each other "
    r"follows it part of the way: $D_j\leftarrow\alpha_{ij}D_i+(1-\alpha_{ij})D_j$. Here "
    r"$\alpha_{ij}$ says how alike the two lags are.",
}


def show(problem: Problem, trial: Backtest) -> None:
    """One round's arithmetic, and the score."""
    booster, recipe = trial.fitted.booster, problem.recipe
    history = booster.history_
    k = int(np.flatnonzero(history.vote)[-1])
    loss, tex = history.loss[k], kit.tex
    kit.prose(
        f"A learner $h$ forecasts $y_i=x_{{t+{recipe.horizon}}}$ from the {recipe.span} values "
        f"up to $x_t$. Its loss averages its errors under the weights $D$. In round {k + 1}:"
    )
    kit.formula(
        r"\ell_i=\frac{|h_i-y_i|}{\max_j|h_j-y_j|},\qquad e=\sum_i D_i\,\ell_i=" + tex(loss, 3)
    )
    if 0 < loss < 0.5:
        kit.prose("A lower loss earns a larger vote, and well fitted examples lose weight:")
        kit.formula(
            rf"\beta=\frac{{e}}{{1-e}}={tex(loss / (1 - loss), 3)},\qquad"
            rf"\text{{vote}}=\ln\frac1\beta={tex(history.vote[k], 3)}"
        )
        adapted = booster.learning_rate == "adaptive" and k > 0
        rule = r"\frac{\text{previous }e}{e}=" if adapted else ""
        kit.formula(
            r"D_i\leftarrow D_i\,\beta^{\,\text{Rate}\,(1-\ell_i)},\qquad"
            rf"\text{{Rate}}={rule}{tex(history.rate[k], 3)}"
        )
    kit.prose(_LEARNERS[booster.learner])
    kit.prose(
        "Boosting ends once $e\\ge0.5$. The forecast is the learners' median, counted by "
        "votes. Its inverse signal-to-noise ratio is 0 if perfect, and 1 if no better than "
        "the test part's mean:"
    )
    score = trial.scores("boosted")
    kit.formula(
        r"\text{ISNR}=\frac{\text{mean squared error}}{\text{variance}}="
        rf"\frac{{{tex(score.mse, 3)}}}{{{tex(trial.test.y.var(), 3)}}}={tex(score.isnr, 3)}"
    )
    if problem.hurst is not None:
        kit.prose(
            "This traffic's autocorrelation $r(k)=\\frac12(|k+1|^{2H}-2|k|^{2H}+|k-1|^{2H})$ "
            "fixes the best weights $a$, and so the least ISNR in the long run:"
        )
        best = best_predictor(problem.hurst, recipe.span, recipe.horizon)[1]
        kit.formula(rf"\sum_j r(i-j)\,a_j=r(q+i),\qquad 1-\sum_i a_i\,r(q+i)={tex(best, 3)}")
