"""The parts of the tensor ridge page."""
