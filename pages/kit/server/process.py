"""Settings for any process that runs pages."""

import logging
import warnings
from functools import cache

from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from regcore import DegenerateFitWarning

_OUTSIDE_A_SESSION = ("missing ScriptRunContext", "to view this Streamlit app", "No runtime found")


@cache
def prepare_process() -> None:
    # Visitors share the cores, and BLAS threads spinning against each other stall them all.
    threadpool_limits(1)
    # Pages say these things in words. Filters are global, so they cannot be set fit by fit.
    for category in (ConvergenceWarning, DegenerateFitWarning):
        warnings.simplefilter("ignore", category)
    # Frames run pages outside a session on purpose, which Streamlit would log on every call.
    for name in ("streamlit", "streamlit.runtime.scriptrunner_utils.script_run_context"):
        logging.getLogger(name).addFilter(_is_news)


def _is_news(record: logging.LogRecord) -> bool:
    return not any(words in str(record.msg) for words in _OUTSIDE_A_SESSION)
