"""A glTF file's node animations as an asset: a link for each node that moves something."""

from collections import Counter
from collections.abc import Sequence
from typing import get_args

import numpy as np

from hyperray.core.errors import SceneError
from hyperray.core.poses import Floats
from hyperray.scene.animation import AnimatedAsset, Interpolation, Track
from hyperray.scene.asset import Link
from hyperray.scene.entries import Entry
from hyperray.scene.gltf.accessors import Accessors
from hyperray.scene.gltf.document import Document
from hyperray.scene.gltf.nodes import NODE_PARTS, Hierarchy
from hyperray.scene.gltf.reader import node_instances
from hyperray.scene.mesh import Instance
from hyperray.scene.placing import FROM_Y_UP

_INTERPOLATIONS: dict[str, Interpolation] = {name: name for name in get_args(Interpolation)}


def animated_asset(
    document: Document, choices: Sequence[str | int], frame: Floats, loop: bool, name: str
) -> tuple[AnimatedAsset, Counter[str]]:
    """The asset, with `frame` applied once +Z is up, and what in it could not be animated."""
    hierarchy, left_out = Hierarchy(document), Counter[str]()
    channels, duration = _channels(document, _animations(document, choices), left_out)

    # Each node hangs from its nearest animated ancestor or itself, which is link 0 if none.
    carriers, within = [-1] * len(hierarchy.nodes), np.empty_like(hierarchy.local)
    origins = {}
    for index in hierarchy.order:
        parent = hierarchy.parents.get(index)
        carrier, above = (-1, FROM_Y_UP) if parent is None else (carriers[parent], within[parent])
        if index in channels:
            origins[index] = carrier, above
            carriers[index], within[index] = index, np.eye(4)
        else:
            carriers[index], within[index] = carrier, above @ hierarchy.local[index]

    parts: dict[int, list[Instance]] = {-1: []}
    for index, instance, is_skinned in node_instances(document, hierarchy, within):
        parts.setdefault(-1 if is_skinned else carriers[index], []).append(instance)
        left_out["skinned meshes"] += is_skinned
    for index in reversed(origins):
        if index in parts:
            parts.setdefault(origins[index][0], [])

    links, link_of, tracks = [Link(parts[-1], origin=frame)], {-1: 0}, {}
    for index, (carrier, origin) in origins.items():
        if index in parts:
            node = hierarchy.nodes[index]
            link_of[index], tracks[len(links)] = len(links), _tracks(node, channels[index])
            label = node.text("name", f"node_{index}")
            links.append(Link(parts[index], parent=link_of[carrier], origin=origin, name=label))
    return AnimatedAsset(links, name=name, tracks=tracks, last_key=duration, loop=loop), +left_out


def _animations(document: Document, choices: Sequence[str | int]) -> list[Entry]:
    table = document.table("animations")
    names = [animation.text("name", "") for animation in table]
    picked = []
    for choice in choices:
        if isinstance(choice, int) and choice < len(table):
            picked.append(table[choice])
        elif isinstance(choice, str) and names.count(choice) == 1:
            picked.append(table[names.index(choice)])
        else:
            known = ", ".join(f"{index} {name[:60]!r}" for index, name in enumerate(names[:50]))
            problem = "several are named" if choice in names else "there is no animation"
            raise SceneError(f"{problem} {choice!r}; its animations are: {known or 'none'}")
    return list(dict.fromkeys(picked))


def _channels(
    document: Document, animations: list[Entry], left_out: Counter[str]
) -> tuple[dict[int, dict[str, Track]], float]:
    """Tracks by node and property, and the time of the last key."""
    accessors, count = Accessors(document), len(document.table("nodes"))
    channels: dict[int, dict[str, Track]] = {}
    duration = 0.0
    for animation in animations:
        samplers = animation.children("samplers")
        for channel in animation.children("channels"):
            sampler = samplers[channel.index("sampler", len(samplers))]
            times, target = _times(document, accessors, sampler), channel.child("target")
            duration, path = max(duration, times[-1].item()), target.text("path")
            if path in ("weights", "pointer") or "node" not in target:
                left_out["morph targets" if path == "weights" else "other properties"] += 1
                continue
            width = len(target.choice("path", NODE_PARTS))
            index = target.index("node", count)
            if path in channels.setdefault(index, {}):
                raise SceneError(f"{channel.place} animates the {path} of nodes[{index}] again")
            channels[index][path] = _track(accessors, sampler, times, width)
    return channels, duration


def _times(document: Document, accessors: Accessors, sampler: Entry) -> Floats:
    column = accessors.read(sampler, "input", [1])
    document.reserve(len(column.stored) * 8 * (1 + 3 * 4), sampler.place)
    times = column.floats()[:, 0].astype(np.float64)
    if not (len(times) and np.isfinite(times).all() and (np.diff(times) > 0).all()):
        raise SceneError(f"the input of {sampler.place} must be finite times that increase")
    return times


def _track(accessors: Accessors, sampler: Entry, times: Floats, width: int) -> Track:
    interpolation = sampler.choice("interpolation", _INTERPOLATIONS, "LINEAR")
    column = accessors.read(sampler, "output", [width])
    per_key = 3 if interpolation == "CUBICSPLINE" else 1
    if len(column.stored) != per_key * len(times):
        raise SceneError(
            f"{sampler.place} has {len(column.stored)} outputs, "
            f"but {len(times)} {interpolation} keys need {per_key * len(times)}"
        )
    rows = column.floats().astype(np.float64).reshape(len(times), per_key, width).swapaxes(0, 1)
    if not np.isfinite(rows).all():
        raise SceneError(f"the output of {sampler.place} must be finite")
    if width == 4:
        rows = np.roll(rows, 1, axis=-1)
        lengths = np.linalg.norm(rows[per_key // 2], axis=-1, keepdims=True)
        if lengths.min() < 1e-9:
            raise SceneError(f"key {lengths.argmin()} of {sampler.place} is a zero quaternion")
        rows /= lengths
    return Track(times, rows[per_key // 2], interpolation, rows[::2] if per_key == 3 else None)


def _tracks(node: Entry, animated: dict[str, Track]) -> tuple[Track, Track, Track]:
    """What is not animated keeps the node's own value."""
    if "matrix" in node and node.values["matrix"] != np.eye(4).ravel().tolist():
        raise SceneError(f"{node.place} is animated, so it must not have a matrix")
    shift, turn, size = (np.array([node.numbers(*part)], float) for part in NODE_PARTS.items())
    own = shift, np.roll(turn, 1) / np.linalg.norm(turn), size
    first, second, third = (
        animated.get(path) or Track(np.zeros(1), value)
        for path, value in zip(NODE_PARTS, own, strict=True)
    )
    return first, second, third
