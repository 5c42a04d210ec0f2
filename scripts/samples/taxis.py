"""Export the traffic page's taxi sample.

Its one argument is data/realKnownCause/nyc_taxi.csv of the Numenta Anomaly Benchmark.
"""

import sys

import pandas as pd

from regcore.base.paths import SAMPLE_DATA

counts = pd.read_csv(sys.argv[1]).set_axis(["time", "passengers"], axis=1)
counts.to_csv(SAMPLE_DATA / "nyc_taxi.csv", index=False)
