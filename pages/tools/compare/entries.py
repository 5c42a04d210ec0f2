"""Who takes part, and whose page each belongs to, as the methods' declarations say."""

from pages import kit
from pages.methods import METHODS
from regcore.compare import lineup
from regcore.compare.study import Study
from regcore.data.design import CLASSES, NUMBER, SERIES


def _owned(method: kit.Method) -> dict[str, kit.Model]:
    """Many pages fit a baseline. It belongs to the one that says how it `opens`."""
    return method.compared | {m.entry.key: m for m in method.models if m.entry and m.opens}


# By each entry's key
OWNERS = {key: (method, model) for method in METHODS for key, model in _owned(method).items()}
_DECLARED = [model.entry for method in METHODS for model in method.compared.values() if model.entry]
LINEUP = [*lineup.LINEUP, *(entry for entry in _DECLARED if entry not in lineup.LINEUP)]
TASKS = {NUMBER: "Number", CLASSES: "Class", SERIES: "Series"}
_DOES = {
    NUMBER: "predicts a number from other columns",
    CLASSES: "tells classes apart",
    SERIES: "forecasts a series from its own past",
}


def has_page(key: str, task: str) -> bool:
    """Whether a page fits this entry for this task. Boosted trees have one for numbers alone."""
    entry = OWNERS[key][1].entry if key in OWNERS else None
    return bool(entry and task in entry.tasks)


def absentees(study: Study) -> dict[str, str]:
    """Why each method that has no entry in this study stays out, by its title."""
    absent = (m for m in METHODS if not study.contenders.keys() & _owned(m).keys())
    return {method.title: _reason(method, study) for method in absent}


def _reason(method: kit.Method, study: Study) -> str:
    if refused := [study.absent[key] for key in _owned(method) if key in study.absent]:
        return refused[0]
    entries = (model.entry for model in _owned(method).values() if model.entry)
    tasks = list(dict.fromkeys(task for entry in entries for task in entry.tasks))
    does, choose = (" or ".join(words[task] for task in tasks) for words in (_DOES, TASKS))
    return method.not_compared or f"It {does}. Choose {choose}."
