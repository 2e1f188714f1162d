"""Model files as movable assets. The glTF reader is imported only when it is needed."""

import contextlib
import dataclasses
import os
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from hyperray.core.checks import whole_number
from hyperray.core.errors import InputError, SceneError
from hyperray.core.files import PathLike
from hyperray.core.poses import Floats
from hyperray.scene.asset import Asset, Link
from hyperray.scene.fields import of_type
from hyperray.scene.mesh import Instance
from hyperray.scene.placing import FROM_Y_UP, affine, up_turn
from hyperray.scene.reading import Links, SceneWarning, blaming, read_file
from hyperray.scene.sources import checked_placement, load_scene

if TYPE_CHECKING:
    from hyperray.scene.gltf.document import Document


def load_asset(
    source: PathLike,
    *,
    scale: float = 1.0,
    up: str | None = None,
    animation: str | int | Sequence[str | int] | None = None,
    loop: bool = False,
) -> Asset:
    """Load a model as a movable asset, without its lights.

    Args:
        source: Whatever `load_scene` reads, except a scan.
        scale: Metres for each of the file's units.
        up: The file's axis that points up: x, y, z, -x, -y or -z; by default its format's.
        animation: The name or index of a glTF animation, or several to play together. The asset's
            one joint coordinate is then the time in seconds. Nodes move; skins and morph targets do
            not. Without it the asset is rigid.
        loop: Repeat after `duration`, in place of holding the first and last keys.
    """
    if animation is None:
        if loop:
            raise InputError("loop needs an animation, such as animation=0")
        scene = load_scene(source, scale=scale, up=up)
        if scene.splats and not scene._drawn.triangles:
            raise InputError(f"{source} is a scan, which can be a scene but cannot move")
        if scene.splats:
            warnings.warn(f"{source}: skipped splats, which cannot move", SceneWarning, 2)
        parts = [item for item in scene.instances if not item.splats]
        return Asset([Link(parts)], name=scene.name)

    from hyperray.scene.gltf.animations import animated_asset

    several = isinstance(animation, Sequence) and not isinstance(animation, str)
    choices = [
        choice if isinstance(choice, str) else whole_number("animation", choice, 0)
        for choice in (animation if several else [animation])  # type: ignore[union-attr]
    ]
    frame, loop = _frame(scale, up), of_type("loop", loop, bool)
    with _gltf(source, "have animations") as document:
        asset, left_out = animated_asset(document, choices, frame, loop, Path(source).stem)
    if left_out:
        message = f"{source}: only nodes are animated, so its {' and '.join(left_out)} stay still"
        warnings.warn(message, SceneWarning, stacklevel=2)
    return asset


@dataclasses.dataclass(eq=False)
class Root:
    """A root node, and everything under it. All transforms are to the asset's frame."""

    name: str
    frame: Floats
    parts: list[Instance]


def root_nodes(source: PathLike, scale: float, up: str | None) -> list[Root]:
    from hyperray.scene.gltf.nodes import Hierarchy
    from hyperray.scene.gltf.reader import default_scene, node_instances

    frame = _frame(scale, up)
    with _gltf(source, "have named nodes") as document:
        hierarchy, chosen = Hierarchy(document), default_scene(document)
        shown, world = hierarchy.shown(chosen), FROM_Y_UP @ hierarchy.world
        roots = {
            hierarchy.nodes[i]: Root(hierarchy.nodes[i].text("name", ""), frame @ world[i], [])
            for i in shown
            if i not in hierarchy.parents
        }
        owners = hierarchy.inherited(roots.get)
        for index, part, _ in node_instances(document, hierarchy, world):
            if (owner := owners[index]) is None:
                raise SceneError(f"nodes[{index}] is in the scene, but its root is not")
            owner.parts.append(dataclasses.replace(part, transform=frame @ part.transform))
    return list(roots.values())


def _frame(scale: float, up: str | None) -> Floats:
    scale, axis = checked_placement(scale, up)
    return affine(scale * np.eye(3)) @ up_turn(axis or "y") @ FROM_Y_UP.T


@contextlib.contextmanager
def _gltf(source: PathLike, ability: str) -> Iterator["Document"]:
    from hyperray.scene.gltf.document import Document

    if not isinstance(source, str | os.PathLike):
        raise InputError(f"a model is named by a path, not {source!r}")
    path = Path(source)
    if path.suffix.lower() not in (".glb", ".gltf"):
        raise SceneError(f"{path} is not a .glb or .gltf file; only those {ability}")
    data = read_file(path)
    with blaming(path), np.errstate(all="ignore"):
        yield Document(data, Links(path.parent))
