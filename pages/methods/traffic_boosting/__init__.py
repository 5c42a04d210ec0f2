"""The parts of the traffic prediction page."""
