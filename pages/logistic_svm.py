"""Logistic regression and the support vector machine: two ways to tell classes apart."""

from pages.methods.logistic_svm.page import PAGE

PAGE.show()
