"""Scans: the readers of Gaussian splats and point clouds, their proxy, and how they stand."""
