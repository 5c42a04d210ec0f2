"""The script that reproduces the page's numbers."""

import pandas as pd

from pages import kit
from pages.methods.self_paced.problem import MAX_FITTED, MAX_VALIDATED, METHOD, PLAIN, Problem
from regcore.base.validation import Array
from regcore.sparse import SelfPacedRegressor

_FIT = '''

def fit(X, Y, settings):
    """A model on standardised columns. Wild targets are pulled in to find their scale."""
    cut = int(np.ceil(0.02 * len(Y)))
    low, high = np.sort(Y, axis=0)[[cut, -1 - cut]]
    bulk = StandardScaler().fit(np.where(low < high, Y.clip(low, high), Y))
    scale = StandardScaler().fit(bulk.inverse_transform(bulk.transform(Y).clip(-10, 10)))
    model = make_pipeline(StandardScaler(), SelfPacedRegressor(**settings))
    return model.fit(X, scale.transform(Y)), scale


def judge(settings):
    """Held-out correlation and error, and the number of columns kept."""
    correlations, misses = [], []
    for train, test in splits:
        model, scale = fit(X[train], {Y}[train], settings)
        predicted = pd.DataFrame(scale.inverse_transform(model.predict(X[test])))
        correlations += [predicted.corrwith(pd.DataFrame(Y[test])).fillna(0)]
        misses += [Y[test] - predicted]
    errors = np.sqrt(np.mean(np.vstack(misses) ** 2, axis=0)){per_sd}
    kept = fit(X[rows], {Y}[rows], settings)[0][-1].get_support()
    return np.mean(correlations), errors.mean(), len(set(np.array(sources)[kept]))

'''
_TEXT = """for name, known in levels.items():  # one 0/1 column for each value of a text column
    text = frame[name].astype("string").fillna("(blank)")
    text = text.where(text.isin(known), "(other)")
    X = np.column_stack([X, *((text == level).to_numpy(float) for level in known)])
    sources += [name] * len(known)"""
_CARDS = ["Correlation, aCC", "Error, RMSE", "Columns kept"]


def script(problem: Problem) -> kit.OldScript:
    """Generated rows travel in a file of their own."""
    design, model = problem.design, SelfPacedRegressor(**problem.settings)
    settings = kit.changed_settings(model, "alpha_ratio", "final_share", "head")
    planted = bool(problem.planted.any() and not problem.truth)
    lines = [
        f"inputs = {[name for name in design.inputs if name not in design.levels]!r}",
        f"targets = {design.targets!r}",
        "frame = frame.dropna(subset=inputs + targets)",
        "X, Y, sources = frame[inputs].to_numpy(float), frame[targets].to_numpy(float), inputs[:]",
        *[f"levels = {dict(design.levels)!r}", _TEXT] * bool(design.levels),
        *(_outliers(problem) if planted else []),
        *_splits(problem),
        _FIT.format(
            Y="spoilt" if planted else "Y",
            per_sd=" / StandardScaler().fit(Y).scale_" * problem.in_sds,
        ),
        f"settings = dict({', '.join(settings)})",
        "paced = judge(settings)",
        'plain = judge(settings | {"final_share": 1, "n_stages": 1, "weighting": "hard"})',
        *(
            kit.printed(card, who, f"{name}[{k}]")
            for k, card in enumerate(_CARDS)
            for who, name in ((METHOD, "paced"), (PLAIN, "plain"))
        ),
    ]
    imports = [
        "import numpy as np",
        "import pandas as pd",
        *["from sklearn.model_selection import KFold"] * (not problem.truth),
        "from sklearn.pipeline import make_pipeline",
        "from sklearn.preprocessing import StandardScaler",
    ]
    data = kit.DataFile.table(lambda: _generated(problem)) if problem.truth else None
    return kit.OldScript(["SelfPacedRegressor"], lines, imports, data)


def _outliers(problem: Problem) -> list[str]:
    return [
        "rng = np.random.default_rng(0)  # the added outliers, which spoil only training rows",
        f"wrong = rng.permutation(len(Y)) < {problem.planted.sum()}",
        "spoilt = Y + wrong[:, None] * 5 * Y.std(axis=0) * rng.normal(size=Y.shape)",
    ]


def _splits(problem: Problem) -> list[str]:
    if problem.truth:
        return ['rows = (frame["part"] == "fitted").to_numpy()', "splits = [(rows, ~rows)]"]
    folds = "KFold(5, shuffle=True, random_state=0)"
    if len(problem.design.X) <= MAX_VALIDATED:
        return [f"rows, splits = np.arange(len(X)), list({folds}.split(X))"]
    return [
        "order = np.random.default_rng(0).permutation(len(X))",
        f"rows, scored = np.sort(order[:{MAX_FITTED}]), np.sort(order[:{MAX_VALIDATED}])",
        f"folds = {folds}.split(scored)",
        "splits = [(scored[train], scored[test]) for train, test in folds]",
    ]


def _generated(problem: Problem) -> pd.DataFrame:
    design, (new,) = problem.design, problem.splits

    def part(name: str, X: Array, Y: Array) -> pd.DataFrame:
        both = pd.DataFrame(X, columns=design.features), pd.DataFrame(Y, columns=design.targets)
        return pd.concat(both, axis=1).assign(part=name)

    return pd.concat([part("fitted", design.X, design.Y), part("new", new.test_X, new.test_Y)])
