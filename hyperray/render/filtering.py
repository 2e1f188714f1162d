"""A render whose radiance passes through a filter on the host before it becomes `rgb`."""

from collections.abc import Mapping
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from hyperray._render import QUALITY_ALBEDO_GUIDE, QUALITY_NORMAL_GUIDE
from hyperray.render.backends.dlpack import CopyingArrays, DeviceView
from hyperray.render.backends.protocol import Backend, HostWorlds, Launch, Targets
from hyperray.render.denoising import GUIDE_SAMPLES, Guides, RadianceFilter
from hyperray.render.lit_scenes import LitScenes
from hyperray.render.outputs import COLOR_OUTPUTS, output_arrays, output_targets


def render_filtered(
    backend: Backend, lit: LitScenes, launch: Launch, targets: Targets, filter: RadianceFilter
) -> None:
    """The labels among `targets` are filled before `filter` is called, and the colours after."""
    labels = {name: target for name, target in targets.items() if name not in COLOR_OUTPUTS}
    arrays = cast("CopyingArrays", backend.device_arrays)
    if labels:
        backend.render(launch._replace(quality=0), labels)
    in_scan = lit.have_splats(slots := _slots(launch, arrays))
    plain = _rendered_all(backend, launch, ["radiance", "rgb"] if in_scan.any() else ["radiance"])
    radiance = plain["radiance"]
    paths = launch.paths._replace(samples=GUIDE_SAMPLES)
    guides = render_guides(backend, launch._replace(paths=paths))
    colors: dict[str, NDArray[Any]] = {"radiance": filter(radiance, guides)}
    if "rgb" in targets:
        positions = _on_host(launch.poses, arrays)[:, :3]
        colors["rgb"] = lit.develop(colors["radiance"], positions, slots, launch.response)
    if in_scan.any():  # splats have no noise, and must not be developed
        instances = _rendered(backend, launch._replace(quality=0), "instance")
        is_edge = np.linalg.norm(guides.normal, axis=-1) < 0.9
        shows_splats = in_scan[:, None, None] & (is_edge | lit.are_splats(slots, instances))
        for name, image in colors.items():
            np.copyto(image, plain[name], where=shows_splats[..., None])
    for name in COLOR_OUTPUTS.intersection(targets):
        if isinstance(target := targets[name], DeviceView):
            arrays.write(target, colors[name])
        else:
            target[...] = colors[name]


def render_guides(backend: Backend, launch: Launch) -> Guides:
    albedo, normal = (
        _rendered(backend, launch._replace(quality=launch.quality | flag), "radiance")
        for flag in (QUALITY_ALBEDO_GUIDE, QUALITY_NORMAL_GUIDE)
    )
    misses = np.isinf(_rendered(backend, launch._replace(quality=0), "range"))
    return Guides(albedo, normal, misses & ~normal.any(axis=-1))


def _rendered(backend: Backend, launch: Launch, name: str) -> NDArray[Any]:
    return _rendered_all(backend, launch, [name])[name]


def _rendered_all(backend: Backend, launch: Launch, names: list[str]) -> dict[str, NDArray[Any]]:
    shape = len(launch.poses), launch.camera.height, launch.camera.width
    targets: Mapping[str, Any]
    if isinstance(launch.cameras.worlds, HostWorlds):
        frames = targets = output_arrays(names, shape)
    else:
        frames, targets = output_targets(tuple(names), shape, None, backend.device_arrays)
    backend.render(launch, targets)
    return {name: np.asarray(frames[name]) for name in names}


def _slots(launch: Launch, arrays: CopyingArrays) -> NDArray[np.uint32]:
    """Of each camera's scene. An index on the device may name none."""
    worlds = launch.cameras.worlds
    if isinstance(worlds, HostWorlds):
        return worlds.scene_index[worlds.world]
    scenes = arrays.read(worlds.scene_index)
    scenes = scenes if worlds.world is None else scenes[arrays.read(worlds.world)]
    slots = np.append(worlds.slots, np.iinfo(np.uint32).max).astype(np.uint32)
    return slots[np.where((scenes >= 0) & (scenes < len(worlds.slots)), scenes, -1)]


def _on_host(array: NDArray[Any] | DeviceView, arrays: CopyingArrays) -> NDArray[Any]:
    return arrays.read(array) if isinstance(array, DeviceView) else array
