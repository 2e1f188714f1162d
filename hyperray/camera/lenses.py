"""Lens models. Each maps between pixels and rays in OpenCV's frame: x right, y down, z ahead.

A ray or pixel that the lens does not image is NaN.
"""

import functools
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.polynomial.polynomial import polyval
from numpy.typing import ArrayLike, NDArray

from hyperray.core.checks import real_array, real_number
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats

_TABLE_SIZE = 8192
_WIDEST_PINHOLE = np.radians(89.9)
_NEWTON_STEPS = 20
_CONVERGED = 1e-10
_MAX_XI = 100

KernelForm = tuple[str, float, tuple[float, ...]]


@dataclass(frozen=True)
class Projection:
    """Scales and shifts a model's own plane coordinates into pixels."""

    fx: float
    fy: float
    cx: float
    cy: float
    distortion: tuple[float, ...] = ()

    model: ClassVar[str]

    @classmethod
    def checked(cls, distortion: ArrayLike) -> tuple[float, ...]:
        """The model's `distortion`, from what a user gave."""
        raise NotImplementedError

    @property
    def limit(self) -> float:
        """The greatest angle from the axis that is imaged. Past it, distortion folds back."""
        return np.pi

    def kernel_form(self) -> KernelForm:
        """The model's name, `limit` and `distortion`, as native/shared/lens.h takes them."""
        return self.model, self.limit, self.distortion

    def pixels(self, rays: Floats) -> Floats:
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            return self._to_plane(rays) * (self.fx, self.fy) + (self.cx, self.cy)

    def rays(self, pixels: Floats) -> Floats:
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            return self._from_plane((pixels - (self.cx, self.cy)) / (self.fx, self.fy))

    def _to_plane(self, rays: Floats) -> Floats:
        raise NotImplementedError

    def _from_plane(self, points: Floats) -> Floats:
        raise NotImplementedError


class Pinhole(Projection):
    """With OpenCV's eight coefficients (k1, k2, p1, p2, k3, k4, k5, k6), or none."""

    model = "pinhole"

    @classmethod
    def checked(cls, distortion: ArrayLike) -> tuple[float, ...]:
        given = _coefficients(distortion, (0, 4, 5, 8))
        return (*given, 0.0, 0.0, 0.0, 0.0)[:8] if any(given) else ()

    @functools.cached_property
    def _radial_table(self) -> tuple[Floats, Floats]:
        radii = np.tan(np.linspace(0, _WIDEST_PINHOLE, _TABLE_SIZE))
        with np.errstate(all="ignore"):
            return _while_rising(radii, radii * self._radial(radii**2))

    @property
    def limit(self) -> float:
        return float(np.arctan(self._radial_table[0][-1])) if self.distortion else np.pi / 2

    def kernel_form(self) -> KernelForm:
        model = "radial_tangential" if self.distortion else "pinhole"
        return model, float(np.tan(self.limit)), self.distortion

    def _radial(self, radius2: Floats) -> Floats:
        k1, k2, _, _, k3, k4, k5, k6 = self.distortion
        factor: Floats = polyval(radius2, (1, k1, k2, k3)) / polyval(radius2, (1, k4, k5, k6))
        return factor

    def _distort(self, x: Floats, y: Floats) -> Floats:
        p1, p2 = self.distortion[2:4]
        radius2 = x * x + y * y
        factor = self._radial(radius2) + 2 * (p1 * y + p2 * x)
        return np.array([x * factor + p2 * radius2, y * factor + p1 * radius2])

    def _to_plane(self, rays: Floats) -> Floats:
        points: Floats = rays[..., :2] / np.where(rays[..., 2:] > 0, rays[..., 2:], np.nan)
        if not self.distortion:
            return points
        x, y = np.moveaxis(self._within_limit(points), -1, 0)
        return np.moveaxis(self._distort(x, y), 0, -1)

    def _from_plane(self, points: Floats) -> Floats:
        if self.distortion:
            points = self._within_limit(
                self._undistort(points.reshape(-1, 2).T).T.reshape(points.shape)
            )
        return _unit(np.concatenate([points, np.ones_like(points[..., :1])], axis=-1))

    def _within_limit(self, points: Floats) -> Floats:
        radius = np.linalg.norm(points, axis=-1, keepdims=True)
        return np.where(radius <= self._radial_table[0][-1], points, np.nan)

    def _undistort(self, targets: Floats) -> Floats:
        """Newton's method on (2, N) points, from the inverse of the radial part."""
        radii, distorted = self._radial_table
        radius = np.maximum(np.hypot(*targets), 1e-300)
        guess = targets * (np.interp(radius, distorted, radii) / radius)
        solved, open_rows = np.full_like(targets, np.nan), np.arange(targets.shape[1])
        for _ in range(_NEWTON_STEPS):
            x, y = guess
            here = self._distort(x, y)
            error = here - targets
            done = np.hypot(*error) < _CONVERGED
            solved[:, open_rows[done]] = guess[:, done]
            if done.all():
                break
            (a, c), (b, d) = self._distort(x + 1e-7, y) - here, self._distort(x, y + 1e-7) - here
            step = np.array([d * error[0] - b * error[1], a * error[1] - c * error[0]])
            guess = (guess - step * (1e-7 / (a * d - b * c)))[:, ~done]
            targets, open_rows = targets[:, ~done], open_rows[~done]
        return solved


