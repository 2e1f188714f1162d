#!/usr/bin/env python3
"""Hold the rendering of scans against two rasterisers: one for its look, and one for its speed.

    npm install @playcanvas/splat-transform@3.7.0; pip install gausscam
    python tools/compare_splats.py SCAN... --looks node_modules/.bin/splat-transform
    python tools/compare_splats.py SCAN --up z --speed

Without a GPU, both need a recent lavapipe, which `source .ci/gpu-setup` provides.
"""

import argparse
import functools
import json
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image
from turns import best_turns

import hyperray as hr
from hyperray.core.poses import Floats, rotation_matrices
from hyperray.core.rigid import compose
from hyperray.drone.benchmark import benchmark_poses
from hyperray.planning.free_space import FreeSpace
from hyperray.scene.splats.record import SH_CONSTANT

CAMERAS, THREADS, CAMERA = 256, 2, hr.Camera(64, 64)
# gausscam sorts every camera's splats in one buffer, which a few cameras fill.
PEER_CAMERAS = 2


def viewpoints(scene: hr.Scene, count: int) -> Floats:
    """Toward the middle: from within rooms, or from far enough to take in an object."""
    places, middle = hr.sample_free_space(scene, count), scene.bounds.mean(axis=0)
    if not FreeSpace(scene).has_rooms:
        ways = (places - middle) / np.linalg.norm(places - middle, axis=1, keepdims=True)
        places = middle + ways * np.linalg.norm(np.ptp(scene.bounds, axis=0))
    return hr.look_at(places, middle)


def psnr(first: np.ndarray, second: np.ndarray) -> float:
    return round(float(-10 * np.log10(np.mean((first / 255 - second / 255) ** 2))), 1)


def looks(source: str, renderer: hr.Renderer, program: str) -> dict[str, list[float]]:
    """splat-transform reads the file itself. It takes y for down, and reads no glTF."""
    file, _, level = source.partition("#")
    scene, results = renderer.scenes[0], {}
    to_theirs = np.diag([-1, -1, 1]) @ np.linalg.inv(scene.instances[0].transform[:3, :3])
    for side in (64, 320):
        results[f"psnr_at_{side}"] = []
        for pose in viewpoints(scene, 3):
            forward, _, up = rotation_matrices(pose[3:]).T
            vectors = {"pos": pose[:3], "target": pose[:3] + forward, "up": up}
            flags = [
                f"--camera-{k}={','.join(map(str, to_theirs @ v))}" for k, v in vectors.items()
            ]
            flags += ["--camera-fov=70", f"--resolution={side}x{side}"]
            flags += [f"--select-lod={level or 0}"] * file.endswith("lod-meta.json")
            with tempfile.TemporaryDirectory() as folder:
                picture = Path(folder, "picture.webp")
                subprocess.run([program, *flags, file, picture], check=True, capture_output=True)
                theirs = np.asarray(Image.open(picture).convert("RGB"))
            ours = renderer.render(hr.Camera(side, side, fov=70), pose)["rgb"][0]
            results[f"psnr_at_{side}"].append(psnr(ours, theirs))
    return results


def shimmer(renderer: hr.Renderer) -> dict[str, float]:
    """The RMS second difference of a slow pan at 64×64, in levels: 0 where all changes evenly."""
    poses, results = viewpoints(renderer.scenes[0], 4), {}
    angles = np.radians(70 / 64 / 10) * np.arange(12)  # a tenth of a pixel a frame
    turns = np.column_stack(
        [np.zeros((12, 3)), np.cos(angles / 2), 0 * angles, 0 * angles, np.sin(angles / 2)]
    )
    pans = compose(poses[:, None], turns).reshape(-1, 7)
    fine = renderer.render(hr.Camera(576, 576, fov=70), pans)["rgb"]
    films = {
        "ours": renderer.render(hr.Camera(64, 64, fov=70), pans)["rgb"],
        "one_ray_a_pixel": fine[:, 4::9, 4::9],
        "mean_of_81_rays": fine.reshape(-1, 64, 9, 64, 9, 3).mean(axis=(2, 4)).round(),
    }
    for name, film in films.items():
        frames = film.reshape(-1, 12, 64, 64, 3).astype(float)
        results[name] = round(float(np.sqrt(np.mean(np.diff(frames, 2, axis=1) ** 2))), 2)
    return results


def gausscam_frames(scene: hr.Scene, poses: Floats) -> Callable[[], np.ndarray]:
    from gausscam.backends.webgpu import Pipeline, pick_variant

    (item,) = scene.instances
    splats, to_own = item.splats, np.linalg.inv(item.transform[:3, :3])
    assert splats
    forward, left, up = np.moveaxis(to_own @ rotation_matrices(poses[:, 3:]), 2, 0)
    given = {
        "xyz": splats.positions,
        "rot": splats.rotations,
        "scale": splats.scales,
        "opacity": splats.opacities,
        "sh": (splats.colors - 0.5) / SH_CONSTANT,
        "slots": np.zeros(0, np.int32),
        "W": np.int32(CAMERA.width),
        "H": np.int32(CAMERA.height),
        "fovy": np.float32(CAMERA.fov),
        "cam_pos": (poses[:, :3] @ to_own.T).astype(np.float32),
        "cam_xmat": np.stack([-left, up, -forward], axis=2).astype(np.float32),
    }
    pipeline = Pipeline(given, "llvmpipe", variant=pick_variant("llvmpipe"))
    return lambda: pipeline.unpack(*pipeline.render_frame())[0]


def speed(renderer: hr.Renderer, turns: int) -> dict[str, object]:
    scene = renderer.scenes[0]
    poses = benchmark_poses(scene, CAMERAS, 0)
    render = functools.partial(renderer.render, CAMERA, poses)
    calls = {
        "rgb": render,
        "depth": functools.partial(render, outputs="depth"),
        "rgb_and_depth": functools.partial(render, outputs=("rgb", "depth")),
        "fisheye_rgb": functools.partial(
            renderer.render, hr.Camera.fisheye(64, 64, fov=180), poses
        ),
        "gausscam": gausscam_frames(scene, poses[:PEER_CAMERAS]),
    }
    agreement = psnr(calls["gausscam"](), render()["rgb"][:PEER_CAMERAS])
    best = best_turns(calls, turns)
    rates = {k: (PEER_CAMERAS if k == "gausscam" else CAMERAS) / time for k, time in best.items()}
    return {
        "frames_per_s": {name: round(rate, 1) for name, rate in rates.items()},
        "times_gausscam": {
            k: round(rates[k] / rates["gausscam"]) for k in ("rgb", "rgb_and_depth")
        },
        "psnr_to_gausscam": agreement,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scans", nargs="+")
    parser.add_argument("--up")
    parser.add_argument("--looks", metavar="PROGRAM", help="compare with this splat-transform")
    parser.add_argument("--shimmer", action="store_true")
    parser.add_argument("--speed", action="store_true", help="time it beside gausscam")
    parser.add_argument("--turns", type=int, default=3)
    options = parser.parse_args()
    for source in options.scans:
        start = time.perf_counter()
        with hr.Renderer(hr.load_scene(source, up=options.up), "cpu", threads=THREADS) as renderer:
            report: dict[str, object] = {
                "scan": source,
                "splats": renderer.scenes[0].splats,
                "load_s": round(time.perf_counter() - start, 1),
                "peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
            }
            if options.looks:
                report |= looks(source, renderer, options.looks)
            if options.shimmer:
                report["shimmer"] = shimmer(renderer)
            if options.speed:
                report |= speed(renderer, options.turns)
        print(json.dumps(report), flush=True)


if __name__ == "__main__":
    main()
