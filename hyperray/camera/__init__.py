"""Cameras, rigs, calibration files and pose traces."""
