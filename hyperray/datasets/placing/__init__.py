"""Objects that a recipe places in its scenes, and cameras that are aimed at them."""
