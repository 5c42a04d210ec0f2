"""The parts of the self-paced regression page."""
