"""What real sensors do to a clean render. Each effect returns new arrays."""

from hyperray.camera.effects.depth import stereo_depth
from hyperray.camera.effects.events import EventCamera
from hyperray.camera.effects.image import noisy_rgb

__all__ = ["EventCamera", "noisy_rgb", "stereo_depth"]
