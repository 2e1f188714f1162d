"""Builds the houses of version 2, which have real lamps, a sky and a garden."""
