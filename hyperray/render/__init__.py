"""The Renderer and its back ends."""
