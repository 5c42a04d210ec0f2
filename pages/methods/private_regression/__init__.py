"""Parts of the private regression page."""
