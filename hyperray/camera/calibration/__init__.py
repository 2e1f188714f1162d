"""Rigs from calibration files, with a module for each program that writes them."""

from hyperray.camera.calibration.loading import load_rig

__all__ = ["load_rig"]
