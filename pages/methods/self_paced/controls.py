"""The page's controls, top to bottom."""

from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from pages import kit
from pages.methods.self_paced.problem import Problem
from regcore.sparse import datasets
from regcore.sparse.design import Design, candidate_inputs, design_of, unpromising_inputs
from regcore.tables import columns

_DEMO = "150 rows of 40 columns, of which five drive three targets, with noise of sd 0.5. "
SOURCES: list[kit.Generated | kit.Sample] = [
    kit.Generated(
        "scattered", "Scattered outliers", _DEMO + "An outlier's targets get noise of sd 10 too."
    ),
    kit.Generated(
        "cluster",
        "A cluster of outliers",
        _DEMO + "The outliers lie together, far out, and follow the opposite slopes.",
    ),
    kit.Sample(
        "concrete_slump",
        "Concrete slump",
        "103 concrete mixes: seven ingredients, then slump, flow and strength. By I-Cheng Yeh "
        "(2007), from the UCI Machine Learning Repository.",
    ),
    kit.Sample(
        "tecator",
        "Tecator meat spectra",
        "Water, fat and protein in 215 meat samples, and their absorbance in 100 channels from 850 "
        "to 1050 nm, recorded on a Tecator Infratec Food and Feed Analyzer (public domain). "
        "The opening α was chosen on these rows, for both fits, so it flatters both a little.",
    ),
]
_SAMPLE_TARGETS = 3


def choose_problem() -> Problem:
    """Draw the controls and return what they describe."""
    source = kit.data_source(
        SOURCES,
        wanted="It needs one or more columns of numbers to predict, and 15 rows or more. The "
        "other columns may hold numbers or text.",
    )
    targets = _targets(source) if source.uploaded else []
    settings = _main_settings(source)
    share, seed = 0.0, 0
    if not source.uploaded:
        share = _outlier_share(source)
    settings["head"] = kit.choice(
        "head",
        "Predict with",
        {"linear": "Linear model", "svr": "SVR"},
        buttons=True,
        help="The sparse linear model itself or, as in the paper, a support vector regression on "
        "the columns that it keeps. This changes the scores, not the picture.",
    )
    stage = kit.stepper("stage", settings["n_stages"], label="Stage shown", first=1)
    if source.generated:
        seed = kit.new_sample()
    with st.expander("More options"):
        if not source.generated:
            targets = targets if source.uploaded else _targets(source)
            inputs = _inputs(source, targets)
        settings |= _more_settings(settings["head"])

    if source.generated:
        truth = datasets.demo(share, seed, clustered=source.key == "cluster")
        return Problem(_demo_design(truth), truth.Y, truth.outliers, truth, settings, stage)
    design = kit.remember(design_of, source.frame, inputs, targets)
    Y, planted = datasets.with_outliers(design.Y, share)
    return Problem(replace(design, Y=Y), design.Y, planted, None, settings, stage)


def _main_settings(source: kit.Data) -> dict[str, Any]:
    ratio = kit.slider(
        "alpha",
        "α, sparsity",
        0.001,
        1.0,
        # The spectra's channels are nearly copies of each other, and inform only in contrast.
        0.003 if source.key == "tecator" else 0.1,
        log=True,
        help="The price of using a column, as a share of the price at which none is worth using.",
        per_data=True,
    )
    share = kit.slider(
        "share",
        "λ, age: % admitted",
        50,
        100,
        80 if source.generated else 90,
        help="The share of rows that the last stage admits: your guess at how many are sound. "
        "Too low costs a little, too high a lot.",
        per_data=True,
    )
    stages = kit.slider(
        "stages",
        "Stages",
        1,
        12,
        6,
        help="The steps in which the share admitted rises from one half to its final value.",
    )
    return {"alpha_ratio": ratio, "final_share": share / 100, "n_stages": stages}


def _outlier_share(source: kit.Data) -> float:
    percent = kit.slider(
        "outliers",
        "Outliers, % of rows" if source.generated else "Added outliers, % of rows",
        0,
        40,
        20 if source.generated else 0,
        help="Training rows whose targets are spoilt. The rows used for scoring are not."
        + " Each gets noise of five times the target's sd." * (not source.generated),
        per_data=True,
    )
    return percent / 100


def _more_settings(head: str) -> dict[str, Any]:
    unused = "" if head == "svr" else "Predict with the SVR first."
    return {
        "weighting": kit.choice(
            "weights",
            "Row weights",
            {"hard": "Hard", "soft": "Soft"},
            buttons=True,
            help="Hard: a row is in or out. Soft: its weight fades as its loss nears the age.",
        ),
        "start": kit.choice(
            "start",
            "At first, easy rows are near",
            {"median": "The median", "fit": "The plain fit"},
            buttons=True,
        ),
        "svr_rows": kit.choice(
            "svr_rows",
            "The SVR learns from",
            {"all": "All rows", "admitted": "Admitted rows"},
            buttons=True,
            help="The paper trains it on all rows, outliers included.",
            disabled=unused,
        ),
        "C": kit.slider(
            "c", "C, the SVR's cost of a miss", 0.1, 100.0, 10.0, log=True, disabled=unused
        ),
        "gamma_factor": kit.slider(
            "gamma",
            "γ, the SVR's bendiness",
            0.05,
            20.0,
            1.0,
            log=True,
            help="As a multiple of 1 / the number of columns kept.",
            disabled=unused,
        ),
    }


def _targets(source: kit.Data) -> list[str]:
    frame = source.frame
    usual = [columns.guess_target(frame)] if source.uploaded else list(frame)[-_SAMPLE_TARGETS:]
    offered = columns.numeric_columns(frame) if source.uploaded else usual
    return kit.choices("y", "Targets (y)", offered, usual, per_data=True)


def _inputs(source: kit.Data, targets: list[str]) -> list[str]:
    frame = source.frame
    usable = candidate_inputs(frame) if source.uploaded else list(frame)[:-_SAMPLE_TARGETS]
    offered = [name for name in usable if name not in targets]
    spare = kit.remember(unpromising_inputs, frame) if source.uploaded else []
    ignored = kit.choices(
        "ignore",
        "Columns to ignore",
        offered,
        [name for name in spare if name in offered],
        help="All the others are inputs. Text is encoded with one 0/1 column for each value.",
        per_data=True,
    )
    return [name for name in offered if name not in ignored]


def _demo_design(truth: datasets.Demo) -> Design:
    features = [f"x{j + 1}" for j in range(datasets.N_FEATURES)]
    targets = [f"y{k + 1}" for k in range(datasets.N_TARGETS)]
    return Design(truth.X, truth.Y, features, features, targets, np.arange(len(truth.X)) + 1)
