"""From the visitor's choice of data to the rows that a page fits."""
