"""The parts of the least squares page."""
