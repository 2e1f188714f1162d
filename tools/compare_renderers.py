#!/usr/bin/env python3
"""Time hyperray's CPU back end beside Open3D and Mitsuba 3 on the same rays, and how it scales.

    pip install open3d mitsuba
    python tools/compare_renderers.py house.glb [more.glb ...]

The contenders take turns, so that a noisy machine slows them alike; each one's best call counts.
Both peers use Embree and give depth. Their rays are made before the clock starts, and they treat
masked texels as solid. Mitsuba needs LLVM's shared library, which DRJIT_LIBLLVM_PATH can name.
"""

import argparse
import functools
import json
from collections.abc import Callable
from typing import Any

import drjit
import mitsuba
import numpy as np
import open3d
from numpy.typing import NDArray
from turns import best_turns

import hyperray as hr
from hyperray.core.poses import rotation_matrices
from hyperray.drone.benchmark import benchmark_poses, best_time

Floats = NDArray[np.float32]
Triangles = tuple[Floats, NDArray[np.uint32]]

PEERS = ("open3d", "mitsuba")
BLOCK = 4  # Mitsuba hands consecutive rays to Embree as a packet, so they go in squares


def pixel_rays(camera: hr.Camera, poses: NDArray[np.float64]) -> Floats:
    """(N, H, W, 6) rays whose forward component is 1, so that a hit's parameter is its depth."""
    rows, columns = np.mgrid[: camera.height, : camera.width]
    right, down, ahead = np.tensordot(np.linalg.inv(camera.K), [columns, rows, rows * 0 + 1], 1)
    rays = np.empty((len(poses), camera.height, camera.width, 6), np.float32)
    rays[..., :3] = poses[:, None, None, :3]
    rays[..., 3:] = np.einsum(
        "nij,jhw->nhwi", rotation_matrices(poses[:, 3:]), [ahead, -right, -down]
    )
    return rays


def flattened(scene: hr.Scene) -> Triangles:
    vertices, faces, count = [], [], 0
    for instance in scene.instances:
        for mesh in instance.meshes:
            vertices.append(
                mesh.vertices @ instance.transform[:3, :3].T + instance.transform[:3, 3]
            )
            faces.append(mesh.faces + count)
            count += len(mesh.vertices)
    return np.vstack(vertices, dtype="f"), np.vstack(faces)


def open3d_depth(triangles: Triangles, rays: Floats, threads: int) -> Callable[[], Floats]:
    tensor = open3d.core.Tensor.from_numpy
    caster = open3d.t.geometry.RaycastingScene(nthreads=threads)
    caster.add_triangles(*map(tensor, triangles))
    return lambda: caster.cast_rays(tensor(rays), nthreads=threads)["t_hit"].numpy()


def in_blocks(images: Floats) -> Floats:
    """(N, S, S, ...) to (N, rows of blocks, columns of blocks, BLOCK, BLOCK, ...)."""
    blocks = images.shape[1] // BLOCK
    return images.reshape(-1, blocks, BLOCK, blocks, BLOCK, *images.shape[3:]).swapaxes(2, 3)


def mitsuba_depth(triangles: Triangles, rays: Floats, threads: int) -> Callable[[bool], Any]:
    """Takes Embree's hint of coherent rays. Depths stay in Mitsuba's array, ordered `in_blocks`."""
    mitsuba.set_variant("llvm_ad_rgb")
    drjit.set_thread_count(threads)
    vertices, faces = triangles
    mesh = mitsuba.Mesh("scene", len(vertices), len(faces))
    buffers = mitsuba.traverse(mesh)
    buffers["vertex_positions"], buffers["faces"] = vertices.ravel(), faces.ravel()
    buffers.update()
    scene = mitsuba.load_dict({"type": "scene", "mesh": mesh})
    columns = in_blocks(rays).reshape(-1, 6).T.copy()
    ordered = mitsuba.Ray3f(mitsuba.Point3f(columns[:3]), mitsuba.Vector3f(columns[3:]))
    drjit.eval(ordered)

    def cast(coherent: bool) -> Any:
        depth = scene.ray_intersect_preliminary(ordered, coherent=coherent).t
        drjit.eval(depth)
        drjit.sync_thread()
        return depth

    return cast


