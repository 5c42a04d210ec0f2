"""What the controls describe, and what solving either kind of problem has in common."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import count

from pages import kit
from pages.kit import figures as fig
from pages.svm.class_data import ClassData
from pages.svm.regression_data import RegressionData
from regcore.base.validation import Array
from regcore.svm.features import FeatureMap, kernel_features
from regcore.svm.interior_point import minimize_hinge
from regcore.svm.machines import Machine, Solver

MAX_RANK, _USUAL_STEPS = 200, 30

# One side of a theorem: its colour, its name and its solution
Side = tuple[fig.Role, str, Machine]


@dataclass(frozen=True)
class Model:
    """The parameters that all three theorems have."""

    C: float
    epsilon: float
    kernel: str
    gamma: float

    def features(self, X: Array) -> tuple[FeatureMap, Array]:
        return kernel_features(X, kernel=self.kernel, gamma=self.gamma, max_rank=MAX_RANK)


@dataclass(frozen=True)
class LabelProblem:
    """Theorem 1, on two classes."""

    data: ClassData
    model: Model
    theorem: str = "1"


@dataclass(frozen=True)
class CurveProblem:
    """Theorem 2 or 3, on regression data."""

    data: RegressionData
    model: Model
    theorem: str
    mode: str
    shift: float


@contextmanager
def watched_solver() -> Iterator[Solver]:
    """A solver that shows its progress, and gives way to a newer request."""
    with kit.progress("Solving both sides") as bar:
        steps = count(1)

        def report() -> bool:
            bar.update(next(steps) / _USUAL_STEPS)
            return False

        yield partial(minimize_hinge, report=report)


def show_small_print(sides: Sequence[Side], feature_map: FeatureMap, *remarks: str) -> None:
    """Any doubt about the solutions, and the remarks on the data."""
    if not all(machine.solution.converged for _, _, machine in sides):
        kit.notice("The solver stopped short, so the difference is unreliable. Lower C.", "caution")
    approximate = (
        f"The kernel is approximated with {feature_map.rank} features. Both sides use the same "
        "ones, so the theorem applies as it stands."
    )
    if text := " ".join(filter(None, [*remarks, approximate * feature_map.approximate])).strip():
        kit.caption(text)


def small(difference: float) -> str:
    """A difference that may be mere rounding."""
    if 0 < difference < 1e-4:
        return f"{difference:.0e}".replace("e-0", "e-").replace("-", "−")
    return kit.significant(difference, 2)
