"""The parts of the logistic regression and support vector machine page."""
