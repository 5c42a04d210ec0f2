"""Lagrangian SVR: support vector regression with the errors outside the tube squared."""

from pages.methods.lagrangian_svr.page import PAGE

PAGE.show()