@dataclass(frozen=True)
class Fisheye(Projection):
    """Equidistant, with OpenCV's four coefficients. `max_angle` bounds the image circle."""

    max_angle: float = np.pi

    model = "fisheye"

    @classmethod
    def checked(cls, distortion: ArrayLike) -> tuple[float, ...]:
        return _coefficients(distortion, (0, 4)) or (0.0,) * 4

    def _distort(self, angle: Floats) -> Floats:
        radius: Floats = angle * polyval(angle**2, (1, *self.distortion))
        return radius

    @functools.cached_property
    def _radial_table(self) -> tuple[Floats, Floats]:
        angles = np.linspace(0, self.max_angle, _TABLE_SIZE)
        return _while_rising(angles, self._distort(angles))

    @property
    def limit(self) -> float:
        return float(self._radial_table[0][-1])

    def _to_plane(self, rays: Floats) -> Floats:
        sideways = np.linalg.norm(rays[..., :2], axis=-1, keepdims=True)
        angle = np.arctan2(sideways, rays[..., 2:])
        imaged = (angle <= self.limit) & ((sideways > 0) | (rays[..., 2:] > 0))
        points = rays[..., :2] * self._distort(angle) / np.maximum(sideways, 1e-300)
        return np.where(imaged, points, np.nan)

    def _from_plane(self, points: Floats) -> Floats:
        angles, radii = self._radial_table
        radius = np.linalg.norm(points, axis=-1, keepdims=True)
        angle = np.interp(radius, radii, angles, right=np.nan)
        # One step along the table's slope removes what its interpolation left.
        slope = np.interp(angle, angles, np.gradient(radii, angles))
        angle -= (self._distort(angle) - radius) / slope
        sideways = points * np.sin(angle) / np.maximum(radius, 1e-300)
        return np.concatenate([sideways, np.cos(angle)], axis=-1)


class Unified(Projection):
    """Mei and Rives's model (2007), with (xi, k1, k2, p1, p2).

    A radial-tangential pinhole, `xi` behind the centre of the unit sphere, images the sphere.
    """

    model = "unified"

    @classmethod
    def checked(cls, distortion: ArrayLike) -> tuple[float, ...]:
        xi, *rest = _coefficients(distortion, (1, 5))
        return real_number("xi", xi, 0, _MAX_XI), *(rest or (0.0,) * 4)

    @functools.cached_property
    def _pinhole(self) -> Pinhole:
        return Pinhole(1, 1, 0, 0, (*self.distortion[1:], 0, 0, 0, 0))

    def kernel_form(self) -> KernelForm:
        _, limit, coefficients = self._pinhole.kernel_form()
        return self.model, limit, (*coefficients[:7], self.distortion[0])

    def _to_plane(self, rays: Floats) -> Floats:
        xi, unit = self.distortion[0], _unit(rays)
        # From outside the sphere, the pinhole sees only its far side.
        unit = np.where(xi * unit[..., 2:] + 1 > 0, unit, np.nan)
        return self._pinhole.pixels(unit + np.array([0, 0, xi]))

    def _from_plane(self, points: Floats) -> Floats:
        return _on_sphere(self._pinhole.rays(points), self.distortion[0])


