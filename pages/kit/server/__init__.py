"""Routes, frames, caches and workers. Only this room knows a frame from a rerun, and only it
uses the internals of Streamlit or plotly.
"""
