"""Compare's boosted trees, beside one tree and a straight line."""

from functools import partial

from sklearn.tree import DecisionTreeRegressor

from pages import kit
from pages.kit.data import regression
from pages.methods.boosted_trees.background import BACKGROUND
from regcore.compare import lineup
from regcore.compare.contender import Contender, Settings
from regcore.data.design import NUMBER, Design

DEPTH = kit.Slider(
    "depth",
    "Depth of a tree",
    1,
    15,
    2,
    argument="max_depth",
    short="Depth",
    grid=[1, 2, 4],
    help="How many yes-or-no questions in a row a tree may ask before it answers.",
)
ROUNDS = kit.Slider(
    "rounds",
    "Rounds",
    1,
    300,
    12,
    argument="max_iter",
    log=True,
    grid=[10, 30, 100],
    help="Each round adds one tree, fitted to the residuals that the earlier ones left.",
)
RATE = kit.Slider(
    "rate",
    "Learning rate",
    0.01,
    1.0,
    0.3,
    argument="learning_rate",
    log=True,
    grid=[0.1, 0.3],
    help="The share of each tree's answer that is added. Smaller steps need more rounds.",
)
LEAVES = kit.Slider(
    "leaves",
    "Most leaves in a tree",
    2,
    64,
    64,
    argument="max_leaf_nodes",
    short="Leaves",
    log=True,
    help="A leaf is one of a tree's answers. Each needs at least 5 training rows.",
)
_ENTRY = next(e for e in lineup.LINEUP if e.key == "boosted_trees" and NUMBER in e.tasks)


def _as_in_compare(design: Design, settings: Settings) -> dict[str, float]:
    """It sets no depth, and a tree of n leaves is never deeper than n − 1."""
    usual = _ENTRY.build()
    depth = settings[LEAVES.name] - 1
    return {DEPTH.key: depth, ROUNDS.key: usual.max_iter, RATE.key: usual.learning_rate}


BOOSTED = kit.Model(
    "boosted",
    "Boosted trees",
    "method",
    (DEPTH, ROUNDS, RATE, LEAVES),
    _ENTRY,
    opens=_as_in_compare,
)
_ONE_TREE = partial(DecisionTreeRegressor, min_samples_leaf=5, random_state=0)
TREE = kit.Model(
    "tree",
    "One tree",
    "baseline",
    (DEPTH, LEAVES),
    Contender("one_tree", "One tree", _ONE_TREE, baseline=True),
)
LINE = kit.Model("line", "Least squares", "faint", entry=lineup.LEAST_SQUARES)

METHOD = kit.Method(
    stem="boosted_trees",
    title="Boosted trees",
    section="Foundations",
    question="Can many crude rules add up to a good one?",
    sentence="A tree predicts by yes-or-no questions. Boosting adds trees, each fitted to the "
    "residuals so far.",
    step=3,
    idea="Many small corrections",
    builds_on=("least_squares",),
    sources=(*regression.CURVES, regression.CONCRETE, regression.PENGUINS),
    wanted=regression.WANTED,
    template="Numbers and a category, then the number to predict.",
    suits=lambda table: bool(table.measured and table.inputs(table.target)),
    models=(BOOSTED, TREE, LINE),
    background=BACKGROUND,
    from_paper=False,
)
