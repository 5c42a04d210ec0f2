"""The page's controls, top to bottom."""

from dataclasses import replace

from pages import kit
from pages.kit.data import pickers, samples
from pages.kit.data.uploads import TABLE
from pages.kit.page.handover import open_page
from pages.kit.server.run import RUN
from pages.kit.server.scene import UPLOAD
from pages.methods.traffic_boosting import declaration as traffic
from pages.tools.compare.entries import TASKS
from regcore.compare.study import FEWEST_STEPS
from regcore.data.design import CLASSES, NUMBER, SERIES, Design
from regcore.data.roles import Columns
from regcore.data.series import series_labels
from regcore.tables.table import quoted

SOURCES = (samples.PENGUINS, samples.CONCRETE, samples.SUNSPOTS)
_MOST_LIKELY_CLASSES = 10


def choose_design() -> tuple[kit.Data, Design]:
    """Draw the controls and return the rows that they ask about."""
    _start_on_own_table()
    source = kit.data_source(SOURCES, wanted="It needs a column to predict, and 15 rows or more.")
    table = source.columns
    task = kit.choice(
        "task",
        "Predict a",
        TASKS,
        _likely_task(table),
        buttons=True,
        help="A number or a class, from other columns; or the next value of a series, "
        "from its own past.",
        per_data=True,
    )
    if task == NUMBER:
        return source, pickers.number_design(source)
    if task == CLASSES:
        by_sex = source.sample and replace(source.sample, target="sex")
        return source, pickers.class_design(replace(source, sample=by_sex))
    series = kit.choice("series", "Series", table.numeric, table.target, per_data=True)
    design = pickers.design_of(source, series, None, task=SERIES)
    if source.uploaded:
        _offer_forecaster(table, design)
    return source, design


def _offer_forecaster(table: Columns, design: Design) -> None:
    """That page can do what this one cannot: follow long cycles, and pick one of several series."""
    time = design.arguments["time"]
    if time is not True and (
        labels := kit.derived(series_labels, table.frame, design.target, time)
    ):
        kit.notice(
            f"The file holds a series for each {quoted(labels[0])}, and this page averages them. "
            "“Forecast with its cycles” lets you choose one.",
            "caution",
        )
    why = "The entries here see the last few values and look one step ahead."
    if kit.button("seasonal", "Forecast with its cycles", help=why):
        controls = {"y": design.target, traffic.FORECASTER.key: "seasonal"}
        open_page(traffic.METHOD, UPLOAD, controls | ({} if time is True else {"time": time}))


def tables_seen() -> set[float]:
    """When each table that this page has already met arrived."""
    return kit.page_memory("tables seen", set())


def _start_on_own_table() -> None:
    """Someone who has just brought a table wants that compared, unless a link says otherwise."""
    run, seen = RUN.get(), tables_seen()
    upload = run.visit.uploads.get(TABLE.slot)
    if upload and upload.arrived not in seen:
        seen.add(upload.arrived)
        if "data" not in run.scene.linked:
            run.scene.requested.setdefault("data", UPLOAD)


def _likely_task(table: Columns) -> str:
    alone = len([name for name in table.measured if name != table.time]) == 1
    if alone and len(table.frame) >= FEWEST_STEPS and (table.time or len(table.names) == 1):
        return SERIES
    last = table.names[-1]
    few = 2 <= table.n_distinct[last] <= _MOST_LIKELY_CLASSES
    return CLASSES if few and table.holds_classes(last) else NUMBER
