"""The light of an outdoor scene."""

import dataclasses

from hyperray.scene.outdoors import Place, under_sky
from hyperray.scene.scene import Scene

# A dark hill is lost in the haze once this many e-folds of air lie before it (Koschmieder).
_FOLDS_OF_VISIBILITY = 3.912
# For the qualities that trace no light from the sky, or from the ground.
_AMBIENT = (0.42, 0.45, 0.48)


def in_daylight(scene: Scene, visibility: float, sun: Place | None = None) -> Scene:
    """Under a clear sky. `visibility` is in metres."""
    haze = round(_FOLDS_OF_VISIBILITY / visibility, 7)
    return under_sky(dataclasses.replace(scene, haze=haze, ambient=_AMBIENT), "clear", sun)
