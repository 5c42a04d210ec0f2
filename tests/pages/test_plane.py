import numpy as np
import pytest
from numpy.testing import assert_allclose

from pages.kit.display.plane import Plane, zero_contours

TICKS = np.linspace(-2, 2, 60)
x, y = np.meshgrid(TICKS, TICKS)


def test_contours_follow_the_zeros_with_a_gap_after_each_curve():
    circle = zero_contours(TICKS, TICKS, [1 - x**2 - y**2]).T
    assert np.isnan(circle[-1]).all() and (circle[0] == circle[-2]).all()
    assert_allclose(np.hypot(*circle[:-1].T), 1, atol=1e-3)
    both = zero_contours(TICKS, TICKS, [1 - x**2 - y**2, x - 2 * y]).T
    line = both[len(circle) : -1]
    assert len(line) > 2
    assert_allclose(line[:, 0], 2 * line[:, 1], atol=1e-12)
    assert zero_contours(TICKS, TICKS, [np.ones_like(x)]).shape == (2, 0)


def test_a_region_is_closed_at_the_edges_and_keeps_its_holes():
    plane = Plane(None, None, ((-2, 2), (-2, 2)), len(TICKS))
    region = plane.region(x**2 + y**2 - 1, "method")
    u, v = region["x"], region["y"]
    assert np.nansum(u[:-1] * v[1:] - u[1:] * v[:-1]) / 2 == pytest.approx(16 - np.pi, abs=0.01)
