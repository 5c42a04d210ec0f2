"""Classification as regression, and regression as classification: three theorems, tested."""

from pages.methods.svm_duality.page import PAGE

PAGE.show()
