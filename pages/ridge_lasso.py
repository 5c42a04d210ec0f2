"""Ridge and lasso: least squares with a price on large coefficients."""

from pages.methods.ridge_lasso.page import PAGE

PAGE.show()
