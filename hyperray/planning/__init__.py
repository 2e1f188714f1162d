"""Where a drone can be in a scene, and routes and tours through that space."""
