"""Tensor ridge: regression on images and tensors, with weights that choose their own rank."""

from pages.methods.tensor_ridge.page import PAGE

PAGE.show()
