"""Downloads: tables, reports, predictions and scripts."""
