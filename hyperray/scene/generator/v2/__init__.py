"""Version 2: the plans and furniture groups of version 1, lived in, at some hour of the day."""
