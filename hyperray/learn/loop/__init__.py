"""The training loop that all algorithms share, and what it does besides learning."""
