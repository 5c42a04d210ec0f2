"""The parts of the boosted trees page."""
