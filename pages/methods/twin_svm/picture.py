"""The main picture, the four twins side by side, and the steps of the older twins' solver."""

from pages import kit
from pages.kit.display import confusion, plots
from pages.kit.display.plane import Plane, group
from pages.methods.twin_svm import projections
from pages.methods.twin_svm.declaration import (
    BEST,
    LSPTSVM,
    ORDINARY,
    TSVM,
    ULSPTSVM,
    UTSVM,
    WITH_UNIVERSUM,
)
from pages.methods.twin_svm.fitting import Fits, Problem
from pages.methods.twin_svm.maps import boundary, decision_map
from regcore.svm.twin_experiments import accuracy, at_step
from regcore.svm.two_classes import best_decision


def show(problem: Problem, fits: Fits) -> None:
    """The points and the boundaries; with other than two inputs, the class projections."""
    data = problem.data
    if not data.points:
        if fits:
            projections.show_strips(problem, fits)
        return
    plane, traces = Plane.of(data), []
    if fits:
        traces = decision_map(plane, fits[ULSPTSVM].estimator, ULSPTSVM)
        traces.append(boundary(plane, fits[LSPTSVM].estimator, LSPTSVM))
    if data.source.generated and (best := best_decision(data.source.key, plane.grid)) is not None:
        traces.append(plane.boundary(best, BEST))
    alt = "The two classes, the Universum and the decision boundaries"
    points = None if problem.votes else plane.points
    kit.chart("fit", plane.figure([*traces, *plane.dots()]), alt, height=None, points=points)
    kit.caption("Each class's own line is drawn thin, in its colour." if fits else "")
    plane.mention_thinning()


def show_paired(problem: Problem, fits: Fits) -> None:
    """Two classes along their axes. With more, or a rare one, which are taken for which."""
    whole = problem.whole
    if not (problem.votes or whole.train.balanced):
        projections.histograms(problem, fits)
        return
    counts = {who: whole.test.confusion(fits.whole[who].held_out) for who in (ULSPTSVM, ORDINARY)}
    confusion.draw(whole.classes, counts)


def show_maps(problem: Problem, fits: Fits) -> None:
    """The four twins on the same points; where no map can be drawn, their decision values."""
    data, panels = problem.data, []
    twins = [fits[model] for model in (ULSPTSVM, LSPTSVM, UTSVM, TSVM)]
    if not data.points:
        projections.show_scores(data, twins)
        return
    plane = Plane.of(data, steps=40, max_dots=300)
    neither, *classes = plane.dots(named=False, size=5)
    for fit in twins:
        dots = [neither, *classes] if fit.model in WITH_UNIVERSUM else classes
        figure = plane.figure([*decision_map(plane, fit.estimator, fit.model, named=False), *dots])
        panels.append(projections.panel("map", figure, data, fit))
    kit.charts(*panels)
    kit.caption(
        "Each method gives every class a line, drawn thin in the class's colour, and sends a point "
        "to the class whose line is nearer; the thick line is the boundary. The first two fit by "
        "least squares. The older twins charge for the other class only where it comes too close. "
        f"Accuracy is on {data.held_out}.",
        "Only the first axis's line is drawn." if fits[ULSPTSVM].estimator.n_axes_ > 1 else "",
    )


def show_solver(problem: Problem, fits: Fits) -> None:
    """Replay UTSVM's interior-point solver, whose steps the projection twins do not need."""
    data, model, replay = problem.data, fits[UTSVM].estimator, None
    step = kit.stepper("step", model.n_iter_, label="Solver step", first=1)
    earlier = at_step(model, step)
    if data.points:
        plane = Plane.of(data, steps=40, max_dots=300)
        traces = [*decision_map(plane, earlier, UTSVM), *plane.dots(named=False, size=5)]
        replay = kit.Chart("replay", plane.figure(traces), "The older twin's lines at this step")
    gaps = {group(k, f"{data.classes[k]}'s line"): model.history_[1 - k].gap for k in (0, 1)}
    figure = plots.by_step(gaps, "relative duality gap", step, span=(1e-14, 1e4))
    kit.charts(replay, kit.Chart("gap", figure, "The duality gap at each step"))
    kit.verdict(
        f"After step {step} of {model.n_iter_}, the older Universum twin gets "
        f"{accuracy(earlier, data.X_test, data.y_test):.1%} of the {data.held_out} right. Each "
        "step passes over all the points and solves one linear system for each class. The "
        "Universum twin does that once, and gets "
        f"{(fits[ULSPTSVM].held_out == data.y_test).mean():.1%}."
    )
