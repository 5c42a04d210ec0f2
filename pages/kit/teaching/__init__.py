"""Lessons, and the frame of a method's mathematics."""