class DoubleSphere(Projection):
    """Usenko, Demmel and Cremers's model (2018), with (xi, alpha)."""

    model = "double_sphere"

    @classmethod
    def checked(cls, distortion: ArrayLike) -> tuple[float, ...]:
        xi, alpha = _coefficients(distortion, (2,))
        return real_number("xi", xi, -0.999, 1), real_number("alpha", alpha, 0, 1)

    @property
    def limit(self) -> float:
        # Where the image really folds back; the paper's bound only approximates that.
        xi, alpha = self.distortion
        cosine = -min(alpha, 1 - alpha) / max(alpha, 1 - alpha)
        rim = _on_sphere(np.array([np.sqrt(1 - cosine**2), 0, cosine]), xi)
        return float(np.arctan2(rim[0], rim[2]))

    def kernel_form(self) -> KernelForm:
        return self.model, float(np.cos(self.limit)), self.distortion

    def _to_plane(self, rays: Floats) -> Floats:
        (xi, alpha), unit = self.distortion, _unit(rays)
        second = _unit(unit + np.array([0, 0, xi]))
        points = second[..., :2] / (alpha + (1 - alpha) * second[..., 2:])
        return np.where(unit[..., 2:] > np.cos(self.limit), points, np.nan)

    def _from_plane(self, points: Floats) -> Floats:
        xi, alpha = self.distortion
        radius2 = np.square(points).sum(axis=-1, keepdims=True)
        root = np.sqrt(1 - (2 * alpha - 1) * radius2)
        ahead = (1 - alpha**2 * radius2) / (alpha * root + 1 - alpha)
        rays = _on_sphere(_unit(np.concatenate([points, ahead], axis=-1)), xi)
        # With xi = 1, all that lies beyond the image circle comes out straight behind.
        return np.where(rays[..., 2:] > np.cos(self.limit) + 1e-12, rays, np.nan)


class Equirectangular(Projection):
    """Longitude and latitude, in radians, right and down."""

    model = "equirectangular"

    def _to_plane(self, rays: Floats) -> Floats:
        x, y, z = np.moveaxis(rays, -1, 0)
        return np.stack([np.arctan2(x, z), np.arctan2(y, np.hypot(x, z))], axis=-1)

    def _from_plane(self, points: Floats) -> Floats:
        return _spherical_rays(points[..., 0], points[..., 1])


@dataclass(frozen=True, eq=False)
class ScanPattern:
    """One beam per pixel: (H, W) azimuths to the left and elevations upward, in radians."""

    azimuths: NDArray[np.float64]
    elevations: NDArray[np.float64]

    model: ClassVar[str] = "lidar"

    def pixels(self, rays: Floats) -> Floats:
        raise InputError("a lidar has only its beams, so a point has no pixel and there is no flow")

    def rays(self, pixels: Floats) -> Floats:
        beams = np.rint(pixels)
        exists = (beams == pixels) & (beams >= 0) & (beams < self.azimuths.shape[::-1])
        column, row = np.moveaxis(np.where(exists, beams, 0).astype(int), -1, 0)
        rays = _spherical_rays(-self.azimuths[row, column], -self.elevations[row, column])
        return np.where(exists.all(axis=-1, keepdims=True), rays, np.nan)


Lens = Projection | ScanPattern
CALIBRATED_MODELS = {lens.model: lens for lens in (Pinhole, Fisheye, Unified, DoubleSphere)}


def _unit(rays: Floats) -> Floats:
    unit: Floats = rays / np.linalg.norm(rays, axis=-1, keepdims=True)
    return unit


def _on_sphere(directions: Floats, behind: float) -> Floats:
    """Where unit directions from a point `behind` its centre leave the unit sphere."""
    ahead = directions[..., 2:]
    reach = behind * ahead + np.sqrt(1 - behind**2 * (1 - ahead**2))
    points: Floats = reach * directions - (0, 0, behind)
    return points


def _spherical_rays(right: Floats, down: Floats) -> Floats:
    level = np.cos(down)
    return np.stack([level * np.sin(right), np.sin(down), level * np.cos(right)], axis=-1)


def _while_rising(inputs: Floats, outputs: Floats) -> tuple[Floats, Floats]:
    """A tabulated function, up to where it first stops rising."""
    stalls = np.flatnonzero(~(np.diff(outputs) > 0))
    end = max(2, stalls[0]) if len(stalls) else len(inputs)
    return inputs[:end], outputs[:end]


def _coefficients(distortion: ArrayLike, counts: tuple[int, ...]) -> tuple[float, ...]:
    values = real_array("distortion", distortion, (...,), np.float64).ravel()
    if len(values) not in counts:
        allowed = " or ".join(str(count) for count in counts if count)
        raise InputError(f"distortion must have {allowed} coefficients, not {len(values)}")
    return tuple(real_number("a distortion coefficient", value, -1e6, 1e6) for value in values)
