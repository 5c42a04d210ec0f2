"""A folder for each method, named for its page."""
