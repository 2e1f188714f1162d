"""Missions: waypoints from a file or a pattern, flown by the simulated drone."""
