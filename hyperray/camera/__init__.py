"""Cameras and pose traces."""
