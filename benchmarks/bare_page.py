"""The least that Streamlit can show with a slider and a Plotly chart: a peer for first paints."""

import streamlit as st

slope = st.slider("Slope", -3.0, 3.0, 1.0)
st.plotly_chart({"data": [{"type": "scatter", "x": [0, 1], "y": [0, slope]}]})
