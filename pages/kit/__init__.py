"""What every page shares. docs/architecture.md shows how a page is put together."""

from pages.kit.controls.boxes import number, words
from pages.kit.controls.points import Points, editable_points
from pages.kit.controls.widgets import choice, choices, new_sample, slider, stepper, toggle
from pages.kit.data.pickers import inputs_and_target, pick_inputs
from pages.kit.data.source import Data, Generated, Sample, data_source
from pages.kit.data.uploads import FileKind, file_slot
from pages.kit.display import figures
from pages.kit.display.charts import chart, steady_range, thinned
from pages.kit.display.pin import pinned
from pages.kit.display.readout import Quantity, caption, notice, numbers, verdict
from pages.kit.display.text import code, estimate, roughly, significant, tex
from pages.kit.export.buttons import download_file, download_table
from pages.kit.export.downloads import Download, take_away
from pages.kit.export.new_rows import NewRows
from pages.kit.export.script import DataFile, Script, changed_settings, printed
from pages.kit.page.layout import method_page, plain_page
from pages.kit.page.tuning import Knob, find_settings
from pages.kit.server.run import in_frame, just_arrived, page_memory
from pages.kit.server.work import progress, remember, remember_aside, remember_at_rest, track
from pages.kit.teaching.lessons import Lesson
from pages.kit.teaching.mathematics import Background, mathematics

__all__ = [
    "Background",
    "Data",
    "DataFile",
    "Download",
    "FileKind",
    "Generated",
    "Knob",
    "Lesson",
    "NewRows",
    "Points",
    "Quantity",
    "Sample",
    "Script",
    "caption",
    "changed_settings",
    "chart",
    "choice",
    "choices",
    "code",
    "data_source",
    "download_file",
    "download_table",
    "editable_points",
    "estimate",
    "figures",
    "file_slot",
    "find_settings",
    "in_frame",
    "inputs_and_target",
    "just_arrived",
    "mathematics",
    "method_page",
    "new_sample",
    "notice",
    "number",
    "numbers",
    "page_memory",
    "pick_inputs",
    "pinned",
    "plain_page",
    "printed",
    "progress",
    "remember",
    "remember_aside",
    "remember_at_rest",
    "roughly",
    "significant",
    "slider",
    "steady_range",
    "stepper",
    "take_away",
    "tex",
    "thinned",
    "toggle",
    "track",
    "verdict",
    "words",
]
