"""Checkpoint files, and inference with NumPy alone."""
