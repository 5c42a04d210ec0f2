"""What the simulation's controls describe."""

from dataclasses import dataclass, replace

from pages import kit
from pages.methods.private_regression.declaration import LABELS
from regcore.base.validation import Array
from regcore.data.design import Design
from regcore.privacy.bounds import Bounds
from regcore.privacy.experiments import Simulation
from regcore.privacy.mechanisms import Mechanism

_ROLES: dict[str, kit.figures.Role] = {
    "diff_lr": "method",
    "functional": "rival",
    "tight": "rival2",
    "two_step": "rival3",
    "adassp": "data",
}
_QUICK_CELLS = 30_000


@dataclass(frozen=True)
class Rows:
    """Every complete row, also as [X y], and the places of those that are fitted and held out."""

    design: Design
    Z: Array
    fitted: Array
    held_out: Array
    bounds: Bounds  # before they are widened


@dataclass(frozen=True)
class Problem:
    """A table and the settings under which to simulate private fits to it."""

    source: kit.Data
    rows: Rows
    Z: Array  # the rows that are fitted
    simulation: Simulation
    chosen: Mechanism
    epsilon: float
    drawn_input: int

    @property
    def label(self) -> str:
        return LABELS[self.chosen.name]

    def mechanism(self, name: str) -> Mechanism:
        return replace(self.chosen, name=name)

    def who(self, name: str) -> kit.Who:
        """The chosen mechanism takes the method's colour, and lends its own to Diff-LR."""
        swap = {self.chosen.name: "diff_lr", "diff_lr": self.chosen.name}
        return kit.Who(name, LABELS[name], _ROLES[swap.get(name, name)])

    def is_slow(self, name: str) -> bool:
        """Whether it would slow a drag. Two-step revisits every row in every draw."""
        return name == "two_step" and self.Z.size > _QUICK_CELLS

    def fits(self) -> Array:
        """One row of (intercept, slopes) for each draw of the chosen mechanism's noise."""
        arguments = (self.simulation, self.chosen, self.epsilon, n_draws(self.chosen.name))
        slow = self.is_slow(self.chosen.name)
        return kit.remember(Simulation.fits, *arguments) if slow else Simulation.fits(*arguments)


def n_draws(name: str) -> int:
    return 50 if name == "two_step" else 200
