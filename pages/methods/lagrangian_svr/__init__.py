"""The parts of the Lagrangian SVR page."""
