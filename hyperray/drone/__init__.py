"""Multirotor dynamics and control, and the model that shows a drone."""
