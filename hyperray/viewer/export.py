"""A scene as a static page, which renders it with our WGSL on the visitor's GPU.

The page knows no record's layout. It gets the heap and the passes of each kind of frame, as the
WebGPU back end would make them, and changes only the pose.
"""

import base64
import contextlib
import gzip
import hashlib
import json
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hyperray.camera.camera import Camera
from hyperray.camera.shutter import Shutter
from hyperray.core.checks import one_of
from hyperray.core.errors import InputError
from hyperray.core.files import atomic_path, shipped_path
from hyperray.core.guard import peeking
from hyperray.core.poses import Floats
from hyperray.core.progress import tracked
from hyperray.render.backends.gpu.backend import GpuBackend
from hyperray.render.backends.gpu.recording import INPUT_ADDRESS, ROW_BYTES, RecordingSession
from hyperray.render.backends.gpu.session import round_up, shader_code, shader_name
from hyperray.render.backends.protocol import HostCameras, HostWorlds, Launch
from hyperray.render.light_options import light_options
from hyperray.render.lighting.prepare import lit_scene
from hyperray.render.outputs import QUALITIES, QUALITY_FLAGS, output_arrays
from hyperray.render.packing.lens import pack_lens
from hyperray.render.packing.scene import pack_scene
from hyperray.render.pictures import LABEL_COLORS, colorize
from hyperray.render.renderer import Renderer
from hyperray.render.response import Response
from hyperray.scene.scene import Scene
from hyperray.scene.sky import with_sky
from hyperray.viewer.bundling import single_page
from hyperray.viewer.sights import best_views, flight_scale, scene_facts

OUTPUTS = ("rgb", "depth", "normal", "semantic", "instance", "range")
WIDTHS = (320, 640, 960, 1280, 1920)  # the first is that of the check against the CPU

_VIEWPOINTS = 8
_PART_BYTES = 1024 * ROW_BYTES  # even uncompressed, a file is within static hosts' usual 25 MB
_PART_NAMES = "hyperray-" + "[0-9a-f]" * 16 + ".js"
_MARK = '<meta name="generator" content="hyperray view --export">'


def export_page(scene: Scene, folder: Path, threads: int, imaging: Mapping[str, Any]) -> int:
    """Writes index.html and the scene's parts, in place of an earlier export. Gives their bytes.

    `imaging` may hold the page's first `quality`, and the `response` of `baked`.
    """
    light = dict(imaging)
    quality = one_of("quality", light.pop("quality", "medium"), QUALITIES)
    if quality == "photo":
        raise InputError("an exported page cannot trace paths; use --quality baked for real light")
    response = light_options(quality, light).get("response") or Response()
    qualities = [name for name in QUALITIES if name not in ("baked", "photo") or name == quality]
    index = folder / "index.html"
    with peeking():
        if index.is_file() and _MARK.encode() not in index.read_bytes():
            raise InputError(f"{index} is not an exported scene, so it stays; use another folder")
    with atomic_path(index) as draft:
        scene = with_sky(scene)
        heap, passes = _recorded(scene, qualities, response, threads)
        shaders = {each["shader"] for frame in passes.values() for each in frame}
        about = {
            "version": version("hyperray"),
            "title": scene.name or "Scene",
            "facts": scene_facts(scene) | {"GPU memory": f"{len(heap) / 1e6:,.0f} MB"},
            "outputs": OUTPUTS,
            "classNames": dict(scene.classes),
            "classified": any(instance.class_id for instance in scene.instances),
            "qualities": qualities,
            "quality": quality,
            "sizes": [(camera.width, camera.height) for camera in map(_camera, WIDTHS)],
            "rows": len(heap) // ROW_BYTES,
            "inputAddress": INPUT_ADDRESS,
            "passes": passes,
            "shaders": {name: shader_code(name).decode() for name in sorted(shaders)},
            **_sights(scene, qualities, response, threads),
        }
        starts = tracked("Writing", range(0, len(heap), _PART_BYTES))
        parts = [_write_part(folder, heap[start : start + _PART_BYTES]) for start in starts]
        manifest = _write_part(folder, json.dumps(about | {"parts": parts}).encode())
        head = f'{_MARK}\n  <meta name="scene" content="{manifest}">'
        assets = shipped_path("assets")
        page = single_page(assets / "viewer/index.html", assets / "exported/main.js", head)
        draft.write_text(page, encoding="utf-8")
    for path in folder.glob(_PART_NAMES):
        if path.name not in (manifest, *parts):
            path.unlink()
    return sum(path.stat().st_size for path in (index, *folder.glob(_PART_NAMES)))


