"""A brute-force float64 tracer, from docs/formats/shading.md. It shares no code with a back end."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.transform import Rotation

from hyperray import NO_HIT


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def dot(a, b):
    return (a * b).sum(axis=-1, keepdims=True)


def decode_srgb(values):
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def encode_srgb(linear):
    """In units of 255, not rounded."""
    linear = np.clip(linear, 0, 1)
    return 255 * np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)


def camera_rays(camera, poses, shift=(0, 0)):
    """Origins and directions, each (N, H, W, 3). A direction's forward component is 1."""
    poses = np.atleast_2d(poses).astype(float)
    focal = camera.width / 2 / np.tan(np.radians(camera.fov) / 2)
    rows, columns = np.mgrid[: camera.height, : camera.width]
    left = ((camera.width - 1) / 2 - columns - shift[0]) / focal
    up = ((camera.height - 1) / 2 - rows - shift[1]) / focal
    turns = Rotation.from_quat(poses[:, 3:], scalar_first=True).as_matrix()
    directions = np.einsum("nij,hwj->nhwi", turns, np.stack([np.ones_like(up), left, up], -1))
    return np.broadcast_to(poses[:, None, None, :3], directions.shape), directions


def lens_rays(camera, poses):
    """Likewise for any lens, whose own rays are checked against OpenCV. Directions are unit."""
    turns = Rotation.from_quat(poses[:, 3:], scalar_first=True).as_matrix()
    directions = np.einsum("nij,hwj->nhwi", turns, camera.rays())
    return np.broadcast_to(poses[:, None, None, :3], directions.shape), directions


def texels(texture, srgb):
    """Linear RGBA."""
    pixels = texture.image.pixels / 255
    alpha = pixels[..., 3:] if pixels.shape[2] == 4 else np.ones_like(pixels[..., :1])
    return np.dstack([decode_srgb(pixels[..., :3]) if srgb else pixels[..., :3], alpha])


