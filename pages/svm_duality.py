"""Classification as regression, and regression as classification: three theorems, tested."""

from functools import partial

from pages import kit
from pages.methods.svm_duality import downloads, mathematics, shift_tabs, solver, tuning
from pages.methods.svm_duality.controls import choose_problem
from pages.methods.svm_duality.curve_view import CurveView
from pages.methods.svm_duality.declaration import METHOD
from pages.methods.svm_duality.label_view import LabelView
from pages.methods.svm_duality.problem import LabelProblem

with kit.method_page(METHOD) as stage:
    with stage.controls:
        problem = choose_problem()
    view: LabelView | CurveView
    if isinstance(problem, LabelProblem):
        with stage.fitting(partial(LabelView.show_points, problem)):
            view = LabelView.of(problem)
    else:
        with stage.fitting(partial(CurveView.show_points, problem)):
            view = CurveView.of(problem)
    with stage.picture:
        view.show_picture()
    with stage.numbers:
        view.show_numbers()

    own = {"solver": ("The solver", lambda: solver.show(view))}
    if isinstance(view, LabelView):
        own["threshold"] = ("The threshold", view.show_threshold)
    else:
        own |= shift_tabs.tabs_for(view)
    stage.tabs(
        own,
        tune=lambda: tuning.show(problem),
        maths=lambda: mathematics.show(view),
        downloads=lambda: downloads.show(view),
    )
