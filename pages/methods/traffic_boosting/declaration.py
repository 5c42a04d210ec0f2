"""Traffic prediction: a committee for each kind of weak learner, beside a linear model."""

from pages import kit
from pages.kit.data import samples
from pages.methods.traffic_boosting.background import BACKGROUND
from regcore.base.samples import sample_frame
from regcore.compare import lineup
from regcore.compare.contender import Settings
from regcore.data.design import Design

LEARNER = kit.Choice(
    "learner",
    "Weak learner",
    {"net": "Neural net", "linear": "Line", "steps": "Staircase"},
    help="The simple model that boosting fits again and again: a small neural network, least "
    "squares, or a staircase in one past value.",
)
WINDOW = kit.Slider(
    "window",
    "p, window",
    1,
    24,
    7,
    short="Window",
    grid=[1, 2, 4, 7, 12, 24],
    help="Past values that a forecast sees.",
)
ROUNDS = kit.Slider(
    "rounds",
    "Rounds, at most",
    1,
    20,
    20,
    argument="n_estimators",
    grid=[1, 2, 5, 10, 20],
    help="1 is no boosting.",
)
RATE = kit.Slider(
    "rate",
    "Rate of reweighting",
    0.0,
    2.0,
    1.0,
    argument="learning_rate",
    step=0.05,
    help="1 is classical boosting. At 0 every example keeps the same weight.",
)
DECAY = kit.Slider(
    "decay",
    "Weight decay",
    0.001,
    10.0,
    1.0,
    log=True,
    grid=[3.0, 1.0, 0.1],
    help="A ridge penalty, which keeps each net smooth.",
)
NET_STEPS = kit.Slider("net_steps", "Training steps for each net", 1, 30, 8)
BINS = kit.Slider("bins", "Steps in a staircase", 2, 32, 8, argument="n_bins", grid=[4, 8, 16, 32])
WEIGHTS = kit.Choice(
    "weights",
    "Example weights",
    {
        "shared": "Shared by all lags",
        "autocorrelation": "Per lag, by autocorrelation",
        "kl": "Per lag, by KL divergence",
    },
    buttons=False,
    argument="lag_weights",
    help="A lag is one past value. Weights per lag are the paper's BMR. Lags share them as far as "
    "they are alike, by correlation or by Kullback-Leibler (KL) divergence.",
)
FORECASTER = kit.Choice(
    "forecaster",
    "Forecaster",
    {"seasonal": "Seasonal (ours)", "paper": "The paper's"},
    per_data=True,
    help="The paper's sees the last few values. Our addition also sees the series' cycles, and "
    "looks days or years ahead.",
)
ROW_ORDER = ""
TAXIS = kit.Sample(
    "nyc_taxi",
    "New York taxis",
    "Passengers in each half hour, July 2014 to January 2015, by the NYC Taxi and Limousine "
    "Commission, from the Numenta Anomaly Benchmark (© Numenta Inc., MIT licence).",
    load=lambda: sample_frame("nyc_taxi").astype({"time": "M8[us]"}),
)


def _columns(design: Design, settings: Settings) -> dict[str, str]:
    time = design.arguments["time"]
    columns = {"y": design.target, "time": ROW_ORDER if time is True else time}
    return columns | {FORECASTER.key: "paper"}


_SHARED = LEARNER, WINDOW, ROUNDS, RATE
COMMITTEES = {
    learner: kit.Model("boosted", entry.name, "method", (*_SHARED, *own), entry, opens=_columns)
    for learner, entry, own in [
        ("net", lineup.BOOSTED_NETS, (DECAY, NET_STEPS)),
        ("linear", lineup.BOOSTED_LINES, ()),
        ("steps", lineup.BOOSTED_STEPS, (BINS, WEIGHTS)),
    ]
}
AR = kit.Model("ar", "Autoregression", "baseline", (WINDOW,), lineup.AUTOREGRESSION)

_SOURCES = (
    kit.Generated(
        "noise",
        "Self-similar traffic",
        "Exact fractional Gaussian noise, the paper's model of traffic, in standard deviations "
        "from its mean. Its best forecast is known, and is linear; on one sample another can "
        "edge ahead by luck.",
    ),
    kit.Generated(
        "chaos",
        "A chaotic rule",
        "The logistic map x → 3.9 x (1 − x), measured with noise. It is not traffic: it shows "
        "what a nonlinear learner can do when there is something nonlinear to learn.",
    ),
    kit.Generated(
        "cycles",
        "Traffic with cycles and bursts",
        "Four weeks of made-up hourly traffic: a midday and an evening peak, quiet weekends, slow "
        "growth, self-similar noise, and bursts that nothing foretells.",
    ),
    kit.Sample(
        "video_frames",
        "Video traffic",
        "The size of each frame, in sending order, of the first 30 seconds of Big Buck Bunny "
        "(© 2008 Blender Foundation, www.bigbuckbunny.org, CC BY 3.0).",
    ),
    samples.SUNSPOTS,
    kit.Sample(
        "co2",
        "CO₂ at Mauna Loa",
        "Weekly means, 1958 to 2001, by Keeling and Whorf (2004).",
        load=lambda: sample_frame("co2").astype({"date": "M8[us]"}),
    ),
    TAXIS,
)

METHOD = kit.Method(
    stem="traffic_boosting",
    title="Traffic prediction",
    section="Series and images",
    question="Does boosting forecast bursty traffic better than a linear model?",
    sentence="Forecasts a bursty series with a committee, each member trained on what the "
    "others missed.",
    step=8,
    idea="Time order, and boosting",
    builds_on=("boosted_trees",),
    sources=_SOURCES,
    wanted="It needs a column of numbers, and may have one of dates or times.",
    template="A date and time, and the count for that hour.",
    suits=lambda table: (
        len(table.frame) >= 100
        and bool(table.measured and (table.time or len(table.measured) <= 2))
    ),
    models=(*COMMITTEES.values(), AR),
    background=BACKGROUND,
)
