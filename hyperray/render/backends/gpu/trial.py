"""Holds a GPU back end to the CPU on a small scene, before `auto` or `doctor` trusts it."""

import contextlib
import functools

import numpy as np
from numpy.typing import NDArray

from hyperray.camera.camera import Camera
from hyperray.camera.shutter import Shutter
from hyperray.core.errors import BackendError
from hyperray.core.poses import look_at
from hyperray.render.backends.cpu import CpuBackend
from hyperray.render.backends.protocol import Backend, HostCameras, HostWorlds, Launch
from hyperray.render.outputs import QUALITY_FLAGS, Frames, output_arrays
from hyperray.render.packing.lens import pack_lens
from hyperray.render.packing.scene import pack_scene
from hyperray.scene import shapes
from hyperray.scene.light import Light
from hyperray.scene.material import Image, Material, Texture
from hyperray.scene.mesh import Instance, Mesh
from hyperray.scene.scene import Scene

_PINHOLE, _FISHEYE = Camera(32, 32, fov=90), Camera.fisheye(32, 32, fov=150)
# One launch for each kernel, but for those of `baked` and `photo`, which no API loads until asked.
_ALWAYS = (
    (_PINHOLE, "low", ("depth", "instance")),
    (_PINHOLE, "medium", ("rgb", "radiance")),
    (_PINHOLE, "very_high", ("rgb", "depth", "range", "instance", "semantic", "normal")),
    (_FISHEYE, "low", ("range", "flow", "flow_status")),
)
_WHERE_LOADED = (
    (_FISHEYE, "medium", ("rgb",)),
    (_FISHEYE, "very_high", ("rgb",)),
)
_Trials = tuple[tuple[Camera, str, tuple[str, ...]], ...]
# Flow here needs the digits that a float drops, which a compiler's fast math could lose.
_FAR = (65536, 65536, 0)
_MAX_WRONG_SHARE = 0.01  # a ray that grazes an edge may fall either way


def require_agreement(backend: Backend) -> None:
    """Raise unless an empty back end renders as the CPU does. It is left empty."""
    # CUDA has loaded these kernels already; the other APIs would take seconds to compile the rest.
    trials = _ALWAYS + _WHERE_LOADED if backend.device_arrays else _ALWAYS
    for found, expected in zip(_render(backend, trials), _expected(trials), strict=True):
        for name in expected:
            wrong = _wrong_share(name, found[name], expected[name])
            if wrong > _MAX_WRONG_SHARE:
                raise BackendError(
                    f"on {backend.device}, {wrong:.0%} of a test scene's {name} differs from the "
                    "CPU's; update the GPU's driver, or use another back end"
                )


def _wrong_share(name: str, found: NDArray[np.number], expected: NDArray[np.number]) -> float:
    relative, absolute = (1e-3, 1e-3) if expected.dtype.kind == "f" else (0, 2 * (name == "rgb"))
    return 1 - float(np.isclose(found.astype(float), expected, relative, absolute).mean())


@functools.cache
def _expected(trials: _Trials) -> list[Frames]:
    with contextlib.closing(CpuBackend(threads=1)) as cpu:
        return _render(cpu, trials)


def _render(backend: Backend, trials: _Trials) -> list[Frames]:
    backend.set_scene(0, pack_scene(_scene(), threads=1))
    near = look_at([[-2.1, -0.4, 1.7], [0.3, 2.2, 1.9]], [0, 0, 0.3])
    results = []
    for camera, quality, names in trials:
        poses = np.vstack([near, (*_FAR, 1, 0, 0, 0)]) if "flow" in names else near
        before = poses + np.array([0.1, 0.2, 0, 0, 0, 0, 0])
        first, lens = np.zeros(len(poses), np.uint32), pack_lens(camera)
        frames = output_arrays(names, (len(poses), camera.height, camera.width))
        launch = Launch(
            camera=camera,
            lens=lens,
            poses=poses,
            previous=before if "flow" in names else None,
            shutter=Shutter(samples=1),
            frame_end=1,
            cameras=HostCameras(HostWorlds(first, first), np.full(len(poses), lens.focal, "f4")),
            quality=QUALITY_FLAGS[quality],
            antialias=1,
        )
        backend.render(launch, frames)
        results.append(frames)
    backend.set_scene(0, None)
    return results


def _scene() -> Scene:
    """A triangle, a texture, holes, glass, a mirror and shadows."""
    corners = np.array([[1.5, -2, 0], [1.5, 1, 0], [1.4, 0, 2]], np.float32)
    pixels = np.array([[[250, 40, 40, 255], [40, 250, 40, 0]], [[40, 40, 250, 0], [250] * 4]])
    texture = Texture(Image(pixels.astype(np.uint8)))
    return Scene(
        [
            Instance([Mesh(corners, np.array([[0, 1, 2]], np.uint32))], class_id=1),
            Instance([shapes.plane(6, Material(color_texture=texture))]),
            _at((0, 1, 0.6), shapes.box(1, Material(color_texture=texture, alpha_mode="mask"))),
            _at((-1, -0.8, 0.5), shapes.box(0.8, Material(opacity=0.4, alpha_mode="blend"))),
            _at((0.3, -0.4, 0.6), shapes.sphere(0.5, Material(metallic=1, roughness=0.3))),
            _at(_FAR, shapes.box(3)),
        ],
        lights=[Light("point", position=(-0.7, 0.2, 3), intensity=15)],
        background=(0.1, 0.2, 0.4),
        classes={0: "unknown", 1: "triangle"},
    )


def _at(position: tuple[float, float, float], mesh: Mesh) -> Instance:
    return Instance([mesh], np.array(position, np.float64))
