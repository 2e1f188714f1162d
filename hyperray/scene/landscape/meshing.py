"""Many branches or leaves at once, as one mesh."""

import numpy as np
from numpy.typing import NDArray

from hyperray.core.poses import Floats
from hyperray.scene.furniture.finishes import linear
from hyperray.scene.furniture.forms import grid_faces, unit
from hyperray.scene.furniture.kit import on_grid, single
from hyperray.scene.material import Material, Texture
from hyperray.scene.mesh import Mesh

UP = np.array([0.0, 0.0, 1.0])

_LEAF_FACES = np.array([[0, 1, 2], [0, 2, 3]])


def painted_mesh(
    points: Floats,
    faces: NDArray[np.intp],
    colors: Floats,
    *,
    normals: Floats | None = None,
    texture: Texture | None = None,
    uvs: Floats | None = None,
) -> Mesh:
    """Matte, with a colour for all points or for each. The material has the brightest, so that
    the quality that shows no vertex colours still shows a fitting one.
    """
    colors = on_grid(colors.reshape(-1, 3).clip(0.001, 1))
    red, green, blue = brightest = colors.max(axis=0).tolist()
    return Mesh(
        single(points.reshape(-1, 3)),
        faces.astype(np.uint32),
        Material((red, green, blue), specular=0, color_texture=texture),
        normals=None if normals is None else single(normals.reshape(-1, 3)),
        uvs=None if uvs is None else single(uvs.reshape(-1, 2)),
        colors=single(colors / brightest) if len(colors) > 1 else None,
    )


def tone(code: str) -> Floats:
    """The linear colour of one that is written like "c8a070"."""
    return np.array(linear(code))


def blend(first: str | Floats, second: str | Floats, shares: Floats) -> Floats:
    """(..., 3) colours between two."""
    start, end = (tone(each) if isinstance(each, str) else each for each in (first, second))
    return np.asarray(start + (end - start) * shares[..., None])


def tubes(
    paths: Floats, radii: Floats, sides: int, colors: Floats, bark: Texture | None = None
) -> Mesh:
    """Open tubes along (N, K, 3) paths, with (N, K) radii, and one colour or (N, K, 3)."""
    along = unit(np.gradient(paths, axis=1))
    chord = unit(paths[:, -1:] - paths[:, :1])
    aside = unit(np.cross(along, np.where(abs(chord[..., 2:]) > 0.7, (1, 0, 0), UP)))
    turns = np.arange(sides + 1)
    cos, sin = (f(turns % sides * (2 * np.pi / sides))[:, None] for f in (np.cos, np.sin))
    normals = cos * aside[:, :, None] + sin * np.cross(along, aside)[:, :, None]
    points = paths[:, :, None] + radii[..., None, None] * normals
    uvs = None
    if bark:
        steps = np.linalg.norm(np.diff(paths, axis=1, prepend=paths[:, :1]), axis=-1)
        repeats = np.ceil(radii[:, 1, None, None] * 7)
        uvs = np.stack(np.broadcast_arrays(repeats * turns / sides, steps.cumsum(1)[..., None]), -1)
    if colors.ndim > 1:
        colors = np.broadcast_to(colors[:, :, None], points.shape)
    faces = grid_faces.__wrapped__(paths.shape[1], sides + 1, len(paths))
    return painted_mesh(points, faces, colors, normals=normals, texture=bark, uvs=uvs)


def blades(stalks: Floats, tips: Floats, facing: Floats, width: float, colors: Floats) -> Mesh:
    """A pointed leaf from each stalk to its tip, `width` times as wide as it is long."""
    along = (tips - stalks).reshape(-1, 3)
    stalks, length = stalks.reshape(-1, 3), np.linalg.norm(along, axis=1, keepdims=True)
    across = unit(np.cross(along, facing.reshape(-1, 3))) * (width / 2 * length)
    widest = stalks + 0.42 * along
    points = np.stack([stalks, widest + across, stalks + along, widest - across], axis=1)
    faces = (_LEAF_FACES + 4 * np.arange(len(points))[:, None, None]).reshape(-1, 3)
    return painted_mesh(points, faces, colors.reshape(-1, 3).repeat(4, axis=0))


def point_along(paths: Floats, shares: Floats) -> tuple[Floats, Floats]:
    """Places at (N, M) shares of the way along (N, K, 3) paths, and the unit directions there."""
    steps = shares * (paths.shape[1] - 1)
    whole = np.minimum(steps.astype(np.intp), paths.shape[1] - 2)
    rows = np.arange(len(paths))[:, None]
    starts, ways = paths[rows, whole], np.diff(paths, axis=1)[rows, whole]
    return starts + ways * (steps - whole)[..., None], unit(ways)


def joined(meshes: list[Mesh]) -> Mesh:
    """Painted meshes without textures, as one."""
    starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])
    tints = [np.ones((len(m.vertices), 4)) if m.colors is None else m.colors for m in meshes]
    return painted_mesh(
        np.concatenate([mesh.vertices for mesh in meshes], dtype=np.float64),
        np.concatenate([mesh.faces + start for mesh, start in zip(meshes, starts, strict=False)]),
        np.concatenate([t[:, :3] * m.material.color for t, m in zip(tints, meshes, strict=True)]),
    )
