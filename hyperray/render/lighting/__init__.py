"""The tables by which `photo` and `baked` light a scene. They are made on the CPU."""
