"""An airframe's size, and the spheres with which it touches things. They follow its drawn model."""

import numpy as np

from hyperray.core.poses import Floats

PROPELLER_RADIUS = 0.82  # in sizes, unless the airframe has a `rotor_radius`
REST_HEIGHT = 0.24  # of the origin above the ground, in sizes

# In sizes: four feet, the hull, and a core, which keeps the origin itself from crossing a surface.
_BODY = np.array(
    [
        *((x, y, 0.02, 0.02 + REST_HEIGHT) for x in (0.3, -0.3) for y in (0.48, -0.48)),
        (-0.05, 0, 0.3, 0.42),
        (0, 0, 0, 0.2),
    ]
)
_GUARD_HEIGHT, _GUARD_RADIUS = 0.5, 0.5


def size_of(rotor_positions: Floats) -> Floats:
    """Half the distance between the closest of (..., rotors, 3), seen from above.

    Two rotors on one shaft count as one.
    """
    level = rotor_positions[..., :2]
    gaps = np.linalg.norm(level[..., None, :] - level[..., None, :, :], axis=-1)
    widest = gaps.max(axis=(-2, -1), keepdims=True)
    return np.asarray(np.where(gaps > 0.1 * widest, gaps, widest).min(axis=(-2, -1)) / 2)


def propeller_radius(rotor_positions: Floats, given: Floats) -> Floats:
    return np.where(given > 0, given, PROPELLER_RADIUS * size_of(rotor_positions))


def collision_spheres(rotor_positions: Floats, rotor_radius: Floats) -> Floats:
    """(N, 6 + rotors, 4) centres and radii. A rotor's sphere reaches as far out as its blades."""
    size = size_of(rotor_positions)[:, None, None]
    outward = rotor_positions * (1, 1, 0)
    outward /= np.linalg.norm(outward, axis=-1, keepdims=True).clip(1e-12)
    blade = propeller_radius(rotor_positions, rotor_radius)[:, None, None]
    centres = rotor_positions + outward * (blade - _GUARD_RADIUS * size)
    centres += size * (0, 0, _GUARD_HEIGHT)
    guards = np.concatenate([centres, np.ones_like(centres[..., :1]) * _GUARD_RADIUS * size], -1)
    return np.concatenate([_BODY * size, guards], axis=1)
