"""The parts of the linear decoder page."""
