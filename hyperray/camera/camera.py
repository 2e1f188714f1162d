"""A camera: an image size and a lens."""

import dataclasses
import math
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from hyperray.camera.lenses import (
    CALIBRATED_MODELS,
    Equirectangular,
    Fisheye,
    Lens,
    Pinhole,
    Projection,
    ScanPattern,
)
from hyperray.core.checks import matched, one_of, real_array, real_number, whole_number
from hyperray.core.errors import InputError
from hyperray.core.memory import require_memory
from hyperray.core.poses import Floats, checked_poses, rotation_matrices

MAX_IMAGE_SIDE = 32_768
FOV_RANGE = (0.01, 179.0)
_DEFAULT_FOV = 80.0
_FOCAL_RANGE = (1e-3, 1e9)
_MAX_PIXEL_ASPECT = 100
_TILE_PIXELS = (2**10, 2**14)

# Rows are OpenCV's axes (right, down, ahead) in ours (forward, left, up).
OPTICAL_AXES: Floats = np.array([[0.0, -1, 0], [0, 0, -1], [1, 0, 0]])


@dataclass(frozen=True)
class Camera:
    """A camera looks along its own +X, with +Z up. Pixel centres are at integers, as in OpenCV.

    `Camera(width, height, fov)` is a centred pinhole. The class methods make the other lenses,
    whose `fov` is None.

    Args:
        width: In pixels, up to 32,768.
        height: In pixels, up to 32,768.
        fov: The horizontal field of view in degrees, from 0.01 to 179; 80 by default.
    """

    width: int
    height: int
    fov: float | None = None
    _: KW_ONLY
    _lens: Lens | None = None

    def __post_init__(self) -> None:
        for side in ("width", "height"):
            object.__setattr__(self, side, _side(side, getattr(self, side)))
        if self._lens is None:
            fov = real_number("fov", _DEFAULT_FOV if self.fov is None else self.fov, *FOV_RANGE)
            object.__setattr__(self, "fov", fov)
        elif self.fov is not None:
            raise InputError(f"this {self.model} lens has its own intrinsics, so it takes no fov")

    @classmethod
    def pinhole(cls, width: int, height: int, K: ArrayLike, distortion: ArrayLike = ()) -> Self:
        """A calibrated pinhole camera, with OpenCV's radial-tangential distortion.

        Args:
            width: In pixels.
            height: In pixels.
            K: OpenCV's (3, 3) matrix, or (fx, fy, cx, cy), in pixels.
            distortion: (k1, k2, p1, p2), then optionally k3, and then (k4, k5, k6).
        """
        return cls.calibrated("pinhole", width, height, K, distortion)

    @classmethod
    def calibrated(
        cls, model: str, width: int, height: int, K: ArrayLike, distortion: ArrayLike = ()
    ) -> Self:
        """A calibrated camera, by the name of its lens model.

        Args:
            model: "pinhole", "fisheye", "unified" (Kalibr's omni and VINS' MEI) or "double_sphere"
                (Basalt's and Kalibr's ds).
            width: In pixels.
            height: In pixels.
            K: OpenCV's (3, 3) matrix, or (fx, fy, cx, cy), in pixels.
            distortion: The model's parameters. The first two take what the methods of their names
                take; "unified" takes (xi, k1, k2, p1, p2) or xi alone, and "double_sphere"
                (xi, alpha).
        """
        lens = CALIBRATED_MODELS[one_of("lens model", model, CALIBRATED_MODELS)]
        return cls(width, height, _lens=lens(*_intrinsics(K), lens.checked(distortion)))

    @classmethod
    def fisheye(
        cls,
        width: int,
        height: int,
        K: ArrayLike | None = None,
        distortion: ArrayLike = (),
        *,
        fov: float | None = None,
    ) -> Self:
        """An equidistant lens, as OpenCV's fisheye model and Kalibr's. It needs `K`, `fov` or both.

        Args:
            width: In pixels.
            height: In pixels.
            K: OpenCV's (3, 3) matrix, or (fx, fy, cx, cy), in pixels. Without it the lens is
                centred, and the image circle spans the width.
            distortion: (k1, k2, k3, k4).
            fov: The angle that the image circle spans, in degrees, up to 360.
        """
        if K is None and fov is None:
            raise InputError("a fisheye needs K, or fov, or both")
        half = math.pi if fov is None else math.radians(real_number("fov", fov, 0.01, 360)) / 2
        coefficients = Fisheye.checked(distortion)
        if K is None:
            rim = half * (1 + sum(k * half ** (2 * i + 2) for i, k in enumerate(coefficients)))
            focal = _side("width", width) / 2 / max(rim, 1e-12)
            K = (focal, focal, (width - 1) / 2, (_side("height", height) - 1) / 2)
        return cls(width, height, _lens=Fisheye(*_intrinsics(K), coefficients, half))

    @classmethod
    def equirectangular(cls, width: int, height: int) -> Self:
        """The whole sphere, with +X in the middle and +Z on top.

        Args:
            width: The pixels that span 360° of longitude.
            height: The pixels that span 180° of latitude.
        """
        width, height = _side("width", width), _side("height", height)
        scales = width / (2 * math.pi), height / math.pi
        return cls(width, height, _lens=Equirectangular(*scales, (width - 1) / 2, (height - 1) / 2))

    @classmethod
    def lidar(cls, azimuths: ArrayLike, elevations: ArrayLike) -> Self:
        """A lidar, with a pixel for each beam.

        Args:
            azimuths: Radians from +X toward +Y: (W,) for a grid, or (H, W) for any other pattern.
            elevations: Radians toward +Z: (H,) for a grid, or (H, W).
        """
        turns = real_array("azimuths", azimuths, (...,), np.float64)
        rises = real_array("elevations", elevations, (...,), np.float64)
        rises = rises[:, None] if rises.ndim == 1 else rises
        # Copied before they are broadcast, so that a grid keeps only a row and a column.
        turns, rises = matched("azimuths", np.array(turns, ndmin=2), "elevations", rises.copy())
        if turns.ndim > 2:
            raise InputError(f"a lidar's angles must have one axis or two, not shape {turns.shape}")
        if np.abs(rises).max(initial=0) > math.pi / 2 + 1e-6:
            raise InputError(f"elevations are in radians, so {np.abs(rises).max():g} is too steep")
        height, width = _side("height", turns.shape[0]), _side("width", turns.shape[1])
        return cls(width, height, _lens=ScanPattern(turns, rises))

    @property
    def model(self) -> str:
        """The name of one of the `calibrated` models, or equirectangular, or lidar."""
        return lens_of(self).model

    @property
    def K(self) -> Floats:
        """OpenCV's intrinsic matrix. An equirectangular one maps longitude and latitude."""
        lens = self._projection("intrinsic matrix")
        return np.array([[lens.fx, 0, lens.cx], [0, lens.fy, lens.cy], [0, 0, 1]])

    @property
    def distortion(self) -> tuple[float, ...]:
        """The model's parameters, as `calibrated` takes them: eight or none for a pinhole."""
        return self._projection("distortion").distortion

    def resized(self, width: int, height: int) -> Self:
        """The same view at another resolution.

        Args:
            width: The new width in pixels.
            height: The new height in pixels.
        """
        lens = self._projection("resolution to change")
        x, y = _side("width", width) / self.width, _side("height", height) / self.height
        if self._lens is None and x == y:
            return type(self)(width, height, self.fov)
        scaled = (lens.fx * x, lens.fy * y, (lens.cx + 0.5) * x - 0.5, (lens.cy + 0.5) * y - 0.5)
        fx, fy, cx, cy = _intrinsics(scaled)
        return type(self)(
            width, height, _lens=dataclasses.replace(lens, fx=fx, fy=fy, cx=cx, cy=cy)
        )

    def project(self, points: ArrayLike, pose: ArrayLike | None = None) -> Floats:
        """The (..., 2) pixels (u, v) at which points appear.

        A pixel may lie outside the image. It is NaN where the lens cannot see the point.

        Args:
            points: (..., 3), in metres: in the camera's frame or, with `pose`, in the world.
            pose: (7,), the camera's pose in the world.
        """
        local = real_array("points", points, (..., 3), np.float64, finite=False)
        if pose is not None:
            positions, turns = _frames(real_array("pose", pose, (7,), np.float64))
            local = (local - positions[0]) @ turns[0]
        return lens_of(self).pixels(local @ OPTICAL_AXES.T)

    def unproject(self, pixels: ArrayLike) -> Floats:
        """(..., 3) unit rays in the camera's frame, which are NaN off the lens.

        Args:
            pixels: (..., 2) pixels (u, v), where u counts columns.
        """
        return lens_of(self).rays(real_array("pixels", pixels, (..., 2), np.float64)) @ OPTICAL_AXES

    def rays(self) -> Floats:
        """(H, W, 3): the ray of every pixel centre."""
        require_memory(32 * self.width * self.height, f"the rays of {self.width}×{self.height}")
        rays = np.empty((self.height, self.width, 3))
        for rows, columns in tiles(self):
            rays[rows, columns] = tile_rays(self, rows, columns)
        return rays

    def point_cloud(
        self,
        *,
        range: ArrayLike | None = None,
        depth: ArrayLike | None = None,
        poses: ArrayLike | None = None,
    ) -> Floats:
        """(..., H, W, 3) points in metres, from either `range` or `depth`; NaN on a miss.

        Args:
            range: (..., H, W), the output `range`.
            depth: (..., H, W), the output `depth`, for a lens narrower than 180°.
            poses: (N, 7) poses of (N, H, W) images, which put the points in the world. Without them
                the points are in the camera's frame.
        """
        if (range is None) == (depth is None):
            raise InputError("point_cloud takes either range= or depth=")
        name, image = ("range", range) if depth is None else ("depth", depth)
        distances = real_array(
            name, image, (..., self.height, self.width), np.float64, finite=False
        )
        rays = self.rays()
        if depth is not None:
            if (rays[..., 0] < 1e-3).any():
                raise InputError("this lens sees sideways, where depth says nothing; use range=")
            rays /= rays[..., :1]
        points: Floats = rays * np.where(np.isfinite(distances), distances, np.nan)[..., None]
        if poses is None:
            return points
        positions, turns = _frames(poses)
        batch = points.reshape(-1, self.height * self.width, 3)
        if len(positions) not in (1, len(batch)):
            raise InputError(f"there are {len(positions)} poses for {len(batch)} images")
        return (batch @ turns.swapaxes(1, 2) + positions[:, None]).reshape(points.shape)

    def _projection(self, wanted: str) -> Projection:
        lens = lens_of(self)
        if not isinstance(lens, Projection):
            raise InputError(f"a lidar has no {wanted}")
        return lens

    def __repr__(self) -> str:
        if self._lens is None:
            return f"Camera({self.width}, {self.height}, fov={self.fov:g})"
        return f"<{self.model} Camera of {self.width}×{self.height}>"


