"""Least squares: the line or curve with the smallest sum of squared misses."""

from pages.methods.least_squares.page import PAGE

PAGE.show()
