"""Gaussian splats and point clouds: their record, and a reader for each format."""
