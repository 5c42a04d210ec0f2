"""The page's controls, top to bottom."""

from pages import kit
from pages.kit.data import pickers
from pages.methods.traffic_boosting import declaration as declared
from pages.methods.traffic_boosting.problem import STRETCH, Problem
from regcore.compare.contender import Settings
from regcore.data.roles import Columns
from regcore.data.series import Series, regular_series
from regcore.traffic.processes import fractional_noise, logistic_map

_LENGTH = 1000


def choose_problem() -> Problem:
    source, hurst, time = kit.data_source(), None, None
    if source.key == "noise":
        why = "The Hurst exponent. 0.5 has no memory; near 1, bursts last at every time scale."
        hurst = kit.slider("hurst", "H, self-similarity", 0.5, 0.95, 0.8, step=0.01, help=why)
    elif source.key == "chaos":
        noise = kit.slider("noise", "Measurement noise (sd)", 0.0, 0.3, 0.02, step=0.005)
    else:
        time, name = _columns(source.columns) if source.uploaded else source.columns.names

    method = declared.COMMITTEES[declared.LEARNER.draw()]
    declared.WINDOW.draw()
    horizon = kit.slider("horizon", "q, horizon", 1, 10, 1, help="How many steps ahead it looks.")
    adaptive, seed = _rounds_and_seed(source)
    along_place = kit.place()
    with kit.folded():
        for parameter in method.parameters:
            if not parameter.is_drawn:
                parameter.draw()
        settings = method.settings() | {"random_state": seed}
        settings |= {"learning_rate": "adaptive"} if adaptive else {}
        pca = _pca(settings)
        share = kit.slider("train", "Share used for training", 0.2, 0.9, 0.5, step=0.05)
        if source.uploaded:
            pickers.FOLDS.draw(disabled="Nothing is cross-validated with PCA." if pca else "")

    if hurst is not None:
        series, name = Series(fractional_noise(hurst, _LENGTH, seed)), "traffic (sd)"
    elif source.generated:
        series, name = Series(logistic_map(noise, _LENGTH, seed)), "x (no unit)"
    else:
        series = kit.derived(regular_series, source.frame, name, time)
        # For its notes on the repairs and the unused columns, which no slider changes.
        pickers.design_of(source, name, None, task="series", time=time or True, window=1)
    n_training = round(share * len(series.values))
    with along_place:
        first_shown = n_training + _way_along(len(series.values) - n_training)
    return Problem(
        source, series, name, time, hurst, n_training, first_shown, method, settings, horizon, pca
    )


def _columns(columns: Columns) -> tuple[str | None, str]:
    """The column that orders the series, and the one to forecast."""
    name = kit.choice("y", "Series", columns.numeric, columns.target, per_data=True)
    times = {other: other for other in (*columns.dates, *columns.numeric) if other != name}
    options = {declared.ROW_ORDER: "The order of the rows"} | times
    usual = columns.time if columns.time in times else declared.ROW_ORDER
    return kit.choice("time", "Ordered by", options, usual, per_data=True) or None, name


def _rounds_and_seed(source: kit.Data) -> tuple[bool, int]:
    """Draw the rounds and their Rate. Gives whether that adapts, and the seed."""
    idle = "With one round, nothing is reweighted." if declared.ROUNDS.draw() == 1 else ""
    above, seed = kit.place(), 0
    with kit.side_by_side():
        adaptive = kit.toggle("adaptive", "Adaptive Rate", True, disabled=idle)
        if source.generated or declared.LEARNER.value == "net":
            seed = kit.new_sample("New sample" if source.generated else "New nets")
    with above:
        automatic = "Switch off Adaptive Rate to set it yourself." if adaptive else ""
        declared.RATE.draw(disabled=idle or automatic)
    return adaptive, seed


def _pca(settings: Settings) -> bool:
    per_lag = settings.get("lag_weights", "shared") != "shared"
    why = "The learners get p principal components of twice the window. AR gets all 2p values."
    idle = "Components have no lags. Share the example weights first." if per_lag else ""
    return kit.toggle("pca", "Compress 2p values by PCA", help=why, disabled=idle) and not per_lag


def _way_along(n_tested: int) -> int:
    """How many test values the enlarged stretch skips."""
    spare = max(n_tested - STRETCH, 0)
    idle = "" if spare else "All of the test part is in view."
    along = kit.slider("along", "Move along the test part (%)", 0, 100, 0, disabled=idle)
    return round(spare * along / 100)
