"""Twin SVMs: one axis or plane for each class, helped or not by points of neither."""

from pages.methods.twin_svm.page import PAGE

PAGE.show()
