"""Sliders, choices, boxes and draggable points."""