def sample(texture, uv, srgb=False, texels_across=1.0, weighted=False):
    """Trilinear RGBA. The image's sides must be powers of two."""
    levels = [texels(texture, srgb)]
    while max(levels[-1].shape[:2]) > 1:
        height, width = levels[-1].shape[:2]
        quads = levels[-1].reshape(-(-height // 2), min(height, 2), -(-width // 2), -1, 4)
        weights = quads[..., 3:] + 1e-6 if weighted else np.ones_like(quads[..., 3:])
        color = (quads[..., :3] * weights).sum(axis=(1, 3)) / weights.sum(axis=(1, 3))
        levels.append(np.dstack([color, quads[..., 3:].mean(axis=(1, 3))]))
    detail = np.clip(np.log2(np.maximum(texels_across, 1)), 0, len(levels) - 1)
    return sum(
        np.maximum(1 - abs(detail - index), 0) * _sample_level(texture, level, uv)
        for index, level in enumerate(levels)
    )


def _sample_level(texture, level, uv):
    def wrap(index, side, mode):
        if mode == "mirror":
            return np.minimum(index % (2 * side), (-1 - index) % (2 * side))
        return index % side if mode == "repeat" else np.clip(index, 0, side - 1)

    def fetch(x, y):
        height, width = level.shape[:2]
        return level[wrap(y, height, texture.wrap_v), wrap(x, width, texture.wrap_u)]

    position = uv * level.shape[1::-1]
    if texture.filter == "nearest":
        return fetch(*np.floor(position).astype(int).T)
    x, y = np.floor(position - 0.5).astype(int).T
    a, b = ((position - 0.5) % 1).T[..., None]
    top, bottom = ((1 - a) * fetch(x, row) + a * fetch(x + 1, row) for row in (y, y + 1))
    return (1 - b) * top + b * bottom


@dataclass
class Hits:
    distance: np.ndarray
    part: np.ndarray  # -1 on a miss
    face: np.ndarray
    weights: np.ndarray  # barycentric


class Part:
    """One mesh of one instance, in the world."""

    def __init__(self, index, instance, mesh):
        self.instance, self.class_id, self.mesh = index, instance.class_id, mesh
        self.material = mesh.material
        self.linear = instance.transform[:3, :3]
        self.corners = (mesh.vertices @ self.linear.T + instance.transform[:3, 3])[mesh.faces]
        self.sides = self.corners[:, 1:] - self.corners[:, :1]
        self.area = np.cross(self.sides[:, 0], self.sides[:, 1])
        self.outward = self.area * np.sign(np.linalg.det(self.linear))

    def interpolate(self, attribute, face, weights):
        return np.einsum("nk,nkc->nc", weights, attribute[self.mesh.faces[face]])

    def solve(self, origins, directions):
        """Cramer's rule for every ray and triangle: distances (R, T) and weights (R, T, 3)."""
        first, side1, side2 = self.corners[:, 0], self.sides[:, 0], self.sides[:, 1]
        moment = np.cross(origins, directions)
        with np.errstate(divide="ignore", invalid="ignore"):
            scale = -1 / (directions @ self.area.T)
            distance = (origins @ self.area.T - dot(first, self.area).T) * scale
            b1 = (moment @ side2.T - directions @ np.cross(side2, first).T) * scale
            b2 = (directions @ np.cross(side1, first).T - moment @ side1.T) * scale
            return distance, np.stack([1 - b1 - b2, b1, b2], axis=-1)

    def alpha(self, face, weights):
        alpha = np.full(len(face), self.material.opacity)
        if texture := self.material.color_texture:
            uv = self.interpolate(self.mesh.uvs[texture.uv_set], face, weights)
            alpha *= sample(texture, uv)[:, 3]
        if self.mesh.colors is not None:
            alpha *= self.interpolate(self.mesh.colors, face, weights)[:, 3]
        return alpha


class Tracer:
    def __init__(self, scene):
        self.parts = [
            Part(index, instance, mesh)
            for index, instance in enumerate(scene.instances)
            for mesh in instance.meshes
        ]

    def trace(self, origins, directions, start=0.0, shadow=False):
        """The first hit past `start` of (R, 3) rays."""
        count = len(origins)
        hits = Hits(
            np.full(count, np.inf), np.full(count, -1), np.zeros(count, int), np.zeros((count, 3))
        )
        for number, part in enumerate(self.parts):
            distance, weights = part.solve(origins, directions)
            inside = (weights >= -1e-12).all(axis=-1) & (distance > np.reshape(start, (-1, 1)))
            mode = part.material.alpha_mode
            if mode == "mask" or (shadow and mode == "blend"):
                cutoff = part.material.alpha_cutoff if mode == "mask" else 0.5
                inside[inside] = part.alpha(inside.nonzero()[1], weights[inside]) >= cutoff
            distance[~inside] = np.inf
            rays = (distance.min(axis=1) < hits.distance).nonzero()[0]
            faces = distance[rays].argmin(axis=1)
            hits.distance[rays], hits.weights[rays] = distance[rays, faces], weights[rays, faces]
            hits.part[rays], hits.face[rays] = number, faces
        return hits

    def cast(self, origins, directions, ahead=1.0):
        """Labels of (..., 3) rays. `ahead` is each direction's forward component."""
        shape = directions.shape[:-1]
        origins, directions = origins.reshape(-1, 3), directions.reshape(-1, 3)
        hits = self.trace(origins, directions)
        outward = np.zeros_like(directions)
        for number, part in enumerate(self.parts):
            outward[hits.part == number] = unit(part.outward[hits.face[hits.part == number]])
        missed = hits.part < 0
        labels = {
            "depth": hits.distance * np.where(missed, 1, np.broadcast_to(ahead, shape).ravel()),
            "range": hits.distance * np.where(missed, 1, np.linalg.norm(directions, axis=1)),
            "instance": np.array([*(part.instance for part in self.parts), NO_HIT])[hits.part],
            "semantic": np.array([*(part.class_id for part in self.parts), NO_HIT])[hits.part],
            "normal": np.where(dot(outward, directions) > 0, -outward, outward),
            "front": dot(outward, directions)[:, 0] < 0,
        }
        return {name: array.reshape(shape + array.shape[1:]) for name, array in labels.items()}


def assert_labels_match(frames, expected, share=0.999):
    same = frames["instance"] == expected["instance"]
    for name in ("depth", "range", "semantic"):
        same &= np.isclose(frames[name], expected[name], rtol=1e-4, atol=1e-5)
    same &= np.isclose(frames["normal"], expected["normal"], atol=1e-3).all(axis=-1)
    assert same.mean() >= share


def assert_same_bytes(frames, expected, rows=slice(None)):
    for name, frame in expected.items():
        assert frames[name][rows].tobytes() == frame.tobytes(), name
