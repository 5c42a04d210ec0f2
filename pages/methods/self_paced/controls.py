"""The page's controls, top to bottom."""

from dataclasses import replace

import numpy as np

from pages import kit
from pages.kit.data import pickers
from pages.methods.self_paced.declaration import ALPHA, HEAD, OF_SVR, SHARE, STAGES, START, WEIGHTS
from pages.methods.self_paced.problem import Problem
from regcore import InputError
from regcore.data.design import Design
from regcore.sparse import datasets, experiments

_SAMPLE_TARGETS, _MOST_TARGETS, _MOST_FEATURES, _FEWEST_ROWS = 3, 20, 500, 15


def choose_problem() -> Problem:
    source = kit.data_source()
    if not source.generated:
        with kit.folded("Columns", expanded=source.uploaded):
            design = _choose_columns(source)
    # The spectra's channels are nearly copies of each other, and inform only in contrast.
    ALPHA.draw(default=0.003 if source.key == "tecator" else ALPHA.default)
    SHARE.draw(default=80 if source.generated else SHARE.default)
    STAGES.draw()
    share = 0.0 if source.uploaded else _outlier_percent(source) / 100
    HEAD.draw()
    stage = kit.stepper("stage", STAGES.value, label="Stage shown", first=1)
    seed = kit.new_sample() if source.generated else 0
    with kit.folded():
        WEIGHTS.draw()
        START.draw()
        for parameter in OF_SVR:
            parameter.draw(disabled="" if HEAD.value == "svr" else "Predict with the SVR first.")

    if source.generated:
        demo = datasets.demo(share, seed, clustered=source.key == "cluster")
        design = experiments.unnamed(demo.X, demo.Y)
        return Problem(source, stage, design, demo.Y, demo.outliers, demo)
    if not share:
        return Problem(source, stage, design, design.y, np.zeros(len(design.y), bool))
    spoilt, planted = datasets.with_outliers(design.y, share)
    return Problem(source, stage, replace(design, y=spoilt), design.y, planted)


def _outlier_percent(source: kit.Data) -> int:
    label, usual = "Outliers, % of rows", 20
    why = "Training rows whose targets are spoilt. The rows used for scoring are not."
    if source.sample:
        label, usual = "Added outliers, % of rows", 0
        why += " Each gets noise of five times the target's sd."
    return kit.slider("outliers", label, 0, 40, usual, help=why, per_data=True)


def _choose_columns(source: kit.Data) -> Design:
    columns = source.columns
    usual = columns.names[-_SAMPLE_TARGETS:] if source.sample else [columns.target]
    offered = usual if source.sample else columns.numeric
    targets = kit.choices("y", "Targets (y)", offered, usual, per_data=True)
    if not 1 <= len(targets) <= _MOST_TARGETS:
        raise InputError(f"Choose between 1 and {_MOST_TARGETS} columns of numbers as targets.")
    others = [name for name in columns.names if name not in (usual if source.sample else targets)]
    likely = set(others if source.sample else columns.inputs(*targets))
    spare = [name for name in others if name not in likely]
    why = "All the others are inputs. Text is encoded with one 0/1 column for each value."
    ignored = kit.choices("ignore", "Columns to ignore", others, spare, help=why, per_data=True)
    usable = {*columns.numeric, *columns.text} - set(ignored)
    design = pickers.design_of(source, targets, [name for name in others if name in usable])
    if len(design.y) < _FEWEST_ROWS:
        raise InputError(
            f"Telling wrong rows from clean ones needs at least {_FEWEST_ROWS} usable rows, and "
            f"there are {len(design.y)}. Add rows, or choose other columns."
        )
    if len(design.features) > _MOST_FEATURES:
        raise InputError(
            f"These columns make {len(design.features):,} inputs, and the page takes "
            f"{_MOST_FEATURES}. Ignore some, or use SelfPacedRegressor from Python."
        )
    return design