def scattered(
    renderer: hr.Renderer, triangles: Triangles, options: argparse.Namespace
) -> dict[str, float]:
    """`raycast` beside Open3D, on rays in random directions from points of free space."""
    rng = np.random.default_rng(0)
    origins = rng.choice(benchmark_poses(renderer.scenes[0], 4096, 1)[:, :3], options.rays)
    directions = rng.normal(size=(options.rays, 3))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    origins, directions = origins.astype("f"), directions.astype("f")
    calls = {
        "open3d": open3d_depth(triangles, np.hstack([origins, directions]), options.threads),
        "raycast": lambda: renderer.raycast(origins, directions)["range"],
    }
    same = np.isclose(calls["raycast"](), calls["open3d"](), 1e-3, 0)
    best = best_turns(calls, options.turns)
    return {
        "million_per_s": round(options.rays / best["raycast"] / 1e6, 1),
        "times_open3d": round(best["open3d"] / best["raycast"], 2),
        "within_1e-3": same.mean().round(6),
    }


def scaling(
    renderer: hr.Renderer, camera: hr.Camera, poses: NDArray[np.float64], turns: int
) -> dict[str, float]:
    """What threads gain, what ten times the cameras cost, and what a call costs by itself."""
    depth = functools.partial(renderer.render, camera, outputs="depth")
    tenfold = np.tile(poses, (10, 1))
    with hr.Renderer(renderer.scenes[0], "cpu", threads=1) as alone:
        calls = {
            "one_thread": lambda: alone.render(camera, poses, outputs="depth"),
            "all_threads": lambda: depth(poses),
            # As long a turn as the next one's, or it would dodge more of the machine's noise.
            "ten_calls": lambda: [depth(poses) for _ in range(10)],
            "tenfold": lambda: depth(tenfold),
        }
        best = best_turns(calls, turns)
    # A lone camera's time, less its share of a batch of copies.
    copies = np.tile(poses[0], (64, 1))
    overhead = best_time(lambda: depth(poses[:1]), 0.1) - best_time(lambda: depth(copies), 0.1) / 64
    return {
        "times_one_thread": round(best["one_thread"] / best["all_threads"], 2),
        "cost_of_ten_times_the_cameras": round(10 * best["tenfold"] / best["ten_calls"], 2),
        "overhead_us": round(overhead * 1e6, 1),
    }


def compare(source: str, options: argparse.Namespace) -> dict[str, Any]:
    scene, camera = hr.load_scene(source), hr.Camera(options.size, options.size)
    poses = np.load(options.poses) if options.poses else benchmark_poses(scene, options.cameras, 0)
    for_peers = flattened(scene), pixel_rays(camera, poses), options.threads
    cast = mitsuba_depth(*for_peers)
    with hr.Renderer(scene, "cpu", threads=options.threads) as renderer:
        render = functools.partial(renderer.render, camera, poses)
        contenders = {
            "open3d": open3d_depth(*for_peers),
            "mitsuba": lambda: cast(False),
            "mitsuba_coherent": lambda: cast(True),
            "depth": lambda: render(outputs="depth")["depth"],
            "medium": lambda: render(quality="medium"),
            "high": lambda: render(quality="high"),
        }
        warm = {name: call() for name, call in contenders.items()}
        depths = {name: in_blocks(warm[name]).ravel() for name in ("open3d", "depth")}
        depths["mitsuba"] = np.asarray(warm["mitsuba"])
        best = best_turns(contenders, options.turns)
        best["mitsuba"] = min(best["mitsuba"], best.pop("mitsuba_coherent"))
        return {
            "scene": scene.name,
            "triangles": scene.triangles,
            "device": renderer.device,
            "frames_per_s": {name: round(len(poses) / best[name]) for name in best},
            **{
                f"times_{peer}": {name: round(best[peer] / best[name], 2) for name in best}
                for peer in PEERS
            },
            "depth_within_1e-3": {
                peer: np.isclose(depths["depth"], depths[peer], 1e-3, 0).mean().round(6)
                for peer in PEERS
            },
            "scattered_rays": scattered(renderer, for_peers[0], options),
            **scaling(renderer, camera, poses, options.turns),
        }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("scenes", nargs="+")
    parser.add_argument("--poses", help="an (N, 7) .npy; default: the benchmark's own")
    defaults = {"cameras": 256, "size": 64, "rays": 400_000, "threads": 2, "turns": 8}
    for name, default in defaults.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    if options.size % BLOCK:
        parser.error(f"--size must be a multiple of {BLOCK}")
    for source in options.scenes:
        print(json.dumps(compare(source, options)), flush=True)


if __name__ == "__main__":
    main()
