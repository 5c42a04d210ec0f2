"""Boosted trees: many small trees, each fitted to what the others missed."""

from pages.methods.boosted_trees.page import PAGE

PAGE.show()
