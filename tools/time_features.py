#!/usr/bin/env python3
"""What each feature costs on the CPU, as a multiple of plain pinhole depth in the same run.

    python tools/time_features.py SCENE...

256 cameras of 64×64 at the benchmark's poses. The cases take turns, and each one's best counts.
"""

import functools
import json
import sys
import time

import numpy as np

import hyperray as hr
from hyperray.core.rigid import compose
from hyperray.drone.benchmark import benchmark_poses

TURNS = 12


def costs(source: str) -> dict[str, object]:
    scene, camera = hr.load_scene(source), hr.Camera(64, 64)
    poses = benchmark_poses(scene, 256, 0)
    before = compose(poses, (-0.03, 0.01, 0, 0.9999, 0, 0.01, 0.01))
    ahead = compose(poses, (0.25, 0, 0, 1, 0, 0, 0))
    angles = np.random.default_rng(0).uniform(0, 7, (256, 4))
    distorted = hr.Camera.pinhole(64, 64, camera.K, (-0.1, 0.01, 0.001, 0.001))
    fisheye = hr.Camera.fisheye(64, 64, fov=80)
    with hr.Renderer(scene, "cpu") as renderer:
        drone = renderer.add_asset(hr.drone_asset("crazyflie"))
        depth = functools.partial(renderer.render, camera=camera, poses=poses, outputs="depth")
        cases = {
            "plain": depth,
            "distorted": lambda: depth(camera=distorted),
            "fisheye": lambda: depth(camera=fisheye),
            "flow": lambda: depth(previous=before, outputs=("depth", "flow")),
            "flow_status": lambda: depth(previous=before, outputs=("depth", "flow", "flow_status")),
            "drone_in_view": lambda: depth(objects=hr.Objects(drone, ahead, angles)),
            "drone_on_board": lambda: depth(objects=hr.Objects(drone, poses, angles)),
            "rolling_shutter": lambda: depth(previous=before, shutter=hr.Shutter(readout=0.5)),
        }
        best = dict.fromkeys(cases, np.inf)
        for _ in range(TURNS):
            for name, call in cases.items():
                start = time.perf_counter()
                call()
                best[name] = min(best[name], time.perf_counter() - start)
    return {"scene": scene.name} | {name: round(best[name] / best["plain"], 2) for name in cases}


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(json.dumps(costs(name)), flush=True)
