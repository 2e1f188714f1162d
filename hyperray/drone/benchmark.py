"""The benchmark: many small cameras in free space, with or without a physics step."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NotRequired, TypedDict

import numpy as np

from hyperray.camera.camera import Camera
from hyperray.core.poses import Floats
from hyperray.core.streams import random_stream
from hyperray.drone.multirotor import Multirotor
from hyperray.planning.viewpoints import tumbling_poses
from hyperray.render.outputs import COLOR_OUTPUTS, Frames
from hyperray.render.renderer import Renderer
from hyperray.scene.scene import Scene


@dataclass(frozen=True)
class Case:
    output: str
    quality: str
    physics: bool = False
    antialias: int = 1
    light: Mapping[str, Any] = field(default_factory=dict, hash=False)  # from `light_options`


class Result(TypedDict):
    scene: str
    triangles: int
    outputs: list[str]
    quality: str
    antialias: int
    physics: bool
    cameras: int
    size: list[int]
    backend: str
    device: str
    read_back: bool
    frames_per_s: float
    mrays_per_s: float  # for photo, of paths
    samples: NotRequired[int]
    bounces: NotRequired[int]
    denoise: NotRequired[bool]


def case_label(result: Result) -> str:
    """What a result of `measure` timed, for people to read."""
    (output,) = result["outputs"]
    label = f"{output}, {result['quality']}" if output in COLOR_OUTPUTS else output
    if "samples" in result:
        label += f", {result['samples']} samples" + ", denoised" * result["denoise"]
    if result["antialias"] > 1:
        label += ", {0}×{0}".format(result["antialias"])
    return f"{label}, with physics" if result["physics"] else label


def benchmark_poses(scene: Scene, count: int, seed: int) -> Floats:
    if scene.name != "builtin:20_objects":
        return tumbling_poses(scene, count, seed)
    # That scene is defined as seen from the origin.
    return np.pad(random_stream(seed, "benchmark").normal(size=(count, 4)), ((0, 0), (3, 0)))


def best_time(call: Callable[[], object], seconds: float) -> float:
    """The quickest of at least three calls, repeated for `seconds`."""
    times: list[float] = []
    while len(times) < 3 or sum(times) < seconds:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def measure(
    renderer: Renderer, camera: Camera, poses: Floats, case: Case, seconds: float, read_back: bool
) -> tuple[Result, Frames]:
    """The result of one case, and its frames. Without `read_back` they may stay on the device."""
    options: dict[str, Any] = {"quality": case.quality, "antialias": case.antialias, **case.light}
    frames = renderer.render(camera, poses, outputs=case.output, **options)
    if read_back:
        frames = {name: np.array(array) for name, array in frames.items()}
    drones = Multirotor("crazyflie", count=len(poses))
    actions = np.zeros((len(poses), 4), np.float32)

    def step() -> None:
        if case.physics:
            # Left to fall, the drones would soon be under the floor and see nothing.
            drones.state[:, :7], drones.state[:, 7:13] = poses, 0
            drones.step(actions)
        views = drones.state[:, :7] if case.physics else poses
        renderer.render(camera, views, out=frames, **options)

    frames_per_second = len(poses) / best_time(step, seconds)
    samples = options.get("samples", case.antialias**2)
    scene, rays = renderer.scenes[0], camera.width * camera.height * samples
    result: Result = {
        "scene": scene.name,
        "triangles": scene.triangles,
        "outputs": [case.output],
        "quality": case.quality,
        "antialias": case.antialias,
        "physics": case.physics,
        "cameras": len(poses),
        "size": [camera.width, camera.height],
        "backend": renderer.backend,
        "device": renderer.device,
        "read_back": isinstance(frames[case.output], np.ndarray),
        "frames_per_s": round(frames_per_second, 1),
        "mrays_per_s": round(frames_per_second * rays / 1e6, 3),
    }
    if "samples" in options:
        result["samples"], result["bounces"] = samples, options["bounces"]
        result["denoise"] = options["denoise"]
    return result, frames
