"""From a table to arrays, splits and scores."""
