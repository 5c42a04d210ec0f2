"""The parts of the twin SVM page."""