def _camera(width: int) -> Camera:
    return Camera(width, width * 9 // 16, 90)


def _recorded(
    scene: Scene, qualities: list[str], response: Response, threads: int
) -> tuple[bytearray, dict[str, list[dict[str, Any]]]]:
    """The heap, and the passes of each frame by "output width", plus "quality antialias" in rgb."""
    packed = lit_scene(scene, True, threads) if "baked" in qualities else pack_scene(scene, threads)
    looks = [(output, "low", 1) for output in OUTPUTS[1:]]
    looks += [("rgb", quality, antialias) for quality in qualities for antialias in (1, 2)]
    session, frames = RecordingSession(), {}
    first, pose = np.zeros(1, np.uint32), np.array([[0.0, 0, 0, 1, 0, 0, 0]])
    with contextlib.closing(GpuBackend(session, threads)) as backend:
        backend.set_scene(0, packed)
        for camera in map(_camera, WIDTHS):
            lens = pack_lens(camera)
            cameras = HostCameras(HostWorlds(first, first), np.full(1, lens.focal, np.float32))
            for output, quality, antialias in looks:
                settings = camera, lens, Shutter(samples=1), 1, QUALITY_FLAGS[quality], antialias
                launch = Launch(*settings, pose, None, cameras, response=response)
                backend.render(launch, output_arrays([output], (1, camera.height, camera.width)))
                name = f"{output} {camera.width}" + f" {quality} {antialias}" * (output == "rgb")
                frames[name] = [
                    {
                        "shader": shader_name(each.kernel, "compute.wgsl"),
                        "kernel": each.kernel,
                        "groups": each.grid.groups,
                        "inputs": _text(each.inputs),
                        "poseOffset": each.pose_offset,
                        "outputBytes": each.output_bytes,
                    }
                    for each in session.passes
                ]
                session.passes.clear()
    session.heap += bytes(round_up(len(session.heap), ROW_BYTES) - len(session.heap))
    return session.heap, frames


def _sights(scene: Scene, qualities: list[str], response: Response, threads: int) -> dict[str, Any]:
    """Where to look, how to colour it, and what the CPU sees from the first viewpoint."""
    with Renderer(scene, "cpu", threads=threads) as renderer:
        # Rounded as the page will round them.
        viewpoints: Floats = best_views(renderer, scene, _VIEWPOINTS).astype("f4").astype("f8")
        limits, speed = flight_scale(renderer, viewpoints)

        def expected(output: str, quality: str) -> str:
            camera, pose = _camera(WIDTHS[0]), viewpoints[0]
            seen = renderer.render(camera, pose, outputs=output, quality=quality, response=response)
            return _text(seen[output])

        colors = {quality: expected("rgb", quality) for quality in qualities}
        ids = expected("instance", "low")
    return {
        "viewpoints": viewpoints.tolist(),
        "speed": speed,
        "limits": limits,
        "distanceColors": colorize("range", np.geomspace(*limits, 255), limits).tolist(),
        "labelColors": LABEL_COLORS.tolist(),
        "expected": {"instance": ids, "rgb": colors},
    }


def _text(data: bytes | NDArray[np.generic]) -> str:
    return base64.b64encode(bytes(data)).decode()


def _write_part(folder: Path, data: bytes | bytearray) -> str:
    """As a script, which a page may load even from file://. No cache mistakes its digest's name."""
    name = f"hyperray-{hashlib.sha256(data).hexdigest()[:16]}.js"
    with atomic_path(folder / name) as draft:
        packed = _text(gzip.compress(data, compresslevel=3, mtime=0))
        draft.write_text(f'document.currentScript.packed = "{packed}";\n', encoding="ascii")
    return name
