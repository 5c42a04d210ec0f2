"""What every page shares. docs/architecture.md shows how a page is put together."""

from pages.kit.answer.question import Question
from pages.kit.controls.boxes import number, words
from pages.kit.controls.grouping import folded, place, side_by_side
from pages.kit.controls.parameters import Choice, Slider, Switch
from pages.kit.controls.points import Points, editable_points
from pages.kit.controls.widgets import button, choice, choices, new_sample, slider, stepper, toggle
from pages.kit.data.dataset import Dataset
from pages.kit.data.fitting import Fit, fit, fitted
from pages.kit.data.judging import (
    can_validate,
    contest,
    cross_validate,
    held_out_cards,
    held_out_verdict,
    judge,
    outcome,
)
from pages.kit.data.pickers import n_folds
from pages.kit.data.source import Data, Generated, Sample, data_source
from pages.kit.data.uploads import FileKind, file_slot
from pages.kit.display import figures
from pages.kit.display.charts import (
    Chart,
    axis_for,
    chart,
    charts,
    showing,
    steady_axis,
    steady_range,
    thinned,
)
from pages.kit.display.figures import TRUTH, Who
from pages.kit.display.pin import pinned
from pages.kit.display.readout import (
    Card,
    Estimate,
    Shown,
    caption,
    note,
    notice,
    numbers,
    table,
    verdict,
)
from pages.kit.display.text import (
    code,
    estimate,
    percent,
    roughly,
    shortened,
    significant,
    tex,
    whole,
)
from pages.kit.export.buttons import download_file, download_table, packed
from pages.kit.export.downloads import Download, take_away
from pages.kit.export.new_rows import Answers, new_rows, second_file
from pages.kit.export.script import DataFile, Script
from pages.kit.page.assembly import Page
from pages.kit.page.layout import method_page, plain_page
from pages.kit.page.method import Method, Model
from pages.kit.page.site import Site
from pages.kit.page.sweeps import errors_along, model_errors
from pages.kit.page.tuning import find_settings, tune_models
from pages.kit.server.output import at_rest
from pages.kit.server.run import just_arrived, page_memory
from pages.kit.server.work import (
    derived,
    gathered,
    heavy_work,
    progress,
    remember,
    remember_as,
    remember_aside,
    remember_at_rest,
    swept,
    track,
)
from pages.kit.teaching.lesson import Lesson
from pages.kit.teaching.mathematics import Background, derivation, prose
