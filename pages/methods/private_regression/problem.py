"""What the simulation's controls describe."""

from dataclasses import dataclass, replace

from pages import kit
from pages.kit.display.figures import Role
from regcore.base.validation import Array
from regcore.privacy.experiments import Simulation, Spread
from regcore.privacy.mechanisms import Mechanism

LABELS = {
    "diff_lr": "Diff-LR",
    "functional": "Functional Mechanism",
    "tight": "Tight",
    "two_step": "Two-step",
    "adassp": "AdaSSP",
}
ORDINARY, MEAN = "Least squares", "Predicting the mean"
EPSILONS = (0.01, 10.0)
SHARES = (0.05, 0.95)
ERROR, DISTANCE = "Held-out error", "Distance from least squares"
RIDGED = ("diff_lr", "functional")
_ROLES: dict[str, Role] = {
    "diff_lr": "method",
    "functional": "rival",
    "tight": "rival2",
    "two_step": "rival3",
    "adassp": "data",
}
_QUICK_CELLS = 30_000


@dataclass(frozen=True)
class Rows:
    """Every complete row [X y], and which of them are fitted and held out."""

    Z: Array
    numbers: Array  # as in the data, from 1
    fitted: Array
    held_out: Array


@dataclass(frozen=True)
class Problem:
    """A table and the settings under which to simulate private fits to it."""

    names: list[str]  # of the inputs, then the target
    rows: Rows
    Z: Array  # the rows that are fitted
    simulation: Simulation
    held_out: Spread
    truth: Array | None
    chosen: Mechanism
    epsilon: float
    drawn_input: int
    remark: str

    @property
    def label(self) -> str:
        return LABELS[self.chosen.name]

    @property
    def large(self) -> bool:
        """Whether Two-step, which revisits every row in every draw, would slow a drag."""
        return self.Z.size > _QUICK_CELLS

    def mechanism(self, name: str) -> Mechanism:
        return replace(self.chosen, name=name)

    def role(self, name: str) -> Role:
        """The chosen mechanism takes the method's colour, and lends its own to Diff-LR."""
        swap = {self.chosen.name: "diff_lr", "diff_lr": self.chosen.name}
        return _ROLES[swap.get(name, name)]

    def fits(self, mechanism: Mechanism) -> Array:
        """One row of (intercept, slopes) for each draw of the noise."""
        arguments = (self.simulation, mechanism, self.epsilon, n_draws(mechanism))
        slow = self.large and mechanism.name == "two_step"
        return kit.remember(Simulation.fits, *arguments) if slow else Simulation.fits(*arguments)


def n_draws(mechanism: Mechanism) -> int:
    return 50 if mechanism.name == "two_step" else 200
