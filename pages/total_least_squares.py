"""Total least squares: lines and planes through points with errors in every coordinate."""

from pages.methods.total_least_squares.page import PAGE

PAGE.show()
