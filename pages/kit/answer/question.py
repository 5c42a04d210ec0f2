"""What a page or Compare asks to have explained, and the model that answers it."""

from dataclasses import KW_ONLY, dataclass, replace

from pages.kit.page.method import Model
from pages.kit.server.identity import serial_number
from pages.kit.server.run import RUN
from pages.kit.server.work import derived, remember_as, track
from regcore import InputError
from regcore.answer.table_model import TableModel
from regcore.compare.contender import Contender, Settings
from regcore.compare.refitting import table_model
from regcore.compare.study import Study
from regcore.data.design import Design
from regcore.data.preparing import prepared


@dataclass(frozen=True)
class Question:
    """A model on a table's rows. With no `design`, or a generated one, there is nothing to ask.

    The model is built by its entry, as in `cross_validate`, by default at its controls' settings.
    """

    design: Design | None
    model: Model
    settings: Settings | None = None
    _: KW_ONLY
    seed: int = 0
    caution: str = ""  # stands above every view, and in the script
    prefix: str = ""  # of the names of its files

    @property
    def is_about_a_table(self) -> bool:
        return bool(self.design and self.design.arguments)

    @property
    def several_targets(self) -> list[str]:
        targets = self.design.target if self.design else None
        return targets if isinstance(targets, list) and len(targets) > 1 else []

    def of_target(self, place: int = 0) -> "Question":
        """About one target alone, if its design has a list of them."""
        assert self.design
        if not isinstance(self.design.target, list):
            return self
        arguments = {**self.design.arguments, "target": self.design.target[place]}
        return replace(self, design=derived(prepared, RUN.get().table, **arguments))

    @property
    def entry(self) -> Contender:
        """With these settings as its whole grid."""
        assert self.model.entry
        settings = self.model.settings() if self.settings is None else self.settings
        return replace(self.model.entry, grid=[settings], portable=None)

    def study(self, n_folds: int) -> Study:
        assert self.design
        if why_not := self.entry.why_not(self.design):
            raise InputError(f"{self.model.name} cannot be refitted to these columns. {why_not}")
        return derived(Study.of, self.design, (), n_folds, self.seed)

    def fitted(self, n_folds: int) -> TableModel:
        """Fitted to each fold and to all the rows. During a drag, it stays as it was."""
        study = self.study(n_folds)
        entry = self.entry.entered(study.design)
        model = remember_as(
            "table model",
            (serial_number(study), entry.key, entry.candidates),
            lambda: table_model(study, entry, entry.candidates[0]),
            at_rest=True,
        )
        for _ in track(model.fold_fits(), n_folds + 1, f"Refitting {self.model.name}"):
            pass
        model.fit()
        return model
