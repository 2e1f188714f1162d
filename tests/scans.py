"""Made-up scans, and a plain rasteriser that follows the paper of 3D Gaussian splatting."""

from collections import Counter

import numpy as np
from scipy.spatial.transform import Rotation
from scipy.special import logit, sph_harm_y

import hyperray as hr
from hyperray.scene.splats.record import screened

ROOM = np.array([6.0, 5.0, 2.7])
TABLE = np.array([[1.0, 1.0, 0.0], [2.2, 1.8, 0.8]])
FLOATER = np.array([4.0, 3.0, 1.4])


def splats(positions, scales, rotations=(1, 0, 0, 0), opacities=1.0, colors=0.5, harmonics=None):
    count = len(positions)
    columns = zip((scales, rotations, colors), (3, 4, 3), strict=True)
    scales, rotations, colors = (np.broadcast_to(x, (count, width)) for x, width in columns)
    opacities = np.broadcast_to(opacities, count)
    return screened(Counter(), positions, scales, rotations, opacities, colors, harmonics)


def scan(content, transform=(0, 0, 0), **fields):
    return hr.Instance((), transform, splats=content, **fields)


def cloud(count=1500, terms=15, seed=0):
    """Splats of all sizes and shapes, all round the origin."""
    random = np.random.default_rng(seed)
    places = random.normal(size=(count, 3))
    places *= random.uniform(1.5, 4, (count, 1)) / np.linalg.norm(places, axis=1, keepdims=True)
    return splats(
        places,
        np.exp(random.uniform(-6, -1, (count, 3))),
        random.normal(size=(count, 4)),
        random.uniform(0.02, 1, count),
        random.uniform(-0.1, 1.1, (count, 3)),
        random.normal(0, 0.15, (count, terms, 3)),
    )


def wall(x, color, half=3.0, step=0.1, opacity=1.0):
    """Discs that face along x."""
    y, z = np.mgrid[-half : half + 1e-9 : step, -half : half + 1e-9 : step].reshape(2, -1)
    return splats(np.column_stack([x + 0 * y, y, z]), (0, step, step), (1, 0, 0, 0), opacity, color)


def _box_faces(low, high, random, density):
    for axis, side in np.ndindex(3, 2):
        count = int(density * np.delete(high - low, axis).prod())
        points = random.uniform(low, high, (count, 3))
        points[:, axis] = (low, high)[side][axis] + random.normal(0, 0.003, count)
        yield (
            points,
            np.where(np.arange(3) == axis, 0.002, 0.9 / density**0.5) * np.ones((count, 1)),
        )


def room_ply(path, turn=None, scale=1.0, density=220):
    """A room with a table and a cupboard, a floater in mid-air, and a backdrop far outside."""
    random, turn = np.random.default_rng(0), Rotation.identity() if turn is None else turn
    boxes = [(np.zeros(3), ROOM), TABLE, np.array([[4.5, 4.4, 0], [5.8, 5, 1.1]])]
    parts = [face for box in boxes for face in _box_faces(*box, random, density)]
    parts.append((FLOATER + random.normal(0, 0.03, (6, 3)), np.full((6, 3), 0.05)))
    far = random.normal(size=(2000, 3))
    parts.append((240 * far / np.linalg.norm(far, axis=1, keepdims=True), np.full((2000, 3), 12)))
    places, sizes = map(np.concatenate, zip(*parts, strict=True))
    tables = {
        "f_dc": np.sin(2 * places + 1),
        "scale": np.log(scale * sizes),
        "rot": np.tile(turn.as_quat(scalar_first=True), (len(places), 1)),
    }
    columns = {f"{name}_{n}": x for name, table in tables.items() for n, x in enumerate(table.T)}
    columns |= dict(zip("xyz", scale * turn.apply(places).T, strict=True))
    path.write_bytes(ply_of(columns | {"opacity": np.full(len(places), logit(0.9))}))
    return path


def ply_of(columns, comment=""):
    count = len(columns["x"])
    header = f"ply\nformat binary_little_endian 1.0\ncomment {comment}\nelement vertex {count}\n"
    header += "".join(f"property float {name}\n" for name in columns) + "end_header\n"
    return header.encode() + np.column_stack(list(columns.values())).astype("<f4").tobytes()


def _real_harmonics(ways):
    polar, around = np.arccos(ways[:, 2]), np.arctan2(ways[:, 1], ways[:, 0])
    for degree in (1, 2, 3):
        for order in range(-degree, degree + 1):
            value = sph_harm_y(degree, abs(order), polar, around) * (2**0.5 if order else 1)
            yield value.imag if order < 0 else value.real


def rasterised(content, camera, pose, transform=None, filter_variance=0.3):
    """(H, W, 3) sRGB over black, and the number of the splat at which each pixel is half opaque."""
    transform = np.eye(4) if transform is None else transform
    to_camera = Rotation.from_quat(pose[3:], scalar_first=True).as_matrix()
    to_camera = np.array([-to_camera[:, 1], -to_camera[:, 2], to_camera[:, 0]])
    offsets = content.positions @ transform[:3, :3].T + transform[:3, 3] - pose[:3]
    ways = offsets @ np.linalg.inv(transform[:3, :3]).T
    basis = np.array(list(_real_harmonics(ways / np.linalg.norm(ways, axis=1, keepdims=True))))
    terms = content.harmonics.astype(float)
    colors = (content.colors + np.einsum("kn,nkc->nc", basis[: terms.shape[1]], terms)).clip(0)
    axes = Rotation.from_quat(content.rotations.copy(), scalar_first=True).as_matrix()
    axes = to_camera @ transform[:3, :3] @ (axes * content.scales[:, None])
    centres, focals = offsets @ to_camera.T, np.diag(camera.K)[:2]
    limits = 1.3 * np.array([camera.width, camera.height]) / 2 / focals
    pixels = np.stack(np.meshgrid(np.arange(camera.width), np.arange(camera.height)), -1)
    image, clear = np.zeros((*pixels.shape[:2], 3)), np.ones(pixels.shape[:2])
    medians = np.full(clear.shape, -1)
    for index in np.argsort(centres[:, 2]):
        if (depth := centres[index, 2]) < 0.01:
            continue
        slopes = centres[index, :2] / depth
        jacobian = (
            focals[:, None] / depth * np.column_stack([np.eye(2), -slopes.clip(-limits, limits)])
        )
        own = jacobian @ axes[index] @ (jacobian @ axes[index]).T
        wider = own + filter_variance * np.eye(2)
        gaps = pixels - (slopes * focals + camera.K[:2, 2])
        alpha = content.opacities[index] * np.exp(-(gaps @ np.linalg.inv(wider) * gaps).sum(-1) / 2)
        if content.is_antialiased:
            alpha *= np.sqrt(max(np.linalg.det(own), 0) / np.linalg.det(wider))
        alpha = np.where(alpha < 1 / 255, 0, np.minimum(alpha, 0.99))
        image += (clear * alpha)[..., None] * colors[index]
        clear *= 1 - alpha
        medians[(clear < 0.5) & (medians < 0)] = index
    return image, medians


def psnr(levels, truth):
    """Of bytes, against values from 0 to 1."""
    return -10 * np.log10(np.mean((np.asarray(levels) / 255 - truth.clip(0, 1)) ** 2) + 1e-12)
