"""Gymnasium's environments as training and evaluation use them."""
