import inspect

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from regcore import InputError
from regcore.privacy import private_release
from regcore.privacy.bounds import Bounds
from regcore.privacy.datasets import POPULATIONS
from regcore.privacy.declared_file import DeclaredFile
from regcore.privacy.experiments import Simulation
from regcore.privacy.mechanisms import Mechanism
from regcore.privacy.release import integer_sums, laplace_measurement

PEOPLE = POPULATIONS["line"]
Z = PEOPLE.draw(5000, 0)  # enough rows to overflow 32-bit sums
BOUNDS = {"bounds_X": (20, 80), "bounds_y": (80, 180)}


def released(X=Z[:, :1], y=Z[:, 1], epsilon=1e12):
    fit = private_release(X, y, epsilon=epsilon, **BOUNDS)
    return np.r_[fit.intercept_, fit.coef_]


def test_without_noise_only_the_rounding_separates_it_from_least_squares():
    assert_allclose(released(), np.polyfit(Z[:, 0], np.clip(Z[:, 1], 80, 180), 1)[::-1], rtol=1e-4)


@pytest.mark.parametrize("p", [3, 9])
@pytest.mark.parametrize("epsilon", [1e-9, 0.1, 0.3, 0.7, 1.0, 10.0])
def test_opendp_charges_epsilon_and_never_more(p, epsilon):
    assert epsilon * (1 - 1e-15) <= laplace_measurement(p, epsilon).map(p**2 * 2**20) <= epsilon
    assert laplace_measurement(p, 1.0).map(p**2 * 2**20) == 1.0


@given(st.lists(st.floats(), min_size=6, max_size=6))
def test_no_cells_move_the_integer_sums_beyond_the_sensitivity(cells):
    rows = Bounds.stated((0.1, 0.7), (-3, 1e9), 2).scaled(np.reshape(cells, (2, 3)))
    assert np.abs(integer_sums(rows[:1]) - integer_sums(rows[1:])).sum() <= 16 * 2**20


def test_the_integer_sensitivity_is_reached():
    change = integer_sums(np.ones((1, 4))) - integer_sums(np.array([[1, 1, -1, -1.0]]))
    assert np.abs(change).sum() == 16 * 2**20


def test_releases_scatter_as_simulated_tight_does():
    # The noise has no seed. The limits are more than five standard errors wide.
    simulation = Simulation.of(Z[:1000], PEOPLE.bounds)
    real = np.array([released(Z[:1000, :1], Z[:1000, 1], 1.0) for _ in range(400)])
    simulated = simulation.fits(Mechanism("tight"), 1.0, 20_000)
    assert 0.75 < simulation.gap(real).mean() / simulation.gap(simulated).mean() < 1.3
    assert len(np.unique(real[:, 1])) > 390


def test_a_release_takes_no_seed_needs_bounds_and_holds_nothing_else():
    parameters = inspect.signature(private_release).parameters
    assert list(parameters) == ["X", "y", "epsilon", "bounds_X", "bounds_y"]
    assert all(parameter.default is parameter.empty for parameter in parameters.values())
    fit = private_release(Z[:, :1], Z[:, 1], epsilon=1, **BOUNDS)
    margins = {"coef_margin_", "intercept_margin_", "unidentified_"}
    assert set(vars(fit)) == {"coef_", "intercept_", "epsilon", "noise_dominates", *margins}
    assert not fit.noise_dominates
    with pytest.raises(InputError, match="bounds_y is missing"):
        private_release(Z[:, :1], Z[:, 1], epsilon=1, bounds_X=(0, 1), bounds_y=None)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("bad", [np.nan, np.inf, None, pd.NA, "n/a", 10**400], ids=type)
def test_a_bad_cell_counts_as_the_middle_and_keeps_its_row(bad):
    expected = released([[20], [50], [80], [70]], [90, 170, 150, 130])
    X, y = [[20], [bad], [80], [70]], [90, 170, 150, bad]
    assert_allclose(released(X, y), expected)
    assert_allclose(released(pd.DataFrame(X, dtype=object), pd.Series(y, dtype=object)), expected)


def test_fifty_rows_give_finite_coefficients_and_say_that_noise_dominates():
    fit = private_release(
        Z[:50, :1], 2e5 + Z[:50, 1], epsilon=0.1, bounds_X=(20, 80), bounds_y=(0, 4e5)
    )
    assert np.isfinite([fit.intercept_, *fit.coef_]).all() and fit.noise_dominates


@pytest.mark.parametrize(("X", "y"), [([1, 2], [1, 2]), ([[1], [2]], [1]), ([], [])])
def test_wrong_shapes_are_refused(X, y):
    with pytest.raises(InputError, match="shapes"):
        released(X, y)


def test_a_declared_file_is_read_as_declared():
    text = 'Größe;"a;b";y\r\n1,5;"2";-3e2\r\n1.5;$4;\r\n;;\r\n\r\nTotal;7\r\n'
    file = DeclaredFile(text.encode("utf-16"), ";", ",", "utf-16")
    assert file.names() == ["Größe", "a;b", "y"]
    gap = np.nan
    expected = [[1.5, 2, -300], [gap, gap, gap], [gap, gap, gap], [gap, 7, gap]]
    assert_array_equal(file.columns(file.names()), expected)
    assert DeclaredFile(b"\xef\xbb\xbfx,x,\n").names() == ["1: x", "2: x", "3: column 3"]


@given(st.binary(max_size=30) | st.sampled_from([b'"open', b"5 kg,3 %", b"1;2", b"\0", b"\xe2"]))
def test_no_line_changes_how_another_is_read(line):
    line = line.replace(b"\n", b"").replace(b"\r", b"") + b","
    values = DeclaredFile(b"x,y\n1,2\n" + line + b"\n3.5,4\n").columns(["x", "y"])
    assert len(values) == 3
    assert_array_equal(values[[0, 2]], [[1, 2], [3.5, 4]])


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "must have"),
        (b"Clinic export\nx,y\n1,2", "title"),
        (b"Clinic export,\nx,y\n1,2", "title"),
        (b"x;y\n1;2", "separator"),
        (b"x,y\n", "no rows"),
    ],
)
def test_unusable_files_are_refused(data, words):
    with pytest.raises(InputError, match=words):
        DeclaredFile(data).columns(["x", "y"])


def test_without_a_header_the_first_line_is_a_row_and_names_nothing():
    file = DeclaredFile(b"\xef\xbb\xbf52,P17,3.5\n\n60,P18,4\n\n", header=False)
    assert file.starts_with_numbers() and file.n_rows() == 2
    assert file.names() == ["column 1", "column 2", "column 3"]
    assert_array_equal(file.columns(["column 1", "column 3"]), [[52, 3.5], [60, 4]])
    assert DeclaredFile(b"P17;3,5", ";").starts_with_numbers()
    assert not DeclaredFile(b"x1,2nd dose\n1,2").starts_with_numbers()
