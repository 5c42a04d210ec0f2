"""Charts, figures, numbers and sentences."""
