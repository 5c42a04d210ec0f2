"""Forecasting a series from its recent values, by boosting."""

from regcore.traffic.boosting import BoostedRegressor

__all__ = ["BoostedRegressor"]
