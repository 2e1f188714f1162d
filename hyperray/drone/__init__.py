"""Multirotor dynamics, control and path planning."""