def lens_of(camera: Camera) -> Lens:
    if camera._lens is not None:
        return camera._lens
    focal = camera.width / 2 / math.tan(math.radians(camera.fov or _DEFAULT_FOV) / 2)
    return Pinhole(focal, focal, (camera.width - 1) / 2, (camera.height - 1) / 2)


def tiles(camera: Camera) -> Iterator[tuple[slice, slice]]:
    """The rows and columns of small parts of the image. Solving for a ray takes some 300 bytes."""
    pixels = int(np.clip(camera.width * camera.height // 64, *_TILE_PIXELS))
    height = min(camera.height, max(math.isqrt(pixels), pixels // camera.width))
    width = pixels // height
    for top in range(0, camera.height, height):
        for left in range(0, camera.width, width):
            yield slice(top, top + height), slice(left, left + width)


def tile_rays(camera: Camera, rows: slice, columns: slice) -> Floats:
    across, down = (
        np.arange(*columns.indices(camera.width)),
        np.arange(*rows.indices(camera.height)),
    )
    return camera.unproject(np.dstack(np.meshgrid(across, down)))


def _side(name: str, pixels: int) -> int:
    return whole_number(name, pixels, 1, MAX_IMAGE_SIDE)


def _frames(poses: ArrayLike) -> tuple[Floats, Floats]:
    checked = checked_poses(poses)
    return checked[:, :3], rotation_matrices(checked[:, 3:])


def _intrinsics(K: ArrayLike) -> tuple[float, float, float, float]:
    values = real_array("K", K, (...,), np.float64)
    if values.shape == (3, 3):
        if values[0, 1] or values[1, 0] or values[2].tolist() != [0, 0, 1]:
            raise InputError(
                f"K must be [[fx, 0, cx], [0, fy, cy], [0, 0, 1]], not {values.tolist()}"
            )
        values = values[[0, 1, 0, 1], [0, 1, 2, 2]]
    if values.shape != (4,):
        raise InputError(f"K must be a 3×3 matrix or (fx, fy, cx, cy), not of shape {values.shape}")
    fx = real_number("fx", values[0], *_FOCAL_RANGE)
    fy = real_number("fy", values[1], fx / _MAX_PIXEL_ASPECT, fx * _MAX_PIXEL_ASPECT)
    return fx, fy, real_number("cx", values[2], -1e6, 1e6), real_number("cy", values[3], -1e6, 1e6)
