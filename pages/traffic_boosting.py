"""Traffic prediction: boosted forecasts of a series, beside the plain ones they must beat."""

from pages.methods.traffic_boosting.page import show

show()
