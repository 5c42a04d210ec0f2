"""A fit that comes out flat says why."""

import warnings

import numpy as np
import pytest

from regcore import DegenerateFitWarning, LagrangianSVR, SelfPacedRegressor, ShiftedSVR


@pytest.mark.parametrize("svr", [LagrangianSVR, ShiftedSVR])
def test_a_tube_wider_than_the_targets_is_named(svr):
    X = np.linspace(0, 10, 30)[:, None]
    with pytest.warns(DegenerateFitWarning, match="y spans 0.01, and epsilon is 0.1"):
        assert np.ptp(svr().fit(X, 0.001 * X[:, 0]).predict(X)) < 1e-6
    with warnings.catch_warnings(action="error"):
        svr(epsilon=1e-4).fit(X, 0.001 * X[:, 0])


@pytest.mark.parametrize("noise", [0, 0.1])
def test_an_input_that_varies_only_in_rows_left_out_is_named_with_a_remedy_that_works(noise):
    X = np.random.default_rng(0).normal(size=(200, 4))
    X[:, 2] = np.arange(200) % 20 == 0
    y = 5 * X[:, 2] + noise * np.random.default_rng(1).normal(size=200)
    with pytest.warns(DegenerateFitWarning, match="Column 2 of X varies only in rows"):
        SelfPacedRegressor().fit(X, y)
    with warnings.catch_warnings(action="error"):
        assert SelfPacedRegressor(final_share=1).fit(X, y).score(X, y) > 0.9
