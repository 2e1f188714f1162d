"""Two lenses as their papers state them, for points in OpenCV's frame."""

import math

import numpy as np


def _each_point(formula):
    def pixels(points, camera):
        (fx, _, cx), (_, fy, cy), _ = camera.K
        plane = [formula(*point, *camera.distortion) for point in np.reshape(points, (-1, 3))]
        return np.array(plane) * (fx, fy) + (cx, cy)

    return pixels


@_each_point
def mei_pixels(x, y, z, xi, k1, k2, p1, p2):
    """Mei and Rives, "Single view point omnidirectional camera calibration from planar grids"."""
    norm = math.hypot(x, y, z)
    u, v = x / norm / (z / norm + xi), y / norm / (z / norm + xi)
    rho2 = u * u + v * v
    radial = 1 + k1 * rho2 + k2 * rho2**2
    return (
        u * radial + 2 * p1 * u * v + p2 * (rho2 + 2 * u * u),
        v * radial + p1 * (rho2 + 2 * v * v) + 2 * p2 * u * v,
    )


@_each_point
def usenko_pixels(x, y, z, xi, alpha):
    """Usenko, Demmel and Cremers, "The double sphere camera model"."""
    d1 = math.hypot(x, y, z)
    d2 = math.hypot(x, y, xi * d1 + z)
    denominator = alpha * d2 + (1 - alpha) * (xi * d1 + z)
    return x / denominator, y / denominator
