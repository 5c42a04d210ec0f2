"""The public names are those of the manual, and their docstrings leave nothing out."""

import dataclasses
import inspect
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import BaseEstimator, is_classifier
from sklearn.callback import FitCallback

import regcore

MANUAL = (Path(__file__).parents[2] / "docs" / "library.md").read_text("utf-8")
NAMES = MANUAL.split("## Names")[1].split("\n## ")[0]
METHODS = dict(re.findall(r"(?m)^\| `(\w+)` \|.*\|(.*)\|$", NAMES))
PUBLIC = {name: getattr(regcore, name) for name in regcore.__all__}
ESTIMATORS = [k for k in PUBLIC.values() if inspect.isclass(k) and issubclass(k, BaseEstimator)]
FUNCTIONS = list(filter(inspect.isfunction, PUBLIC.values()))
# scikit-learn's own names, which the manual describes once for all.
SHARED = {"fit", "predict", "score", "n_features_in_", "get_feature_names_out", "fit_transform"}
SHARED |= {"get_params", "get_metadata_routing", "set_params", "set_callbacks", "set_output"}
SHARED |= {"set_fit_request", "set_score_request"}
DECODER = {"n_hidden": 3, "patch_size": 2, "n_patches": 40, "max_iter": 3}
SETTINGS = DECODER | {"bounds_X": (-4, 4), "bounds_y": (-9, 9), "kernel": "linear"}

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def documented(public, section):
    """The names that head the entries of one section of a docstring."""
    body = re.search(rf"(?s){section}\n-+\n(.*?)(\n\n|$)", inspect.getdoc(public))[1]
    heads = re.findall(r"(?m)^\w[\w, ]*", body)
    return {name.strip() for head in heads for name in head.split(",")}


def fitted(kind, *callbacks):
    rng, model = np.random.default_rng(0), kind()
    settings = SETTINGS | {"decoder": regcore.LinearDecoder(**DECODER)}
    model.set_params(**{name: settings[name] for name in model.get_params() if name in settings})
    X = rng.random((40, 3) if model.__sklearn_tags__().input_tags.two_d_array else (40, 4, 4, 3))
    y = X.reshape(40, -1).sum(axis=1) + 0.1 * rng.normal(size=40)
    if callbacks:
        model.set_callbacks(*callbacks)
    return model.fit(X, y > np.median(y) if is_classifier(model) else y), X


def test_the_manual_lists_exactly_the_public_names():
    assert sorted(METHODS) == sorted(regcore.__all__)


@pytest.mark.parametrize("public", ESTIMATORS + FUNCTIONS)
def test_parameters_are_documented(public):
    assert documented(public, "Parameters") == set(inspect.signature(public).parameters)


def test_a_tables_fields_are_documented():
    fields = {field.name for field in dataclasses.fields(regcore.Table) if field.name[0] != "_"}
    assert documented(regcore.Table, "Attributes") == fields


@pytest.mark.parametrize("kind", ESTIMATORS)
def test_nothing_is_public_unless_it_is_documented(kind):
    model, _ = fitted(kind)
    names = {name for name in dir(model) if name[0] != "_"} - SHARED - set(model.get_params())
    methods = set(re.findall(r"\w+", METHODS[kind.__name__]))
    assert names == documented(kind, "Attributes") | methods
    assert all(getattr(kind, name).__doc__ for name in methods | {"fit"})
    assert {p.kind for p in inspect.signature(kind).parameters.values()} == {
        inspect.Parameter.KEYWORD_ONLY
    }


class StopAtOnce(FitCallback):
    steps = 0

    def on_fit_task_end(self, estimator, context):
        self.steps += 1
        return True


@pytest.mark.parametrize("kind", ESTIMATORS)
def test_an_estimator_with_a_history_can_be_stopped_and_still_answers(kind):
    model, X = fitted(kind)
    assert hasattr(model, "history_") == hasattr(model, "set_callbacks")
    if hasattr(model, "history_"):
        model, X = fitted(kind, callback := StopAtOnce())
        assert callback.steps
        model.set_callbacks()
    answer = "predict" if hasattr(model, "predict") else "transform"
    copy = pickle.loads(pickle.dumps(model))
    np.testing.assert_array_equal(getattr(copy, answer)(X), getattr(model, answer)(X))


class OnlyTheHooks:
    """Not a `FitCallback`, which was enough in the first release."""

    def __init__(self):
        self.calls = []

    def setup(self, estimator, context):
        self.calls.append("setup")

    def teardown(self, estimator, context):
        self.calls.append("teardown")

    def on_fit_task_begin(self, model, task, *, X):
        self.calls.append("begin")

    def on_fit_task_end(self, model, task):
        self.calls.append("end")
        return True


@pytest.mark.parametrize("kind", [kind for kind in ESTIMATORS if hasattr(kind, "set_callbacks")])
def test_any_object_with_the_four_hooks_is_a_callback(kind):
    fitted(kind, proper := StopAtOnce())
    fitted(kind, plain := OnlyTheHooks())
    assert plain.calls[:2] == ["setup", "begin"] and plain.calls[-1] == "teardown"
    assert plain.calls.count("end") == proper.steps
    with pytest.raises(TypeError):
        kind().set_callbacks(print)
