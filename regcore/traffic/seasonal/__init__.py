"""Our addition to the paper: forecasts of a series with cycles, many steps ahead."""
