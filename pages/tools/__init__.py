"""The parts of the pages that are no method: Home, Your data, Compare and Claims."""
