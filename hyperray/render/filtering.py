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
    radiance = _rendered(backend, launch, "radiance")
    paths = launch.paths._replace(samples=GUIDE_SAMPLES)
    guides = render_guides(backend, launch._replace(paths=paths))
    colors: dict[str, NDArray[Any]] = {"radiance": filter(radiance, guides)}
    if "rgb" in targets:
        positions = _on_host(launch.poses, arrays)[:, :3]
        slots = _slots(launch, arrays)
        colors["rgb"] = lit.develop(colors["radiance"], positions, slots, launch.response)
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


def _rendered(backend: Backend, launch: Launch, name: str) -> NDArray[np.float32]:
    shape = len(launch.poses), launch.camera.height, launch.camera.width
    targets: Mapping[str, Any]
    if isinstance(launch.cameras.worlds, HostWorlds):
        frames = targets = output_arrays([name], shape)
    else:
        frames, targets = output_targets((name,), shape, None, backend.device_arrays)
    backend.render(launch, targets)
    return np.asarray(frames[name])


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
