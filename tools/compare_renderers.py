#!/usr/bin/env python3
"""Time hyperray's CPU back end beside Open3D (Embree) on the same rays, and compare their depth.

    pip install open3d
    python tools/compare_renderers.py house.glb [more.glb ...]

The contenders take turns, so that a noisy machine slows them alike; each one's best turn counts.
Open3D's rays are made before its clock starts. It treats masked texels as solid.
"""

import argparse
import functools
import json
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import open3d
from numpy.typing import NDArray

import hyperray as hr
from hyperray.core.poses import rotation_matrices
from hyperray.drone.benchmark import benchmark_poses

Depths = NDArray[np.float32]


def pixel_rays(camera: hr.Camera, poses: NDArray[np.float64]) -> NDArray[np.float32]:
    """(N, H, W, 6) rays whose forward component is 1, so that a hit's parameter is its depth."""
    rows, columns = np.mgrid[: camera.height, : camera.width]
    right, down, ahead = np.tensordot(np.linalg.inv(camera.K), [columns, rows, rows * 0 + 1], 1)
    rays = np.empty((len(poses), camera.height, camera.width, 6), np.float32)
    rays[..., :3] = poses[:, None, None, :3]
    rays[..., 3:] = np.einsum(
        "nij,jhw->nhwi", rotation_matrices(poses[:, 3:]), [ahead, -right, -down]
    )
    return rays


def open3d_depth(scene: hr.Scene, rays: NDArray[np.float32], threads: int) -> Callable[[], Depths]:
    vertices, faces, count = [], [], 0
    for instance in scene.instances:
        for mesh in instance.meshes:
            vertices.append(
                mesh.vertices @ instance.transform[:3, :3].T + instance.transform[:3, 3]
            )
            faces.append(mesh.faces + count)
            count += len(mesh.vertices)
    tensor = open3d.core.Tensor.from_numpy
    caster = open3d.t.geometry.RaycastingScene(nthreads=threads)
    caster.add_triangles(tensor(np.vstack(vertices, dtype="f")), tensor(np.vstack(faces)))
    return lambda: caster.cast_rays(tensor(rays), nthreads=threads)["t_hit"].numpy()


def compare(source: str, options: argparse.Namespace) -> dict[str, Any]:
    scene, camera = hr.load_scene(source), hr.Camera(options.size, options.size)
    poses = np.load(options.poses) if options.poses else benchmark_poses(scene, options.cameras, 0)
    with hr.Renderer(scene, "cpu", threads=options.threads) as renderer:
        render = functools.partial(renderer.render, camera, poses)
        contenders = {
            "open3d": open3d_depth(scene, pixel_rays(camera, poses), options.threads),
            "depth": lambda: render(outputs="depth")["depth"],
            "medium": lambda: render(quality="medium"),
            "high": lambda: render(quality="high"),
        }
        warm = {name: call() for name, call in contenders.items()}
        rates = dict.fromkeys(contenders, 0.0)
        for _ in range(options.turns):
            for name, call in contenders.items():
                start = time.perf_counter()
                call()
                rates[name] = max(rates[name], len(poses) / (time.perf_counter() - start))
        return {
            "scene": scene.name,
            "triangles": scene.triangles,
            "device": renderer.device,
            "frames_per_s": {name: round(rate) for name, rate in rates.items()},
            "times_open3d": {
                name: round(rate / rates["open3d"], 2) for name, rate in rates.items()
            },
            "depth_within_1e-3": np.isclose(warm["depth"], warm["open3d"], 1e-3, 0).mean().round(6),
        }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("scenes", nargs="+")
    parser.add_argument("--poses", help="an (N, 7) .npy; default: the benchmark's own")
    for name, default in [("cameras", 256), ("size", 64), ("threads", 2), ("turns", 10)]:
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    for source in options.scenes:
        print(json.dumps(compare(source, options)), flush=True)


if __name__ == "__main__":
    main()
