"""Private regression: what it costs to hide every single row, and a release that really does."""

from pages.methods.private_regression.page import show

show()
