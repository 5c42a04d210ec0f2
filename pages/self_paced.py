"""Self-paced sparse regression: which columns matter, and which rows look wrong."""

from pages.methods.self_paced.page import PAGE

PAGE.show()
