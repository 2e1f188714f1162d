"""Verifying a dataset: its files, each image's labels, and each sequence's motion."""
