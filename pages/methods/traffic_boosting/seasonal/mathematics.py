"""The Mathematics tab, with the current run's numbers in it."""

from pages import kit
from pages.methods.traffic_boosting.seasonal.problem import METHOD, Outlook
from regcore.traffic.seasonal.members import ROUNDS
from regcore.traffic.seasonal.rolling import Rolling

_SCALES = {1: "x", 0.5: r"\sqrt{x+c}", 0: r"\ln(x+c)"}
_MODEL = r"""
This forecaster is our addition. It works on the scale $z=@scale$, on which this series' errors are
most even. From origin $t$, the profile $m$ of step $t+q$ is the median of the values whole cycles
before it, moved towards the recent level. Boosting forecasts what the profile misses:
$$\hat z_{t+q}=m_{t+q}+\operatorname{median}_k h_k$$
Each $h_k$ is a line in the seasonal lags and profiles, the recent level, the calendar and the
trend, from one of up to @rounds rounds of the paper's boosting. The forecast is a
blend of that and the simple forecasts $f_j$, with shares that are chosen on training folds:
$$\hat x=\sum_j w_j f_j,\qquad w_j\ge0,\qquad\sum_j w_j=1$$
Those folds also give the errors' size $s(q)$, which may only grow with $q$, and the quantiles $a$
and $b$ of error ÷ size. The interval runs from $\hat z+a\,s(q)$ to $\hat z+b\,s(q)$.
On the test part:
$$\text{MAE}=\operatorname{mean}|x-\hat x|=@mae$$
$$\text{RMS error}=\sqrt{\operatorname{mean}(x-\hat x)^2}=@rmse$$
"""


def show(outlook: Outlook, trial: Rolling) -> None:
    words = {"scale": _SCALES[trial.blend.scale.power], "rounds": str(ROUNDS)}
    kit.derivation(_MODEL, 3, mae=trial.mae(METHOD.key), rmse=trial.rmse(METHOD.key), **words)
