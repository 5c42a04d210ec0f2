"""The parts of the ridge and lasso page."""
