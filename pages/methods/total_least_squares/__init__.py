"""The parts of the total least squares page."""
