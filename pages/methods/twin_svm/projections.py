"""Pictures of where the classes and the Universum land on each class's axis."""

from collections.abc import Iterable

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.twin_svm.problem import BASELINE, METHOD, Fits, Problem
from pages.svm.class_picture import CLASS_ROLES, class_dots
from regcore.base.validation import Array
from regcore.svm.projection_twin import ProjectionTwinSVC

_MAX_TEST_DOTS, _MAX_UNIVERSUM_DOTS = 180, 50
_POSITION = "position on the axis (own class 0, other class 1)"
# Rows of the strip chart within one axis's band: class A, class B, the Universum
_HEIGHTS = np.array([1.0, -1.0, 0.0])
_BANDS = np.array([2.0, -2.0])


def show_strips(problem: Problem, fits: Fits) -> None:
    """Held-out rows and the Universum along both first axes, with each method's mistakes."""
    data, model = problem.data, fits[METHOD].model
    shown = kit.thinned(len(data.y_test), _MAX_TEST_DOTS)
    universum = problem.universum[kit.thinned(len(problem.universum), _MAX_UNIVERSUM_DOTS)]
    groups = np.r_[(data.y_test[shown] < 0).astype(int), np.full(len(universum), 2)]
    x = _positions(model, np.vstack([data.X_test[shown], universum]))[..., 0]
    jitter = np.random.default_rng(0).uniform(-0.36, 0.36, len(groups))
    xy = np.stack([x, (_HEIGHTS[groups] + jitter)[:, None] + _BANDS], axis=-1)

    names = [*data.classes, "Universum"]
    traces = [class_dots(xy[groups == k].reshape(-1, 2), k, names[k], size=6) for k in range(3)]
    marks: list[tuple[str, fig.Role, str, int]] = [
        (METHOD, "method", "circle-open", 12),
        (BASELINE, "baseline", "square-open", 15),
    ]
    for name, role, symbol, size in marks:
        wrong = np.flatnonzero(fits[name].predicted[shown] != data.y_test[shown])
        across, up = np.vstack([xy[wrong].reshape(-1, 2), [np.nan, np.nan]]).T
        legend = f"Wrong by {name}"
        traces.append(
            fig.dots(across, up, role, legend, symbol=symbol, size=size, line={"width": 1.6})
        )
    titles = [
        {"text": fig.plain(f"Axis of {name}"), "xref": "paper", "x": 0.01, "y": band + 1.7}
        | {"showarrow": False, "bgcolor": "@paper", "font": {"weight": 600}}
        for name, band in zip(data.classes, _BANDS, strict=True)
    ]
    ticks = {"tickvals": (_BANDS[:, None] + _HEIGHTS).ravel(), "showgrid": False}
    y_axis = fig.axis("", (-3.6, 4.0), ticktext=[fig.plain(n[:14]) for n in names] * 2, **ticks)
    x_axis = fig.axis(_POSITION, kit.steady_range("strips", x, include=(0, 1)), zeroline=False)
    figure = fig.figure(traces, x_axis, y_axis, shapes=_targets(problem), annotations=titles)
    alt = "Held-out rows projected on each class's axis"
    kit.chart("strips", figure, alt, height=None, ghost=traces[:2])
    how_many = "All" if len(shown) == len(data.y_test) else len(shown)
    kit.caption(
        f"{how_many} of the {data.held_out}, on {METHOD}'s "
        f"{'first ' * (model.n_axes_ > 1)}axes. The dotted lines are the targets."
    )


def show_histograms(problem: Problem, fits: Fits) -> None:
    """The training points along one axis of each class, stepping through the recursion."""
    data, model = problem.data, fits[METHOD].model
    with st.container(width=520):
        axis = kit.stepper("axis", model.n_axes_, label="Axis", first=1) - 1
    x = _positions(model, np.vstack([data.X, problem.universum]))[..., axis]
    groups = np.r_[(data.y < 0).astype(int), np.full(len(problem.universum), 2)]
    span = kit.steady_range("histograms", x, include=(0, 1))
    edges, names = np.linspace(*span, 41), [*data.classes, "Universum"]
    for k, column in enumerate(st.columns(2)):
        traces = [
            fig.histogram(x[groups == g, k], edges, CLASS_ROLES[g], names[g]) for g in range(3)
        ]
        axes = fig.axis(_POSITION, span, zeroline=False), fig.axis("points", rangemode="tozero")
        with column:
            kit.chart(
                f"axis-{k}",
                fig.figure(traces, *axes, shapes=_targets(problem)),
                "Histograms of the training points along one class's axis",
                title=f"Axis {axis + 1} of {names[k]}",
                height=320,
            )
    gaps = [kit.significant(x[groups == 1 - k, k].mean(), 2) for k in (0, 1)]
    kit.verdict(
        f"The dotted lines are the targets: 0 for the class itself, {problem.settings.tau:g} for "
        f"the Universum and 1 for the other class, which lands on average at {gaps[0]} on the left "
        f"and {gaps[1]} on the right. The nearer to 0, the less that axis tells the classes apart."
    )


def show_scores(problem: Problem, fits: Fits, methods: Iterable[str]) -> None:
    """In place of maps that cannot be drawn: each method's decision values on held-out rows."""
    data = problem.data
    for column, name in zip(st.columns(4), methods, strict=True):
        values = fits[name].model.decision_function(data.X_test)
        span = kit.steady_range(f"scores{name}", np.quantile(values, [0.01, 0.99]), include=(0,))
        edges, values = np.linspace(*span, 31), np.clip(values, *span)
        traces = [
            fig.histogram(values[data.y_test == label], edges, CLASS_ROLES[k], data.classes[k])
            for k, label in enumerate((1, -1))
        ]
        axes = fig.axis("difference in distance", span), fig.axis("rows", rangemode="tozero")
        with column:
            kit.chart(
                f"scores-{name.lower()}",
                fig.figure(traces, *axes, shapes=[fig.rule("data", x=0)]),
                f"Histograms of the decision values of {name}",
                title=f"{name}: {fits[name].accuracy:.1%}",
                height=320,
            )
    kit.caption(
        f"A map needs exactly two inputs. These show how much nearer each of the {data.held_out} "
        f"is to {data.classes[0]} than to {data.classes[1]}; the line at 0 is the boundary."
    )


def _positions(model: ProjectionTwinSVC, X: Array) -> Array:
    """Shaped (rows, class, axis), with class A first."""
    return model.project(X)[:, ::-1]


def _targets(problem: Problem) -> list[fig.Figure]:
    look = {"line": {"color": "@data", "width": 1.2, "dash": "dot"}}
    return [fig.rule("data", x=target) | look for target in (0, problem.settings.tau, 1)]
