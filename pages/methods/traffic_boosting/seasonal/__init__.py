"""The page with our Seasonal forecaster in place of the paper's."""
