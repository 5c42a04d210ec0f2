"""The parts of the page on classification and regression."""
